"""The repeat command on a student's page. It needs none of the teacher's files."""

import shlex
from dataclasses import replace
from pathlib import Path

from mazefuzz.described.inference import Description
from mazefuzz.fuzz.programs.judges import JudgeSpecs
from mazefuzz.fuzz.result import Finding, Run
from mazefuzz.jobs import Job
from mazefuzz.maze.input import VerbatimInput
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem_file.loader import builtin_names
from mazefuzz.repeat_command import path_argument, replay_options
from mazefuzz.runner.options import RunOptions


def for_student(run: Run, job: Job) -> Run:
    """The run, with commands that need only the solver's source and the downloads from its page."""
    findings = [
        replace(
            finding,
            command=_command(finding, job),
            files=tuple(Path(file).name for file in finding.files),
        )
        for finding in run.findings
    ]
    return replace(run, findings=findings)


def _command(finding: Finding, job: Job) -> str:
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
    solver = path_argument(Path(spec.name).name)
    return shlex.join(["mazefuzz", "replay", solver, path_argument(file), *replay_options(alone, None)])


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
