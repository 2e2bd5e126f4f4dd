/* Grades one submission. */
#pragma once

#include "lab/tasks/outcome.h"

/* A category with any mistake earns this much of the share of its cases that passed. */
#define FLAWED_SHARE 0.8

enum {
    TINY_CELLS = 2500,   /* up to this, running out of time means a hang, and not slowness */
    LARGE_CELLS = 50000, /* a case with more is run last */
};

typedef struct {
    double seconds;        /* for everything, on the plain clock; stretched on an overloaded machine */
    double shrink_seconds; /* the most of that to spend on making failures small */
} grade_limits;

#define DEFAULT_GRADE_LIMITS \
    { .seconds = 55, .shrink_seconds = 8 }

typedef struct {
    const category *tested;
    double score;
    bool is_perfect;
    size_t cases, cases_run, passed;
    size_t unearned; /* right answers that were blank, from a submission with no other right answer */
    char *note;      /* what is wrong, where no case shows it; or NULL */

    /* The failure that is shown, if `example.problem.world` is set. */
    lab_case example;
    case_outcome mistake;
    int32_t rows_before, cols_before; /* it was shrunk */
    size_t queries_before;
    bool is_minimal; /* shrinking ran to its end */
    char *follow_up; /* how to look closer at it, or NULL */
} category_grade;

typedef struct {
    const lab *assigned;
    double score;
    LIST(category_grade) categories;
    char *build_error, *warnings; /* as in a submission */
    sandbox_method method;
    char *shortcoming; /* of the sandbox, or NULL */
} grade;

/* False only for a fault that is not the student's. Safe to call from several threads. */
bool grade_submission(const case_set *set, const submission_source *source, grade_limits limits,
                      grade *graded, gb_error *error);
void grade_free(grade *graded);
bool grade_is_perfect(const grade *graded);
