/* What tells one fault of a solver from another: the kind of finding, and what a case needs to show it. */
#pragma once

#include "check/trial.h"

typedef struct {
    finding_kind kind;
    trial_mode mode;
    uint32_t rules;       /* features of the world */
    uint32_t conventions; /* any of these GB_CONVENTION_ bits would have left the query out */
    bool edited;
    size_t cells;
} symptom;

struct symptom_list {
    symptom *items;
    size_t count, capacity;
};

symptom symptom_of(const trial *asked, const finding *found);

/* Whether the world has the rules and the size that the known symptom needs. */
bool symptom_may_show_in(const symptom *known, const gb_world *world);

/* Whether they are of one kind, and the known symptom needs nothing that the other lacks. */
bool symptom_accounts_for(const symptom *known, const symptom *seen);
/* The first in the list that does, or NULL. */
const symptom *symptom_find(const symptom_list *known, const symptom *seen);

/* Whether two shrunk cases probably show one fault. */
bool symptoms_share_a_fault(const symptom *a, const symptom *b);
