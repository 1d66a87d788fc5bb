"""Encodes small images for the page."""

import base64
import struct
import zlib
from collections.abc import Iterable


def png_uri(rows: list[bytes], colours: Iterable[str]) -> str:
    """Each byte of a row is an index into `colours`, which are written as "#rrggbb"."""
    palette = bytes.fromhex("".join(colours).replace("#", ""))
    return f"data:image/png;base64,{base64.b64encode(_png(rows, palette)).decode()}"


def _png(rows: list[bytes], palette: bytes) -> bytes:
    """Encodes an image with a palette, which is too simple to need an imaging library."""
    width, height = len(rows[0]), len(rows)
    bit_depth, palette_colour_type, no_filter = 8, 3, b"\0"
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", width, height, bit_depth, palette_colour_type, 0, 0, 0)),
        (b"PLTE", palette),
        (b"IDAT", zlib.compress(b"".join(no_filter + row for row in rows))),
        (b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )
