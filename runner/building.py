"""Builds a source file, once for each combination of sources, flags and compiler."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.cache import cached_folder, digest
from mazefuzz.runner.diagnosis import excerpt
from mazefuzz.runner.java import java_names
from mazefuzz.runner.languages import GUESTS, Language, fill, fill_command
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.planning import UTF8_LOCALE, make_plan
from mazefuzz.runner.program import Plan
from mazefuzz.runner.sources import as_text, read_sources, relative_layout, write_layout

_BUILD_SECONDS = 300
_ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u3000]")


def configured(language: Language, options: RunOptions, folder: Path) -> Language:
    """With the user's flags added, whose relative paths must survive a build elsewhere."""
    try:
        flags = [*language.flags, *shlex.split(options.flags or "")]
    except ValueError as error:
        raise InputError(f"--flags: {error}") from None
    flags = re.sub(r"(\0-[IL])\0", r"\1", "".join(f"\0{flag}" for flag in flags)).split("\0")[1:]
    flags = [flag[:2] + str(folder / flag[2:]) if flag.startswith(("-I", "-L")) else flag for flag in flags]
    if options.sanitize and language.sanitize:
        dynamic = [command for command in language.build if "-static" not in command]
        return replace(language, flags=[*flags, *language.sanitize], build=dynamic, patience=0.5)
    return replace(language, flags=flags)


def source_layout(path: Path, language: Language, method: str = "") -> dict[str, bytes]:
    """The files to build: the main one first, in UTF-8 and under the name that its language needs."""
    (name, source), *others = relative_layout(read_sources(path, language)).items()
    text = as_text(source)
    if method and language.driver and _is_bare_class(text):
        driver = GUESTS / language.driver
        name, others = driver.name, [*others, ("solution" + driver.suffix, text.encode())]
        text = fill(driver.read_text(), {"method": method, "solution": text})
    return {fill(language.file_name, _names(text, path, language)) or name: text.encode(), **dict(others)}


def _is_bare_class(source: str) -> bool:
    reads_input = re.search(r"\b(?:int|signed|void) main\s*\(|\bstdin\b|\binput\(|\bopen\(0", source)
    return bool(re.search(r"\b(?:class|struct)\s+Solution\b", source)) and not reads_input


def _names(text: str, path: Path, language: Language) -> dict[str, str]:
    return java_names(text, path) if "{main_class}" in language.run else {}


def plan_source(path: Path, language: Language, problem: Problem, options: RunOptions) -> Plan:
    tool = _find_tool(language, path)
    layout = source_layout(path, language, problem.method)
    name, text = next(iter(layout)), as_text(next(iter(layout.values())))
    values: dict[str, object] = {"tool": tool, "tool_folder": Path(tool).resolve().parent, "guests": GUESTS}
    values |= _names(text, path, language)
    layout |= {companion: (GUESTS / companion).read_bytes() for companion in language.companions}
    guests = [guest.read_bytes() for guest in sorted(GUESTS.glob("*.c"))]
    version = _run([tool, language.version], Path.cwd())[1]
    key = digest(layout, language.flags, language.build, tool, version, guests)

    def build(draft: Path) -> None:
        write_layout(draft / "source", layout)
        # An interpreter's "build" is a syntax check, which is wanted for the user's text, not the driver.
        own = f"solution{path.suffix}" if name == language.driver else name
        here = values | {"source": f"source/{own if language.in_place else name}", "build": draft}
        status, message = 0, ""
        for command in language.build:
            status, message = _run(fill_command(command, here, language.flags), draft)
            if not status:
                return
        if status:
            message = excerpt(message.replace(f"source/{own}", str(path)), 4000).rstrip()
            raise InputError(f"{path} does not compile:\n{message}{_hint(as_text(path.read_bytes()))}")

    folder = cached_folder(key, build)
    unchanged = path.read_bytes().removeprefix(b"\xef\xbb\xbf") == layout[name]
    source = path.absolute() if language.in_place and unchanged else folder / "source" / name
    return make_plan(problem, options, language, key, values | {"source": source, "build": folder})


def _find_tool(language: Language, path: Path) -> str:
    name = fill(language.tool, {"python": sys.executable})
    if tool := shutil.which(name):
        return str(Path(tool).absolute())
    raise InputError(f"{path} needs {name}, which is not on the PATH: install {language.install or name}")


def _run(command: list[str], folder: Path) -> tuple[int, str]:
    environment = os.environ | UTF8_LOCALE
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise InputError(f"cannot start {command[0]}: {error.strerror}") from None
    with process:
        try:
            output = process.communicate(timeout=_BUILD_SECONDS)[0]
        except BaseException as error:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                raise InputError(f"{command[0]} did not finish within {_BUILD_SECONDS} s") from None
            raise
    return process.returncode, output.decode(errors="replace")


def _hint(source: str) -> str:
    if space := _ODD_SPACE.search(source):
        line = source.count("\n", 0, space.start()) + 1
        return (
            f"\nHint: line {line} has a no-break space or the like (U+{ord(space[0]):04X}), as text pasted"
            " from a web page does. Replace such spaces with plain ones."
        )
    return ""
