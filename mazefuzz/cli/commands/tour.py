"""`check` with no solver: a short run of each built-in solver, which shows what the tool does."""

from dataclasses import replace

from mazefuzz.cli.job_builder import make_job
from mazefuzz.cli.job_runner import run_jobs
from mazefuzz.cli.options import Common, Search
from mazefuzz.config import Config
from mazefuzz.fuzz.mazes.builtin_solvers import BUILTINS
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import Listener
from mazefuzz.jobs import Job, choose_seed, run_check
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem_file.loader import load_maze_problem

_PROBLEMS = ("nc15136", "nc15136-loose", "nc15136-unwalled")
_SECONDS_IF_FAULTY, _SECONDS_IF_CORRECT = 4.0, 1.0


def tour(common: Common, search: Search, config: Config) -> int:
    search = replace(search, seed=choose_seed(search.seed))
    problems = [common.problem] if common.problem else _PROBLEMS
    jobs = []
    for name, builtin in BUILTINS.items():
        for problem in problems:
            job = make_job(SolverSpec.parse(name), replace(common, problem=problem), search, config)
            rules = load_maze_problem(job.problem)
            if builtin.refusal(rules):
                continue
            faults = _known_faults(name, rules)
            seconds = search.budget or (_SECONDS_IF_FAULTY if faults else _SECONDS_IF_CORRECT)
            jobs.append(replace(job, settings=replace(job.settings, budget=seconds), expect=faults))
    return run_jobs(jobs, _run_without_notes, common, layout="tour")


def _known_faults(solver: str, problem: MazeProblem) -> list[Kind]:
    """What docs/heuristic.md shows the heuristic to get wrong under these rules."""
    if solver != "two-phase":
        return []
    faults = [Kind.HANG, Kind.MEMORY, Kind.TIMEOUT]
    has_one_key_and_one_door = problem.each_key == problem.each_door == (1, 1)
    if not has_one_key_and_one_door:
        faults.append(Kind.WRONG_ANSWER)
    if not problem.walled:
        faults.append(Kind.CRASH)
    return faults


def _run_without_notes(job: Job, listener: Listener) -> Run:
    run = run_check(job, listener)
    run.notes.clear()  # A short run may miss a known fault. That does not mean that it is fixed.
    return run
