#include "measure/sides.h"

#include <string.h>

#include "support/text.h"

const char *const textbook_searches[] = {"bfs", "dfs", "dijkstra", "astar", NULL};

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) words++;
    return *words != NULL;
}

side textbook_side(const char *name, const char *representation, const char *search) {
    if (!representation || !search || !is_among(search, textbook_searches)) return SIDE_NEITHER;
    char *expected = text_format("%s-%s", representation, search);
    bool is_named_so = strcmp(name, expected) == 0;
    free(expected);
    if (!is_named_so) return SIDE_NEITHER;
    if (is_among(representation, (const char *const[]){"hash", "adjacency", "csr", NULL})) return SIDE_GRAPH;
    return is_among(representation, (const char *const[]){"offsets", "flat", NULL}) ? SIDE_GRID
                                                                                    : SIDE_NEITHER;
}
