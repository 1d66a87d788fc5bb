"""Correct: a breadth-first search, one level at a time, with a set of seen cells for each key state."""

import sys


def solve(rows):
    width, cells = len(rows[0]), "".join(rows)
    level = [(cells.index("S"), False)]
    seen = ({level[0][0]}, set())
    steps = 0
    while level:
        steps += 1
        following = []
        for cell, has_key in level:
            for near in (cell + 1, cell + width, cell - 1, cell - width):
                if cells[near] == "E":
                    return steps
                if cells[near] == "W" or (cells[near] == "D" and not has_key):
                    continue
                key = has_key or cells[near] == "K"
                if near not in seen[key]:
                    seen[key].add(near)
                    following.append((near, key))
        level = following
    return -1


if __name__ == "__main__":
    print(solve(sys.stdin.read().split()[2:]))
