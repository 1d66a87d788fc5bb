"""Reading text of a bounded size, and writing files whole or not at all."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import BinaryIO

from mazefuzz.inputs.errors import InputError

MAX_FILE_BYTES = 16 * 2**20
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    text = as_text(data)
    bad_positions = [position for position in (text.find("\0"), text.find("\ufffd")) if position >= 0]
    if bad_positions:
        position = min(bad_positions)
        line = text.count("\n", 0, position) + 1
        column = position - text.rfind("\n", 0, position)
        raise InputError(f"{name}:{line}:{column}: binary data; expected text in UTF-8, UTF-16 or GBK")
    return text


def as_text(data: bytes) -> str:
    import chardet  # Slow to import, and a supervisor reads no text.

    guess = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="gb18030"
    )
    return data.decode(guess["encoding"] or "utf-8", errors="replace")


def write_atomically(path: Path, content: str | bytes) -> None:
    """The file is always the old or the new one in full, even after a crash or on a full disk."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    temporary = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def require_writable(folder: Path) -> None:
    """Raises InputError if the folder cannot be written. It creates none: a clean run leaves none."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}") from None
