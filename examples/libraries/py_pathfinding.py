"""Adapters for PyPI's `pathfinding`."""

from functools import partial

from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.bi_a_star import BiAStarFinder
from pathfinding.finder.dijkstra import DijkstraFinder
from pathfinding.finder.ida_star import IDAStarFinder


def route(finder, diagonals, rows):
    grid = Grid(matrix=[[int(cell != "#") for cell in row] for row in rows])
    start, end = (grid.node(*reversed(divmod("".join(rows).index(mark), len(rows[0])))) for mark in "SE")
    path, _ = finder(diagonal_movement=diagonals).find_path(start, end, grid)
    return [(node.y, node.x) for node in path]


a_star = partial(route, AStarFinder, DiagonalMovement.only_when_no_obstacle)
bi_a_star = partial(route, BiAStarFinder, DiagonalMovement.only_when_no_obstacle)
ida_star = partial(route, IDAStarFinder, DiagonalMovement.only_when_no_obstacle)
dijkstra = partial(route, DijkstraFinder, DiagonalMovement.only_when_no_obstacle)
dijkstra_never = partial(route, DijkstraFinder, DiagonalMovement.never)
dijkstra_always = partial(route, DijkstraFinder, DiagonalMovement.always)
dijkstra_past_one_wall = partial(route, DijkstraFinder, DiagonalMovement.if_at_most_one_obstacle)
