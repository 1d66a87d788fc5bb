// Wrong only on big mazes: steps are counted in 16 bits.
#include <cstdio>
#include <cstring>
#include <vector>

char cells[500 * 500 + 1];
bool seen[500 * 500][2];
struct Entry { int cell; bool key; short steps; };

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int r = 0; r < h; r++) scanf("%s", cells + r * w);
    std::vector<Entry> queue{{int(strchr(cells, 'S') - cells), false, 0}};
    for (size_t head = 0; head < queue.size(); head++) {
        Entry e = queue[head];
        if (cells[e.cell] == 'E') return printf("%d\n", e.steps), 0;
        for (int next : {e.cell + 1, e.cell + w, e.cell - 1, e.cell - w}) {
            bool key = e.key || cells[next] == 'K';
            if (cells[next] == 'W' || (cells[next] == 'D' && !key) || seen[next][key]) continue;
            seen[next][key] = true;
            queue.push_back({next, key, short(e.steps + 1)});
        }
    }
    puts("-1");
}
