// Correct: a state search on a grid padded with wall. Problem: hdu1885
#include <cstring>
#include <iostream>
#include <string>
using namespace std;

const string KEYS = "byrg", DOORS = "BYRG";
char cell[102 * 102];
int dist[102 * 102 * 16], q[102 * 102 * 16];

int main() {
    int head = 0, tail = 0;
    for (int rows, columns; cin >> rows >> columns && rows;) {
        memset(cell, '#', sizeof cell);
        memset(dist, 0, (rows + 2) * 102 * 16 * sizeof(int));
        head = tail = 0;
        for (int r = 1; r <= rows; r++)
            for (int c = 1; c <= columns; c++) {
                cin >> cell[r * 102 + c];
                if (cell[r * 102 + c] == '*') dist[q[tail++] = (r * 102 + c) * 16] = 1;
            }
        int answer = -1;
        while (head < tail && answer < 0) {
            int state = q[head++];
            if (cell[state / 16] == 'X') answer = dist[state] - 1;
            for (int move : {16, -16, 102 * 16, -102 * 16}) {
                int next = state + move, key = KEYS.find(cell[next / 16]), door = DOORS.find(cell[next / 16]);
                if (cell[next / 16] == '#' || (door >= 0 && !(next >> door & 1))) continue;
                if (key >= 0) next |= 1 << key;
                if (!dist[next]) dist[q[tail++] = next] = dist[state] + 1;
            }
        }
        if (answer < 0) cout << "The poor student is trapped!\n";
        else cout << "Escape possible in " << answer << " steps.\n";
    }
}
