"""For plain_maze.toml. Wrong: index -1 wraps round to the other side."""

width, height = map(int, input().split())
rows = [input() for _ in range(height)]
queue = [(r, row.index("A"), 0) for r, row in enumerate(rows) if "A" in row]
seen = set()
for r, c, steps in queue:
    if rows[r][c] == "B":
        print(steps)
        break
    for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if -1 <= y < height and -1 <= x < width and rows[y][x] != "#" and (y, x) not in seen:
            seen.add((y, x))
            queue.append((y, x, steps + 1))
else:
    print("NO")
