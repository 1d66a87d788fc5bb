// Correct: a breadth-first search over (key held, row, column).
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
using namespace std;

string grid[505];
int dist[2][505][505];  // steps + 1, so that 0 means "not seen"

int main() {
    int h, w;
    cin >> h >> w;
    queue<tuple<int, int, int>> q;
    for (int r = 0; r < h; r++) {
        cin >> grid[r];
        for (int c = 0; c < w; c++)
            if (grid[r][c] == 'S') q.push({0, r, c}), dist[0][r][c] = 1;
    }
    const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    while (!q.empty()) {
        auto [key, r, c] = q.front();
        q.pop();
        if (grid[r][c] == 'E') {
            cout << dist[key][r][c] - 1 << endl;
            return 0;
        }
        for (int i = 0; i < 4; i++) {
            int y = r + dr[i], x = c + dc[i];
            if (grid[y][x] == 'W' || (grid[y][x] == 'D' && !key)) continue;
            int k = key || grid[y][x] == 'K';
            if (dist[k][y][x]) continue;
            dist[k][y][x] = dist[key][r][c] + 1;
            q.push({k, y, x});
        }
    }
    cout << -1 << endl;
}
