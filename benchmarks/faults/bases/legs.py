"""Correct: the shorter of the keyless way and start -> key -> door -> exit."""

from collections import deque

INF = 10**9
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
where = {ch: (r, row.index(ch)) for r, row in enumerate(grid) for ch in "SEKD" if ch in row}


def leg(source, target, blocked):
    dist = {where[source]: 0}
    queue = deque([where[source]])
    while queue:
        r, c = here = queue.popleft()
        if grid[r][c] == target:
            return dist[here]
        for near in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
            if near not in dist and grid[near[0]][near[1]] not in blocked:
                dist[near] = dist[here] + 1
                queue.append(near)
    return INF


keyless = leg("S", "E", "WD")
keyed = leg("S", "K", "WD") + leg("K", "D", "W") + leg("D", "E", "W")
best = min(keyless, keyed)
print(best if best < INF else -1)
