"""What is built once for a compiler and its flags, and serves every source."""

import logging
import re
from pathlib import Path
from typing import NamedTuple

from mazefuzz.runner.cache import cached_folder, digest
from mazefuzz.runner.languages import Language, fill_command
from mazefuzz.runner.sources import write_layout
from mazefuzz.runner.tools import run_tool

_FIRST_INCLUDE = re.compile(rb'(?:\xef\xbb\xbf)?(?:\s|//.*|/\*[\s\S]*?\*/)*+#\s*include\s*["<]([^">]+)[">]')


class Toolchain(NamedTuple):
    values: dict[str, object]
    """Placeholders for commands."""
    version: str
    guests: str
    """A digest of our files that are built into programs."""

    def prebuilt(self, language: Language, flags: list[str]) -> Path:
        """A step that fails leaves its file out, and so fails the build that needs it."""
        commands = [
            fill_command(command, self.values, _without_paths(flags)) for command in language.prebuild
        ]

        def build(draft: Path) -> None:
            logging.getLogger(__name__).info("compiling the %s, once", language.fast_path)
            for command in commands:
                run_tool(command, draft)

        return cached_folder(digest(commands, self.version, self.guests), build)

    def header_flags(self, language: Language, source: bytes) -> list[str]:
        """Only where nothing comes before the header, so that the program is the same as without."""
        header, first = language.precompiled_header, _FIRST_INCLUDE.match(source)
        is_gcc = "Free Software Foundation" in self.version  # Clang would not look for it.
        if not (first and first[1] == header.encode() and is_gcc):
            return []
        flags = _without_paths(language.flags)
        command = [str(self.values["tool"]), *flags, "-x", "c++-header", "all.h", "-o", f"{header}.gch"]

        def build(draft: Path) -> None:
            logging.getLogger(__name__).info("compiling %s, once", header)
            # GCC reads the plain header for a second #include, or if it cannot use the other.
            files = {"all.h": f"#include <{header}>\n", header: f"#include_next <{header}>\n"}
            write_layout(draft, {name: text.encode() for name, text in files.items()})
            run_tool(command, draft)

        return [f"-I{cached_folder(digest(command, self.version), build)}"]


def _without_paths(flags: list[str]) -> list[str]:
    """Those of one project would otherwise cost each a build of its own."""
    return [flag for flag in flags if not flag.startswith(("-I", "-L"))]
