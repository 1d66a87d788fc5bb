"""Adapters for networkx's A*, one for each policy of diagonals."""

import math
from functools import partial
from itertools import product

import networkx as nx


def route(most_walls, rows):
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    graph = nx.empty_graph(cells)
    for (r, c), (down, right) in product(cells, ((0, 1), (1, 0), (1, 1), (1, -1))):
        walls = ((r + down, c) not in cells) + ((r, c + right) not in cells)
        if (r + down, c + right) in cells and (not (down and right) or walls <= most_walls):
            graph.add_edge((r, c), (r + down, c + right), weight=math.hypot(down, right))
    start, end = (next(place for place in cells if cells[place] == mark) for mark in "SE")
    return nx.astar_path(graph, start, end, math.dist) if nx.has_path(graph, start, end) else []


never, past_no_wall, past_one_wall, always = (partial(route, most_walls) for most_walls in (-1, 0, 1, 2))
