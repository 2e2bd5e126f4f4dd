#include "check/verify.h"

#include <stdatomic.h>

#include "check/threads.h"

/* Below this many cells times queries, starting threads costs more than it saves. */
enum { WORTH_THREADS = 1 << 20 };
/* Each thread has its own table of states, and together they keep to about 2 GiB. */
#define MAX_STATES_AT_ONCE (UINT64_C(1) << 28)
/* For this many queries from one start, one field costs less than a search for each. */
enum { WORTH_A_FIELD = 4 };

/* Queries with no edit between them. */
typedef struct {
    const gb_world *world;
    const step *steps;
    double *optima;
    size_t count;
    atomic_size_t next;
} query_run;

static void answer_shared(void *shared) {
    query_run *queries = shared;
    reference *search = reference_create(queries->world);
    for (size_t index = queries->next++; index < queries->count; index = queries->next++)
        queries->optima[index] = reference_cost(search, queries->steps[index].query);
    reference_destroy(search);
}

static size_t count_same_start(const query_run *queries, size_t first) {
    size_t end = first + 1;
    while (end < queries->count &&
           gb_same_cell(queries->steps[end].query.start, queries->steps[first].query.start))
        end++;
    return end - first;
}

static void answer_alone(const query_run *queries, reference *search) {
    const gb_world *world = queries->world;
    double *distances = NULL;
    for (size_t index = 0; index < queries->count;) {
        size_t end = index + count_same_start(queries, index);
        bool by_field = end - index >= WORTH_A_FIELD;
        if (by_field) {
            if (!distances) distances = must_allocate(gb_cell_count(world), sizeof *distances);
            gb_field_query from_start = {&queries->steps[index].query.start, 1, GB_FROM_SOURCES};
            reference_field(search, &from_start, distances);
        }
        for (; index < end; index++) {
            gb_query query = queries->steps[index].query;
            queries->optima[index] =
                by_field ? distances[gb_index(world, query.goal)] : reference_cost(search, query);
        }
    }
    free(distances);
}

static void answer(query_run *queries, reference *search, int jobs) {
    uint64_t threads = (uint64_t)thread_count(jobs);
    if (threads > queries->count) threads = queries->count;
    if (threads > 1 && gb_cell_count(queries->world) * queries->count >= WORTH_THREADS) {
        uint64_t room = MAX_STATES_AT_ONCE / gb_world_state_count(queries->world);
        if (room > 1) {
            run_on_threads((int)(threads < room ? threads : room), answer_shared, queries);
            return;
        }
    }
    answer_alone(queries, search);
}

double *optima_compute(const problem *instance, int jobs, gb_error *error) {
    gb_world *edited = NULL;
    if (problem_count_steps(instance, STEP_EDIT) > 0 &&
        gb_world_clone(instance->world, &edited, error) != GB_OK)
        return NULL;
    const gb_world *world = edited ? edited : instance->world;
    const step *steps = instance->steps.items;
    double *optima = must_allocate(instance->steps.count + 1, sizeof *optima);
    reference *search = reference_create(world);

    for (size_t first = 0, end = 0; first < instance->steps.count; first = ++end) {
        while (end < instance->steps.count && steps[end].kind == STEP_QUERY) end++;
        answer(
            &(query_run){
                .world = world, .steps = steps + first, .optima = optima + first, .count = end - first},
            search, jobs);
        optima[end] = NAN;
        if (end < instance->steps.count && gb_world_edit(edited, steps[end].edit, error) != GB_OK) {
            free(optima);
            optima = NULL;
            break;
        }
    }
    reference_destroy(search);
    gb_world_destroy(edited);
    return optima;
}
