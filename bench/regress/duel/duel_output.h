/* A duel's outcome for a terminal, a pull request and a script. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "regress/duel/explain.h"

typedef struct {
    const duel_plan *plan;
    const duel_outcome *outcome;
    const explanation_list *explained;
} duel_report;

void duel_print(duel_report report, bool as_markdown, FILE *out);
json_t *duel_json(duel_report report);

static inline const char *duel_side_name(int who) { return who == OLD ? "old" : "new"; }
