#include <stdbool.h>
#include <stdlib.h>

#include "grid.h"

static bool is_open(const grid *map, int row, int col) {
    if (row < 0 || row >= map->rows || col < 0 || col >= map->cols) return false;
    return map->cells[row * map->cols + col] != '#';
}

static node_list list_neighbors(const grid *map, int row, int col) {
    static const cell steps[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    node_list list = {.nodes = malloc(4 * sizeof *list.nodes)};
    for (int k = 0; k < 4; k++) {
        cell next = {row + steps[k].row, col + steps[k].col};
        if (is_open(map, next.row, next.col)) list.nodes[list.count++] = next.row * map->cols + next.col;
    }
    return list;
}

list_graph build_graph(const grid *map) {
    list_graph graph = {.node_count = map->rows * map->cols};
    graph.lists = calloc(graph.node_count, sizeof *graph.lists);
    for (int row = 0; row < map->rows; row++)
        for (int col = 0; col < map->cols; col++)
            if (is_open(map, row, col)) graph.lists[row * map->cols + col] = list_neighbors(map, row, col);
    return graph;
}
