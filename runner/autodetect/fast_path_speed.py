"""Checks, before the search begins, that a fast path is faster than a fresh process."""

import time
from typing import NamedTuple

from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Kind
from mazefuzz.runner.program import Program

_WARM_RUNS = 4
_SECONDS = 2.0


class _Timing(NamedTuple):
    seconds: float
    has_hit_a_limit: bool


def drop_fast_path_if_slower(program: Program, sample: Case, fresh_seconds: float, tiny: Case) -> None:
    """`sample` took `fresh_seconds` in a fresh process.

    The time to solve it may hide the time to start, so the tiny case gives the fast path a second chance.
    """
    if not program.fast_path or _is_faster(program, sample, fresh_seconds):
        return
    fresh = _time(program, tiny, fresh=True)
    if not fresh.has_hit_a_limit and not _is_faster(program, tiny, fresh.seconds):
        program.drop_fast_path("it is no faster")


def _is_faster(program: Program, case: Case, fresh_seconds: float) -> bool:
    """It is also true if the fast path gets dropped for another reason, so that it is not dropped twice."""
    for _ in range(_WARM_RUNS):
        warm = _time(program, case, fresh=False)
        if warm.seconds < fresh_seconds or not program.fast_path:
            return True
        if warm.has_hit_a_limit:
            break
    return False


def _time(program: Program, case: Case, fresh: bool) -> _Timing:
    started = time.perf_counter()
    (outcome,) = program.run([case], fresh, min(program.time_limit, _SECONDS))
    has_hit_a_limit = outcome is not None and outcome.failure in (Kind.TIMEOUT, Kind.MEMORY)
    return _Timing(time.perf_counter() - started, has_hit_a_limit)
