"""The true answer: `exact` proposes it, and a judge that shares no code with it vouches."""

from collections.abc import Callable

from mazefuzz.maze.errors import HarnessError, TooManyStatesError
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.writing import input_text
from mazefuzz.oracles import certificate, dijkstra
from mazefuzz.solvers import exact

_DIJKSTRA_STATES = 3000


def true_answer(maze: Maze) -> int:
    return ask("exact", exact.solve, maze)


def vouch(maze: Maze, answer: int) -> str:
    """Confirms `answer` independently, and returns the name of the judge that did."""
    keys = sum(key in str(maze) for key in maze.problem.keys)
    judges: list[tuple[str, Callable[[Maze], int]]] = [
        ("dijkstra", dijkstra.solve),
        ("certificate", _certified),
    ]
    if maze.open_cells << keys > _DIJKSTRA_STATES:
        judges.reverse()
    name, judge = judges[0]
    try:
        second = ask(name, judge, maze)
    except TooManyStatesError:
        name, judge = judges[1]
        second = ask(name, judge, maze)
    if second != answer:
        raise caught_out(f"exact says {answer}, but {name} says {second}", maze)
    return name


def _certified(maze: Maze) -> int:
    return certificate.proven_answer(maze, *exact.certificate(maze))


def ask(name: str, judge: Callable[[Maze], int], maze: Maze) -> int:
    try:
        return judge(maze)
    except TooManyStatesError:
        raise
    except Exception as error:
        raise caught_out(f"{name} raised {type(error).__name__}: {error}", maze) from error


def caught_out(what: str, maze: Maze) -> HarnessError:
    return HarnessError(f"the harness is at fault, not the solver: {what} on this maze", input_text((maze,)))
