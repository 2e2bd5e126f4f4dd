#include "trace/trace.h"

#include "map_options.h"
#include "solver_options.h"
#include "support/files.h"
#include "support/parse.h"
#include "support/terminal.h"
#include "trace/console.h"
#include "trace/exports.h"
#include "trace/page.h"

typedef enum { FORM_UNSTATED, FORM_PAGE, FORM_LINES, FORM_POSTHOC, FORM_TEXT } form;

typedef struct {
    solver_settings solver;
    map_settings map;
    endpoints ends;
    int query;
    const char *output;
    form shape;
    bool json;
} settings;

static bool read_form(const char *text, void *field, gb_error *error) {
    int index = 0;
    if (!parse_choice(text, (const char *[]){"html", "jsonl", "posthoc", "text", NULL}, &index, error))
        return false;
    *(form *)field = (form)(FORM_PAGE + index);
    return true;
}

static const option trace_options[] = {
    {"output,o", "FILE",
     "a page (.html), JSON Lines (.jsonl), a Posthoc trace (.trace.yaml) or a listing (.txt)", read_text,
     offsetof(settings, output)},
    {"as", "html|jsonl|posthoc|text", "the form, whatever the name; without -o, to standard output",
     read_form, offsetof(settings, shape)},
    {"query", "N", "which of the file's queries, from 1 (default: a saved case's last, a scenario's first)",
     read_positive, offsetof(settings, query)},
    {"json", NULL, "with -o, print each solver's result as JSON", read_switch, offsetof(settings, json)},
    {0},
};

static bool settle_form(settings *chosen, gb_error *error) {
    static const struct {
        const char *ending;
        form shape;
    } known[] = {{".html", FORM_PAGE},    {".htm", FORM_PAGE},    {".jsonl", FORM_LINES},
                 {".yaml", FORM_POSTHOC}, {".yml", FORM_POSTHOC}, {".txt", FORM_TEXT}};
    if (chosen->output && strcmp(chosen->output, "-") == 0) chosen->output = NULL;
    if (chosen->json && !chosen->output)
        return fail(error, "--json goes with -o FILE; for the steps on standard output, give --as jsonl");
    if (chosen->shape != FORM_UNSTATED || !chosen->output) return true;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_ends_with(chosen->output, known[i].ending)) chosen->shape = known[i].shape;
    return chosen->shape != FORM_UNSTATED ||
           fail(error, "%s: end the name with .html, .jsonl, .trace.yaml or .txt, or give --as",
                chosen->output);
}

static bool find_query(const problem *map, int number, size_t *asked, gb_error *error) {
    int seen = 0;
    for (*asked = 0; *asked < map->steps.count; ++*asked)
        if (map->steps.items[*asked].kind == STEP_QUERY && ++seen == number) return true;
    return fail(error, "--query %d: the file has %d", number, seen);
}

static bool ask_only(problem *map, gb_query query, size_t *asked) {
    map->steps.count = *asked = 0;
    problem_add_query(map, query);
    return true;
}

/* A saved case marks the ends of its last query. Markers that differ come first, as in `solve`. */
static bool markers_agree(const problem *map, gb_query query) {
    return (!map->start.given || gb_same_cell(map->start.cell, query.start)) &&
           (!map->goal.given || gb_same_cell(map->goal.cell, query.goal));
}

static bool choose_query(const settings *chosen, const char *path, problem *map, size_t *asked,
                         gb_error *error) {
    bool has_ends = chosen->ends.from.given || chosen->ends.to.given;
    if (has_ends && chosen->query) return fail(error, "--query cannot go with --from or --to");
    *asked = last_query_of(map);
    if (!chosen->query &&
        (has_ends || *asked == SIZE_MAX || !markers_agree(map, map->steps.items[*asked].query))) {
        gb_query query;
        return endpoints_resolve(&chosen->ends, map, &query, error) && ask_only(map, query, asked);
    }
    /* A scenario's queries stand alone, so there is nothing to replay. */
    if (text_ends_with(path, ".scen"))
        return find_query(map, chosen->query ? chosen->query : 1, asked, error) &&
               ask_only(map, map->steps.items[*asked].query, asked);
    return !chosen->query || find_query(map, chosen->query, asked, error);
}

static bool open_solvers(const settings *chosen, const gb_world *world, candidate_list *solvers,
                         gb_error *error) {
    if (!solver_settings_open(&chosen->solver, solvers, error)) return false;
    if (solvers->count > 2) return fail(error, "name one solver or two, not %zu", solvers->count);
    if (solvers->count > 1 && chosen->shape == FORM_POSTHOC)
        return fail(error, "a Posthoc trace holds one solver");
    if (solvers->count > 0 || world->rules.heuristic == GB_HEURISTIC_AUTO) return true;
    /* Whoever chooses a heuristic wants to see it at work. */
    candidate *guided = candidate_open("flat-astar", NULL, error);
    if (guided) LIST_PUSH(solvers, guided);
    return guided != NULL;
}

static bool record(const settings *chosen, trace *made, gb_error *error) {
    candidate_list solvers = {0};
    runner_options running = solver_settings_runner(&chosen->solver);
    bool done = open_solvers(chosen, made->world, &solvers, error) &&
                (solvers.count > 0 || trace_record_textbook(made, error));
    for (size_t i = 0; done && i < solvers.count; i++)
        done = trace_record(made, solvers.items[i], &running, error);
    for (size_t i = 0; done && i < made->recordings.count; i++) {
        const recording *search = &made->recordings.items[i];
        if (search->overflowed)
            done = fail(error, "the search of %s is too long: %s. Choose nearer endpoints%s", search->name,
                        search->unwatched, chosen->shape == FORM_PAGE ? ", or write .jsonl" : "");
        else if (search->line.strays > 0)
            print_warning("%s reported %zu steps off the map, which are left out", search->name,
                          search->line.strays);
    }
    /* Where a lone solver has little to show, or is wrong, a right search goes beside it. */
    if (done && chosen->shape == FORM_PAGE && solvers.count == 1 &&
        (made->recordings.items[0].unwatched || finding_exists(&made->recordings.items[0].found)))
        done = trace_record_textbook(made, error);
    candidate_list_close(&solvers);
    return done;
}

static bool write_out(const settings *chosen, const trace *made, gb_error *error) {
    if (chosen->shape == FORM_UNSTATED && trace_step_on_terminal(made)) return true;
    output file;
    if (!output_open(&file, chosen->output, error)) return false;
    if (chosen->shape == FORM_LINES) {
        trace_write_json_lines(file.stream, made);
    } else if (chosen->shape == FORM_POSTHOC) {
        trace_write_posthoc(file.stream, made);
    } else if (chosen->shape != FORM_PAGE) {
        trace_write_listing(file.stream, made);
    } else if (!page_write(file.stream, made, error)) {
        output_discard(&file);
        return false;
    }
    return output_commit(&file, error);
}

static int conclude(const settings *chosen, const trace *made) {
    bool wrong = false;
    for (size_t i = 0; i < made->recordings.count; i++) {
        const recording *search = &made->recordings.items[i];
        wrong |= finding_exists(&search->found);
        if (!chosen->output) continue;
        if (search->unwatched) print_warning("%s has no steps to show: %s", search->name, search->unwatched);
        if (chosen->json) continue;
        char *outcome = recording_outcome(search, made);
        printf("%s: %s\n", search->name, outcome);
        free(outcome);
    }
    if (chosen->json)
        json_print(stdout, json_pack("{so so}", "output", json_text(chosen->output), "results",
                                     trace_results_to_json(made)));
    else if (chosen->output)
        printf("Wrote %s\n", chosen->output);
    return wrong ? EXIT_FINDING : EXIT_DONE;
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    const char *path = arguments->items[0];
    problem map = {0};
    trace made = {0};
    size_t asked = 0;
    bool done = settle_form(chosen, error) && map_load(path, &chosen->map, &map, error) &&
                (chosen->shape != FORM_PAGE || page_can_hold(map.world, error) ||
                 fail_within(error, "%s is too large for a page, though not for .jsonl", path)) &&
                choose_query(chosen, path, &map, &asked, error) &&
                trace_begin(&made, &map, asked,
                            chosen->shape == FORM_PAGE ? PAGE_MAX_EVENTS : TRACE_MAX_EVENTS, error) &&
                record(chosen, &made, error) && write_out(chosen, &made, error);
    int status = done ? conclude(chosen, &made) : EXIT_BAD_INPUT;
    trace_free(&made);
    problem_free(&map);
    return status;
}

static const settings defaults = {0};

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
               {"Solvers", solver_options, offsetof(settings, solver)},
               MAP_GROUPS(settings, map)},
    .min_arguments = 1,
    .max_arguments = 1,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
