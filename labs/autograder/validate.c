/* A Kattis output validator for Labyrinth, which accepts any shortest path:
 *
 *     validate INPUT ANSWER FEEDBACK_DIR/ < OUTPUT
 *
 * Kattis compiles it by itself, so it uses nothing but the C library. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACCEPTED = 42, REJECTED = 43, BROKEN = 1, MAX_SIDE = 1000, NO_ROUTE = -1, UNREADABLE = -2 };

static char map[MAX_SIDE][MAX_SIDE + 1];
static int rows, cols;
static const char *feedback_folder;

__attribute__((format(printf, 2, 3), noreturn)) static void conclude(int status, const char *format, ...) {
    char path[4096];
    snprintf(path, sizeof path, "%s/judgemessage.txt", feedback_folder);
    FILE *out = fopen(path, "w");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out ? out : stderr, format, arguments);
    va_end(arguments);
    fputc('\n', out ? out : stderr);
    exit(status);
}

static FILE *open_judge_file(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) conclude(BROKEN, "cannot read %s", path);
    return file;
}

static void read_map(FILE *input, int *start_row, int *start_col) {
    if (fscanf(input, "%d %d", &rows, &cols) != 2 || rows < 1 || rows > MAX_SIDE || cols < 1 ||
        cols > MAX_SIDE)
        conclude(BROKEN, "the input does not begin with its size");
    *start_row = -1;
    for (int row = 0; row < rows; row++) {
        if (fscanf(input, "%1000s", map[row]) != 1 || strlen(map[row]) != (size_t)cols)
            conclude(BROKEN, "row %d of the input does not have %d cells", row, cols);
        const char *start = strchr(map[row], 'A');
        if (start) *start_row = row, *start_col = (int)(start - map[row]);
    }
    if (*start_row < 0) conclude(BROKEN, "the input has no A");
}

/* NO, or YES and a length. */
static long read_claim(FILE *file) {
    char word[16], *end = NULL;
    if (fscanf(file, "%15s", word) != 1) return UNREADABLE;
    if (strcmp(word, "NO") == 0) return NO_ROUTE;
    if (strcmp(word, "YES") != 0 || fscanf(file, "%15s", word) != 1 || !isdigit((unsigned char)word[0]))
        return UNREADABLE;
    long length = strtol(word, &end, 10);
    return *end ? UNREADABLE : length;
}

static int next_letter(void) {
    int letter = getchar();
    while (isspace(letter)) letter = getchar();
    return letter;
}

/* Returns how many moves there were. */
static long walk(int row, int col) {
    long moves = 0;
    for (int letter; (letter = next_letter()) != EOF;) {
        int down = (letter == 'D') - (letter == 'U'), across = (letter == 'R') - (letter == 'L');
        row += down, col += across, moves++;
        if (down == 0 && across == 0) conclude(REJECTED, "move %ld is not L, R, U or D", moves);
        if (row < 0 || row >= rows || col < 0 || col >= cols)
            conclude(REJECTED, "move %ld leaves the map", moves);
        if (map[row][col] == '#') conclude(REJECTED, "move %ld enters the wall at %d,%d", moves, row, col);
    }
    if (map[row][col] != 'B') conclude(REJECTED, "the path ends at %d,%d, and not at B", row, col);
    return moves;
}

int main(int count, char **arguments) {
    if (count < 4) {
        fputs("usage: validate INPUT ANSWER FEEDBACK_DIR/ < OUTPUT\n", stderr);
        return BROKEN;
    }
    feedback_folder = arguments[3];
    int row = 0, col = 0;
    read_map(open_judge_file(arguments[1]), &row, &col);
    long best = read_claim(open_judge_file(arguments[2])), claimed = read_claim(stdin);
    if (best == UNREADABLE) conclude(BROKEN, "the answer file is neither NO, nor YES and a length");
    if (claimed == UNREADABLE) conclude(REJECTED, "the output must begin with NO, or with YES and a length");

    if (claimed == NO_ROUTE) {
        if (best != NO_ROUTE) conclude(REJECTED, "it says NO, but there is a route of %ld moves", best);
        if (next_letter() != EOF) conclude(REJECTED, "there is more output after NO");
        conclude(ACCEPTED, "there is no route");
    }
    long moves = walk(row, col);
    if (moves != claimed) conclude(REJECTED, "it says %ld moves, but gives %ld", claimed, moves);
    if (best == NO_ROUTE || moves < best)
        conclude(BROKEN, "a legal path of %ld moves beats the answer file", moves);
    if (moves > best) conclude(REJECTED, "the path has %ld moves, but the shortest has %ld", moves, best);
    conclude(ACCEPTED, "a shortest path, of %ld moves", moves);
}
