#include "session_options.h"

bool read_budget(const char *text, void *bytes, gb_error *error) {
    return read_bytes(text, bytes, error) &&
           (*(size_t *)bytes > 0 || fail(error, "expected more than 0 bytes"));
}

int run_session_job(const session_settings *shared, const char *map_path, session_job *job,
                    const void *settings, gb_error *error) {
    candidate *solver = solver_settings_open_one(&shared->solver, "auto", error);
    if (!solver) return EXIT_BAD_INPUT;
    size_t memory = shared->memory ? shared->memory : shared->solver.memory_limit;
    gb_meter budget;
    gb_meter_init(&budget, memory ? memory : DEFAULT_BUDGET);
    solver_setup setup = {solver, solver_settings_runner(&shared->solver), &budget, shared->threads, false};
    if (!setup.isolation.memory_limit) setup.isolation.memory_limit = memory;

    int status = EXIT_BAD_INPUT;
    problem map;
    if (map_load(map_path, &shared->map, &map, error)) {
        status = job(settings, &map, &setup, error);
        problem_free(&map);
    }
    candidate_close(solver);
    return setup.solver_erred ? EXIT_FINDING : status;
}
