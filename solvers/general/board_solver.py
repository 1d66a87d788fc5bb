"""The exact solver for any mix of mechanics. It runs the compiled search and interprets the results."""

import numpy as np

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.rules.board import Link
from mazefuzz.maze.system.jit import Ints, Longs
from mazefuzz.solvers.general.board_search import PATHS, STATES, Found, answer_of, search
from mazefuzz.solvers.general.layers import UNREACHED
from mazefuzz.solvers.general.tables import Costs, Tables, tables_of
from mazefuzz.solvers.state_limit import OVERFLOW, STATE_LIMIT

_NO_HAZARD, _NO_HAZARD_WITH_REAL_COSTS = np.empty(0, np.int32), np.empty(0, np.float64)


def count_steps(maze: Maze) -> float:
    """Returns the least cost, or -1, or OVERFLOW. Ignores the step limit."""
    tables = tables_of(maze)
    return answer_of(tables.tiles or maze.tiles, *tables.arrays, hazard_times(maze, tables), STATE_LIMIT)


def fits(maze: Maze, limit: int) -> bool:
    """Whether all states fit within the limit. None is pruned, because a certificate needs them all."""
    return _search(maze, limit, STATES).steps != OVERFLOW


def too_many_states(maze: Maze) -> TooManyStatesError:
    return TooManyStatesError(f"this {maze.size} maze is past the limit of {STATE_LIMIT:,} states")


def explore(maze: Maze, with_path: bool = False) -> Found:
    found = _search(maze, STATE_LIMIT, PATHS if with_path else STATES)
    if found.steps == OVERFLOW:
        raise too_many_states(maze)
    return found


def _search(maze: Maze, limit: int, needs: int) -> Found:
    tables = tables_of(maze)
    return search(tables.tiles or maze.tiles, *tables.arrays, hazard_times(maze, tables), limit, needs)


def path_of(maze: Maze, found: Found) -> list[Cell]:
    """Returns the path that `explore(with_path=True)` found. It lists both ends of a forced jump."""
    if found.goal < 0:
        return []
    tables = tables_of(maze)
    path = _cells(maze, tables, _states_to(found.goal, found.parents))
    forced = {tile for tile, rule in tables.board.tile_rules.items() if rule.link == Link.FORCED}
    if not forced:
        return path
    with_entrances = path[:1]
    for row, column in path[1:]:
        cell = row * maze.width + column
        tile = maze.tiles[cell]
        if tile in forced:
            first, last = maze.tiles.find(tile), maze.tiles.rfind(tile)
            entrance = last if cell == first else first
            with_entrances.append(divmod(entrance, maze.width))
        with_entrances.append((row, column))
    return with_entrances


def _states_to(goal: int, parents: Ints) -> Longs:
    """Returns the states from a start to `goal`."""
    states = [goal]
    while (parent := parents.item(states[-1])) >= 0:
        states.append(parent)
    return np.array(states[::-1])


def labels_of(maze: Maze, found: Found) -> dict[tuple[Cell, ...], Costs]:
    """Returns each layer's labels (-1 for none), keyed by the cells that give the layer's inventory."""
    tables = tables_of(maze)
    parent_layers, entered_cells = found.origins[1:, 0], _cells(maze, tables, found.origins[1:, 1])
    histories: list[tuple[Cell, ...]] = [()]
    for parent, cell in zip(parent_layers, entered_cells, strict=True):
        histories.append((*histories[parent], cell))
    layers = found.labels.reshape(len(histories), -1)
    initial_labels = hazard_times(maze, tables) if tables.hazard else UNREACHED
    layers[layers >= initial_labels] = -1
    margin = tables.margin
    framed = layers.reshape(len(histories), -1, maze.width + 2 * margin)
    return dict(zip(histories, framed[:, margin:-margin, margin:-margin], strict=True))


def hazard_times(maze: Maze, tables: Tables) -> Costs:
    """Returns the hazard's arrival time at each cell of the framed grid, or an empty array."""
    if not tables.hazard:
        return _NO_HAZARD_WITH_REAL_COSTS if maze.problem.has_real_costs else _NO_HAZARD
    return search(maze.tiles, *tables.hazard.arrays, _NO_HAZARD, STATE_LIMIT, STATES).labels


def _cells(maze: Maze, tables: Tables, states: Longs) -> list[Cell]:
    margin = tables.margin
    stride = maze.width + 2 * margin
    layer_size = (maze.height + 2 * margin) * stride
    rows, columns = np.divmod(states % layer_size, stride)
    return list(zip((rows - margin).tolist(), (columns - margin).tolist(), strict=True))
