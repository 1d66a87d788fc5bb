"""Builds a source file, and makes the Plan for running it."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazefuzz.maze.online_judges import OnlineJudge
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.build.cache import digest
from mazefuzz.runner.build.compilation import BuildInfo, Compilation
from mazefuzz.runner.build.dependencies import user_dependency_hashes
from mazefuzz.runner.build.flags import with_sanitizers, without_folders
from mazefuzz.runner.build.source_files import data_files, read_sources, relative_layout
from mazefuzz.runner.build.toolchain import Toolchain
from mazefuzz.runner.build.tools import version_line
from mazefuzz.runner.drivers.leetcode import signature_of
from mazefuzz.runner.languages import Language
from mazefuzz.runner.limits import judge_for
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.launch import make_plan
from mazefuzz.runner.program import Plan
from mazefuzz.runner.traceback.reruns import Build
from mazefuzz.runner.traceback.user_files import UserFiles

_ALL_SANITIZERS = "-fsanitize=address,undefined"


def plan_source(path: Path, language: Language, problem: Problem, options: RunOptions) -> Plan:
    toolchain, judge = Toolchain(language, path), judge_for(problem, options)
    language, notes = _with_judge_sanitizers(language, judge, toolchain, options)
    plan = _Planner(path, read_sources(path, language), toolchain, problem, options).plan(language)
    if judge.offers_pypy and language.name == "python" and "PyPy" not in toolchain.version:
        plan = plan._replace(timeout_advice=f"{judge.title} also offers PyPy, which is often much faster")
    return plan._replace(notes=[*notes, *plan.notes])


def _with_judge_sanitizers(
    language: Language, judge: OnlineJudge, toolchain: Toolchain, options: RunOptions
) -> tuple[Language, list[str]]:
    """Also returns notes on what was done. If the user has chosen sanitizers, nothing changes."""
    if language.is_sanitized(options.sanitize):
        return language, []
    if options.prefers_sanitizers and language.sanitize and toolchain.can_link_with(_ALL_SANITIZERS):
        return with_sanitizers(language, asked=True), [
            "Built with the sanitizers, which catch misused memory."
        ]
    if language.name not in judge.sanitizers:
        return language, []
    flag = f"-fsanitize={judge.sanitizers[language.name]}"
    if not toolchain.can_link_with(flag):
        missing = f"{judge.title} builds with {flag}, which {language.tool} cannot do here."
        return language, [f"{missing} A misuse of memory may pass here and fail there."]
    sanitized = with_sanitizers(replace(language, flags=[*language.flags, flag]), asked=False)
    return sanitized, [f"Built with {flag}, as on {judge.title}."]


class _Planner(NamedTuple):
    """It holds the sources as they were first read, since the user may be editing them during the run."""

    path: Path
    sources: dict[Path, bytes]
    toolchain: Toolchain
    problem: Problem
    options: RunOptions

    def plan(self, language: Language) -> Plan:
        problem = self.problem
        compilation = Compilation(
            path=self.path,
            sources=relative_layout(self.sources),
            language=language,
            toolchain=self.toolchain,
            signature=signature_of(problem),
            ignore_main=self.options.ignore_main,
        )
        plain_folder, build = compilation.plain_build()
        rebuild = partial(self._rebuild, replace(language, flags=build.flags))

        notes = list(build.notes)
        # The server's build is also the one that explains a stack overflow.
        needs_server = self.options.fast or language.explain
        server_folder = compilation.with_server(plain_folder, build) if needs_server else plain_folder
        if not server_folder:
            notes.append(
                f"The {language.fast_path} cannot be built with it, so each case gets a new process."
            )
            language = replace(language, warm=[], explain=[])
        folder = server_folder or plain_folder

        plan = self._plan_launch(language, folder, build, _fingerprint(compilation, plain_folder))
        return plan._replace(
            sources=self.sources,
            driver=language.driver,
            is_script=language.in_place,
            is_called=build.has_driver,
            takes_sequences=build.has_driver or plan.takes_sequences,
            notes=notes,
            builds=(plain_folder, folder),
            standard=next((flag for flag in build.flags if flag not in language.flags), ""),
            debugging=plan.debugging._replace(
                files=self._user_files(compilation, build),
                folder=folder,
                warnings=build.warnings,
                rebuild=rebuild,
            ),
        )

    def _plan_launch(self, language: Language, folder: Path, build: BuildInfo, fingerprint: str) -> Plan:
        options, main = self.options, next(iter(self.sources))
        start = folder / "source" / build.start
        if language.in_place and start.read_bytes() == self.sources[main]:
            start = main
        source = str(start)
        copies = {}
        if options.input_file:
            copies = data_files(self.sources, excluded=(options.input_file, options.output_file))

        if build.has_driver:
            language = replace(language, environment=language.environment | language.driver_environment)
            options = replace(options, line_endings="lf", input_as_argument=False)
        elif language.in_place and options.input_beside:
            # The script looks for its input beside itself, so a copy of it runs in the working folder.
            copies |= {os.path.relpath(path, main.parent): content for path, content in self.sources.items()}
            copies[main.name] = start.read_bytes()
            source = f"./{main.name}"
            options = replace(options, python_path=(*options.python_path, str(main.parent)))

        values = self.toolchain.values | build.placeholders
        values |= {"source": source, "build": folder, "folder": main.parent}
        return make_plan(
            self.problem, options, language, fingerprint=fingerprint, values=values, copies=copies
        )

    def _user_files(self, compilation: Compilation, build: BuildInfo) -> UserFiles:
        _, *other_names = compilation.sources
        names_in_build = [build.source, *other_names]
        return UserFiles(
            self.sources,
            main_name=str(self.path),
            built=dict(zip(names_in_build, self.sources, strict=True)),
            are_all_known=not compilation.language.in_place,
        )

    def _rebuild(self, language: Language, more_flags: list[str]) -> Build:
        flags = [*language.flags, *more_flags]
        plan = self.plan(replace(language, flags=flags, standards=[], warm_build=[], precompiled_header=""))
        return Build(plan.launch, plan.debugging.folder, plan.debugging.warnings)


def _fingerprint(compilation: Compilation, folder: Path) -> str:
    """It covers the sources, flags, compiler version and all else that the build read, but no path."""
    toolchain = compilation.toolchain
    return digest(
        compilation.sources,
        without_folders(compilation.language.flags),
        version_line(toolchain.version),
        *user_dependency_hashes(folder, Path(toolchain.tool)),
    )
