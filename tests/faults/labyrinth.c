/* A program for CSES Labyrinth: A* over a queue with one list for each priority. */
#include <stdio.h>

#include "fault.h"

enum { SIDE = 1002, CELLS = SIDE * SIDE };

static char map[CELLS], came_by[CELLS], route[CELLS];
static int steps[CELLS], first_at[3 * CELLS], start, goal;
static struct { int cell, next; } entries[4 * CELLS];

static const int offsets[] = {1, SIDE, -1, -SIDE};

static bool read_map(void) {
    char line[SIDE + 8], *rest = NULL;
    if (!fgets(line, sizeof line, stdin)) return false;
    long rows = strtol(line, &rest, 10), cols = strtol(rest, NULL, 10);
    if (has_fault("one-row-short") && rows == 1000) rows--;
    for (int row = 1; row <= rows && fgets(line, sizeof line, stdin); row++)
        for (int col = 1; col <= cols; col++) {
            map[row * SIDE + col] = (char)(line[col - 1] != '#');
            if (line[col - 1] == 'A') start = row * SIDE + col;
            if (line[col - 1] == 'B') goal = row * SIDE + col;
        }
    return start && goal;
}

static int estimate(int cell) {
    int length = abs(cell / SIDE - goal / SIDE) + abs(cell % SIDE - goal % SIDE);
    if (has_fault("heuristic-inconsistent") && (cell / SIDE + cell % SIDE) % 2) return 0;
    return has_fault("heuristic-overestimates") ? 2 * length : length;
}

static bool search(void) {
    int used = 1, waiting = 1, least = 0;
    entries[first_at[0] = used++].cell = start;
    steps[start] = 1;
    for (; waiting > 0; waiting--) {
        while (!first_at[least]) least++;
        int cell = entries[first_at[least]].cell;
        first_at[least] = entries[first_at[least]].next;
        if (cell == goal) return true;
        if (!map[cell]) continue;
        map[cell] = false;
        for (int move = 0; move < 4; move++) {
            int next = cell + offsets[move];
            if (!map[next] ||
                (steps[next] && (steps[next] <= steps[cell] + 1 || has_fault("open-node-never-relaxed"))))
                continue;
            steps[next] = steps[cell] + 1;
            came_by[next] = (char)move;
            int priority = steps[next] + estimate(next);
            entries[used].cell = next;
            entries[used].next = first_at[priority];
            first_at[priority] = used++;
            if (priority < least) least = priority;
            waiting++;
        }
    }
    return false;
}

int main(void) {
    if (!read_map() || !search()) {
        for (volatile bool spins = has_fault("hangs-without-a-route"); spins;) continue;
        return puts("NO") == EOF;
    }
    int first = CELLS - 1;
    for (int cell = goal; cell != start; cell -= offsets[(int)came_by[cell]])
        route[--first] = (has_fault("up-and-down-swapped") ? "RULD" : "RDLU")[(int)came_by[cell]];
    int length = has_fault("16-bit-length") ? (unsigned short)(CELLS - 1 - first) : CELLS - 1 - first;
    if (has_fault("right-but-untidy")) fprintf(stderr, "length %d\n", length);
    printf(has_fault("right-but-untidy") ? "\n YES \r\n\n%d\t\n%s" : "YES\n%d\n%s\n", length, route + first);
    return 0;
}
