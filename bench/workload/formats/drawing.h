/* Filling a world from a drawing, in which a cell is one character. */
#pragma once

#include "workload/formats/rows.h"

typedef struct {
    const source *file;
    const alphabet *symbols;
    problem *read; /* its world exists, and is open all over */
    double *costs;
} drawing;

/* Paints these characters from `first` rightward. */
bool paint_cells(drawing *picture, span cells, gb_cell first);

/* Makes the world from rows of equal width, whose cells may be spaced out. */
bool read_drawn_rows(const source *file, const row_list *rows, const alphabet *symbols, problem *read);
