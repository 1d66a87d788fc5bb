"""The `mazefuzz replay` command that repeats a finding."""

import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from mazefuzz.config import DEFAULT_PROBLEM, nearby
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.result import Run
from mazefuzz.inputs.infer.number_assumptions import A_SIDE
from mazefuzz.jobs import Job
from mazefuzz.runner.plans.from_function import FUNCTION_FILES


def add_repeat_commands(run: Run, job: Job, languages: Path | None = None) -> None:
    """Gives a command to each finding that is saved in a file."""
    if any(spec and spec.form == "pickled" for spec in (job.spec, *job.judge_specs)):
        return  # A lambda or a local function has no name that a command could use.
    start = [*_launcher(), "replay", *_solver_arguments(job.spec)]
    options = replay_options(job, languages)
    for index, finding in enumerate(run.findings):
        if finding.files:
            command = shlex.join([*start, path_argument(finding.files[0]), *options])
            run.findings[index] = replace(finding, command=command)


def replay_options(job: Job, languages: Path | None) -> list[str]:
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
        return [path_argument(str(nearby(spec.folder / spec.name)))]
    return [path_argument(spec.name)]


def path_argument(path: str) -> str:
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
