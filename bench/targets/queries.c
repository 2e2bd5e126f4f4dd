/* The time of a query, ours beside a peer's, on Moving AI scenarios.
 *
 * Both sides get the same 100 queries, evenly spaced through each scenario, and take turns. A query's
 * time is its least over all passes, which spares warthog its first pass, when it allocates its nodes.
 * Ours includes writing every cell of the path; warthog's own clock leaves that out. */
#include <gridbench/world.h>
#include <string.h>

#include "race.h"
#include "support/process.h"
#include "support/table.h"
#include "workload/read.h"

enum { QUERIES = 100, PASSES = 2 };

typedef struct {
    const char *name; /* for the command line */
    const char *ours, *peer;
    const char *program; /* that has the peer as an --alg; NULL for a plug-in */
    double target;
    int32_t moves, rounds;
} contest;

static const contest contests[] = {
    {"four", "auto", "boost-csr-bfs", NULL, 30, 4, 2},
    {"eight", "auto", "jps2", "warthog-jps", 1.5, 8, 4},
    {"indexed", "auto-indexed", "jps2+", "warthog-jps", 1.5, 8, 4},
    {"jps-plus", "jps-plus", "jps2+", "warthog-jps", 1.5, 8, 4},
    {"astar", "flat-astar", "astar", "warthog", 1.5, 8, 1},
};

typedef struct {
    double least_ns[QUERIES], cost[QUERIES];
} timings;

typedef struct {
    const char *warthog_folder, *scenario_copy;
    problem map;
    gb_query queries[QUERIES];
} course;

static void note(timings *times, size_t query, double ns, double cost) {
    if (times->least_ns[query] == 0 || ns < times->least_ns[query]) times->least_ns[query] = ns;
    times->cost[query] = cost;
}

static double mean_us(const timings *times) {
    double sum = 0;
    for (size_t i = 0; i < QUERIES; i++) sum += times->least_ns[i];
    return sum / QUERIES / 1000;
}

static void time_here(const course *track, gb_pathfinder *pathfinder, timings *times) {
    gb_path path = gb_path_create();
    gb_error error;
    for (size_t i = 0; i < (size_t)PASSES * QUERIES; i++) {
        uint64_t started = clock_ns();
        if (gb_pathfinder_solve(pathfinder, track->queries[i % QUERIES], &path, &error) != GB_OK)
            give_up(error.message);
        double spent = (double)(clock_ns() - started);
        note(times, i % QUERIES, spent, isnan(path.cost) ? (double)path.length - 1 : path.cost);
    }
    gb_path_destroy(&path);
}

static void time_warthog(const course *track, const contest *row, timings *times) {
    char *program = path_join(track->warthog_folder, row->program), *printed;
    char *argv[] = {
        program,           "--alg", (char *)row->peer, "--scen", (char *)track->scenario_copy, "--map",
        track->map.source, NULL};
    gb_error error;
    if (!process_check(&(process_spec){.argv = argv}, &printed, &error)) give_up(error.message);
    size_t count = 0;
    for (const char *line = strchr(printed, '\n'); line; line = strchr(line + 1, '\n')) {
        double ns, cost; /* the columns `nanos` and `pcost` */
        if (sscanf(line, "%*s %*s %*s %*s %*s %*s %*s %lf %*s %lf", &ns, &cost) == 2)
            note(times, count++ % QUERIES, ns, cost);
    }
    if (count != (size_t)PASSES * QUERIES) give_up("warthog did not print a line for each query");
    free(printed);
    free(program);
}

static void write_scenario(const course *track) {
    FILE *file = fopen(track->scenario_copy, "w");
    if (!file) give_up("cannot write a scenario for warthog");
    fputs("version 1\n", file);
    for (size_t i = 0; i < (size_t)PASSES * QUERIES; i++) {
        gb_query query = track->queries[i % QUERIES];
        fprintf(file, "0\tmap\t%d\t%d\t%d\t%d\t%d\t%d\t0\n", track->map.world->cols, track->map.world->rows,
                query.start.col, query.start.row, query.goal.col, query.goal.row);
    }
    fclose(file);
}

static void lay_course(course *track, const char *scenario, int32_t moves) {
    gb_error error;
    if (!problem_read(scenario, NULL, &track->map, &error)) give_up(error.message);
    if (track->map.steps.count == 0) give_up("a scenario has no queries");
    for (size_t i = 0; i < QUERIES; i++)
        track->queries[i] = track->map.steps.items[i * track->map.steps.count / QUERIES].query;
    gb_rules rules = track->map.world->rules;
    rules.moves = moves;
    if (gb_world_set_rules(track->map.world, &rules, &error) != GB_OK) give_up(error.message);
    write_scenario(track);
}

typedef struct {
    double ours_us, peer_us, prepare_ms;
} outcome;

static outcome race_on(const course *track, const contest *row) {
    clock_t started = clock();
    gb_pathfinder *ours = race_prepare(row->ours, track->map.world, GB_TASK_PATHS);
    double prepare_ms = 1000.0 * (double)(clock() - started) / CLOCKS_PER_SEC;
    gb_pathfinder *peer = row->program ? NULL : race_prepare(row->peer, track->map.world, GB_TASK_PATHS);
    timings our_times = {0}, peer_times = {0};
    for (int round = 0; round < row->rounds; round++) {
        time_here(track, ours, &our_times);
        if (peer)
            time_here(track, peer, &peer_times);
        else
            time_warthog(track, row, &peer_times);
    }
    /* warthog prints six digits. */
    for (size_t i = 0; i < QUERIES; i++)
        if (fabs(our_times.cost[i] - peer_times.cost[i]) > 1e-5 * peer_times.cost[i])
            give_up("the two sides disagree on a cost");
    gb_pathfinder_destroy(ours);
    gb_pathfinder_destroy(peer);
    return (outcome){mean_us(&our_times), mean_us(&peer_times), prepare_ms};
}

static void add_line(table *lines, const char *name, outcome result) {
    table_add(lines, "%s", name);
    table_add(lines, "%.1f", result.ours_us);
    table_add(lines, "%.1f", result.peer_us);
    table_add(lines, "%.2f", result.peer_us / result.ours_us);
    table_add(lines, "%.1f", result.prepare_ms);
}

static void hold(const contest *row, const text_list *scenarios, course *track) {
    printf("%d moves: %s against %s (target: %g times as fast)\n", row->moves, row->ours, row->peer,
           row->target);
    table lines = table_create("lrrrr", "map", "ours, us", "peer, us", "ratio", "prepare, CPU ms");
    outcome mean = {1, 1, 1};
    double share = 1 / (double)scenarios->count;
    for (size_t i = 0; i < scenarios->count; i++) {
        lay_course(track, scenarios->items[i], row->moves);
        outcome result = race_on(track, row);
        add_line(&lines, path_name(track->map.source), result);
        mean.ours_us *= pow(result.ours_us, share);
        mean.peer_us *= pow(result.peer_us, share);
        mean.prepare_ms *= pow(result.prepare_ms, share);
        problem_free(&track->map);
    }
    add_line(&lines, "geometric mean", mean);
    table_print(&lines, stdout);
    table_free(&lines);
    puts("");
    fflush(stdout);
}

static text_list scenarios_in(const char *folder) {
    text_list names = {0}, paths = {0};
    gb_error error;
    if (!folder_list(folder, &names, &error)) give_up(error.message);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".scen"))
            text_list_take(&paths, path_join(folder, names.items[i]));
    text_list_free(&names);
    if (paths.count == 0) give_up("that folder has no .scen file");
    return paths;
}

int main(int argc, char **argv) {
    const char *usage = "usage: target_queries MAPS WARTHOG [four|eight|indexed|jps-plus|astar]\n"
                        "  MAPS     a folder of Moving AI maps and their scenarios\n"
                        "  WARTHOG  a folder with the programs warthog and warthog-jps";
    if (argc < 3 || argc > 4) give_up(usage);
    gb_error error;
    char *folder = process_scratch_folder(&error);
    if (!folder) give_up(error.message);
    char *copy = path_join(folder, "queries.scen");
    text_list scenarios = scenarios_in(argv[1]);
    course track = {.warthog_folder = argv[2], .scenario_copy = copy};
    bool held = false;
    for (size_t i = 0; i < COUNT_OF(contests); i++) {
        if (argc == 4 && strcmp(argv[3], contests[i].name) != 0) continue;
        hold(&contests[i], &scenarios, &track);
        held = true;
    }
    text_list_free(&scenarios);
    free(copy);
    free(folder);
    if (!held) give_up(usage);
    return 0;
}
