#include "check/symptom.h"

/* A case that cannot be shrunk to this many cells fails because of its size. */
enum { LARGE_CELLS = 256 };

static uint32_t rules_of(const gb_world *world) {
    /* A solver that is wrong about cutting corners is usually wrong under both rules for it. */
    return world->features & GB_ANY_CORNERS ? world->features | GB_ANY_CORNERS : world->features;
}

static uint32_t conventions_that_exclude(const trial *asked, size_t step_index) {
    const step_list *steps = &asked->problem.steps;
    if (asked->mode == TRIAL_FIELDS || step_index >= steps->count) return 0;
    if (steps->items[step_index].kind != STEP_QUERY) return 0;
    gb_world *world = trial_world_at(asked, step_index);
    uint32_t excluding =
        conventions_against_query(CONVENTIONS_OF_QUERIES, world, steps->items[step_index].query);
    gb_world_destroy(world);
    return excluding;
}

symptom symptom_of(const trial *asked, const finding *found) {
    return (symptom){.kind = found->kind,
                     .mode = asked->mode,
                     .rules = rules_of(asked->problem.world),
                     .conventions = conventions_that_exclude(asked, found->step),
                     .edited = problem_count_steps(&asked->problem, STEP_EDIT) > 0,
                     .cells = gb_cell_count(asked->problem.world)};
}

/* One name for the kinds that one mistake gives by chance. */
static finding_kind family_of(finding_kind kind) {
    switch (kind) {
    case FINDING_MEMORY:
    case FINDING_OUTPUT_FLOOD: return FINDING_HANG;
    case FINDING_STACK_OVERFLOW: return FINDING_CRASH;
    case FINDING_OVER_BOUND: return FINDING_TOO_LONG;
    default: return kind;
    }
}

static bool is_subset(uint32_t part, uint32_t whole) { return (part & ~whole) == 0; }

static bool is_large_enough(const symptom *known, size_t cells) {
    return known->cells <= LARGE_CELLS || cells > LARGE_CELLS;
}

bool symptom_may_show_in(const symptom *known, const gb_world *world) {
    bool has_size = known->cells <= LARGE_CELLS || gb_cell_count(world) >= known->cells;
    return has_size && is_subset(known->rules, rules_of(world));
}

bool symptom_accounts_for(const symptom *known, const symptom *seen) {
    if (family_of(known->kind) != family_of(seen->kind)) return false;
    if (known->mode != TRIAL_PATHS && known->mode != seen->mode) return false;
    if (known->edited && !seen->edited) return false;
    return is_subset(known->rules, seen->rules) && is_subset(known->conventions, seen->conventions) &&
           is_large_enough(known, seen->cells);
}

const symptom *symptom_find(const symptom_list *known, const symptom *seen) {
    for (size_t index = 0; index < known->count; index++)
        if (symptom_accounts_for(&known->items[index], seen)) return &known->items[index];
    return NULL;
}

/* A mistake on every query shrinks to start = goal, and to a cell or two more where that is not asked. One
 * that needs a larger map is no reason for a failure on such an odd query. */
static bool is_same_fault(const symptom *general, const symptom *special) {
    enum { CELLS_FOR_A_PLAIN_QUERY = 2 };
    if (!symptom_accounts_for(general, special)) return false;
    return general->conventions == special->conventions ||
           general->cells <= special->cells + CELLS_FOR_A_PLAIN_QUERY;
}

bool symptoms_share_a_fault(const symptom *a, const symptom *b) {
    /* An array that overflows can give any kind of finding, but always from about the same size. */
    if (a->cells > LARGE_CELLS && b->cells > LARGE_CELLS)
        return 2 * a->cells < 3 * b->cells && 2 * b->cells < 3 * a->cells;
    return a->rules == b->rules && (is_same_fault(a, b) || is_same_fault(b, a));
}
