// Runs a bare `class Solution`, with the headers that LeetCode supplies.
#include <bits/stdc++.h>
#include <unistd.h>
using namespace std;
#line 1
{solution}

// Arguments are lvalues, since a method may take them by reference.
namespace mazefuzz {
template <class Item> std::vector<Item> &fresh() { return *new std::vector<Item>(); }
int number(const std::string &line) { return atoi(line.c_str()); }
std::vector<std::string> &rows(const std::vector<std::string> &lines) { return fresh<std::string>() = lines; }
std::vector<int> &list(const std::string &line) {
    std::vector<int> &items = fresh<int>();
    for (size_t at = 0; (at = line.find_first_of("-0123456789", at)) != line.npos; at = line.find(',', at))
        items.push_back(atoi(&line[at]));
    return items;
}
std::vector<std::string> unescaped(const std::string &line) {
    std::vector<std::string> items;
    for (size_t at = 0; (at = line.find('"', at)) != line.npos; at++) {
        items.emplace_back();
        while (line[++at] != '"') items.back() += line[at += line[at] == '\\'];
    }
    return items;
}
std::vector<std::string> &strings(const std::string &line) { return rows(unescaped(line)); }
std::vector<std::string> inner_lists(const std::string &line) {
    std::vector<std::string> parts;
    for (size_t at = 0, end = 0; end != line.npos && line != "[]"; at = end + 2)
        parts.push_back(line.substr(at, (end = line.find("],[", at)) - at));
    return parts;
}
std::vector<std::vector<int>> &matrix(const std::string &line) {
    auto &grid = fresh<std::vector<int>>();
    for (auto &part : inner_lists(line)) grid.push_back(std::move(list(part)));
    return grid;
}
std::vector<std::vector<char>> &letters(const std::string &line) {
    auto &grid = fresh<std::vector<char>>();
    for (auto &part : inner_lists(line)) {
        grid.emplace_back();
        for (auto &letter : unescaped(part)) grid.back().push_back(letter[0]);
    }
    return grid;
}
// Only a string inside a list is quoted.
std::string shown(bool value, bool) { return value ? "true" : "false"; }
std::string shown(const std::string &value, bool is_item) {
    std::string text = "\"";
    for (char each : value) (text += each == '"' || each == '\\' ? "\\" : "") += each;
    return is_item ? text + '"' : value;
}
std::string shown(char value, bool is_item) { return shown(std::string(1, value), is_item); }
template <class Number> std::string shown(Number value, bool) { return std::to_string(value); }
template <class Item> std::string shown(const std::vector<Item> &items, bool) {
    std::string text;
    for (const Item &item : items) text += "," + shown(item, true);
    return "[" + text.erase(0, 1) + "]";
}
}

// Every call is in one process, as on LeetCode. A blank line ends each call's arguments.
int main() {
    FILE *answers = fdopen(dup(1), "w");
    dup2(2, 1);  // What it prints is debugging.
    std::vector<std::string> lines;
    for (bool more = true; more;) {
        std::string line;
        more = !std::getline(std::cin, line).fail();
        if (!line.empty()) lines.push_back(line);
        else if (!lines.empty()) {
            fprintf(answers, "%s\n", mazefuzz::shown({callee}({arguments}), false).c_str());
            lines.clear();
        }
    }
    return fclose(answers);
}
