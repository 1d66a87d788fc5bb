"""A compiler, and the parts that are built with it once and shared by every source.

A step that fails is never cached, since its cause may be temporary, such as a full disk.
"""

import errno
import logging
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.build.cache import cached_folder, digest
from mazefuzz.runner.build.dependencies import cached_build, listed_in
from mazefuzz.runner.build.flags import without_folders
from mazefuzz.runner.build.source_files import write_layout
from mazefuzz.runner.build.tools import find_tool, run_tool, search_paths, version_of
from mazefuzz.runner.languages import GUESTS, Language, fill_command

_FIRST_INCLUDE = re.compile(rb'(?:\xef\xbb\xbf)?(?:\s|//.*|/\*[\s\S]*?\*/)*+#\s*include\s*["<]([^">]+)[">]')


class StepError(InputError):
    """A command of a build failed. The message is what it printed."""


class Toolchain:
    def __init__(self, language: Language, path: Path) -> None:
        """`path` is the source that needs it, and is named in the error if the compiler is missing."""
        tool = self.tool = find_tool(language, path)
        self.version = version_of(tool, language)
        self.values: dict[str, object] = {
            "tool": tool,
            "tool_folder": Path(tool).resolve().parent,
            "guests": GUESTS,
        }
        """The placeholders that every command may use."""
        self._language = language
        self._environment = search_paths(language)
        variables = {name: os.environ.get(name) for name in language.build_variables}
        guests = [path for path in sorted(GUESTS.rglob("*")) if path.is_file() and path.suffix != ".pyc"]
        self.key = digest(tool, self.version, self._environment, variables, *map(Path.read_bytes, guests))
        """The part of a cache key that all of this compiler's builds share."""

    def run(self, command: list[str], folder: Path) -> str:
        """Returns what the command printed."""
        status, printed = run_tool(command, folder, self._environment)
        if status:
            _raise_if_disk_full(printed)
            raise StepError(printed)
        return printed

    def extended(
        self, folder: Path, commands: Sequence[list[str]], values: Mapping[str, object], flags: Sequence[str]
    ) -> Path:
        """Returns a cached copy of a cached folder, in which the commands have been run."""

        def build(draft: Path) -> list[str]:
            logging.getLogger(__name__).info("compiling the %s", self._language.fast_path)
            shutil.copytree(folder, draft, symlinks=True, dirs_exist_ok=True)
            for command in commands:
                self.run(fill_command(command, {**values, "build": draft}, flags), draft)
            return listed_in(draft)

        return cached_build(digest(self.key, folder.name, commands, values, flags), build)

    def prebuilt(self, flags: list[str]) -> Path:
        """Returns the folder {prebuilt}. A failed step leaves its file out, which fails a later build."""
        folder = _empty_folder()
        for command in self._language.prebuild:
            with suppress(StepError):
                # With its folders among the flags, each project would need a build of its own.
                folder = self.extended(folder, [command], self.values, without_folders(flags))
        return folder

    def can_link_with(self, flag: str) -> bool:
        """This works for C and C++ only."""

        def build(draft: Path) -> None:
            (draft / "empty.c").write_text("int main(void) { return 0; }\n")
            self.run([self.tool, flag, "empty.c"], draft)

        try:
            cached_folder(digest(self.key, flag), build)
        except StepError:
            return False
        return True

    def header_flags(self, header: str, flags: list[str], source: bytes) -> list[str]:
        """Returns the flags that use a precompiled copy of the header, or none if that is not safe."""
        # If anything came before the header, the precompiled copy could give a different program.
        first_include = _FIRST_INCLUDE.match(source)
        starts_with_header = first_include and first_include[1] == header.encode()
        is_gcc = "Free Software Foundation" in self.version  # Clang would not look for it.
        # With a search path set, the header may be the user's own, or include one of theirs.
        if not starts_with_header or not is_gcc or self._environment:
            return []
        command = [self.tool, *without_folders(flags), "-MD", "-MF", "all.d"]
        command += ["-x", "c++-header", "all.h", "-o", f"{header}.gch"]

        def build(draft: Path) -> list[str]:
            logging.getLogger(__name__).info("compiling %s, once", header)
            # GCC reads the plain header for a second #include, or if it cannot use the precompiled one.
            files = {"all.h": f"#include <{header}>\n", header: f"#include_next <{header}>\n"}
            write_layout(draft, {name: text.encode() for name, text in files.items()})
            self.run(command, draft)
            return listed_in(draft)

        try:
            return [f"-I{cached_build(digest(command, self.version), build)}"]
        except StepError:
            return []


def _raise_if_disk_full(printed: str) -> None:
    """A full disk is not the source's fault, so it must not lead to trying another standard."""
    for number in (errno.ENOSPC, errno.EDQUOT):
        if os.strerror(number).lower() in printed.lower():
            raise OSError(number, os.strerror(number))


def _empty_folder() -> Path:
    return cached_folder("empty", lambda _: None)
