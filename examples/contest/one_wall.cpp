// Baekjoon 2206: from corner to corner, through at most one wall.
// The mistake: one visited grid, whether or not the wall has been spent.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Place { int row, column, spent, cells; };

int main() {
    int height, width;
    std::cin >> height >> width;
    std::vector<std::string> grid(height);
    for (auto& row : grid) std::cin >> row;

    std::vector<std::vector<bool>> visited(height, std::vector<bool>(width));
    std::queue<Place> queue;
    queue.push({0, 0, 0, 1});
    visited[0][0] = true;
    const int down[] = {1, -1, 0, 0}, right[] = {0, 0, 1, -1};
    for (; !queue.empty(); queue.pop()) {
        Place at = queue.front();
        if (at.row == height - 1 && at.column == width - 1) {
            std::cout << at.cells << "\n";
            return 0;
        }
        for (int way = 0; way < 4; way++) {
            int row = at.row + down[way], column = at.column + right[way];
            if (row < 0 || row >= height || column < 0 || column >= width) continue;
            int spent = at.spent + (grid[row][column] == '1');
            if (spent > 1 || visited[row][column]) continue;
            visited[row][column] = true;
            queue.push({row, column, spent, at.cells + 1});
        }
    }
    std::cout << -1 << "\n";
}
