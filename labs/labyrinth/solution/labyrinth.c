#include <stdio.h>
#include <string.h>

/* A ring of walls round the map spares the search all bounds checks. */
enum { MAX_SIDE = 1000, STRIDE = MAX_SIDE + 2, CELLS = STRIDE * STRIDE };

static const char letters[] = "UDLR";
static const int steps[] = {-STRIDE, STRIDE, -1, 1};

static char map[CELLS], moves[CELLS];
static unsigned char arrived_by[CELLS];
static int queue[CELLS];

static int find(char letter) { return (int)((char *)memchr(map, letter, CELLS) - map); }

/* Turns each cell into a wall as it is reached. */
static void search(int start) {
    int head = 0, tail = 0;
    queue[tail++] = start;
    map[start] = '#';
    while (head < tail) {
        int here = queue[head++];
        for (int k = 0; k < 4; k++) {
            int next = here + steps[k];
            if (map[next] == '#') continue;
            map[next] = '#';
            arrived_by[next] = k;
            queue[tail++] = next;
        }
    }
}

int main(void) {
    int rows = 0, cols = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    memset(map, '#', CELLS);
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1000s", &map[row * STRIDE + 1]) != 1) return 1;
        map[row * STRIDE + 1 + cols] = '#';
    }

    int start = find('A'), goal = find('B');
    search(start);
    if (map[goal] == 'B') {
        puts("NO");
        return 0;
    }
    int length = 0;
    for (int at = goal; at != start; at -= steps[arrived_by[at]]) moves[length++] = letters[arrived_by[at]];
    printf("YES\n%d\n", length);
    for (int k = length - 1; k >= 0; k--) putchar(moves[k]);
    putchar('\n');
    return 0;
}
