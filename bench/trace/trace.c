#include "trace/trace.h"

#include "check/judge.h"
#include "trace/textbook.h"
#include "workload/rules.h"

size_t last_query_of(const problem *instance) {
    for (size_t at = instance->steps.count; at-- > 0;)
        if (instance->steps.items[at].kind == STEP_QUERY) return at;
    return SIZE_MAX;
}

bool trace_begin(trace *made, const problem *instance, size_t asked, size_t max_events, gb_error *error) {
    const step *steps = instance->steps.items;
    *made =
        (trace){.problem = instance, .asked = asked, .max_events = max_events, .query = steps[asked].query};
    if (gb_world_clone(instance->world, &made->world, error) != GB_OK) return false;
    for (size_t at = 0; at < asked; at++)
        if (steps[at].kind == STEP_EDIT && gb_world_edit(made->world, steps[at].edit, error) != GB_OK)
            return false;
    reference *search = reference_create(made->world);
    made->optimum = reference_route(search, made->query, &made->best);
    reference_destroy(search);
    return true;
}

void trace_free(trace *made) {
    for (size_t i = 0; i < made->recordings.count; i++) {
        recording *search = &made->recordings.items[i];
        timeline_free(&search->line);
        LIST_FREE(&search->path);
        free(search->name);
        free(search->unwatched);
        free(search->printed);
    }
    LIST_FREE(&made->recordings);
    LIST_FREE(&made->best);
    gb_world_destroy(made->world);
}

recording *trace_add(trace *made, const char *name) {
    LIST_PUSH(&made->recordings,
              (recording){.name = text_printable(name, strlen(name)), .found.move = NO_MOVE});
    return &made->recordings.items[made->recordings.count - 1];
}

/* ---- Running ------------------------------------------------------------------------------ */

/* A fault may show only after what came before, so the solver meets the earlier queries too. */
static bool replay_earlier(runner *run, const trace *made, run_error *fault) {
    if (!runner_load(run, made->problem->world, GB_TASK_PATHS, NULL, fault)) return false;
    for (size_t at = 0; at < made->asked; at++) {
        const step *earlier = &made->problem->steps.items[at];
        const runner_answer *ignored;
        if (!(earlier->kind == STEP_EDIT ? runner_edit(run, earlier->edit, fault)
                                         : runner_solve(run, &earlier->query, 1, &ignored, fault)))
            return false;
    }
    return true;
}

static bool is_solvers_fault(const run_error *fault) {
    return fault->kind != RUN_ERROR_DECLINED && fault->kind != RUN_ERROR_NOT_RUN;
}

static void blame(recording *search, const run_error *fault, const char *who) {
    if (finding_exists(&search->found)) return;
    finding_set(&search->found, (finding_kind)fault->kind, NO_MOVE, "%s %s", who, fault->detail);
    if (fault->printed[0]) search->printed = text_copy(fault->printed);
}

static void judge_answer(recording *search, const trace *made, const candidate *solver,
                         const runner_answer *answer) {
    search->answered = true;
    search->path.count = 0;
    for (size_t i = 0; i < answer->length; i++) LIST_PUSH(&search->path, answer->cells[i]);
    gb_path path = {.cells = search->path.items, .length = answer->length, .cost = answer->cost};
    judge_path(made->world, made->query, &path, made->optimum, candidate_bound(solver, made->world),
               &search->cost, &search->found);
}

static bool has_path(const recording *search, const runner_answer *answer) {
    return answer->length == search->path.count &&
           (answer->length == 0 ||
            memcmp(answer->cells, search->path.items, answer->length * sizeof(gb_cell)) == 0);
}

static void keep_steps(recording *search, const trace *made, const candidate *solver,
                       const runner_observation *seen) {
    search->overflowed = seen->events_dropped > 0;
    if (search->overflowed) {
        search->unwatched = text_format("it takes %s steps, and the limit is %s",
                                        label_count(seen->event_count + seen->events_dropped).text,
                                        label_count(made->max_events).text);
        return;
    }
    search->line = timeline_build(&(sighting){made->world, made->query.goal, solver->search,
                                              seen->answer.length == 0, seen->events, seen->event_count});
    if (search->line.steps.count == 0) search->unwatched = text_copy("it reported none");
    if (!finding_exists(&search->found) && !has_path(search, &seen->answer))
        finding_set(&search->found, FINDING_OBSERVED_DIFFERS, NO_MOVE,
                    "it gives another path when it is watched");
}

void recording_watch(recording *search, const trace *made, const candidate *solver,
                     const runner_options *running) {
    if (!solver->observable) {
        search->unwatched = text_copy("this solver cannot be watched");
        return;
    }
    runner *run = runner_create(solver, running);
    run_error fault = {0};
    runner_observation seen;
    if (replay_earlier(run, made, &fault) &&
        runner_observe(run, made->query, made->max_events, &seen, &fault)) {
        keep_steps(search, made, solver, &seen);
    } else if (is_solvers_fault(&fault)) {
        search->unwatched = text_copy("it failed while it was watched");
        blame(search, &fault, "while it was watched, the solver");
    } else {
        search->unwatched = text_copy(fault.detail);
    }
    runner_destroy(run);
}

static bool ask(recording *search, const trace *made, const candidate *solver, runner *run,
                run_error *fault) {
    const runner_answer *answer;
    if (!replay_earlier(run, made, fault) || !runner_solve(run, &made->query, 1, &answer, fault))
        return false;
    if (answer->declined)
        return run_error_set(fault, RUN_ERROR_DECLINED, "%s cannot be asked this query", solver->name);
    judge_answer(search, made, solver, answer);
    return runner_unload(run, fault);
}

/* The answer that is judged comes from an ordinary run, as watching may hide a fault. */
bool trace_record(trace *made, const candidate *solver, const runner_options *running, gb_error *error) {
    if (!candidate_accepts(solver, made->world, GB_TASK_PATHS, error)) return false;
    recording *search = trace_add(made, solver->name);
    runner *run = runner_create(solver, running);
    run_error fault = {0};
    bool smooth = ask(search, made, solver, run, &fault);
    runner_destroy(run);
    if (!smooth && !is_solvers_fault(&fault)) return run_error_to_error(&fault, error);
    if (!smooth) blame(search, &fault, "the solver");
    if (search->answered)
        recording_watch(search, made, solver, running);
    else
        search->unwatched = text_copy("it did not finish");
    return true;
}

bool trace_record_textbook(trace *made, gb_error *error) {
    /* With nothing to carry over, it needs only the world as it is now. */
    problem now = {.world = made->world};
    problem_add_query(&now, made->query);
    trace fresh = *made;
    fresh.problem = &now;
    fresh.asked = 0;
    candidate *solver = candidate_from_solver(textbook_solver_for(made->world));
    bool recorded = trace_record(&fresh, solver, &(runner_options){.in_process = true}, error);
    made->recordings = fresh.recordings;
    candidate_close(solver);
    LIST_FREE(&now.steps);
    return recorded;
}

/* ---- In words ----------------------------------------------------------------------------- */

char *recording_outcome(const recording *search, const trace *made) {
    if (finding_exists(&search->found)) return text_format("Wrong: %s.", search->found.sentence);
    if (!gb_is_open(made->world, made->query.start))
        return text_copy("There is no route: the start is a wall.");
    if (!gb_is_open(made->world, made->query.goal))
        return text_copy("There is no route: the goal is a wall.");
    if (search->path.count == 0) return text_copy("There is no route to the goal.");
    size_t moves = search->path.count - 1;
    const char *unit = moves == 1 ? "move" : "moves";
    if (costs_equal(search->cost, made->optimum))
        return text_format("The path has %zu %s and costs %g, which is optimal.", moves, unit, search->cost);
    return text_format("The path has %zu %s and costs %g; an optimal one costs %g.", moves, unit,
                       search->cost, made->optimum);
}

char *trace_summary(const trace *made) {
    const gb_query *query = &made->query;
    text_list words = {0};
    text_list_take(&words,
                   text_format("From %d,%d to %d,%d on a %dx%d map", query->start.row, query->start.col,
                               query->goal.row, query->goal.col, made->world->rows, made->world->cols));
    rule_choices rules = world_rule_choices(made->world, false);
    text_list flags = {0};
    rule_choices_to_words(&rules, &flags);
    if (flags.count > 0) text_list_add(&words, "with");
    for (size_t i = 0; i < flags.count; i++) text_list_add(&words, flags.items[i]);
    problem earlier = {.steps = {made->problem->steps.items, made->asked, made->asked}};
    size_t queries = problem_count_steps(&earlier, STEP_QUERY), edits = made->asked - queries;
    if (made->asked > 0)
        text_list_take(&words,
                       text_format("(after %zu earlier %s and %zu %s)", queries,
                                   queries == 1 ? "query" : "queries", edits, edits == 1 ? "edit" : "edits"));
    char *summary = text_list_join(&words, " ");
    text_list_free(&words);
    text_list_free(&flags);
    rule_choices_free(&rules);
    return summary;
}
