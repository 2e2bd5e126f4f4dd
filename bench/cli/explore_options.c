#include "explore_options.h"

bool read_memory_limit(const char *text, void *bytes, gb_error *error) {
    if (!read_bytes(text, bytes, error)) return false;
    if (*(size_t *)bytes == 0) return fail(error, "expected more than 0 bytes");
    return true;
}

int run_explore_job(const explore_settings *shared, const char *map_path, explore_job *job,
                    const void *settings, gb_error *error) {
    candidate *solver = solver_settings_open_one(&shared->solver, "auto", error);
    if (!solver) return EXIT_BAD_INPUT;
    size_t memory = shared->memory ? shared->memory : shared->solver.memory_limit;
    gb_meter meter;
    gb_meter_init(&meter, memory ? memory : DEFAULT_MEMORY_LIMIT);
    solver_setup setup = {.solver = solver,
                          .isolation = solver_settings_runner(&shared->solver),
                          .meter = &meter,
                          .threads = shared->threads};
    if (!setup.isolation.memory_limit) setup.isolation.memory_limit = memory;

    int status = EXIT_BAD_INPUT;
    problem map;
    if (map_load_for(solver->rules, map_path, &shared->map, &map, error)) {
        status = job(settings, &map, &setup, error);
        problem_free(&map);
    }
    candidate_close(solver);
    return setup.solver_at_fault ? EXIT_FINDING : status;
}
