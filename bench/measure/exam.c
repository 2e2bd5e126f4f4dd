#include "measure/exam.h"

#include "check/optima.h"
#include "check/reference.h"
#include "measure/statistics.h"
#include "support/terminal.h"

static bool work_out_fields(exam *paper, gb_error *error) {
    const gb_world *world = paper->problem.world;
    paper->fields = must_allocate(paper->problem.steps.count + 1, sizeof *paper->fields);
    reference *search = reference_create(world);
    size_t done = 0;
    for (; done < paper->problem.steps.count; done++) {
        paper->fields[done] = malloc(gb_cell_count(world) * sizeof(double));
        if (!paper->fields[done]) break;
        gb_field_query query = exam_field_query(paper, done);
        reference_field(search, &query, paper->fields[done]);
    }
    reference_destroy(search);
    return done == paper->problem.steps.count || fail(error, "no memory for so many fields: lower --queries");
}

static void add_step(batch *to, const exam *paper, size_t index) {
    LIST_PUSH(&to->steps, index);
    ++*(paper->problem.steps.items[index].kind == STEP_EDIT ? &to->edits : &to->queries);
}

static void split_by_answer(exam *paper) {
    for (size_t i = 0; i < paper->problem.steps.count; i++) {
        bool is_edit = paper->problem.steps.items[i].kind == STEP_EDIT;
        bool has_route = paper->fields || isfinite(paper->optima[i]);
        if (is_edit || has_route) add_step(&paper->batches[BATCH_REACHABLE], paper, i);
        if (is_edit || !has_route) add_step(&paper->batches[BATCH_UNREACHABLE], paper, i);
    }
}

/* The step whose cost is nearest to the batch's median. */
static size_t typical_step(const exam *paper, const batch *among) {
    sample_list costs = {0};
    for (size_t i = 0; i < among->steps.count; i++) LIST_PUSH(&costs, paper->optima[among->steps.items[i]]);
    double median = median_of(costs.items, costs.count);
    size_t nearest = 0;
    for (size_t i = 1; i < costs.count; i++)
        if (fabs(costs.items[i] - median) < fabs(costs.items[nearest] - median)) nearest = i;
    LIST_FREE(&costs);
    return among->steps.items[nearest];
}

static void choose_first(exam *paper) {
    const batch *among = &paper->batches[BATCH_REACHABLE];
    if (among->queries == 0) among = &paper->batches[BATCH_UNREACHABLE];
    if (among->queries == 0) return;
    batch *first = &paper->batches[BATCH_FIRST];
    if (among->edits == 0 && paper->optima) add_step(first, paper, typical_step(paper, among));
    for (size_t i = 0; first->queries == 0; i++) add_step(first, paper, among->steps.items[i]);
}

static void warn_of_other_optima(const exam *paper) {
    size_t differing = 0;
    for (size_t i = 0; paper->optima && i < paper->problem.steps.count; i++)
        differing += !step_accepts(&paper->problem.steps.items[i], paper->optima[i]);
    if (differing > 0)
        print_warning("%s: %zu recorded optima are not this map's; solvers are judged by the true ones",
                      paper->planned->name, differing);
}

bool exam_create(const workload *planned, exam *paper, gb_error *error) {
    *paper = (exam){.planned = planned, .mean_path_length = NAN};
    if (!workload_build(planned, &paper->problem, error)) return false;
    if (planned->task != WORK_FIELDS) paper->optima = optima_compute(&paper->problem, 0, error);
    if (!(planned->task == WORK_FIELDS ? work_out_fields(paper, error) : paper->optima != NULL)) {
        exam_free(paper);
        return fail_within(error, "%s", planned->name);
    }
    warn_of_other_optima(paper);
    split_by_answer(paper);
    choose_first(paper);
    return true;
}

void exam_free(exam *paper) {
    for (size_t i = 0; paper->fields && i < paper->problem.steps.count; i++) free(paper->fields[i]);
    for (int kind = 0; kind < BATCH_KINDS; kind++) LIST_FREE(&paper->batches[kind].steps);
    free(paper->fields);
    free(paper->optima);
    problem_free(&paper->problem);
    *paper = (exam){0};
}
