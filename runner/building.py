"""Builds a source file, once for each combination of sources, flags and compiler."""

import json
import logging
import os
import re
import shlex
import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.cache import cached_folder, digest
from mazefuzz.runner.causes import compile_hint
from mazefuzz.runner.diagnosis import excerpt
from mazefuzz.runner.drivers import Signature
from mazefuzz.runner.languages import GUESTS, Language, fill_command
from mazefuzz.runner.layout import lay_out
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.planning import make_plan
from mazefuzz.runner.prebuilding import Toolchain
from mazefuzz.runner.program import Plan
from mazefuzz.runner.reruns import Build, Debugging
from mazefuzz.runner.sources import as_text, data_files, read_sources, relative_layout, write_layout
from mazefuzz.runner.tools import find_tool, run_tool, version_of
from mazefuzz.runner.user_files import UserFiles


class _Built(NamedTuple):
    """Kept in the build's folder."""

    source: str
    start: str
    names: dict[str, str]
    has_driver: bool
    has_server: bool
    notes: list[str]
    flags: list[str]
    """With the standard that served."""
    warnings: list[str]


def configured(language: Language, options: RunOptions, folder: Path) -> Language:
    """With the user's flags added, whose relative paths must survive a build elsewhere."""
    try:
        given = shlex.split(options.flags or "")
    except ValueError as error:
        raise InputError(f"--flags: {error}") from None
    if any(_setting(flag) == _setting(standard) for flag in given for standard in language.standards):
        language = replace(language, flags=_without_standard(language), standards=[])
    flags = re.sub(r"(\0-[IL])\0", r"\1", "".join(f"\0{flag}" for flag in [*language.flags, *given]))
    language = replace(language, flags=[_anchored(flag, folder) for flag in flags.split("\0")[1:]])
    if not language.is_sanitized(options.sanitize):
        return language
    added = [flag for flag in language.sanitize if options.sanitize or _setting(flag) != "-fsanitize"]
    dynamic = [command for command in language.warm_build if "-static" not in command]
    return replace(language, flags=[*language.flags, *added], warm_build=dynamic, explain=[], patience=0.5)


def _anchored(flag: str, folder: Path) -> str:
    return flag[:2] + str(folder / flag[2:]) if flag.startswith(("-I", "-L")) else flag


def _setting(flag: str) -> str:
    return flag.partition("=")[0]


def _without_standard(language: Language) -> list[str]:
    return [flag for flag in language.flags if _setting(flag) != _setting(language.standards[0])]


def plan_source(path: Path, language: Language, problem: Problem, options: RunOptions) -> Plan:
    return _plan(path, read_sources(path, language), language, problem, options)


def _rebuild(
    path: Path,
    sources: dict[Path, bytes],
    language: Language,
    problem: Problem,
    options: RunOptions,
    more_flags: list[str],
) -> Build:
    """From the bytes that were tested, since the user may be editing the file by now."""
    flags = [*language.flags, *more_flags]
    language = replace(language, flags=flags, standards=[], warm_build=[], precompiled_header="")
    plan = _plan(path, sources, language, problem, options)
    return Build(plan.launch, plan.debugging.folder, plan.debugging.warnings)


def _plan(
    path: Path, sources: dict[Path, bytes], language: Language, problem: Problem, options: RunOptions
) -> Plan:
    tool = find_tool(language, path)
    version = version_of(tool, language)
    fingerprint = digest(relative_layout(sources), language.flags, tool, version)
    guests = [guest.read_bytes() for guest in sorted([*GUESTS.glob("*.*"), *GUESTS.glob("java_host/*")])]
    values: dict[str, object] = {"tool": tool, "tool_folder": Path(tool).resolve().parent, "guests": GUESTS}
    signature = Signature(problem.method, problem.format.argument_types)
    toolchain = Toolchain(values, version, digest(guests))
    builder = _Builder(path, relative_layout(sources), language, toolchain, signature, options.ignore_main)
    layout = lay_out(builder.sources, path, language, signature, options.ignore_main)
    key = digest(fingerprint, language, layout, guests)
    folder = cached_folder(key, builder.build)
    built = _Built(*json.loads((folder / "built.json").read_text()))
    names = [built.source, *list(builder.sources)[1:]]
    files = UserFiles(sources, str(path), dict(zip(names, sources, strict=True)), not language.in_place)
    rebuild = partial(_rebuild, path, sources, replace(language, flags=built.flags), problem, options)

    main, start, copies = next(iter(sources)), folder / "source" / built.start, {}
    if options.input_file:
        copies = data_files(sources, besides=(options.input_file, options.output_file))
    if language.in_place and start.read_bytes() == sources[main]:
        start = main
    if language.in_place and options.input_beside and not built.has_driver:
        copies |= {os.path.relpath(each, main.parent): content for each, content in sources.items()}
        options = replace(options, python_path=(*options.python_path, str(main.parent)))
        copies[main.name], start = start.read_bytes(), Path(f"./{main.name}")
    if not built.has_server:
        language = replace(language, warm=[], explain=[])
    if built.has_driver:
        language = replace(language, environment=language.environment | language.driver_environment)
        options = replace(options, line_endings="lf", input_as_argument=False)
    source = f"./{start}" if not start.is_absolute() else start
    values |= built.names | {"source": source, "build": folder, "folder": main.parent}
    return make_plan(problem, options, language, fingerprint, values, copies=copies)._replace(
        sources=sources,
        driver=language.driver,
        is_script=language.in_place,
        is_called=built.has_driver,
        takes_sequences=built.has_driver or problem.cases != "one",
        notes=built.notes,
        debugging=Debugging(language, files, folder, built.warnings, rebuild),
    )


class _Builder(NamedTuple):
    path: Path
    sources: dict[str, bytes]
    language: Language
    toolchain: Toolchain
    signature: Signature
    ignore_main: bool

    def build(self, draft: Path) -> None:
        """The complaint that is shown is that of the first try, with the bytes and flags as given."""
        complaints = []
        if not self.language.in_place:
            logging.getLogger(__name__).info("compiling")
        for sources, flags, notes in self._tries():
            try:
                built = self._build(draft, sources, flags, notes)
            except InputError as complaint:
                complaints.append(complaint)
            else:
                (draft / "built.json").write_text(json.dumps(built))
                return
        hint = compile_hint(
            str(complaints[0]),
            as_text(next(iter(self.sources.values()))),
            self.language.driver,
            self.signature.method,
        )
        raise InputError(f"{complaints[0]}\nHint: {hint}" if hint else str(complaints[0]))

    def _tries(self) -> Iterator[tuple[dict[str, bytes], list[str], list[str]]]:
        name, content = next(iter(self.sources.items()))
        versions: list[tuple[bytes, list[str]]] = [(content, [])]
        if (plain := as_text(content).encode()) != content:
            versions.append(
                (plain, ["Its compiler takes only plain UTF-8, so it was built from such a copy."])
            )
        for content, notes in versions:
            yield self.sources | {name: content}, self.language.flags, notes
        for standard in self.language.standards:
            flags = [*_without_standard(self.language), standard]
            for content, notes in versions:
                older = f"Built with {standard}, since it does not compile under the default standard."
                yield self.sources | {name: content}, flags, [*notes, older]

    def _build(self, draft: Path, sources: dict[str, bytes], flags: list[str], notes: list[str]) -> _Built:
        language = self.language
        layout = lay_out(sources, self.path, language, self.signature, self.ignore_main)
        shutil.rmtree(draft / "source", ignore_errors=True)
        write_layout(draft / "source", layout.files)
        write_layout(draft / "source", {name: (GUESTS / name).read_bytes() for name in language.companions})
        for folder in language.folders:
            (draft / folder).mkdir(exist_ok=True)
        values = self.toolchain.values | layout.names | {"source": f"source/{layout.source}", "build": draft}

        def first_that_works(commands: list[list[str]], flags: list[str] = flags) -> tuple[int, str]:
            status, message = 0, ""
            for command in commands:
                status, message = run_tool(fill_command(command, values, flags), draft)
                if not status:
                    break
            return status, message

        warnings = []
        # Other standards are tried after an error, and are not worth a header each.
        header = (
            self.toolchain.header_flags(language, layout.files[layout.source])
            if flags == language.flags
            else []
        )
        for step in (language.build, language.link):
            status, message = first_that_works(step, [*flags, *header])
            if status:
                message = excerpt(message.replace(f"source/{layout.source}", str(self.path)), 4000)
                raise InputError(f"{self.path} does not compile:\n{message.rstrip()}")
            warnings += re.findall(language.warning, message) if language.warning else []
        if language.warm_build:
            values["prebuilt"] = self.toolchain.prebuilt(language, flags)
            first_that_works([language.warm_source] if language.warm_source else [])
        has_server = not first_that_works(language.warm_build)[0]
        if not has_server:
            notes = [*notes, f"The {language.fast_path} cannot be built with it, so each case is a process."]
        return _Built(
            layout.source, layout.start, layout.names, layout.has_driver, has_server, notes, flags, warnings
        )
