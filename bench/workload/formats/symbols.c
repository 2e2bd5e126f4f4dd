#include "workload/formats/symbols.h"

#define LETTER(capital, meaning) [capital] = (meaning), [(capital) + 'a' - 'A'] = (meaning)
#define DIGIT(value) ['0' + (value)] = (MEANS_DIGIT + (value))

const alphabet plain_alphabet = {
    "a plain map",
    ". # 1-9 S G A B K D +",
    {'.', '#', '#'},
    {['.'] = MEANS_OPEN,
     ['#'] = MEANS_WALL,
     ['+'] = MEANS_REFILL,
     LETTER('K', MEANS_KEY),
     LETTER('D', MEANS_DOOR),
     LETTER('S', MEANS_START),
     LETTER('A', MEANS_START),
     LETTER('G', MEANS_GOAL),
     LETTER('B', MEANS_GOAL),
     DIGIT(0),
     DIGIT(1),
     DIGIT(2),
     DIGIT(3),
     DIGIT(4),
     DIGIT(5),
     DIGIT(6),
     DIGIT(7),
     DIGIT(8),
     DIGIT(9)},
};

const alphabet movingai_alphabet = {
    "a Moving AI map",
    ". G S @ O T W",
    {'.', '@', 'T'},
    {['.'] = MEANS_OPEN,
     LETTER('G', MEANS_OPEN),
     LETTER('S', MEANS_OPEN),
     ['@'] = MEANS_WALL,
     LETTER('O', MEANS_WALL),
     LETTER('T', MEANS_WALL),
     LETTER('W', MEANS_WALL)},
};

const alphabet cs50_alphabet = {
    "a CS50 maze",
    "# A B and spaces",
    {' ', '#', '#'},
    {[' '] = MEANS_OPEN,
     ['#'] = MEANS_WALL,
     LETTER('A', MEANS_START),
     LETTER('B', MEANS_GOAL),
     LETTER('S', MEANS_START),
     LETTER('G', MEANS_GOAL)},
};

const alphabet cs106b_alphabet = {
    "a CS106B maze", "@ -", {'-', '@', '@'}, {['-'] = MEANS_OPEN, ['@'] = MEANS_WALL}};

/* The digits are numbered ghosts. */
const alphabet cs188_alphabet = {
    "a CS188 layout",
    "% P . o G and spaces",
    {' ', '%', '%'},
    {[' '] = MEANS_OPEN,
     ['%'] = MEANS_WALL,
     ['.'] = MEANS_GOAL,
     LETTER('P', MEANS_START),
     LETTER('O', MEANS_OPEN),
     LETTER('G', MEANS_OPEN),
     ['1'] = MEANS_OPEN,
     ['2'] = MEANS_OPEN,
     ['3'] = MEANS_OPEN,
     ['4'] = MEANS_OPEN},
};
