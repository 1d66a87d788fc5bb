"""Nothing is reported until fresh processes have shown it again."""

import time
from typing import NamedTuple

from mazefuzz.fuzz.trials import EXHAUSTION, Trials
from mazefuzz.fuzz.verdict import Signature, Trial
from mazefuzz.maze.outcome import Kind

THOROUGH = 12
_DOUBTFUL = 24
_SECONDS = 1.0


class Confirmation(NamedTuple):
    trial: Trial
    """A fresh run. Its signature is None if the case passes, and `flaky` if it only fails at times."""
    failures: int = 1
    runs: int = 1


def confirm(trials: Trials, suspect: Trial, repeats: int) -> Confirmation:
    settled = suspect.fresh and suspect.kind == Kind.TIMEOUT and suspect.limit >= trials.solver.time_limit
    first = suspect if settled else trials.in_earnest(suspect.case)
    if trials.solver.builtin or (suspect.kind in EXHAUSTION and not first.signature):
        return Confirmation(first)
    runs = _repeat(trials, first, repeats if first.signature else _DOUBTFUL)
    failed = [run for run in runs if run.signature]
    if not suspect.fresh and first.kind not in EXHAUSTION and suspect.kind not in EXHAUSTION:
        if not failed or (len(failed) == len(runs) and suspect.kind not in {run.kind for run in runs}):
            trials.solver.drop_fast_path("a case failed there in a way that fresh processes do not show")
    elif not failed:
        failed, runs = [suspect], [suspect, *runs]
    if not failed or len(failed) == len(runs):
        return Confirmation(next((run for run in runs if run.signature == suspect.signature), first))
    if failed[0].kind in EXHAUSTION and not _is_tiny_timeout(failed[0]):
        return Confirmation(next(run for run in runs if not run.signature))  # Merely close to the limit.
    shared = bool(failed[0].signature and failed[0].signature.shared)
    return Confirmation(
        failed[0]._replace(signature=Signature(Kind.FLAKY, "", shared)), len(failed), len(runs)
    )


def _is_tiny_timeout(trial: Trial) -> bool:
    return trial.signature is not None and trial.signature[:2] == (Kind.TIMEOUT, "tiny")


def _repeat(trials: Trials, first: Trial, count: int) -> list[Trial]:
    if first.kind == Kind.TIMEOUT and not _is_tiny_timeout(first):
        return [first]
    # A loop that never ends overruns the short limit as surely as the full one.
    limit = None if first.kind == Kind.TIMEOUT else trials.solver.time_limit
    runs = [first]
    deadline = time.monotonic() + _SECONDS
    while len(runs) < count and (len(runs) < 2 + count // 6 or time.monotonic() < deadline):
        runs.append(trials.once(first.case, True, limit))
        if first.kind == Kind.MEMORY:
            break
    return runs
