"""The `mazefuzz replay` command that repeats a finding."""

import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from mazefuzz.config import DEFAULT_PROBLEM, nearby
from mazefuzz.described.inference import Description
from mazefuzz.fuzz.programs.judges import JudgeSpecs
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.result import Finding, Run
from mazefuzz.inputs.infer.number_assumptions import A_SIDE
from mazefuzz.jobs import Job
from mazefuzz.maze.input import VerbatimInput
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem_file.loader import builtin_names
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.from_function import FUNCTION_FILES


def add_repeat_commands(run: Run, job: Job, languages: Path | None = None) -> None:
    """Gives a command to each finding that is saved in a file."""
    if any(spec and spec.form == "pickled" for spec in (job.spec, *job.judge_specs)):
        return  # A lambda or a local function has no name that a command could use.
    start = [*_launcher(), "replay", *_solver_arguments(job.spec)]
    options = _options(job, languages)
    for index, finding in enumerate(run.findings):
        if finding.files:
            command = shlex.join([*start, _path_argument(finding.files[0]), *options])
            run.findings[index] = replace(finding, command=command)


def for_its_author(run: Run, job: Job) -> Run:
    """The run, with commands that need only the solver's source and the downloads from its page."""
    findings = [
        replace(
            finding,
            command=_authors_command(finding, job),
            files=tuple(Path(file).name for file in finding.files),
        )
        for finding in run.findings
    ]
    return replace(run, findings=findings)


def _authors_command(finding: Finding, job: Job) -> str:
    """It is empty if the finding cannot be repeated without the teacher's files."""
    spec, problem = job.spec, job.problem
    is_portable = spec.form == "function" or (spec.form == "file" and spec.language(RunOptions()))
    is_sequence_of_calls = len(finding.mazes) > 1 and problem.cases == "one" and not problem.is_json
    if not (finding.files and is_portable) or is_sequence_of_calls or isinstance(finding.maze, VerbatimInput):
        return ""
    file = Path(finding.files[0]).name
    alone = replace(
        job, judge_specs=JudgeSpecs(), description=Description(tolerance=job.description.tolerance)
    )
    is_built_in = problem.name in builtin_names() and not Path(job.problem_argument or "").is_file()
    if is_built_in and not job.judge_specs.checker:
        alone = replace(alone, problem_argument=None)
    else:
        has_one_right_output = not (
            job.judge_specs.checker or problem.has_route or problem.path_rules or problem.labels
        )
        has_answer = has_one_right_output and bool(finding.expected)
        if finding.kind in (Kind.WRONG_ANSWER, Kind.BAD_OUTPUT) and not has_answer:
            return ""
        alone = replace(_with_its_own_sample(alone, Path(file)), by_stored_answers=has_answer)
    solver = _path_argument(Path(spec.name).name)
    return shlex.join(["mazefuzz", "replay", solver, _path_argument(file), *_options(alone, None)])


def _with_its_own_sample(job: Job, file: Path) -> Job:
    """Describes the problem by the failing input itself, in place of a problem file or samples."""
    problem, options = job.problem, job.options
    return replace(
        job,
        description=Description([file], str(problem.spec.layout), tolerance=problem.tolerance or None),
        settings=replace(job.settings, max_size=None),
        options=replace(
            options,
            time_limit=options.time_limit or problem.time_limit,
            memory_limit=options.memory_limit or problem.memory_limit,
        ),
    )


def _options(job: Job, languages: Path | None) -> list[str]:
    problem_argument = job.problem_argument or job.problem.name
    options = job.options
    description = job.description
    is_described = job.problem.is_guessed or description.layout is not None
    names_problem = not is_described and (
        job.problem_argument or problem_argument != DEFAULT_PROBLEM or job.problem.has_generator
    )
    values = {
        "--problem": problem_argument if names_problem else None,
        **{f"--{role}": spec.name for role, spec in job.judge_specs._asdict().items() if spec},
        "--layout": description.layout,
        "--tolerance": None if description.tolerance is None else f"{description.tolerance:g}",
        "--time-limit": f"{options.time_limit:g}" if options.time_limit else None,
        "--memory-limit": options.memory_limit,
        "--languages": languages,
        "--line-endings": options.line_endings if options.line_endings != "lf" else None,
        "--flags": options.flags,
        "--input-file": options.input_file,
        "--output-file": options.output_file,
        "--answer-pattern": options.answer_pattern,
    }
    switches = {
        "--sanitize": options.sanitize,
        "--input-as-argument": options.input_as_argument,
        "--stored-answers": job.by_stored_answers,
    }
    return [
        *(f"{name}={value}" for name, value in values.items() if value),
        *(f"--sample={path}" for path in description.samples),
        *(f"--where={line}" for line in (*description.where, *_lines_from_max_size(job))),
        *(name for name, is_on in switches.items() if is_on),
    ]


def _solver_arguments(spec: SolverSpec) -> list[str]:
    if spec.form == "command":
        return ["--cmd", spec.target]
    is_path = spec.form == "file" or spec.target.endswith(FUNCTION_FILES)
    if is_path and spec.folder != Path.cwd():  # It is named in a pyproject.toml further up.
        return [_path_argument(str(nearby(spec.folder / spec.name)))]
    return [_path_argument(spec.name)]


def _path_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _launcher() -> list[str]:
    """The words that start this installation. It may be in a virtual environment that is not on the PATH."""
    script = Path(sys.executable).with_name("mazefuzz")
    on_path = shutil.which("mazefuzz")
    if not script.exists():
        return ["mazefuzz"] if on_path else [sys.executable, "-m", "mazefuzz"]
    if on_path and script.samefile(on_path):
        return ["mazefuzz"]
    environment = script.parent.parent
    is_in_this_folder = environment.parent == Path.cwd()
    return [str(script.relative_to(Path.cwd()) if is_in_this_folder else script)]


def _lines_from_max_size(job: Job) -> list[str]:
    """--max-size replaces what the samples suggest about the sides, and `replay` has no such option."""
    about_sides = [each for each in job.problem.guesses if each.opposite.startswith(A_SIDE) and not each.rung]
    return [line for each in about_sides for line in each.lines] if job.settings.max_size else []
