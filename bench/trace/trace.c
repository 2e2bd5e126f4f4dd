#include "trace/trace.h"

#include <gridbench/pathfinder.h>

#include "check/capacity.h"
#include "check/judge.h"
#include "check/verify.h"
#include "workload/rules.h"

size_t last_query_index(const problem *instance) {
    for (size_t at = instance->steps.count; at-- > 0;)
        if (instance->steps.items[at].kind == STEP_QUERY) return at;
    return SIZE_MAX;
}

static char *describe_outcome(const recording *search, const query_trace *trace) {
    if (finding_exists(&search->found)) return text_format("Wrong: %s.", search->found.sentence);
    if (!gb_is_open(trace->world, trace->query.start))
        return text_copy("There is no route: the start is a wall.");
    if (!gb_is_open(trace->world, trace->query.goal))
        return text_copy("There is no route: the goal is a wall.");
    if (search->path.count == 0) return text_copy("There is no route to the goal.");
    size_t moves = search->path.count - 1;
    const char *unit = moves == 1 ? "move" : "moves";
    if (costs_equal(search->cost, trace->optimum))
        return text_format("The path has %zu %s and costs %.12g, which is optimal.", moves, unit,
                           search->cost);
    return text_format("The path has %zu %s and costs %.12g; an optimal one costs %.12g.", moves, unit,
                       search->cost, trace->optimum);
}

static char *describe_query(const query_trace *trace) {
    const gb_query *query = &trace->query;
    text_list words = {0};
    text_list_take(&words,
                   text_format("From %d,%d to %d,%d on a %dx%d map", query->start.row, query->start.col,
                               query->goal.row, query->goal.col, trace->world->rows, trace->world->cols));
    rule_choices rules = world_rule_choices(trace->world, false);
    text_list flags = {0};
    rule_choices_to_words(&rules, &flags);
    if (flags.count > 0) text_list_add(&words, "with");
    for (size_t i = 0; i < flags.count; i++) text_list_add(&words, flags.items[i]);
    problem earlier = {.steps = {trace->problem->steps.items, trace->query_step, trace->query_step}};
    size_t queries = problem_count_steps(&earlier, STEP_QUERY), edits = trace->query_step - queries;
    if (trace->query_step > 0)
        text_list_take(&words,
                       text_format("(after %zu earlier %s and %zu %s)", queries,
                                   queries == 1 ? "query" : "queries", edits, edits == 1 ? "edit" : "edits"));
    char *summary = text_list_join(&words, " ");
    text_list_free(&words);
    text_list_free(&flags);
    rule_choices_free(&rules);
    return summary;
}

bool trace_begin(query_trace *trace, const problem *instance, size_t query_step, size_t max_events,
                 gb_error *error) {
    const step *steps = instance->steps.items;
    *trace = (query_trace){.problem = instance,
                           .query_step = query_step,
                           .max_events = max_events,
                           .query = steps[query_step].query};
    trace->world = problem_world_at(instance, query_step, error);
    if (!trace->world) return false;
    reference *search = reference_create(trace->world);
    trace->optimum = reference_route(search, trace->query, &trace->optimal_path);
    reference_destroy(search);
    trace->summary = describe_query(trace);
    return true;
}

void trace_free(query_trace *trace) {
    for (size_t i = 0; i < trace->recordings.count; i++) {
        recording *search = &trace->recordings.items[i];
        timeline_free(&search->timeline);
        LIST_FREE(&search->path);
        free(search->name);
        free(search->why_no_steps);
        free(search->outcome);
        free(search->printed);
    }
    LIST_FREE(&trace->recordings);
    LIST_FREE(&trace->optimal_path);
    free(trace->summary);
    gb_world_destroy(trace->world);
}

void trace_add(query_trace *trace, const char *name, recording search) {
    search.name = text_printable(name, strlen(name));
    search.outcome = describe_outcome(&search, trace);
    LIST_PUSH(&trace->recordings, search);
}

/* ---- Running ------------------------------------------------------------------------------ */

/* A bug may depend on earlier queries and edits, so the solver is given those first. */
static bool replay_earlier(runner *run, const query_trace *trace, run_error *fault) {
    if (!runner_load(run, trace->problem->world, GB_TASK_PATHS, NULL, fault)) return false;
    for (size_t at = 0; at < trace->query_step; at++) {
        const step *earlier = &trace->problem->steps.items[at];
        const runner_answer *ignored;
        bool ok = earlier->kind == STEP_EDIT ? runner_edit(run, earlier->edit, fault)
                                             : runner_solve(run, &earlier->query, 1, &ignored, fault);
        if (!ok) return false;
    }
    return true;
}

/* False if the error is not the solver's fault. A recording keeps its first finding. */
static bool record_run_error(recording *search, const run_error *fault, const char *subject) {
    verification verdict = {0};
    bool is_solvers_fault = verify_run_error(fault, 0, &verdict) == VERIFIED_WRONG;
    if (is_solvers_fault && !finding_exists(&search->found)) {
        finding_set(&search->found, verdict.found.kind, NO_MOVE, "%s %s", subject, verdict.found.sentence);
        if (verdict.printed) search->printed = text_copy(verdict.printed);
    }
    verification_free(&verdict);
    return is_solvers_fault;
}

static void judge_answer(recording *search, const query_trace *trace, const candidate *solver,
                         const runner_answer *answer) {
    search->answered = true;
    search->path.count = 0;
    for (size_t i = 0; i < answer->length; i++) LIST_PUSH(&search->path, answer->cells[i]);
    gb_path path = {.cells = search->path.items, .length = answer->length, .cost = answer->cost};
    judge_path(trace->world, trace->query, &path, trace->optimum, candidate_bound(solver, trace->world),
               &search->cost, &search->found);
}

static bool has_same_path(const recording *search, const runner_answer *answer) {
    return answer->length == search->path.count &&
           (answer->length == 0 ||
            memcmp(answer->cells, search->path.items, answer->length * sizeof(gb_cell)) == 0);
}

static void keep_steps(recording *search, const query_trace *trace, const candidate *solver,
                       const runner_observation *observed) {
    search->overflowed = observed->events_dropped > 0;
    if (search->overflowed) {
        search->why_no_steps = text_format("it takes %s steps, and the limit is %s",
                                           label_count(observed->event_count + observed->events_dropped).text,
                                           label_count(trace->max_events).text);
        return;
    }
    search->timeline =
        timeline_build(&(event_log){trace->world, trace->query.goal, solver->search,
                                    observed->answer.length == 0, observed->events, observed->event_count});
    if (search->timeline.steps.count == 0) search->why_no_steps = text_copy("it reported none");
    search->timeline.cells_only = solver->kind == CANDIDATE_PROTOCOL && trace->world->features & GB_LAYERED;
    if (has_same_path(search, &observed->answer)) return;
    if (!search->why_no_steps) search->caveat = "These steps are of a second run, which gave another answer.";
    if (!finding_exists(&search->found))
        finding_set(&search->found, FINDING_OBSERVED_DIFFERS, NO_MOVE,
                    "it gives another path when it is watched");
}

void recording_watch(recording *search, const query_trace *trace, const candidate *solver,
                     const runner_options *running) {
    if (!solver->observable) {
        search->why_no_steps = text_copy("this solver cannot be watched");
        return;
    }
    runner *run = runner_create(solver, running);
    run_error fault = {0};
    runner_observation observed;
    if (replay_earlier(run, trace, &fault) &&
        runner_observe(run, trace->query, trace->max_events, &observed, &fault)) {
        keep_steps(search, trace, solver, &observed);
    } else if (record_run_error(search, &fault, "while it was watched, the solver")) {
        search->why_no_steps = text_copy("it failed while it was watched");
    } else {
        search->why_no_steps = text_copy(fault.detail);
    }
    runner_destroy(run);
}

static bool run_and_judge(recording *search, const query_trace *trace, const candidate *solver, runner *run,
                          run_error *fault) {
    const runner_answer *answer;
    if (!replay_earlier(run, trace, fault) || !runner_solve(run, &trace->query, 1, &answer, fault))
        return false;
    if (answer->declined)
        return run_error_set(fault, RUN_ERROR_DECLINED, "%s",
                             candidate_why_not_asked(solver, trace->world, trace->query).message);
    judge_answer(search, trace, solver, answer);
    return runner_unload(run, fault);
}

/* The answer that is judged comes from an ordinary run, as watching may hide a fault. */
bool trace_record(query_trace *trace, const candidate *solver, const runner_options *running,
                  gb_error *error) {
    if (!candidate_accepts(solver, trace->world, GB_TASK_PATHS, error)) return false;
    recording search = {0};
    runner *run = runner_create(solver, running);
    run_error fault = {0};
    bool ran = run_and_judge(&search, trace, solver, run, &fault);
    runner_destroy(run);
    bool recorded = ran || record_run_error(&search, &fault, "the solver");
    if (recorded && search.answered)
        recording_watch(&search, trace, solver, running);
    else
        search.why_no_steps = text_copy("it did not finish");
    trace_add(trace, solver->name, search);
    if (!recorded) run_error_to_error(&fault, error);
    return recorded;
}

/* Breadth-first search where that is exact, and otherwise Dijkstra's algorithm. */
static const gb_solver *textbook_solver_for(const gb_world *world) {
    const gb_solver *bfs = gb_solver_find("flat-bfs");
    if (gb_solver_accepts(bfs, world, GB_TASK_PATHS, NULL) == GB_OK) return bfs;
    return gb_solver_find("flat-dijkstra");
}

bool trace_textbook_fits(const gb_world *world, size_t memory_limit, gb_error *error) {
    candidate *solver = candidate_from_solver(textbook_solver_for(world));
    bool fits = world_fits_in_memory(world, solver, memory_limit, error);
    candidate_close(solver);
    return fits;
}

bool trace_record_textbook(query_trace *trace, size_t memory_limit, gb_error *error) {
    /* A textbook solver keeps nothing between queries, so the earlier steps need no replay. */
    problem now = {.world = trace->world};
    problem_add_query(&now, trace->query);
    query_trace fresh = *trace;
    fresh.problem = &now;
    fresh.query_step = 0;
    candidate *solver = candidate_from_solver(textbook_solver_for(trace->world));
    bool recorded = trace_record(&fresh, solver,
                                 &(runner_options){.in_process = true, .memory_limit = memory_limit}, error);
    trace->recordings = fresh.recordings;
    candidate_close(solver);
    LIST_FREE(&now.steps);
    return recorded;
}
