"""Rules that a user has written in Python."""

import math
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.size import Size
from mazefuzz.maze.maze_problem import MazeProblem, OwnRules
from mazefuzz.maze.rules.board import Board, Grid
from mazefuzz.maze.rules.graph import Rules, State
from mazefuzz.maze.system.files import read_text


def read_own_rules(reference: str, folder: Path) -> OwnRules:
    """Reads `file.py:Class`. The problem keeps the source, so that other machines can run it too."""
    file, _, name = reference.rpartition(":")
    own = OwnRules(file, name, read_text(folder / file))
    _class_of(own)  # Reports a faulty file now, and not in the middle of a run.
    return own


def rules_for(problem: MazeProblem, grid: Grid) -> tuple[Rules, Board]:
    board = Board.of(problem, Size(grid.height, grid.width), grid.numbers, grid.tiles)
    rules_class = _class_of(problem.own_rules) if problem.own_rules else Rules
    return rules_class(board, grid.tiles), board


def checked_moves(rules: Rules, state: State, problem: MazeProblem) -> Iterator[tuple[State, float]]:
    for move in rules.moves(state):
        match move:
            case (following, int(cost)) if cost >= 0:
                yield checked_state(rules, following), cost
            case (following, float(cost)) if 0 <= cost < math.inf and problem.tolerance:
                yield checked_state(rules, following), cost
            case _:
                raise TypeError(
                    f"`moves` must give pairs of a State and a whole cost from 0, not {move!r}."
                    " Real costs need the key `tolerance`"
                )


def checked_state(rules: Rules, state: object) -> State:
    if not isinstance(state, State):
        raise TypeError(f"a state must be a mazefuzz.State, not {state!r}")
    if not rules.symbol(state.row, state.column):
        raise ValueError(f"{state} is outside the {rules.height}×{rules.width} grid")
    return state


@contextmanager
def errors_as_bad_input(own: OwnRules | None) -> Iterator[None]:
    """Turns an exception in a user's rules into an InputError that names the line."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        if own is None:
            raise
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == own.file]
        place = f"{own.file}:{lines[-1]}" if lines else own.file
        raise InputError(f"the rules in {place} failed: {type(error).__name__}: {error}") from None


@cache
def _class_of(own: OwnRules) -> type[Rules]:
    # Dataclasses look their module up by its name.
    module = sys.modules["mazefuzz_own_rules"] = ModuleType("mazefuzz_own_rules")
    vars(module)["print"] = partial(print, file=sys.stderr)  # Standard output may be JSON.
    with errors_as_bad_input(own):
        exec(compile(own.source, own.file, "exec"), vars(module))
    found = getattr(module, own.name, None)
    if not (isinstance(found, type) and issubclass(found, Rules)):
        raise InputError(f"{own.file} has no class {own.name} that derives from mazefuzz.Rules")
    if all(getattr(found, name) is getattr(Rules, name) for name in ("starts", "moves", "is_goal")):
        raise InputError(f"{own.name} in {own.file} overrides none of starts, moves and is_goal")
    return found
