#include "regress/duel/duel.h"

#include "solver_options.h"
#include "support/json.h"
#include "support/terminal.h"
#include "workload_options.h"

/* To `git bisect run`, 125 skips a commit, and 128 stops the search where 2 would blame the commit. */
enum { EXIT_BISECT_SKIP = 125, EXIT_BISECT_ABORT = 128, ANY_CPU = -1 };

typedef struct {
    solver_settings solver;
    workload_request request;
    double threshold, seconds;
    int cpu;
    bool bisect, json, markdown;
} settings;

#define FIELD(name) offsetof(settings, name)

static const option options[] = {
    {"threshold", "PERCENT", "the least difference that counts (default 2)", read_percent, FIELD(threshold)},
    {"for", "TIME", "the most to spend (default 8.5s, or 4s for each comparison)", read_seconds,
     FIELD(seconds)},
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

static int run_duel(const settings *chosen, const duel_plan *plan, gb_error *error) {
    duel_outcome outcome;
    int status = chosen->bisect ? EXIT_BISECT_ABORT : EXIT_BAD_INPUT;
    if (duel_run(plan, true, &outcome, error)) {
        if (chosen->json)
            json_print(stdout, duel_json(plan, &outcome));
        else
            (chosen->markdown ? duel_print_markdown : duel_print)(plan, &outcome, stdout);
        bool blames_new = outcome.found == VERDICT_SLOWER || (outcome.wrong && outcome.wrong_side == NEW);
        status = blames_new || outcome.wrong ? EXIT_FINDING : EXIT_DONE;
        if (chosen->bisect && !blames_new && outcome.found == VERDICT_INCONCLUSIVE) status = EXIT_BISECT_SKIP;
    }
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
    if (!duel_plan_workloads(plan, &chosen->request, true, error)) return refusal;
    if (!open_sides(chosen, &texts, from_options, plan, error))
        return chosen->bisect ? EXIT_BISECT_SKIP : EXIT_BAD_INPUT;
    return run_duel(chosen, plan, error);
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
        "Checks both sides, and then lets them take turns of a millisecond on one core, over many fresh "
        "pairs of processes, until it is sure. The verdict is same, faster, slower or inconclusive. The "
        "exit status is 1 if NEW is slower on any workload, or if a side is wrong.\n"
        "A side is a built-in solver, a .c or .so plug-in, a plug-in at a revision of this repository "
        "(HEAD~1:solver.c), a gridbench program, or a revision of gridbench. For the last two, --solver or "
        "a suffix such as :flat-bfs says which solver is meant (default auto). Revisions are built aside. "
        "--program, --protocol and --gppc each give a side too, after those that are arguments.\n"
        "The default workloads are long and short queries on a random 256x256 map.",
    .examples = "gridbench duel csr-bfs flat-bfs\n"
                "gridbench duel HEAD:solver.c solver.c --sizes 64,512 --markdown\n"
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
