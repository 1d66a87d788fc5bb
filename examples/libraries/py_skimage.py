"""An adapter for scikit-image, which always allows a diagonal step."""

import numpy as np
from skimage.graph import MCP_Geometric


def route(rows):
    cells = np.array([list(row) for row in rows])
    start, end = (tuple(np.argwhere(cells == mark)[0]) for mark in "SE")
    search = MCP_Geometric(np.where(cells == "#", -1.0, 1.0))
    costs, _ = search.find_costs([start], [end])
    return search.traceback(end) if np.isfinite(costs[end]) else []
