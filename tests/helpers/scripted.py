"""A solver that does as it is told, in this process and on a clock of its own."""

import math
import pickle
from concurrent.futures import Future
from functools import cache
from itertools import cycle, product

from support import described

from mazefuzz import InputError, Maze, solve
from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.mazes import enumeration
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.parallel.executor import WorkerLostError
from mazefuzz.fuzz.settings import Listener, Settings
from mazefuzz.fuzz.tasks.task import TaskResult
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.maze.outcome import Examination, Kind, Outcome
from mazefuzz.maze.problem_file.loader import load_problem

KINDS = {
    "wrong": "wrong-answer",
    "slow and wrong": "wrong-answer",
    "crash": "crash",
    "endless": "timeout",
    "brief peak": "memory",
    "slow": None,
    "right": None,
}
"""What a judge would say of each behaviour."""

PLAIN = described(name="plain", height=[1, 4], width=[1, 6], start="A", exit="B")


def script_of(script, from_five):
    """No maze of five cells or more is smallest unless all those of SMALL pass."""
    return lambda each: script.get(each, from_five if each.area == 5 else "right")


class Scripted:
    """`script` gives each maze a behaviour, or the seconds that a right answer takes."""

    name = fingerprint = "scripted"
    counts_work = builtin = takes_sequences = False
    largest = None
    why_no_fast_path = ""

    def __init__(self, script, each=0.01, time_limit=2.0, least_limit=0.05, fast_path=""):
        self.script, self.each = script, each
        self.time_limit, self.least_limit, self.fast_path = time_limit, least_limit, fast_path
        self.notes, self.log, self.now = [], [], 0.0

    def clock(self):
        self.now += 2e-4  # The harness takes time too.
        return self.now

    def run(self, cases, fresh, seconds, patience=math.inf):
        outcomes, deadline = [None] * len(cases), self.now + patience
        for index, case in enumerate(cases):
            outcome = outcomes[index] = self.outcome(case, fresh, seconds)
            self.now += outcome.cost
            self.log.append((case, fresh, outcome.cost))
            if outcome.failure in (Kind.TIMEOUT, Kind.MEMORY) or self.now > deadline:
                break
        return outcomes

    def outcome(self, case, fresh, seconds):
        told = self.script(case[-1])
        slow = 0.7 * self.time_limit
        cost = {"endless": math.inf, "slow": slow, "slow and wrong": slow}.get(told, self.each)
        cost = cost if isinstance(told, str) else self.each + told
        if cost > seconds:
            return Outcome((), seconds, Kind.TIMEOUT)
        if told == "crash" or (told == "brief peak" and fresh):
            return Outcome((), cost, Kind.CRASH if told == "crash" else Kind.MEMORY)
        error = 1000 if told in ("wrong", "slow and wrong") else 0
        return Outcome(tuple(solve(maze) + error for maze in case), cost)

    def start(self):
        pass

    def cases_before(self, case):
        return None

    def examine(self, case, outcome):
        return Examination()

    def drop_fast_path(self, reason):
        self.fast_path, self.why_no_fast_path = "", reason
        self.notes.append(reason)


class ScriptedPool:
    """One worker in this process. Each task meets the next of the `mishaps`, in a cycle."""

    size = ready = 1

    def __init__(self, make_solver, mishaps=("none",)):
        self._make_solver, self._mishaps = make_solver, cycle(mishaps)
        self._worker, self._covered = None, []
        self.delivered, self.tasks = [], 0
        """The cases of the results that reached the coordinator, and the number of tasks."""

    def start(self):
        pass

    def submit(self, task):
        self._worker = self._worker or self.open_worker(self._make_solver())
        solver, mishap, future = self._worker.solver, next(self._mishaps), Future()
        self.tasks += 1
        if mishap == "drops its fast path" and solver.fast_path:
            solver.drop_fast_path("it was told to")
        if mishap == "runs it twice":
            task.run(self._worker)
        solver.log.clear()
        result = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(task)).run(self._worker)))
        if task.allowance.seconds < math.inf:  # The coordinator's clock goes on while the worker works.
            self.coordinator.now += min(result.spent, task.allowance.seconds) / 2
        if mishap == "dies":
            self._worker = None
            future.set_exception(WorkerLostError())
        elif mishap == "repeats a shard":
            future.set_result(TaskResult(covered=self._covered, spent=result.spent))
        else:
            self._covered = result.covered or self._covered
            self.delivered += [case for case, _, _ in solver.log]
            future.set_result(result)
        return future


def search(solver, problem="nc15136", listener=None, pool=None, **settings):
    settings = Settings(**{"seed": 0} | settings)
    solver.takes_sequences = load_problem(problem).cases != "one"
    problem = load_problem(problem)
    if pool:
        pool.coordinator = solver
        pool.open_worker = lambda other: Worker(other, ExactOracle(), problem, settings, other.clock)
    return Search(solver, problem, settings, listener or Listener(), clock=solver.clock, pool=pool).run()


@cache
def every_maze(problem, height, width):
    """By trying every letter in every cell, and keeping what the reader takes."""
    letters = "".join(problem.symbols.values())
    inner_height, inner_width = problem.inside(size := problem.largest((height, width)))
    if size != (height, width) or min(inner_height, inner_width) < 1:
        return []
    found, side = [], problem.wall * problem.border
    for cells in map("".join, product(letters, repeat=inner_height * inner_width)):
        rows = [side + cells[at : at + inner_width] + side for at in range(0, len(cells), inner_width)]
        edge = [problem.wall * width] * problem.border
        try:
            found.append(Maze(edge + rows + edge, problem, 1 if problem.step_limit else None))
        except InputError:
            continue
    return found


def enumerated(problem, size):
    """Returns the number of grids that the enumeration has for this size, and their mazes."""
    grids, mazes = 0, []
    for each, inventory in enumeration.inventories_by_area(Sizes(problem, size)):
        if each == size:
            count = enumeration.count_arrangements(inventory)
            grids += count
            mazes += enumeration.list_mazes(problem, size, inventory, 0, count)
    return grids, mazes
