# Correct: a state search, as submitted. Problem: leetcode864
class Solution:
    def shortestPathAllKeys(self, grid: List[str]) -> int:
        keys = sum(ch.islower() for row in grid for ch in row)
        r, c = next((r, row.index("@")) for r, row in enumerate(grid) if "@" in row)
        queue, seen = deque([(r, c, 0, 0)]), {(r, c, 0)}
        while queue:
            r, c, held, steps = queue.popleft()
            if held == (1 << keys) - 1:
                return steps
            for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                if not (0 <= y < len(grid) and 0 <= x < len(grid[0])) or grid[y][x] == "#":
                    continue
                ch = grid[y][x]
                if ch.isupper() and not held >> (ord(ch) - 65) & 1:
                    continue
                now = held | 1 << (ord(ch) - 97) if ch.islower() else held
                if (y, x, now) not in seen:
                    seen.add((y, x, now))
                    queue.append((y, x, now, steps + 1))
        return -1
