"""Two ways to run a shard: compiled from end to end, or maze by maze on any solver."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.building import space
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.confirming import confirm
from mazefuzz.fuzz.result import Census
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.spec import SolverSpec
from mazefuzz.fuzz.sweep import kernel
from mazefuzz.fuzz.sweep.shards import Shard, Tally
from mazefuzz.fuzz.trials import EXHAUSTION, Trials
from mazefuzz.fuzz.verdict import Signature, Trial
from mazefuzz.maze.grid import Case, trusted_maze
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import NO_PATH, Problem, Size
from mazefuzz.oracles.bitboard import MOST_BITS
from mazefuzz.solvers import three_leg
from mazefuzz.solvers.two_phase import PANIC

_COMPILED = {"two-phase": kernel.TWO_PHASE, "exact": kernel.EXACT, "three-leg": kernel.THREE_LEG}
_FAILURE_ROWS = (
    Signature(Kind.HANG),
    Signature(Kind.CRASH, PANIC.cause),
    Signature(Kind.MEMORY),
    Signature(Kind.TIMEOUT, "big"),
    *(
        Signature(Kind.WRONG_ANSWER, way)
        for way in ("too-long", "too-short", "wrongly-unsolvable", "wrongly-solvable")
    ),
)
_BATCH = 512


def is_compiled(spec: SolverSpec, problem: Problem, sizes: Sequence[Size]) -> bool:
    plain = problem.colours == 1 and problem.exit and problem.exits == (1, 1)
    fits = all(height * (width + 1) <= MOST_BITS for height, width in map(problem.inside, sizes))
    unconditional = not problem.step_limit and not problem.assumed
    return bool(spec.form == "builtin" and spec.target in _COMPILED and plain and fits and unconditional)


def run_compiled(solver: str, problem: Problem, shard: Shard) -> Tally:
    inside = problem.inside(shard.size)
    with_claims = solver == "two-phase" and problem.walled and not three_leg.refusal(problem)
    totals, failures, texts = kernel.sweep_boards(
        _COMPILED[solver],
        space.arrangement(shard.inventory, shard.first),
        shard.length,
        *inside,
        problem.walled,
        with_claims,
        np.frombuffer(problem.to_text, np.uint8),
    )
    mazes, unsolvable, answer_sum, hang_rule, return_charge = totals.tolist()
    census = Census(mazes=mazes, unsolvable=unsolvable, answer_sum=answer_sum)
    if with_claims:
        census.claims = {"hang-condition-is-exact": hang_rule, "return-charge-never-wins": return_charge}
    tally = Tally({shard.size: census}, grids=mazes)
    for signature, count, text in zip(_FAILURE_ROWS, failures.tolist(), texts, strict=True):
        if count:
            census.failures[signature.kind] = census.failures.get(signature.kind, 0) + count
            draft = Draft(problem, *inside, bytearray(text.tobytes().translate(problem.to_tiles)))
            tally.witness(signature, trusted_maze(problem, *draft.framed()))
    return tally


class MazeByMaze:
    """Skips nothing and assumes nothing of the solver. It serves one thread."""

    def __init__(self, solver: Solver, problem: Problem) -> None:
        self.solver = solver
        self._problem = problem
        self._trials = Trials(solver, Budget(math.inf, None))
        self._confirmed: set[Signature] = set()

    def run(self, shard: Shard) -> Tally:
        fast_path = self.solver.fast_path
        cases: list[Case] = [(maze,) for maze in space.list_mazes(self._problem, *shard)]
        census = Census(mazes=len(cases))
        tally = Tally({shard.size: census}, grids=shard.length)
        failures: Counter[str] = Counter()
        for trial in self._run_all(cases, tally):
            census.unsolvable += trial.expected[0] == NO_PATH
            census.answer_sum += max(0, trial.expected[0])
            if trial.signature:
                failures[trial.signature.kind] += 1
                tally.witness(trial.signature, trial.case[0])
        census.failures = dict(failures)
        tally.notes = list(self.solver.notes)
        return tally if self.solver.fast_path == fast_path else self.run(shard)

    def _run_all(self, cases: list[Case], tally: Tally) -> list[Trial]:
        done: list[Trial] = []
        while len(done) < len(cases):
            trials = self._trials.run(cases[len(done) : len(done) + _BATCH])
            if self._trials.audit(trials[len(done) % len(trials)]):
                self.solver.drop_fast_path("a case that passed there fails in a fresh process")
            done += (self._settled(trial, tally) if trial.signature else trial for trial in trials)
        return done

    def _settled(self, trial: Trial, tally: Tally) -> Trial:
        """Each kind of failure is confirmed in full once. A timeout always gets a second chance."""
        if trial.signature not in self._confirmed:
            trial = confirm(self._trials, trial, 3).trial
            self._confirmed.update(filter(None, [trial.signature]))
        elif trial.kind in EXHAUSTION:
            trial = self._trials.once(trial.case, True, min(self.solver.time_limit, 2 * trial.limit))
            tally.cut_short += trial.kind == Kind.TIMEOUT and trial.limit < self.solver.time_limit
        return trial
