"""Reads a source file, and the user's other files that it includes or imports."""

import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.files import as_text
from mazefuzz.runner.build.dependencies import files_in_rule
from mazefuzz.runner.build.file_names import file_names_in
from mazefuzz.runner.build.flags import flags_to_try, include_folders
from mazefuzz.runner.build.python_imports import imported_files
from mazefuzz.runner.build.tools import find_tool, run_tool, search_folders, search_paths
from mazefuzz.runner.languages import Language, fill_command

MAX_SOURCE_BYTES = 16 * 2**20


def read_sources(main: Path, language: Language, roots: Sequence[Path] = ()) -> dict[Path, bytes]:
    """The main file comes first in the result. A script's imports are also looked for in `roots`."""
    main = _normal(main)
    sources = {main: _read(main)}
    for path in _listed_by_compiler(main, sources[main], language):
        if path not in sources:
            sources[path] = _read(path)
    roots = [main.parent, *roots, *include_folders(language.flags)]
    pending = list(sources)
    while pending:
        path = pending.pop()
        for found in map(_normal, _imported(path, sources[path], language, roots)):
            if found not in sources and _is_source(found):
                sources[found] = _read(found)
                pending.append(found)
    return sources


def _listed_by_compiler(main: Path, content: bytes, language: Language) -> list[Path]:
    """Returns the files that the compiler finds from the source's folder, or in one that the user named."""
    if not language.list_sources or not shutil.which(language.tool):
        return []
    named = [*include_folders(language.flags), *search_folders(language)]
    listed = map(Path, files_in_rule(_make_rule(main, content, language)))
    own = (path for path in listed if not path.is_absolute() or any(map(path.is_relative_to, named)))
    absolute = (_normal(main.parent / path) for path in own)
    return [path for path in absolute if os.path.isfile(path)]  # noqa: PTH113


def _make_rule(main: Path, content: bytes, language: Language) -> str:
    """Returns an empty string if the source is too broken for that. The build will report the error."""
    with tempfile.TemporaryDirectory(prefix="mazefuzz-") as scratch:
        rule = Path(scratch, "rule.d")
        values = {"tool": find_tool(language, main), "output": rule}
        environment = search_paths(language) | {"TMPDIR": scratch}
        for flags, command in product(flags_to_try(language).values(), language.list_sources):
            filled = fill_command(command, values, flags)
            run_tool(filled, main.parent, environment, stdin=as_text(content).encode())
            if rule.is_file() and rule.stat().st_size:
                return os.fsdecode(rule.read_bytes())
    return ""


def _imported(path: Path, content: bytes, language: Language, roots: Sequence[Path]) -> Iterator[Path]:
    """Yields candidates, for a language that finds its modules only as it runs."""
    if path.suffix == ".py":
        yield from imported_files(path, as_text(content), roots)
    if not language.imports:
        return
    endings = [f"{end}{suffix}" for end in ("", "/index", "/mod") for suffix in language.suffixes]
    for name in re.findall(language.imports, as_text(content)):
        is_path = name.startswith(("./", "../"))
        stem = name if is_path else name.strip(".").replace(".", "/")
        for spelling in (name, f"{name}.json", *(stem + ending for ending in endings)):
            yield from (root / spelling for root in (path.parent, *roots))


def data_files(sources: Mapping[Path, bytes], excluded: Collection[str | None]) -> dict[str, bytes]:
    """Returns the files beside a program that its source names, such as an example for a self-test."""
    folder = next(iter(sources)).parent
    excluded_paths = [_normal(folder / name) for name in excluded if name]
    names = [name for name in file_names_in(sources) if _normal(folder / name) not in excluded_paths]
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


def relative_layout(sources: dict[Path, bytes]) -> dict[str, bytes]:
    """Returns the same files, with names relative to the nearest folder that holds them all."""
    root = os.path.commonpath([path.parent for path in sources])
    return {str(path.relative_to(root)): content for path, content in sources.items()}


def write_layout(folder: Path, layout: dict[str, bytes]) -> None:
    for name, content in layout.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
