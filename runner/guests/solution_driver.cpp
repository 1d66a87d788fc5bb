// Runs a bare `class Solution`, with the headers that LeetCode supplies.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <stack>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#endif
using namespace std;

#include "solution.cpp"

int main() {
    std::vector<std::string> rows;
    for (std::string row; std::cin >> row;) rows.push_back(row);
    std::streambuf *answers = std::cout.rdbuf(std::cerr.rdbuf());  // What it prints is debugging.
    auto answer = (new Solution())->{method}(rows);
    std::cout.rdbuf(answers);
    std::cout << answer << std::endl;
}
