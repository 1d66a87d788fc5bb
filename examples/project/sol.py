"""The solver under guard: it widens the set of states reached, one step at a time."""

import sys


def solve(rows):
    cells, width = "".join(rows), len(rows[0])
    frontier = {(cells.index("S"), False)}
    seen, steps = set(frontier), 0
    while frontier and all(cells[cell] != "E" for cell, _ in frontier):
        moved = ((cell + move, key) for cell, key in frontier for move in (1, -1, width, -width))
        allowed = ((cell, key) for cell, key in moved if cells[cell] != "W" and (key or cells[cell] != "D"))
        frontier = {(cell, key or cells[cell] == "K") for cell, key in allowed} - seen
        seen |= frontier
        steps += 1
    return steps if frontier else -1


if __name__ == "__main__":
    print(solve(sys.stdin.read().split()[2:]))
