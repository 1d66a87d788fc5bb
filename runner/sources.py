"""A source file and the local files that it draws in."""

import codecs
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from mazefuzz.maze.errors import InputError
from mazefuzz.runner.file_names import file_names_in
from mazefuzz.runner.languages import Language
from mazefuzz.runner.python_imports import imported_files

MAX_SOURCE_BYTES = 16 * 2**20


def read_sources(main: Path, language: Language, roots: Sequence[Path] = ()) -> dict[Path, bytes]:
    """The main file first, then each header or module found beside it, in `roots` or through `-I`."""
    main = _normal(main)
    roots = [main.parent, *roots, *(Path(flag[2:]) for flag in language.flags if flag.startswith("-I"))]
    sources: dict[Path, bytes] = {}
    pending = [main]
    while pending:
        path = pending.pop()
        if path not in sources:
            sources[path] = _read(path)
            named = _named_files(path, as_text(sources[path]), language, roots)
            pending += [_normal(found) for found in named if _is_source(found)]
    return sources


def _named_files(path: Path, text: str, language: Language, roots: Sequence[Path]) -> Iterator[Path]:
    if path.suffix == ".py":
        yield from imported_files(path, text, roots)
    for name in re.findall(language.imports, text) if language.imports else []:
        stem = name if name.startswith(("./", "../")) else name.strip(".").replace(".", "/")
        endings = [f"{end}{suffix}" for end in ("", "/index", "/mod") for suffix in language.suffixes]
        for spelling in (name, f"{name}.json", *(stem + ending for ending in endings)):
            yield from (root / spelling for root in (path.parent, *roots))


def data_files(sources: Mapping[Path, bytes], besides: Collection[str | None]) -> dict[str, bytes]:
    """The files beside a program that it names, such as an example that it checks itself against."""
    folder = next(iter(sources)).parent
    taken = [_normal(folder / name) for name in besides if name]
    names = [name for name in file_names_in(sources) if _normal(folder / name) not in taken]
    return {name: _read(folder / name) for name in names if _is_source(folder / name)}


def _normal(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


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
    """For finding imports, and for a compiler that refuses the bytes. What is not Unicode is taken as GBK."""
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
