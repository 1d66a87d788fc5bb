// Runs a bare `class Solution`, with the headers that LeetCode supplies.
#include <bits/stdc++.h>
#include <unistd.h>
using namespace std;
#line 1
{solution}

// Every call is in one process, as on LeetCode. A blank line ends each maze.
int main() {
    FILE *answers = fdopen(dup(1), "w");
    dup2(2, 1);  // What it prints is debugging.
    std::vector<std::string> rows;
    for (bool more = true; more;) {
        std::string row;
        more = !std::getline(std::cin, row).fail();
        if (!row.empty()) rows.push_back(row);
        else if (!rows.empty()) {
            fprintf(answers, "%lld\n", (long long)(new class {class}())->{method}(rows));
            rows.clear();
        }
    }
    return fclose(answers);
}
