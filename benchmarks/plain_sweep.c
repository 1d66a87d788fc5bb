/* The baseline for `sweep two-phase`: plain C that runs the heuristic and a state BFS on each
 * legal nc15136 maze of one size. Prints the census and the seconds taken. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CELLS = 64, HANG = -2 };
typedef struct { int cell, steps; } Entry;
static char grid[CELLS];
static int moves[4];
static Entry queue[1 << 20];

static int true_answer(int start) {
    char seen[2 * CELLS] = {0};
    int head = 0, tail = 0;
    queue[tail++] = (Entry){start, 0};
    seen[start] = 1;
    while (head < tail) {
        Entry top = queue[head++];
        if (grid[top.cell % CELLS] == 'E') return top.steps;
        for (int i = 0; i < 4; i++) {
            int next = top.cell + moves[i];
            char c = grid[next % CELLS];
            if (c == 'W' || (c == 'D' && next < CELLS)) continue;
            if (c == 'K') next |= CELLS;
            if (!seen[next]) seen[next] = 1, queue[tail++] = (Entry){next, top.steps + 1};
        }
    }
    return -1;
}

static int expand(Entry top, const char *seen, char blocked, int tail) {
    for (int i = 0; i < 4; i++) {
        int next = top.cell + moves[i];
        if (!seen[next] && grid[next] != 'W' && grid[next] != blocked) queue[tail++] = (Entry){next, top.steps + 1};
    }
    return tail;
}

static int walk(int from, char goal, char blocked, int head) {
    char seen[CELLS] = {0};
    queue[head] = (Entry){from, 0};
    for (int tail = head + 1; head < tail; head++) {
        seen[queue[head].cell] = 1;
        if (grid[queue[head].cell] == goal) return queue[head].steps;
        tail = expand(queue[head], seen, blocked, tail);
    }
    return -1;
}

static int with_key(int start) {
    char seen[CELLS] = {0};
    Entry key = {-1, 0};
    queue[0] = (Entry){start, 0};
    for (int head = 0, tail = 1, requeued = 0; head < tail;) {
        Entry top = queue[head++];
        char c = grid[top.cell];
        seen[top.cell] = 1;
        if (c == 'D' && key.cell < 0) {
            if (head == tail) break;
            queue[tail++] = top;
            if (++requeued > tail - head) return HANG;
            continue;
        }
        requeued = 0;
        if (c == 'E') return top.steps;
        if (c == 'K') key = top;
        if (c == 'D') {
            int go_on = key.steps + walk(key.cell, 'D', 'W', tail), go_back = top.steps + 2 * key.steps;
            top.steps = go_on < go_back ? go_on : go_back;
        }
        tail = expand(top, seen, 'W', tail);
    }
    return -1;
}

static int inside[CELLS], count;
static long mazes, unsolvable, answer_sum, hangs, wrong;

static void place(const char *marks, int start) {
    if (!*marks) {
        int truth = true_answer(start), keyless = walk(start, 'E', 'D', 0), given = with_key(start);
        if (keyless != -1 && keyless < given) given = keyless;
        mazes++;
        truth < 0 ? unsolvable++ : (answer_sum += truth);
        given == HANG ? hangs++ : (wrong += given != truth);
        return;
    }
    for (int i = 0; i < count; i++) {
        if (grid[inside[i]] != '.') continue;
        grid[inside[i]] = *marks;
        place(marks + 1, *marks == 'S' ? inside[i] : start);
        grid[inside[i]] = '.';
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int height = atoi(argv[1]), width = atoi(argv[2]);
    moves[0] = 1, moves[1] = width, moves[2] = -1, moves[3] = -width;
    memset(grid, 'W', CELLS);
    for (int r = 1; r < height - 1; r++)
        for (int c = 1; c < width - 1; c++) inside[count++] = r * width + c;
    clock_t started = clock();
    for (long walls = 0; walls < 1L << count; walls++) {
        for (int i = 0; i < count; i++) grid[inside[i]] = walls >> i & 1 ? 'W' : '.';
        place("SEKD", 0);
    }
    printf("%ld %ld %ld %ld %ld %f\n", mazes, unsolvable, answer_sum, hangs, wrong, (double)(clock() - started) / CLOCKS_PER_SEC);
}
