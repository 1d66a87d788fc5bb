/* Correct: the shorter of the keyless way and start -> key -> door -> exit. */
#include <stdio.h>
#include <string.h>

enum { CELLS = 500 * 500 + 1, FAR = 100000000 };
static char cells[CELLS];
static int dist[CELLS], queue[CELLS], h, w;

static int leg(char from, char to, int door_open) {
    int head = 0, tail = 0, moves[4] = {1, w, -1, -w};
    for (int i = 0; i < h * w; i++) dist[i] = -1;
    queue[tail++] = strchr(cells, from) - cells;
    dist[queue[0]] = 0;
    while (head < tail) {
        int at = queue[head++];
        if (cells[at] == to) return dist[at];
        for (int i = 0; i < 4; i++) {
            int next = at + moves[i];
            if (cells[next] == 'W' || dist[next] >= 0 || (cells[next] == 'D' && !door_open)) continue;
            dist[next] = dist[at] + 1;
            queue[tail++] = next;
        }
    }
    return FAR;
}

int main(void) {
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 0; r < h; r++)
        if (scanf("%s", cells + r * w) != 1) return 1;
    int keyless = leg('S', 'E', 0);
    int keyed = leg('S', 'K', 0) + leg('K', 'D', 1) + leg('D', 'E', 1);
    int best = keyless < keyed ? keyless : keyed;
    printf("%d\n", best >= FAR ? -1 : best);
    return 0;
}
