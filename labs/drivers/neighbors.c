/* Calls neighbors() on each cell in the question. */
#include "driver.h"
#include "grid.h"

static void answer(const request *asked) {
    grid map = {asked->header.rows, asked->header.cols, asked->cells};
    fputc('=', to_grader);
    for (int i = 0; i < asked->header.question_size; i++) {
        cell at = {asked->question[i] / map.cols, asked->question[i] % map.cols};
        cell found[16] = {0}; /* with room to spare, so that a fifth is reported and not a crash */
        int count = neighbors(&map, at, found);
        if (count < 0 || count > 16)
            complain("neighbors() returned %d for cell %d,%d", count, at.row, at.col);
        fprintf(to_grader, " %d", count);
        for (int k = 0; k < count; k++) fprintf(to_grader, " %d %d", found[k].row, found[k].col);
    }
    fputc('\n', to_grader);
}
