/* The result in one category of a rubric, and the example that shows why points were lost. */
#pragma once

#include "lab/tasks/outcome.h"

enum {
    TINY_CELLS = 2500,   /* up to this, running out of time means a hang, and not slowness */
    LARGE_CELLS = 50000, /* a case with more is run last */
};

typedef struct {
    const lab_category *category;
    double score;
    bool is_perfect;
    size_t cases, cases_run, passed;
    size_t unearned; /* right answers that were blank, from a submission with no other right answer */
    char *note;      /* what is wrong, where no case shows it; or NULL */

    /* The failure that is shown, if `example.problem.world` is set. */
    lab_case example;
    case_outcome mistake;
    int32_t rows_before, cols_before; /* before it was shrunk */
    size_t queries_before;
    bool is_minimal; /* shrinking ran to its end */
    char *follow_up; /* how to look closer at it, or NULL */
} category_grade;

/* Sets the result's example to the smallest case that it finds on which `mistake` recurs, and brings
 * `mistake` up to date. With no seconds, the example is the case as it was. */
void shrink_failure(case_run failure, double seconds, category_grade *result);
