/* A grade in words. */
#pragma once

#include "lab/grade.h"

/* Why points were lost, with the example drawn; or that none were. The caller frees it. */
char *feedback_for(const grade *given, const category_grade *result);

/* A table of the categories, and then the feedback. */
void grade_print(const grade *given, FILE *out);

/* Gradescope's results.json. */
json_t *grade_to_json(const grade *given);
