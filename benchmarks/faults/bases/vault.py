"""Correct: Dijkstra from key to key. Problem: aoc2019-18-loose"""

import heapq
import sys

rows = sys.stdin.read().split()
cells, width = "".join(rows), len(rows[0])
everything = sum(1 << ord(ch) - 97 for ch in cells if ch.islower())


def next_keys(source, held):
    queue, seen = [(source, 0)], {source}
    for at, steps in queue:
        if cells[at].islower() and not held >> ord(cells[at]) - 97 & 1:
            yield steps, at, held | 1 << ord(cells[at]) - 97
            continue
        for near in (at + 1, at - 1, at + width, at - width):
            shut = cells[near].isupper() and not held >> ord(cells[near]) - 65 & 1
            if cells[near] != "#" and near not in seen and not shut:
                seen.add(near)
                queue.append((near, steps + 1))


heap, done = [(0, cells.index("@"), 0)], set()
while heap[0][2] != everything:
    total, at, held = heapq.heappop(heap)
    if (at, held) not in done:
        done.add((at, held))
        for steps, near, now in next_keys(at, held):
            heapq.heappush(heap, (total + steps, near, now))
print(heap[0][0])
