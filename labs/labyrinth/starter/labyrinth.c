#include <stdio.h>

enum { MAX_SIDE = 1000 };

static char map[MAX_SIDE][MAX_SIDE + 1];

int main(void) {
    int rows = 0, cols = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++)
        if (scanf("%1000s", map[row]) != 1) return 1;

    /* TODO: find A, and search for B. If there is a route, print YES, its length and its moves. */
    puts("NO");
    return 0;
}
