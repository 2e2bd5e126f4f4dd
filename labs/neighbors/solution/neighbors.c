#include <stdbool.h>

#include "grid.h"

static bool is_open(const grid *map, cell at) {
    if (at.row < 0 || at.row >= map->rows || at.col < 0 || at.col >= map->cols) return false;
    return map->cells[at.row * map->cols + at.col] != '#';
}

int neighbors(const grid *map, cell at, cell found[4]) {
    static const cell steps[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    if (!is_open(map, at)) return 0;
    int count = 0;
    for (int k = 0; k < 4; k++) {
        cell next = {at.row + steps[k].row, at.col + steps[k].col};
        if (is_open(map, next)) found[count++] = next;
    }
    return count;
}
