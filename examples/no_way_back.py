"""Wrong: a cell counts as seen whatever the key, so the walk can never turn back after fetching it."""

height, width = map(int, input().split())
cells = "".join(input() for _ in range(height))
queue = [(cells.index("S"), False, 0)]
seen = {cells.index("S")}
for cell, key, steps in queue:
    if cells[cell] == "E":
        print(steps)
        break
    for near in (cell + 1, cell + width, cell - 1, cell - width):
        if near not in seen and cells[near] != "W" and (cells[near] != "D" or key):
            seen.add(near)
            queue.append((near, key or cells[near] == "K", steps + 1))
else:
    print(-1)
