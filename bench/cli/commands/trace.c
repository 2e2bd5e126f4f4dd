#include "trace/trace.h"

#include "check/capacity.h"
#include "map_options.h"
#include "solver_options.h"
#include "support/files.h"
#include "support/parse.h"
#include "support/terminal.h"
#include "trace/output.h"

typedef enum { FORM_UNSTATED = -1, FORM_PAGE, FORM_LINES, FORM_POSTHOC, FORM_TEXT } form;

typedef struct {
    solver_settings solver;
    map_settings map;
    endpoints ends;
    int query;
    const char *output;
    int format; /* a `form` */
    bool json;
} settings;

static bool read_form(const char *text, void *format, gb_error *error) {
    return parse_choice(text, (const char *[]){"html", "jsonl", "posthoc", "text", NULL}, format, error);
}

#define AT(member) offsetof(settings, member)
static const option trace_options[] = {
    {"output,o", "FILE",
     "a page (.html), JSON Lines (.jsonl), a Posthoc trace (.trace.yaml) or a listing (.txt)", read_text,
     AT(output)},
    {"as", "html|jsonl|posthoc|text", "the form, whatever the name; without -o, to standard output",
     read_form, AT(format)},
    {"query", "N", "which of the file's queries, from 1 (default: a saved case's last, a scenario's first)",
     read_positive, AT(query)},
    {"json", NULL, "with -o, print each solver's result as JSON", read_switch, AT(json)},
    {0},
};

static bool choose_form(settings *chosen, gb_error *error) {
    static const struct {
        const char *ending;
        form format;
    } known[] = {{".html", FORM_PAGE},    {".htm", FORM_PAGE},    {".jsonl", FORM_LINES},
                 {".yaml", FORM_POSTHOC}, {".yml", FORM_POSTHOC}, {".txt", FORM_TEXT}};
    if (chosen->output && strcmp(chosen->output, "-") == 0) chosen->output = NULL;
    if (chosen->json && !chosen->output)
        return fail(error, "--json goes with -o FILE; for the steps on standard output, give --as jsonl");
    if (chosen->format != FORM_UNSTATED || !chosen->output) return true;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_ends_with(chosen->output, known[i].ending)) chosen->format = known[i].format;
    if (chosen->format != FORM_UNSTATED) return true;
    return fail(error, "%s: end the name with .html, .jsonl, .trace.yaml or .txt, or give --as",
                chosen->output);
}

static bool find_query(const problem *map, int number, size_t *query_step, gb_error *error) {
    int queries = 0;
    for (size_t at = 0; at < map->steps.count; at++) {
        queries += map->steps.items[at].kind == STEP_QUERY;
        if (queries < number) continue;
        *query_step = at;
        return true;
    }
    return fail(error, "--query %d: the file has %d", number, queries);
}

static void replace_steps(problem *map, gb_query query, size_t *query_step) {
    map->steps.count = 0;
    problem_add_query(map, query);
    *query_step = 0;
}

/* A saved case's markers are the ends of its last query. If a file's markers are elsewhere, they are
 * traced instead, as `solve` would choose. */
static bool markers_agree(const problem *map, gb_query query) {
    return (!map->start.given || gb_same_cell(map->start.cell, query.start)) &&
           (!map->goal.given || gb_same_cell(map->goal.cell, query.goal));
}

static bool choose_query(const settings *chosen, const char *path, problem *map, size_t *query_step,
                         gb_error *error) {
    bool has_ends = chosen->ends.from.given || chosen->ends.to.given;
    if (has_ends && chosen->query) return fail(error, "--query cannot go with --from or --to");
    *query_step = last_query_index(map);
    if (!chosen->query &&
        (has_ends || *query_step == SIZE_MAX || !markers_agree(map, map->steps.items[*query_step].query))) {
        gb_query query;
        if (!endpoints_resolve(&chosen->ends, map, &query, error)) return false;
        replace_steps(map, query, query_step);
        return true;
    }
    bool is_scenario = text_ends_with(path, ".scen");
    if (!is_scenario && !chosen->query) return true;
    if (!find_query(map, chosen->query ? chosen->query : 1, query_step, error)) return false;
    /* A scenario's queries are independent, so the earlier ones need no replay. */
    if (is_scenario) replace_steps(map, map->steps.items[*query_step].query, query_step);
    return true;
}

static bool open_solvers(const settings *chosen, candidate_list *solvers, gb_error *error) {
    if (!solver_settings_open(&chosen->solver, solvers, error)) return false;
    if (solvers->count > 2) return fail(error, "name one solver or two, not %zu", solvers->count);
    if (solvers->count > 1 && chosen->format == FORM_POSTHOC)
        return fail(error, "a Posthoc trace holds one solver");
    if (solvers->count > 1 && !candidate_rules_agree(solvers->items[0], solvers->items[1]))
        return fail(error, "%s and %s have different rules, so trace one at a time", solvers->items[0]->name,
                    solvers->items[1]->name);
    return true;
}

static bool add_default_solver(const gb_world *world, candidate_list *solvers, gb_error *error) {
    if (solvers->count > 0 || world->rules.heuristic == GB_HEURISTIC_AUTO) return true;
    /* --heuristic without a solver means A*, since the other textbook solvers would ignore it. */
    candidate *astar = candidate_open("flat-astar", NULL, error);
    if (!astar) return false;
    LIST_PUSH(solvers, astar);
    return true;
}

static bool record(const settings *chosen, candidate_list *solvers, query_trace *trace, gb_error *error) {
    runner_options running = solver_settings_runner(&chosen->solver);
    bool done = add_default_solver(trace->world, solvers, error) &&
                (solvers->count > 0 || trace_record_textbook(trace, running.memory_limit, error));
    for (size_t i = 0; done && i < solvers->count; i++)
        done = trace_record(trace, solvers->items[i], &running, error);
    for (size_t i = 0; done && i < trace->recordings.count; i++) {
        const recording *search = &trace->recordings.items[i];
        if (search->overflowed)
            done = fail(error, "the search of %s is too long: %s. Choose nearer endpoints%s", search->name,
                        search->why_no_steps, chosen->format == FORM_PAGE ? ", or write .jsonl" : "");
        else if (search->timeline.events_off_map > 0)
            print_warning("%s reported %zu steps off the map, which are left out", search->name,
                          search->timeline.events_off_map);
    }
    /* On a page, a single solver that is wrong or has no steps gets a textbook search beside it. */
    if (done && chosen->format == FORM_PAGE && solvers->count == 1 &&
        (trace->recordings.items[0].why_no_steps || finding_exists(&trace->recordings.items[0].found)))
        done = trace_record_textbook(trace, running.memory_limit, error);
    return done;
}

static bool write_out(const settings *chosen, const query_trace *trace, gb_error *error) {
    if (chosen->format == FORM_UNSTATED && trace_step_on_terminal(trace)) return true;
    if (chosen->format == FORM_PAGE) return page_save(chosen->output, trace, error);
    output file;
    if (!output_open(&file, chosen->output, error)) return false;
    switch (chosen->format) {
    case FORM_LINES: trace_write_json_lines(file.stream, trace); break;
    case FORM_POSTHOC: trace_write_posthoc(file.stream, trace); break;
    default: trace_write_listing(file.stream, trace);
    }
    return output_commit(&file, error);
}

static int report_results(const settings *chosen, const query_trace *trace) {
    bool wrong = false;
    for (size_t i = 0; i < trace->recordings.count; i++) {
        const recording *search = &trace->recordings.items[i];
        wrong |= finding_exists(&search->found);
        if (!chosen->output) continue;
        if (search->why_no_steps)
            print_warning("%s has no steps to show: %s", search->name, search->why_no_steps);
        if (!chosen->json) printf("%s: %s\n", search->name, search->outcome);
    }
    if (chosen->format == FORM_POSTHOC && chosen->output && !text_ends_with(chosen->output, ".trace.yaml"))
        print_warning("Posthoc opens only a name that ends in .trace.yaml, so rename %s first",
                      chosen->output);
    if (chosen->json)
        json_print(stdout, json_pack("{so so}", "output", json_text(chosen->output), "results",
                                     trace_results_to_json(trace)));
    else if (chosen->output)
        printf("Wrote %s\n", chosen->output);
    return wrong ? EXIT_FINDING : EXIT_DONE;
}

static bool check_memory(const settings *chosen, const candidate_list *solvers, const gb_world *world,
                         gb_error *error) {
    for (size_t i = 0; i < solvers->count; i++)
        if (!world_fits_in_memory(world, solvers->items[i], chosen->solver.memory_limit, error)) return false;
    return solvers->count > 0 || trace_textbook_fits(world, chosen->solver.memory_limit, error);
}

static bool prepare_trace(const settings *chosen, const candidate_list *solvers, const char *path,
                          problem *map, query_trace *trace, gb_error *error) {
    if (!map_load_for(solvers->count ? solvers->items[0]->rules : NULL, path, &chosen->map, map, error))
        return false;
    bool is_page = chosen->format == FORM_PAGE;
    if (is_page && !page_can_hold(map->world, error))
        return fail_within(error, "%s is too large for a page, though not for .jsonl", path);
    if (!check_memory(chosen, solvers, map->world, error)) return fail_within(error, "%s", path);
    size_t query_step = 0;
    if (!choose_query(chosen, path, map, &query_step, error)) return false;
    return trace_begin(trace, map, query_step, is_page ? PAGE_MAX_EVENTS : TRACE_MAX_EVENTS, error);
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    problem map = {0};
    query_trace trace = {0};
    candidate_list solvers = {0};
    bool done = choose_form(chosen, error) && open_solvers(chosen, &solvers, error) &&
                prepare_trace(chosen, &solvers, arguments->items[0], &map, &trace, error) &&
                record(chosen, &solvers, &trace, error) && write_out(chosen, &trace, error);
    int status = done ? report_results(chosen, &trace) : EXIT_BAD_INPUT;
    candidate_list_close(&solvers);
    trace_free(&trace);
    problem_free(&map);
    return status;
}

const command trace_command = {
    .name = "trace",
    .arguments = "MAP [OPTIONS]",
    .summary = "Watch a search step by step",
    .description =
        "Writes one page that plays the search offline: on the grid and on the graph side by side, or "
        "with two solvers, one beside the other. It also writes JSON Lines and Posthoc traces. Without "
        "-o it steps in the terminal, or lists the steps on a pipe. With no solver named, it shows a "
        "textbook one that suits the world.\n\n"
        "Every answer is judged. A wrong one is shown beside an optimal path, and the exit status is 1. "
        "A case that `check` saved is replayed up to its last query.\n\n"
        "A page holds up to 262,144 cells (512x512) and 1,000,000 steps of each solver. The other forms "
        "take any map, and 4,000,000 steps.",
    .examples = "gridbench trace maze.txt -o search.html\n"
                "gridbench trace maze.txt --solver flat-dijkstra --solver flat-astar -o race.html\n"
                "gridbench trace maze.txt --from 1,2 --to 4,3 --solver mine.c",
    .groups = {{"Trace", trace_options, 0},
               ENDPOINT_GROUP(settings, ends),
               {"Solvers", solver_options, AT(solver)},
               MAP_GROUPS(settings, map)},
    .min_arguments = 1,
    .max_arguments = 1,
    .defaults = &(const settings){.format = FORM_UNSTATED},
    .settings_size = sizeof(settings),
    .run = run,
};
