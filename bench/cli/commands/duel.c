#include "regress/duel/duel_output.h"

#include "solver_options.h"
#include "support/json.h"
#include "support/parse.h"
#include "support/terminal.h"
#include "workload_options.h"

/* To `git bisect run`, 125 skips a commit, and 128 stops the search where 2 would blame the commit. */
enum { EXIT_BISECT_SKIP = 125, EXIT_BISECT_ABORT = 128, ANY_CPU = -1 };

typedef struct {
    solver_settings solver;
    workload_request request;
    text_list metrics;
    const char *folder;
    double threshold, seconds;
    int cpu;
    bool fails_if_inconclusive, profiles, bisect, json, markdown;
} settings;

static bool read_pass_or_fail(const char *text, void *field, gb_error *error) {
    static const char *const names[] = {"pass", "fail", NULL};
    int index;
    if (!parse_choice(text, names, &index, error)) return false;
    *(bool *)field = index == 1;
    return true;
}

#define FIELD(name) offsetof(settings, name)

static const option options[] = {
    {"threshold", "PERCENT", "the least difference that counts (default 2; more for the noisier metrics)", read_percent, FIELD(threshold)},
    {"metrics", "A,B", "which of query, unreachable, tail, prepare, memory, edit and field decide (default all)",
     read_comma_list, FIELD(metrics)},
    {"for", "TIME", "the most to spend (default 25s, or 10s for each workload and pair of solvers)", read_seconds,
     FIELD(seconds)},
    {"inconclusive", "pass|fail", "whether to exit 1 if the time runs out undecided (default pass)",
     read_pass_or_fail, FIELD(fails_if_inconclusive)},
    {"profile", NULL, "if NEW is slower, list the functions whose instructions moved, by Callgrind", read_switch,
     FIELD(profiles)},
    {"save", "DIR", "where the queries that lost most go, if NEW is slower (default: a temporary folder)",
     read_text, FIELD(folder)},
    {"cpu", "N", "the core to run on (default: one that is free, chosen for each round)", read_count,
     FIELD(cpu)},
    {"bisect", NULL, "exit as `git bisect run` expects: 125 if inconclusive or a side does not build",
     read_switch, FIELD(bisect)},
    {"json", NULL, "print JSON", read_switch, FIELD(json)},
    {"markdown", NULL, "print Markdown, for a pull request", read_switch, FIELD(markdown)},
    {0},
};

/* Without --solver, a program meets a built-in solver with its own of that name. */
static const char *default_solver(const text_list *texts) {
    for (size_t i = 0; i < texts->count; i++)
        if (side_built_in_name(texts->items[i])) return side_built_in_name(texts->items[i]);
    return "auto";
}

/* `texts` are the sides that were given as arguments; options name the rest. */
static bool open_sides(const settings *chosen, const text_list *texts, solver_settings from_options,
                       duel_plan *plan, gb_error *error) {
    candidate_list solvers = {0};
    if (!solver_settings_open(&from_options, &solvers, error)) return false;
    for (size_t i = 0; i < solvers.count; i++)
        side_from_solver(solvers.items[i], &plan->sides[texts->count + i]);
    LIST_FREE(&solvers);

    char *usual = (char *)default_solver(texts);
    bool names_are_given = chosen->solver.solvers.count > from_options.solvers.count;
    text_list names = names_are_given ? chosen->solver.solvers : (text_list){.items = &usual, .count = 1};
    candidate_options opening = solver_settings_candidate(&chosen->solver);
    for (size_t who = 0; who < texts->count; who++)
        if (!side_open(texts->items[who], &names, &opening, &plan->sides[who], error)) return false;
    if (names_are_given && !plan->sides[OLD].has_many_solvers && !plan->sides[NEW].has_many_solvers)
        print_warning("--solver picks from a gridbench program or a revision, and neither side is one");
    return true;
}

static void add_option(text_list *words, const char *name, const char *value) {
    text_list_add(words, name);
    if (value) text_list_add(words, value);
}

static void take_option(text_list *words, const char *name, char *value) {
    text_list_add(words, name);
    text_list_take(words, value);
}

static void add_each(text_list *words, const char *name, const text_list *values) {
    for (size_t i = 0; i < values->count; i++) add_option(words, name, values->items[i]);
}

/* The same duel, to be given other queries. */
static text_list repeating_words(const settings *chosen, const text_list *sides) {
    const solver_settings *solver = &chosen->solver;
    text_list words = {0};
    text_list_split(&words, "gridbench duel", ' ');
    for (size_t i = 0; i < sides->count; i++) text_list_add(&words, sides->items[i]);
    add_each(&words, "--solver", &solver->solvers);
    add_each(&words, "--program", &solver->programs);
    add_each(&words, "--protocol", &solver->protocols);
    add_each(&words, "--gppc", &solver->entries);
    if (solver->flags) add_option(&words, "--cflags", solver->flags);
    if (solver->bound > 0)
        add_option(&words, "--bound", solver->bound == GB_ANY_ROUTE ? "any" : label_exact(solver->bound).text);
    if (solver->conventions) take_option(&words, "--conventions", conventions_to_text(solver->conventions));
    if (solver->sanitize) add_option(&words, "--sanitize", NULL);
    if (solver->allow_prints) add_option(&words, "--allow-prints", NULL);
    if (solver->time_limit > 0) take_option(&words, "--time-limit", text_format("%gs", solver->time_limit));
    if (solver->memory_limit > 0)
        take_option(&words, "--memory-limit", text_format("%zu", solver->memory_limit));
    if (chosen->threshold != DUEL_THRESHOLD)
        take_option(&words, "--threshold", text_format("%g", 100 * chosen->threshold));
    return words;
}

/* A bisection skips a commit that is undecided, whatever --inconclusive says: to blame it would be a guess. */
static int exit_status_of(const settings *chosen, const duel_outcome *outcome) {
    if (outcome->found == VERDICT_SLOWER || (outcome->wrong && outcome->wrong_side == NEW)) return EXIT_FINDING;
    bool fails_undecided = chosen->fails_if_inconclusive && duel_is_undecided(outcome);
    if (chosen->bisect && (outcome->found == VERDICT_INCONCLUSIVE || fails_undecided)) return EXIT_BISECT_SKIP;
    return outcome->wrong || fails_undecided ? EXIT_FINDING : EXIT_DONE;
}

static int run_duel(const settings *chosen, const duel_plan *plan, const text_list *words, gb_error *error) {
    duel_outcome outcome;
    explanation_list explained = {0};
    int status = chosen->bisect ? EXIT_BISECT_ABORT : EXIT_BAD_INPUT;
    if (duel_run(plan, true, &outcome, error)) {
        /* A bisection would leave a set of queries for each commit that it tries. */
        if (!chosen->bisect || chosen->folder || chosen->profiles)
            duel_explain(plan, &outcome, (explain_options){words, chosen->folder, chosen->profiles}, &explained);
        duel_report report = {plan, &outcome, &explained};
        if (chosen->json)
            json_print(stdout, duel_json(report));
        else
            duel_print(report, chosen->markdown, stdout);
        status = exit_status_of(chosen, &outcome);
    }
    explanations_free(&explained);
    duel_outcome_free(&outcome);
    return status;
}

static int plan_and_run(settings *chosen, const text_list *arguments, duel_plan *plan, gb_error *error) {
    int refusal = chosen->bisect ? EXIT_BISECT_ABORT : EXIT_BAD_INPUT;
    solver_settings from_options = chosen->solver;
    size_t by_option =
        from_options.programs.count + from_options.protocols.count + from_options.entries.count;
    if (arguments->count + by_option < SIDES)
        by_option += from_options.solvers.count;
    else
        from_options.solvers = (text_list){0};
    if (by_option > SIDES || arguments->count + by_option < SIDES) {
        gb_fail(error, GB_INVALID, "a duel needs two sides, OLD and NEW: see `gridbench duel --help`");
        return refusal;
    }

    text_list texts = {.items = arguments->items, .count = SIDES - by_option};
    for (size_t i = texts.count; i < arguments->count; i++)
        text_list_add(&chosen->request.maps, arguments->items[i]);
    if (!duel_metrics_choose(&chosen->metrics, plan->metrics, error)) return refusal;
    if (chosen->profiles && !instructions_are_countable(error)) return refusal;
    if (!duel_plan_workloads(plan, &chosen->request, true, error)) return refusal;
    if (!open_sides(chosen, &texts, from_options, plan, error))
        return chosen->bisect ? EXIT_BISECT_SKIP : EXIT_BAD_INPUT;
    text_list words = repeating_words(chosen, &texts);
    int status = run_duel(chosen, plan, &words, error);
    text_list_free(&words);
    return status;
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    duel_plan plan = {.running = solver_settings_runner(&chosen->solver),
                      .threshold = chosen->threshold,
                      .seconds = chosen->seconds,
                      .seed = chosen->request.recipe.seed};
    plan.running.pinned = chosen->cpu != ANY_CPU;
    plan.running.cpu = chosen->cpu;
    int status = plan_and_run(chosen, arguments, &plan, error);
    duel_plan_free(&plan);
    workload_request_free(&chosen->request);
    return status;
}

static const settings defaults = {
    .request = DEFAULT_WORKLOAD_REQUEST, .threshold = DUEL_THRESHOLD, .cpu = ANY_CPU};

const command duel_command = {
    .name = "duel",
    .arguments = "OLD NEW [MAP ...] [OPTIONS]",
    .summary = "Time two solvers, builds or git revisions against each other",
    .description =
        "Checks both sides, and then lets them take short turns on one core, in round after round of new "
        "maps, queries and processes, until it is sure. It compares the time of a query, of one with no "
        "route, of the slowest ones and of preparing, and the memory. The verdict is same, faster, slower "
        "or inconclusive. The exit status is 1 if NEW is slower by any of them, or if a side is wrong. "
        "A slower duel saves the queries that lost most, and says where.\n"
        "A side is a built-in solver, a .c or .so plug-in, a plug-in at a revision of this repository "
        "(HEAD~1:solver.c), a gridbench program, or a revision of gridbench. For the last two, --solver or "
        "a suffix such as :flat-bfs says which solver is meant (default auto). Revisions are built aside. "
        "--program, --protocol and --gppc each give a side too, after those that are arguments.\n"
        "The default workloads are long and short queries on random 256x256 maps.",
    .examples = "gridbench duel csr-bfs flat-bfs\n"
                "gridbench duel HEAD:solver.c solver.c --sizes 64,512 --markdown\n"
                "gridbench duel HEAD:solver.c solver.c --metrics query,tail --inconclusive fail --profile\n"
                "gridbench duel main build/gridbench --solvers flat-astar,auto --moves 8\n"
                "git bisect run gridbench duel v1.0:solver.c solver.c --bisect",
    .groups = {{"The duel", options, 0},
               {"Solvers", solver_options, FIELD(solver)},
               WORKLOAD_GROUPS(settings, request)},
    .max_arguments = ANY_NUMBER,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
