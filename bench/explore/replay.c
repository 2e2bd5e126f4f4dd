#include "explore/solve.h"
#include "support/json.h"
#include "support/table.h"
#include "support/terminal.h"

/* Queries go to the solver in batches of at most this many, so that progress can be shown. */
enum { MAX_BATCH = 512 };

typedef struct {
    const problem *problem;
    solver_setup *setup;
    gb_batch_answer *answers;
    int pass, passes;
    progress bar;
} replay;

/* Answers the queries from step *next on, up to the next edit, and moves *next past them. */
static bool answer_batch(replay *run, loaded_solver *loaded, size_t *next, gb_error *error) {
    const step_list *steps = &run->problem->steps;
    gb_query queries[MAX_BATCH];
    gb_batch_answer fresh[MAX_BATCH];
    size_t first = *next, count = 0;
    for (; count < MAX_BATCH && first + count < steps->count; count++) {
        if (steps->items[first + count].kind != STEP_QUERY) break;
        queries[count] = steps->items[first + count].query;
    }
    if (!loaded_solver_solve_all(loaded, queries, count, fresh, error)) return false;
    for (size_t i = 0; i < count; i++) {
        gb_batch_answer *kept = &run->answers[first + i];
        if (run->pass == 0) *kept = fresh[i];
        if (fresh[i].nanoseconds < kept->nanoseconds) kept->nanoseconds = fresh[i].nanoseconds;
    }
    *next += count;
    return true;
}

static bool run_pass(replay *run, loaded_solver *loaded, gb_error *error) {
    const step_list *steps = &run->problem->steps;
    for (size_t next = 0; next < steps->count;) {
        progress_update(&run->bar, (run->pass + (double)next / (double)steps->count) / run->passes,
                        "pass %d of %d", run->pass + 1, run->passes);
        if (steps->items[next].kind == STEP_EDIT) {
            if (!loaded_solver_edit(loaded, steps->items[next].edit, error)) return false;
            next++;
        } else if (!answer_batch(run, loaded, &next, error)) {
            return false;
        }
    }
    run->pass++;
    return true;
}

static bool run_passes(replay *run, gb_world *world, int passes, gb_error *error) {
    loaded_solver loaded;
    bool ok = loaded_solver_open(&loaded, run->setup, world, GB_TASK_PATHS, error);
    for (int pass = 0; ok && pass < passes; pass++) ok = run_pass(run, &loaded, error);
    loaded_solver_close(&loaded);
    return ok;
}

/* Edits change the world, so each pass over them needs its own copy. */
static bool run_pass_on_copy(replay *run, gb_error *error) {
    gb_world *copy;
    if (gb_world_clone(run->problem->world, &copy, error) != GB_OK) return false;
    bool ok = run_passes(run, copy, 1, error);
    gb_world_destroy(copy);
    return ok;
}

bool replay_steps(const problem *instance, solver_setup *setup, int passes, gb_batch_answer *answers,
                  gb_error *error) {
    replay run = {instance, setup, answers, 0, passes, progress_start()};
    bool ok = true;
    if (problem_count_steps(instance, STEP_EDIT) == 0) ok = run_passes(&run, instance->world, passes, error);
    while (ok && run.pass < passes) ok = run_pass_on_copy(&run, error);
    progress_clear(&run.bar);
    return ok;
}

static label label_cost(double cost) {
    label result = {"unreachable"};
    if (isfinite(cost)) snprintf(result.text, sizeof result.text, "%.10g", cost);
    return result;
}

bool replay_agrees(const problem *instance, const gb_batch_answer *answers, gb_error *error) {
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < instance->steps.count; i++) {
        const step *asked = &instance->steps.items[i];
        if (asked->kind != STEP_QUERY || step_accepts(asked, answers[i].cost)) continue;
        if (wrong == 0) first = i;
        wrong++;
    }
    if (wrong == 0) return true;
    const step *asked = &instance->steps.items[first];
    return fail(error,
                "%zu of %zu answers disagree with the recorded optimum; the first is %d,%d to %d,%d: found "
                "%s, recorded %s",
                wrong, problem_count_steps(instance, STEP_QUERY), asked->query.start.row,
                asked->query.start.col, asked->query.goal.row, asked->query.goal.col,
                label_cost(answers[first].cost).text, label_cost(asked->optimum).text);
}

void replay_print(FILE *out, const problem *instance, const gb_batch_answer *answers) {
    table rows = table_create("llrrrl", "from", "to", "cost", "recorded", "time", "");
    size_t queries = 0, recorded = 0, agreed = 0;
    double total_ns = 0;
    for (size_t i = 0; i < instance->steps.count; i++) {
        const step *asked = &instance->steps.items[i];
        if (asked->kind != STEP_QUERY) continue;
        bool agrees = step_accepts(asked, answers[i].cost);
        table_add(&rows, "%d,%d", asked->query.start.row, asked->query.start.col);
        table_add(&rows, "%d,%d", asked->query.goal.row, asked->query.goal.col);
        table_add(&rows, "%s", label_cost(answers[i].cost).text);
        table_add(&rows, "%s", asked->has_optimum ? label_cost(asked->optimum).text : "-");
        table_add(&rows, "%s", label_duration((double)answers[i].nanoseconds).text);
        table_add(&rows, "%s", agrees ? "" : "disagrees");
        queries++;
        recorded += asked->has_optimum;
        agreed += asked->has_optimum && agrees;
        total_ns += (double)answers[i].nanoseconds;
    }
    table_print(&rows, out);
    table_free(&rows);
    fprintf(out, "\n%s %s in %s; ", label_count(queries).text, queries == 1 ? "query" : "queries",
            label_duration(total_ns).text);
    if (recorded == 0)
        fputs("no optimum is on record for these rules\n", out);
    else
        fprintf(out, "%s of %s recorded optima met\n", label_count(agreed).text, label_count(recorded).text);
}

void replay_print_json(FILE *out, const problem *instance, const gb_batch_answer *answers) {
    for (size_t i = 0; i < instance->steps.count; i++) {
        const step *asked = &instance->steps.items[i];
        if (asked->kind != STEP_QUERY) continue;
        json_t *line = json_pack("{s:o, s:o, s:b, s:o, s:I}", "from", json_cell(asked->query.start), "to",
                                 json_cell(asked->query.goal), "reachable", answers[i].length > 0, "cost",
                                 json_quantity(answers[i].cost), "ns", (json_int_t)answers[i].nanoseconds);
        if (asked->has_optimum) {
            json_object_set_new(line, "optimum", json_quantity(asked->optimum));
            json_object_set_new(line, "agrees", json_boolean(step_accepts(asked, answers[i].cost)));
        }
        json_print(out, line);
    }
}
