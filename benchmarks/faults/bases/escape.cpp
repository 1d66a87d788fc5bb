// Correct: a state search for each case, cut off at the step limit. Problem: hdu1429
#include <cstdio>
#include <cstring>
#include <queue>

char map[22][22];
bool seen[22][22][1024];
struct State { int r, c, held, steps; };

int main() {
    for (int n, m, t; scanf("%d %d %d", &n, &m, &t) == 3;) {
        std::queue<State> q;
        memset(seen, 0, sizeof seen);
        for (int r = 0; r < n; r++) {
            scanf("%s", map[r]);
            if (char *start = strchr(map[r], '@')) q.push({r, int(start - map[r]), 0, 0});
        }
        int answer = -1;
        for (; !q.empty() && answer < 0 && q.front().steps < t; q.pop()) {
            State s = q.front();
            if (map[s.r][s.c] == '^') answer = s.steps;
            for (int d = 0; d < 4; d++) {
                int r = s.r + (d - 1) % 2, c = s.c + (d - 2) % 2, held = s.held;
                if (r < 0 || c < 0 || r >= n || c >= m || map[r][c] == '*') continue;
                char ch = map[r][c];
                if (ch >= 'A' && ch <= 'J' && !(held >> (ch - 'A') & 1)) continue;
                if (ch >= 'a' && ch <= 'j') held |= 1 << (ch - 'a');
                if (!seen[r][c][held]) seen[r][c][held] = true, q.push({r, c, held, s.steps + 1});
            }
        }
        printf("%d\n", answer);
    }
}
