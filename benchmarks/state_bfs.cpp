// The baseline for `exact`: a plain breadth-first search over (key, row, column).
// Prints the answer, and the fastest of several solves in seconds.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>

static char grid[502][502];
static int steps[2][502][502], height, width;
static struct State { int key, row, column; } queue[2 * 502 * 502];

static int solve() {
    memset(steps, -1, sizeof steps);
    int head = 0, tail = 0;
    for (int r = 0; r < height; r++)
        for (int c = 0; c < width; c++)
            if (grid[r][c] == 'S') queue[tail++] = {0, r, c}, steps[0][r][c] = 0;
    const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    while (head < tail) {
        State s = queue[head++];
        if (grid[s.row][s.column] == 'E') return steps[s.key][s.row][s.column];
        for (int i = 0; i < 4; i++) {
            int r = s.row + down[i], c = s.column + right[i], key = s.key | (grid[r][c] == 'K');
            if (grid[r][c] == 'W' || (grid[r][c] == 'D' && !key) || steps[key][r][c] >= 0) continue;
            steps[key][r][c] = steps[s.key][s.row][s.column] + 1;
            queue[tail++] = {key, r, c};
        }
    }
    return -1;
}

int main() {
    if (scanf("%d %d", &height, &width) != 2) return 1;
    for (int r = 0; r < height; r++)
        if (scanf("%s", grid[r]) != 1) return 1;
    double best = 1e9;
    int answer = 0;
    for (int repeat = 0; repeat < 30; repeat++) {
        auto started = std::chrono::steady_clock::now();
        answer = solve();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count());
    }
    printf("%d %.9f\n", answer, best);
}
