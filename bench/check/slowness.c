#include "check/slowness.h"

#define MAX_START_SECONDS 10.0
/* Twice the cells may take this many times as long. A cubic search takes 8. */
enum { MAX_GROWTH = 16 };

static bool make_two_cell_case(const failure *failed, trial *made) {
    raw_problem raw = raw_create(1, 2, failed->asked.problem.world->rules);
    raw_add_query(&raw, (gb_query){{0, 0}, {0, 1}});
    *made = (trial){0};
    bool built = raw_build(&raw, &made->problem);
    raw_free(&raw);
    return built;
}

static bool runs_out_of_time(case_checker *checker, const trial *asked) {
    return checker_run(checker, asked) == VERIFIED_WRONG && checker->seen.found.kind == FINDING_HANG;
}

double measure_start(const case_source *source, const failure *failed) {
    trial trivial;
    if (!make_two_cell_case(failed, &trivial)) return 0;
    const candidate *solver = source->solver;
    case_checker checker = {.solver = solver, .options = source->options->running, .jobs = 1};
    /* A process that stays has time of its own to start in, so a user's limit is not stretched for it. */
    if (solver->started_per_query || checker.options.seconds == 0)
        checker.allowance.start_seconds = MAX_START_SECONDS;
    double seconds = runs_out_of_time(&checker, &trivial) ? 0 : checker.seconds;

    checker.allowance.start_seconds = 0;
    if (seconds > 0 && !solver->started_per_query && runs_out_of_time(&checker, &trivial)) seconds = 0;
    checker_free(&checker);
    problem_free(&trivial.problem);
    return seconds;
}

/* The seconds that the case takes, less those for starting. INFINITY if it runs out of time. */
static double time_without_start(case_checker *checker, const failure *failed, const trial *asked) {
    const candidate *solver = checker->solver;
    size_t starts = solver->started_per_query ? problem_count_steps(&asked->problem, STEP_QUERY)
                                              : solver->started_per_world;
    trial trivial;
    if (starts == 0 && make_two_cell_case(failed, &trivial)) {
        checker_run(checker, &trivial);
        problem_free(&trivial.problem);
    }
    if (runs_out_of_time(checker, asked)) return INFINITY;
    return checker->seconds - (double)starts * checker->allowance.start_seconds;
}

uint64_t measure_too_many_states(const case_run *run) {
    check_options options = *run->source.options;
    case_source halved = {.solver = run->source.solver, .options = &options};
    case_checker checker = {
        .solver = halved.solver, .options = options.running, .allowance = run->allowance, .jobs = 1};
    const gb_world *world = run->failed->asked.problem.world;
    uint64_t states = gb_world_state_count(world);
    double limit = checker_time_limit(&checker, world);
    options.max_cells = (uint32_t)gb_cell_count(world);

    double seconds = INFINITY;
    while (isinf(seconds) && states > ALWAYS_QUICK_STATES && options.max_cells > 1) {
        options.max_cells /= 2;
        trial half;
        if (!run->generator->make(&halved, run->next.group, run->next.place, &half, NULL)) break;
        seconds = time_without_start(&checker, run->failed, &half);
        if (isinf(seconds)) {
            states = gb_world_state_count(half.problem.world);
            limit = checker_time_limit(&checker, half.problem.world);
        }
        problem_free(&half.problem);
    }
    bool is_gradual = isfinite(seconds) && MAX_GROWTH * seconds > limit - run->allowance.start_seconds;
    checker_free(&checker);
    return is_gradual ? states : 0;
}
