"""The public Python API. `from mazefuzz import ...` gives these names."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from mazefuzz.config import DEFAULT_PROBLEM
from mazefuzz.described.inference import Description
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle, confirm_answer, true_answer
from mazefuzz.fuzz.programs.spec import SolverLike, SolverSpec
from mazefuzz.fuzz.result import Finding, Result, Run
from mazefuzz.fuzz.settings import DEFAULT_BUDGET, FIX_IF_QUICK, Listener, Settings
from mazefuzz.fuzz.sources.table import sources_other_than
from mazefuzz.inputs.errors import HarnessError, InputError
from mazefuzz.jobs import Job, choose_seed, described, parse_judge_specs, parse_size, run_check
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import Input, input_text
from mazefuzz.maze.outcome import Route
from mazefuzz.maze.problem_file.loader import ProblemLike, load_problem
from mazefuzz.maze.rules.graph import Rules, State
from mazefuzz.maze.text.answer_readers import returned_answer
from mazefuzz.maze.text.writer import arguments
from mazefuzz.repeat_command import add_repeat_commands
from mazefuzz.report_files import write_reports
from mazefuzz.runner.options import RunOptions
from mazefuzz.saver import Saver, require_folders

__all__ = [
    "Finding",
    "HarnessError",
    "Input",
    "InputError",
    "Maze",
    "Result",
    "Rules",
    "Run",
    "State",
    "assert_solves",
    "check",
    "solve",
]
_File = str | os.PathLike[str]


def solve(maze: Maze | str | Sequence[str], problem: ProblemLike = "nc15136") -> float:
    """Returns the least cost, or -1. Text and rows are read as `problem`. A Maze has its own problem.

    >>> solve(["WWWW", "WSKW", "WEDW", "WWWW"])
    1
    """
    if not isinstance(maze, Maze):
        maze = Maze.parse(maze, problem) if isinstance(maze, str) else Maze(maze, problem)
    return true_answer(maze)


def assert_solves(function: Callable[..., object], maze: Maze) -> None:
    """For your own tests: call `function` on the rows, in this process, and compare with the oracles."""
    __tracebackhide__ = True
    given = function(*arguments(maze))
    answer, expected = returned_answer(given, maze.problem), true_answer(maze)
    oracle, case = ExactOracle(), (maze,)
    if answer is None and given == expected and not isinstance(given, bool):
        return  # It is a number of NumPy's, or the like.
    if answer is not None:
        if not oracle.mismatch(case, (expected,), (answer,)):
            return
        if isinstance(answer, Route):
            raise AssertionError(f"{oracle.explain(case, (expected,), (answer,))}\n{input_text(case)}")
        given = answer
    confirm_answer(maze, expected)
    message = f"expected {expected}, got {given!r} on\n{input_text((maze,))}"
    # Hypothesis tells faults apart by the line that raises.
    if expected == -1:
        raise AssertionError(f"there is no path: {message}")
    if given == -1:
        raise AssertionError(f"there is a path: {message}")
    if isinstance(given, int | float) and given > expected:
        raise AssertionError(f"too long: {message}")
    raise AssertionError(f"too short, or not a number: {message}")


def check(
    solver: SolverLike,
    *,
    problem: ProblemLike | None = None,
    sample: _File | Sequence[_File] = (),
    layout: str | None = None,
    where: str | Sequence[str] = (),
    tolerance: float | None = None,
    generator: SolverLike | None = None,
    reference: SolverLike | None = None,
    checker: SolverLike | None = None,
    validator: SolverLike | None = None,
    budget: float = DEFAULT_BUDGET,
    seed: int | None = None,
    cases: int | None = None,
    jobs: int | None = None,
    max_size: str | tuple[int, int] | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    source: str | Sequence[str] = (),
    fail_fast: bool = False,
    fast: bool = True,
    sanitize: bool = False,
    input_as_argument: bool = False,
    answer_pattern: str | None = None,
    input_file: str | None = None,
    output_file: str | None = None,
    expect: Sequence[str] = (),
    against: str | None = None,
    out: _File | None = None,
    corpus: _File | None = None,
) -> Result:
    """Find, shrink and confirm faults. The arguments are those of `mazefuzz check`.

    A function takes the rows and returns the steps, or -1, or a path. It runs in another process.
    Nothing is written unless `out` or `corpus` is given.
    """
    bound = parse_size(max_size) if max_size else None
    job = Job(
        spec=SolverSpec.parse(solver),
        problem=load_problem(problem or DEFAULT_PROBLEM),
        settings=Settings(
            seed=choose_seed(seed),
            budget=budget,
            cases=cases,
            max_size=bound,
            fail_fast=fail_fast,
            fix=FIX_IF_QUICK,
            without=sources_other_than([source] if isinstance(source, str) else source),
        ),
        options=RunOptions(
            time_limit=time_limit,
            memory_limit=memory_limit,
            fast=fast,
            sanitize=sanitize,
            input_as_argument=input_as_argument,
            answer_pattern=answer_pattern,
            input_file=input_file,
            output_file=output_file,
        ),
        judge_specs=parse_judge_specs(reference, checker, validator, generator),
        problem_argument=str(problem) if isinstance(problem, str | os.PathLike) else None,
        jobs=jobs,
        expect=expect,
        against=against,
    ).with_corpus(Path(corpus) if corpus else None)
    samples = [sample] if isinstance(sample, str | os.PathLike) else sample
    lines = [where] if isinstance(where, str) else where
    description = Description([Path(each) for each in samples], layout, lines, tolerance)
    job = described(job, description, names_a_problem=problem is not None and not samples)
    folders = [Path(folder) if folder else None for folder in (out, corpus)]
    require_folders(folders)
    saver = Saver(*folders)
    run = run_check(job, Listener(on_counterexample=saver.keep))
    result = Result(seed=job.settings.seed, runs=[run])
    run.note(saver.finish(run))
    add_repeat_commands(run, job)
    if out:
        run.notes += write_reports(result, Path(out))
    if run.interrupted:
        raise KeyboardInterrupt
    return result
