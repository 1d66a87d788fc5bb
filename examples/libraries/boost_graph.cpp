// An adapter for the Boost Graph Library. It reads a grid of the problem `octile`, and prints the least cost.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <cmath>
#include <cstdio>
#include <iostream>

int main() {
    using namespace boost;
    int height, width;
    std::cin >> height >> width;
    std::string cells, row;
    while (std::cin >> row) cells += row;
    auto is_open = [&](int r, int c) { return r < height && c >= 0 && c < width && cells[r * width + c] != '#'; };

    adjacency_list<vecS, vecS, undirectedS, no_property, property<edge_weight_t, double>> graph(cells.size());
    for (int r = 0; r < height; r++)
        for (int c = 0; c < width; c++)
            for (auto [down, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}})
                if (is_open(r, c) && is_open(r + down, c + right) && is_open(r + down, c) && is_open(r, c + right))
                    add_edge(r * width + c, (r + down) * width + c + right, std::hypot(down, right), graph);

    std::vector<double> costs(cells.size());
    dijkstra_shortest_paths(graph, cells.find('S'), distance_map(costs.data()).distance_inf(INFINITY));
    double cost = costs[cells.find('E')];
    std::printf("%.8f\n", std::isinf(cost) ? -1 : cost);
}
