"""Writes up a confirmed trial as a Finding."""

from collections import deque
from contextlib import suppress
from itertools import islice

from mazefuzz.fuzz.confirming import Confirmation
from mazefuzz.fuzz.judge import vouch
from mazefuzz.fuzz.result import Finding, Frame, Minimal
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.verdict import describe
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.outcome import Kind
from mazefuzz.solvers import exact, two_phase

_FRAMES = 300
_LAPS = 4
_QUEUE_SHOWN = 24
_TRACED_AREA = 900


def write_up(solver: Solver, confirmation: Confirmation, minimal: Minimal) -> Finding:
    trial = confirmation.trial
    assert trial.signature
    answers = list(zip(trial.case, trial.expected, strict=True))
    summary = describe(trial._replace(limit=solver.time_limit))
    if trial.kind == Kind.FLAKY:
        summary = (
            f"It failed {confirmation.failures} of {confirmation.runs} runs on the same input. {summary}"
        )
    traced = solver.builtin and solver.name == "two-phase" and trial.area <= _TRACED_AREA
    return Finding(
        kind=trial.signature.kind,
        variant=trial.signature.variant,
        mazes=trial.case,
        true_answers=trial.expected,
        given_answers=trial.outcome.answers,
        summary=summary,
        minimal=minimal,
        status="still-broken" if trial.signature.shared else "unexpected",
        judges=("exact", *sorted({vouch(maze, answer) for maze, answer in answers})),
        paths=tuple(tuple(exact.shortest_path(maze)) if answer >= 0 else () for maze, answer in answers),
        stdout=trial.outcome.stdout,
        stderr=trial.outcome.stderr,
        trace=_trace(trial.case[0]) if traced else (),
    )


class _EnoughError(Exception):
    pass


def _trace(maze: Maze) -> tuple[Frame, ...]:
    frames: list[Frame] = []

    def observe(search: str, taken: two_phase.Entry, queue: deque[two_phase.Entry]) -> None:
        frames.append(Frame(search, taken, tuple(islice(queue, _QUEUE_SHOWN)), len(queue)))
        if len(frames) == _FRAMES:
            raise _EnoughError

    with suppress(_EnoughError):
        if two_phase.run(maze, observe).failure == Kind.HANG:
            # The port stops once it has proved the cycle. The original goes on, as here.
            frames += frames[-frames[-1].queue_length - 1 :] * _LAPS
    return tuple(frames)
