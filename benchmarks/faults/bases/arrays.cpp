// Correct: a state search with static arrays and a queue of its own.
#include <cstdio>
#include <cstring>

const int N = 505, QUEUE = 2 * N * N, INF = 1000000000;
char grid[N][N];
int dist[2][N][N];
struct Node { int r, c, key; } q[QUEUE];
int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};

int main() {
    int h, w, head = 0, tail = 0, best = INF;
    scanf("%d %d", &h, &w);
    for (int r = 0; r < h; r++) scanf("%s", grid[r]);
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            dist[0][r][c] = dist[1][r][c] = INF;
            if (grid[r][c] == 'S') dist[0][r][c] = 0, q[tail++] = {r, c, 0};
        }
    while (head != tail) {
        Node at = q[head++];
        int steps = dist[at.key][at.r][at.c];
        if (grid[at.r][at.c] == 'E' && steps < best) best = steps;
        for (int i = 0; i < 4; i++) {
            Node to = {at.r + dr[i], at.c + dc[i], at.key};
            if (grid[to.r][to.c] == 'W') continue;
            if (grid[to.r][to.c] == 'D' && !to.key) continue;
            if (grid[to.r][to.c] == 'K') to.key = 1;
            if (dist[to.key][to.r][to.c] <= steps + 1) continue;
            dist[to.key][to.r][to.c] = steps + 1;
            q[tail++] = to;
        }
    }
    printf("%d\n", best == INF ? -1 : best);
}
