#include "regress/duel/duel_output.h"

#include "given_options.h"
#include "measure/experiment.h"
#include "project_options.h"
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
    {"threshold", "PERCENT", "the least difference that counts (default 2; more for the noisier metrics)",
     read_percent, FIELD(threshold)},
    {"metrics", "A,B",
     "which of query, unreachable, tail, prepare, memory, edit and field decide (default all)",
     read_comma_list, FIELD(metrics)},
    {"for", "TIME", "the most to spend (default 25s, or 10s for each workload and pair of solvers)",
     read_seconds, FIELD(seconds)},
    {"inconclusive", "pass|fail", "whether to exit 1 if the time runs out undecided (default pass)",
     read_pass_or_fail, FIELD(fails_if_inconclusive)},
    {"profile", NULL, "if NEW is slower, list the functions whose instructions moved, by Callgrind",
     read_switch, FIELD(profiles)},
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
    for (size_t who = 0; who < texts->count; who++) {
        candidate_options opening =
            solver_settings_candidate_at(&chosen->solver, given_solver_place("", who));
        if (!side_open(texts->items[who], &names, &opening, &plan->sides[who], error)) return false;
    }
    if (names_are_given && !plan->sides[OLD].has_many_solvers && !plan->sides[NEW].has_many_solvers)
        print_warning("--solver picks from a gridbench program or a revision, and neither side is one");
    return true;
}

/* A saved case has its rules, but a project's would override them if the command line did not. */
static bool is_repeated(const settings *chosen, const given_option *given) {
    bool is_for_solvers = given->offset - FIELD(solver) < sizeof chosen->solver;
    return is_for_solvers || (chosen->solver.project && rule_find(given->name) < RULE_TELEPORT);
}

/* The same duel, to be given other queries. The order is kept, since it says whose an option is. */
static text_list repeating_words(const settings *chosen, size_t side_count) {
    text_list words = {0};
    text_list_split(&words, "gridbench duel", ' ');
    for (size_t i = 0; given_option_at(i); i++) {
        const given_option *given = given_option_at(i);
        if (given->source ? is_repeated(chosen, given) : i < given_solver_place("", side_count))
            given_option_to_words(given, &words);
    }
    if (option_is_given("threshold")) {
        text_list_add(&words, "--threshold");
        text_list_take(&words, text_format("%g", 100 * chosen->threshold));
    }
    return words;
}

/* A bisection skips a commit that is undecided, whatever --inconclusive says: to blame it would be a guess.
 */
static int exit_status_of(const settings *chosen, const duel_outcome *outcome) {
    if (outcome->found == VERDICT_SLOWER || outcome->declined ||
        (outcome->wrong && outcome->wrong_side == NEW))
        return EXIT_FINDING;
    bool fails_undecided = chosen->fails_if_inconclusive && duel_is_undecided(outcome);
    if (chosen->bisect && (outcome->found == VERDICT_INCONCLUSIVE || fails_undecided))
        return EXIT_BISECT_SKIP;
    return outcome->wrong || fails_undecided ? EXIT_FINDING : EXIT_DONE;
}

static int run_duel(const settings *chosen, const duel_plan *plan, const text_list *words, gb_error *error) {
    duel_outcome outcome;
    explanation_list explained = {0};
    int status = chosen->bisect ? EXIT_BISECT_ABORT : EXIT_BAD_INPUT;
    if (duel_run(plan, true, &outcome, error)) {
        /* A bisection would leave a set of queries for each commit that it tries. */
        if (!chosen->bisect || chosen->folder || chosen->profiles)
            duel_explain(plan, &outcome, (explain_options){words, chosen->folder, chosen->profiles},
                         &explained);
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

/* ---- The sides and the workloads ---------------------------------------------------------- */

typedef enum { PLANNED, PLAN_REFUSED, SIDE_NOT_OPENED } planning;

/* The arguments after the sides are maps. */
static void take_maps(settings *chosen, const text_list *arguments, size_t side_count) {
    for (size_t i = side_count; i < arguments->count; i++)
        text_list_add(&chosen->request.maps, arguments->items[i]);
    given_arguments_are_solvers(side_count);
}

static planning plan_sides(settings *chosen, const text_list *arguments, duel_plan *plan, size_t *side_count,
                           gb_error *error) {
    solver_settings from_options = chosen->solver;
    size_t by_option =
        from_options.programs.count + from_options.protocols.count + from_options.entries.count;
    if (arguments->count + by_option < SIDES)
        by_option += from_options.solvers.count;
    else
        from_options.solvers = (text_list){0};
    if (by_option > SIDES || arguments->count + by_option < SIDES) {
        gb_fail(error, GB_INVALID, "a duel needs two sides, OLD and NEW: see `gridbench duel --help`");
        return PLAN_REFUSED;
    }
    *side_count = SIDES - by_option;
    take_maps(chosen, arguments, *side_count);
    solver_options_find_split_rules(&plan->warnings);
    if (!duel_plan_workloads(plan, &chosen->request, true, error)) return PLAN_REFUSED;
    text_list texts = {.items = arguments->items, .count = *side_count};
    return open_sides(chosen, &texts, from_options, plan, error) ? PLANNED : SIDE_NOT_OPENED;
}

/* ---- A project ---------------------------------------------------------------------------- */

static void apply_gate(settings *chosen, const project_gate *gate) {
    if (gate->threshold >= 0 && !option_is_given("threshold")) chosen->threshold = gate->threshold;
    if (!option_is_given("for")) chosen->seconds = gate->seconds;
    if (!option_is_given("inconclusive")) chosen->fails_if_inconclusive = gate->fails_if_inconclusive;
    for (size_t i = 0; !option_is_given("metrics") && i < gate->metrics.count; i++)
        text_list_add(&chosen->metrics, gate->metrics.items[i]);
}

static bool check_project_sides(const solver_settings *given, const project *owner, size_t argument_count,
                                gb_error *error) {
    if (argument_count == 0 || given->programs.count || given->protocols.count || given->entries.count)
        return fail(
            error,
            "with --project, the sides are git revisions: give OLD, and NEW unless it is the working tree");
    for (size_t i = 0; i < given->solvers.count; i++)
        if (!project_find_solver(owner, given->solvers.items[i]))
            return fail(error, "%s has no solver called '%s'", given->project, given->solvers.items[i]);
    return true;
}

typedef struct {
    duel_plan *plan;
    const project *owner;
} sweep_target;

static bool add_sweep(void *context, experiment_sweep *sweep, gb_error *error) {
    const sweep_target *target = context;
    const candidate_list *solvers = &target->plan->sides[NEW].solvers;
    for (size_t i = 0; i < solvers->count; i++) {
        if (!sweep_includes(target->owner, &sweep->solvers, solvers->items[i])) continue;
        if (!duel_plan_workloads_for(target->plan, &sweep->request, i, error)) return false;
    }
    if (!option_is_given("seed")) target->plan->seed = sweep->request.recipe.seed;
    return true;
}

static void find_ungated_solvers(duel_plan *plan) {
    const candidate_list *solvers = &plan->sides[NEW].solvers;
    for (size_t solver = 0; solver < solvers->count; solver++) {
        bool has_workload = false;
        for (size_t i = 0; i < plan->entries.count; i++)
            has_workload |= plan->entries.items[i].solver == solver;
        if (!has_workload)
            text_list_take(&plan->warnings, text_format("no sweep of the project has %s, so it is not judged",
                                                        solvers->items[solver]->name));
    }
}

static bool plan_project_workloads(const settings *chosen, const project *owner, duel_plan *plan,
                                   gb_error *error) {
    json_t *experiment = project_experiment_as_given(owner, &chosen->request, FIELD(request));
    bool planned = experiment_read(experiment, owner->folder, add_sweep, &(sweep_target){plan, owner}, error);
    json_decref(experiment);
    if (!planned) return fail_within(error, "%s", chosen->solver.project);
    find_ungated_solvers(plan);
    return plan->entries.count > 0 || fail(error, "no sweep of the project has these solvers");
}

static bool open_project_sides(const settings *chosen, const project_revision *revisions, duel_plan *plan,
                               gb_error *error) {
    for (int who = 0; who < SIDES; who++) {
        duel_side *side = &plan->sides[who];
        side->label = text_copy(revisions[who].label);
        side->revision_hash = revisions[who].sources.revision_hash;
        if (!solver_settings_open_project(&chosen->solver, &revisions[who], &side->solvers, error))
            return false;
        side->has_many_solvers = side->solvers.count > 1;
        project_find_changed_terms(revisions[who].owner, revisions[who].commit, side->label, &plan->warnings);
    }
    return true;
}

/* Both revisions are found before either is built. */
static planning plan_project(settings *chosen, const project *owner, const text_list *arguments,
                             duel_plan *plan, size_t *side_count, gb_error *error) {
    if (!check_project_sides(&chosen->solver, owner, arguments->count, error)) return PLAN_REFUSED;
    *side_count = arguments->count < SIDES ? arguments->count : SIDES;
    take_maps(chosen, arguments, *side_count);
    plan->is_gate = true;
    project_revision revisions[SIDES] = {0};
    planning result = PLAN_REFUSED;
    if (project_revision_find(owner, arguments->items[OLD], &revisions[OLD], error) &&
        project_revision_find(owner, *side_count == SIDES ? arguments->items[NEW] : NULL, &revisions[NEW],
                              error))
        result = open_project_sides(chosen, revisions, plan, error) ? PLANNED : SIDE_NOT_OPENED;
    for (int who = 0; who < SIDES; who++) project_revision_free(&revisions[who]);
    if (result == PLANNED && !plan_project_workloads(chosen, owner, plan, error)) return PLAN_REFUSED;
    return result;
}

/* ---- The command -------------------------------------------------------------------------- */

static bool apply_settings(settings *chosen, project *loaded, duel_plan *plan, gb_error *error) {
    if (chosen->solver.project) {
        if (!project_load(chosen->solver.project, loaded, error)) return false;
        if (chosen->folder) project_leave_out(loaded, chosen->folder);
        apply_gate(chosen, &loaded->gate);
    }
    *plan = (duel_plan){.running = solver_settings_runner(&chosen->solver),
                        .threshold = chosen->threshold,
                        .seconds = chosen->seconds,
                        .seed = chosen->request.recipe.seed};
    plan->running.pinned = chosen->cpu != ANY_CPU;
    plan->running.cpu = chosen->cpu;
    if (!duel_metrics_choose(&chosen->metrics, &plan->metrics, error))
        return !option_is_given("metrics") && fail_within(error, "%s: the gate", chosen->solver.project);
    return !chosen->profiles || instructions_are_countable(error);
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    project loaded = {0};
    duel_plan plan = {0};
    size_t side_count = 0;
    planning planned = PLAN_REFUSED;
    if (apply_settings(chosen, &loaded, &plan, error))
        planned = chosen->solver.project ? plan_project(chosen, &loaded, arguments, &plan, &side_count, error)
                                         : plan_sides(chosen, arguments, &plan, &side_count, error);
    int status = !chosen->bisect              ? EXIT_BAD_INPUT
                 : planned == SIDE_NOT_OPENED ? EXIT_BISECT_SKIP
                                              : EXIT_BISECT_ABORT;
    if (planned == PLANNED) {
        sides_find_same_code(&plan.sides[OLD], &plan.sides[NEW], &plan.warnings);
        for (size_t i = 0; i < plan.warnings.count; i++) print_warning("%s", plan.warnings.items[i]);
        text_list words = repeating_words(chosen, side_count);
        status = run_duel(chosen, &plan, &words, error);
        text_list_free(&words);
    }
    duel_plan_free(&plan);
    project_free(&loaded);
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
        "With --project, OLD and NEW are git revisions, each built aside by the project's commands; without "
        "NEW, the "
        "working tree is. The project gives the workloads and the gate. A NEW that mends a wrong OLD then "
        "passes, and "
        "one that declines what OLD took fails.\n"
        "The default workloads are long and short queries on random 256x256 maps.",
    .examples = "gridbench duel csr-bfs flat-bfs\n"
                "gridbench duel --project gridbench.json main\n"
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
