"""Guards a path-finding library, here networkx's A*: rows in, the cells of a path out."""

import networkx as nx


def route(rows):
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    graph = nx.grid_2d_graph(len(rows), len(rows[0])).subgraph(cells)
    start, end = (next(place for place in cells if cells[place] == mark) for mark in "SE")
    return nx.astar_path(graph, start, end) if nx.has_path(graph, start, end) else []
