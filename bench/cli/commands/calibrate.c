#include "regress/duel/calibrate.h"

#include "solver_options.h"
#include "support/json.h"
#include "workload_options.h"

typedef struct {
    solver_settings solver;
    workload_request request;
    text_list metrics;
    double threshold, seconds;
    int trials;
    bool json;
} settings;

#define FIELD(name) offsetof(settings, name)

static const option options[] = {
    {"trials", "N", "how many duels (default 10)", read_positive, FIELD(trials)},
    {"for", "TIME", "the length of each (default 8s for each workload)", read_seconds, FIELD(seconds)},
    {"threshold", "PERCENT", "the least difference that counts (default 2)", read_percent, FIELD(threshold)},
    {"metrics", "A,B", "as for `gridbench duel` (default all)", read_comma_list, FIELD(metrics)},
    {"json", NULL, "print JSON", read_switch, FIELD(json)},
    {0},
};

static bool plan_trials(settings *chosen, const text_list *maps, duel_plan *plan, gb_error *error) {
    for (size_t i = 0; i < maps->count; i++) text_list_add(&chosen->request.maps, maps->items[i]);
    if (!duel_metrics_choose(&chosen->metrics, &plan->metrics, error)) return false;
    if (!duel_plan_workloads(plan, &chosen->request, false, error)) return false;
    if (plan->seconds == 0) plan->seconds = CALIBRATION_SECONDS * (double)plan->workloads.count;
    for (int who = 0; who < SIDES; who++) {
        candidate *solver = solver_settings_open_one(&chosen->solver, "flat-bfs", error);
        if (!solver) return false;
        side_from_solver(solver, &plan->sides[who]);
    }
    return true;
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    duel_plan plan = {.running = solver_settings_runner(&chosen->solver),
                      .threshold = chosen->threshold,
                      .seconds = chosen->seconds,
                      .seed = chosen->request.recipe.seed};
    calibration found;
    bool done =
        plan_trials(chosen, arguments, &plan, error) && calibrate(&plan, chosen->trials, &found, error);
    if (done && chosen->json) json_print(stdout, calibration_json(&plan, &found));
    if (done && !chosen->json) calibration_print(&plan, &found, stdout);
    duel_plan_free(&plan);
    workload_request_free(&chosen->request);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}

static const settings defaults = {
    .request = DEFAULT_WORKLOAD_REQUEST, .threshold = DUEL_THRESHOLD, .trials = 10};

const command calibrate_command = {
    .name = "calibrate",
    .arguments = "[MAP ...] [OPTIONS]",
    .summary = "Measure how far duels can be trusted on this machine",
    .description =
        "Holds duels of one solver (default flat-bfs) against itself, and counts the false alarms. It then "
        "finds the smallest slowdown that nine in ten of those same duels would have caught, by each metric. "
        "The default workload is long queries on random 256x256 maps.",
    .examples = "gridbench calibrate\n"
                "gridbench calibrate --solver mine.c --trials 50 --threshold 1 --json",
    .groups = {{"The trials", options, 0},
               {"Solvers", solver_options, FIELD(solver)},
               WORKLOAD_GROUPS(settings, request)},
    .max_arguments = ANY_NUMBER,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
