"""Runs a language's build steps on a source, unless the cache has the result."""

import json
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.files import as_text
from mazefuzz.runner.build.cache import digest
from mazefuzz.runner.build.dependencies import alternatives_on, cached_build, libraries_in, listed_in
from mazefuzz.runner.build.flags import flags_to_try, library_folders
from mazefuzz.runner.build.layout import Layout, make_layout
from mazefuzz.runner.build.source_files import write_layout
from mazefuzz.runner.build.toolchain import StepError, Toolchain
from mazefuzz.runner.build.tools import search_folders
from mazefuzz.runner.drivers.leetcode import Signature
from mazefuzz.runner.hints.compile_errors import compile_hint
from mazefuzz.runner.languages import GUESTS, Language, fill_command

_ERROR = re.compile(r"(?im)^.*error\b.*$")
_SCREEN_LINES, _SCREEN_COLUMNS = 18, 200
_LINES_BEFORE_THE_ERROR = 2
_BUILD_RECORD = "built.json"


class CompileError(InputError):
    def __init__(self, message: str, printed: str = "") -> None:
        """`printed` is all that the compiler said, of which the message has one screen."""
        super().__init__(message)
        self.printed = printed


class BuildInfo(NamedTuple):
    """The facts about a finished build, which are stored in its folder. The first four are its Layout's."""

    source: str
    start: str
    placeholders: dict[str, str]
    has_driver: bool
    notes: list[str]
    flags: list[str]
    """They include the standard under which it compiled."""
    warnings: list[str]


class _Attempt(NamedTuple):
    main_content: bytes
    standard: str
    """It is empty for the language's default."""
    flags: list[str]
    notes: list[str]


class Compilation(NamedTuple):
    path: Path
    sources: dict[str, bytes]
    """The main file comes first."""
    language: Language
    toolchain: Toolchain
    signature: Signature
    ignore_main: bool

    def plain_build(self) -> tuple[Path, BuildInfo]:
        """Builds the program as a judge would. Returns the build's folder and the facts about it."""
        key = digest(self.toolchain.key, self.language, self._layout(self._main_content))
        folder = cached_build(key, self._first_that_compiles)
        return folder, BuildInfo(**json.loads((folder / _BUILD_RECORD).read_text()))

    def with_server(self, folder: Path, build: BuildInfo) -> Path | None:
        """Returns a copy of the plain build with its warm server added, or None if that fails."""
        language, toolchain = self.language, self.toolchain
        if not language.warm_build:
            return folder
        values = self._values(build.placeholders, build.source)
        values["prebuilt"] = toolchain.prebuilt(build.flags)
        rewriting = [language.warm_source] if language.warm_source else []
        for command in language.warm_build:
            with suppress(StepError):
                return toolchain.extended(folder, [*rewriting, command], values, build.flags)
        return None

    @property
    def _main_content(self) -> bytes:
        return next(iter(self.sources.values()))

    def _layout(self, main_content: bytes) -> Layout:
        main_name = next(iter(self.sources))
        sources = self.sources | {main_name: main_content}
        return make_layout(sources, self.path, self.language, self.signature, self.ignore_main)

    def _values(self, placeholders: dict[str, str], source: str) -> dict[str, object]:
        return self.toolchain.values | placeholders | {"source": f"source/{source}"}

    def _first_that_compiles(self, draft: Path) -> list[str]:
        """Fills the folder, and returns the build's dependencies."""
        if not self.language.in_place:
            logging.getLogger(__name__).info("compiling")
        errors_by_standard: dict[str, str] = {}
        for attempt in self._attempts():
            try:
                return self._build(draft, attempt)
            except StepError as error:
                errors_by_standard.setdefault(attempt.standard, str(error))
        raise self._compile_error(errors_by_standard)

    def _attempts(self) -> Iterator[_Attempt]:
        """Each standard is tried on the file as it is, and then on a UTF-8 copy."""
        original = self._main_content
        as_utf8 = as_text(original).encode()
        for standard, flags in flags_to_try(self.language).items():
            standard_note = f"Built with {standard}, since it does not compile under the default standard."
            notes = [standard_note] if standard else []
            yield _Attempt(original, standard, flags, notes)
            if as_utf8 != original:
                encoding_note = (
                    "Its compiler accepts only plain UTF-8, so it was built from a converted copy."
                )
                yield _Attempt(as_utf8, standard, flags, [encoding_note, *notes])

    def _build(self, draft: Path, attempt: _Attempt) -> list[str]:
        language, layout = self.language, self._layout(attempt.main_content)
        self._write_sources(draft, layout)
        values = self._values(layout.placeholders, layout.source) | {"build": draft}
        flags = attempt.flags
        # Other standards are tried only after an error, and are not worth a precompiled header each.
        if not attempt.standard:
            source = layout.files[layout.source]
            flags = [*flags, *self.toolchain.header_flags(language.precompiled_header, flags, source)]

        words, printed = [], ""
        for step in filter(None, (language.build, language.link)):
            commands = [fill_command(command, values, flags) for command in step]
            words += [word for command in commands for word in command]
            printed += self._first_that_works(commands, draft, f"source/{layout.source}")

        build = BuildInfo(
            source=layout.source,
            start=layout.start,
            placeholders=layout.placeholders,
            has_driver=layout.has_driver,
            notes=attempt.notes,
            flags=attempt.flags,
            warnings=re.findall(language.warning, printed) if language.warning else [],
        )
        (draft / _BUILD_RECORD).write_text(json.dumps(build._asdict()))
        return self._dependencies(draft, words, printed)

    def _write_sources(self, draft: Path, layout: Layout) -> None:
        companions = {name: (GUESTS / name).read_bytes() for name in self.language.companions}
        shutil.rmtree(draft / "source", ignore_errors=True)
        write_layout(draft / "source", layout.files | companions)
        for folder in self.language.folders:
            (draft / folder).mkdir(exist_ok=True)

    def _dependencies(self, draft: Path, words: list[str], printed: str) -> list[str]:
        """`words` are those of the build's commands, and `printed` is their output."""
        language = self.language
        reported = re.findall(language.dependency, printed) if language.dependency else []
        # A word or a variable may name a file: the compiler itself, a script or a library.
        named = [word.rpartition("=")[2].removeprefix("@") for word in words]
        named += [os.environ.get(name, "") for name in language.build_variables]
        return [
            *listed_in(draft),
            *reported,
            *named,
            *libraries_in(library_folders(language.flags)),
            *alternatives_on(search_folders(language), reported),
        ]

    def _first_that_works(self, commands: list[list[str]], draft: Path, source: str) -> str:
        """Returns what the command printed. If all fail, the last one's error is raised."""
        for command in commands[:-1]:
            with suppress(StepError):
                return self.toolchain.run(command, draft)
        try:
            return self.toolchain.run(commands[-1], draft)
        except StepError as error:
            without_dependencies = re.sub(self.language.dependency, "", str(error))
            raise StepError(without_dependencies.replace(source, str(self.path))) from None

    def _compile_error(self, errors_by_standard: dict[str, str]) -> InputError:
        """The standard with the fewest errors is likely to be the one that the source was written for."""
        standard = min(errors_by_standard, key=lambda each: _count_errors(errors_by_standard[each]))
        errors = errors_by_standard[standard]
        under = f" under any standard. With {standard} it has the fewest errors" if standard else ""
        message = f"{self.path} does not compile{under}:\n{_one_screen(errors)}"
        hint = compile_hint(errors, as_text(self._main_content), self.language.driver, self.signature.method)
        return CompileError(f"{message}\nHint: {hint}" if hint else message, errors)


def _count_errors(printed: str) -> int:
    """A failed build has at least one error, even if no line says so."""
    return max(1, len(_ERROR.findall(printed)))


def _one_screen(printed: str) -> str:
    """Keeps one screen of the text, starting near the first error, since warnings may come before it."""
    lines = printed.strip().splitlines()
    first_error = next((index for index, line in enumerate(lines) if _ERROR.match(line)), 0)
    last_full_screen = len(lines) - _SCREEN_LINES
    start = max(0, min(first_error - _LINES_BEFORE_THE_ERROR, last_full_screen))
    shown = lines[start : start + _SCREEN_LINES]
    shown = [line if len(line) <= _SCREEN_COLUMNS else line[:_SCREEN_COLUMNS] + "…" for line in shown]
    if len(shown) < len(lines):
        shown.append(f"[{len(lines) - len(shown)} of its {len(lines)} lines are left out]")
    return "\n".join(shown)
