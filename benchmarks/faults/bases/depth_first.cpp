// Right but slow: a depth-first search that goes on wherever it improves a distance.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int h, w, best = 1e9;
string cells;
vector<int> dist[2];

void go(int at, int key, int steps) {
    if (cells[at] == 'W' || (cells[at] == 'D' && !key)) return;
    key |= cells[at] == 'K';
    if (dist[key][at] <= steps) return;
    dist[key][at] = steps;
    if (cells[at] == 'E') best = min(best, steps);
    for (int move : {1, w, -1, -w}) go(at + move, key, steps + 1);
}

int main() {
    cin >> h >> w;
    for (string row; cin >> row;) cells += row;
    dist[0].assign(h * w, 1e9), dist[1].assign(h * w, 1e9);
    go(cells.find('S'), 0, 0);
    cout << (best == 1e9 ? -1 : best) << endl;
}
