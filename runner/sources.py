"""A source file and the local files that it draws in."""

import codecs
import os
import re
from pathlib import Path

from mazefuzz.maze.errors import InputError
from mazefuzz.runner.languages import Language

MAX_SOURCE_BYTES = 16 * 2**20


def read_sources(main: Path, language: Language) -> dict[Path, bytes]:
    """The main file first, then each header or module found beside it or through `-I`."""
    main = Path(os.path.normpath(main.absolute()))
    roots = [main.parent, *(Path(flag[2:]) for flag in language.flags if flag.startswith("-I"))]
    sources: dict[Path, bytes] = {}
    pending = [main]
    while pending:
        path = pending.pop()
        if path in sources:
            continue
        sources[path] = _read(path)
        for name in re.findall(language.imports, as_text(sources[path])) if language.imports else []:
            dotted = name if name.startswith(("./", "../")) else name.strip(".").replace(".", "/")
            spellings = (name, dotted + main.suffix, f"{dotted}/__init__.py", f"{dotted}/mod.rs")
            nearby = (root / spelling for root in (path.parent, *roots) for spelling in spellings)
            pending += [Path(os.path.normpath(found.absolute())) for found in nearby if _is_source(found)]
    return sources


def _is_source(path: Path) -> bool:
    try:
        return bool(path.suffix) and path.is_file()
    except OSError:
        return False


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_SOURCE_BYTES >> 20} MB for a source")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def as_text(source: bytes) -> str:
    """Sources that are not Unicode are taken as GBK, which in practice only their comments use."""
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return source.decode("utf-16", errors="replace")
    try:
        return source.decode("utf-8-sig")
    except UnicodeDecodeError:
        return source.decode("gb18030", errors="replace")


def relative_layout(sources: dict[Path, bytes]) -> dict[str, bytes]:
    """The same files, named from the nearest folder that holds them all."""
    root = os.path.commonpath([path.parent for path in sources])
    return {str(path.relative_to(root)): content for path, content in sources.items()}


def write_layout(folder: Path, layout: dict[str, bytes]) -> None:
    for name, content in layout.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
