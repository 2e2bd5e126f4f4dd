#include "isolate/conventions.h"

#include <gridbench/pathfinder.h>

#include "isolate/waypoints.h"
#include "support/parse.h"

/* In the order of the bits. */
static const char *const convention_names[] = {
    "reversed",       "no-start",           "waypoints",      "xy", "float32",
    "open-endpoints", "distinct-endpoints", "reachable-only", NULL};

const char *convention_name(uint32_t convention) { return convention_names[__builtin_ctz(convention)]; }

char *conventions_to_text(uint32_t conventions) {
    const char *names[COUNT_OF(convention_names)];
    size_t count = 0;
    for (uint32_t convention = 1; convention & EVERY_CONVENTION; convention <<= 1)
        if (conventions & convention) names[count++] = convention_name(convention);
    return text_join(names, count, ",", ",");
}

bool conventions_parse(const char *text, uint32_t *conventions, gb_error *error) {
    text_list names = {0};
    text_list_split(&names, text, ',');
    bool parsed = true;
    for (size_t i = 0; parsed && i < names.count; i++) {
        int bit;
        parsed = parse_choice(names.items[i], convention_names, &bit, error);
        if (parsed) *conventions |= 1U << bit;
    }
    text_list_free(&names);
    return parsed;
}

/* ---- What is not asked --------------------------------------------------------------------- */

bool conventions_allow_world(uint32_t conventions, const gb_world *world, gb_error *error) {
    if (!(conventions & GB_CONVENTION_WAYPOINTS) || waypoints_can_be_read(world)) return true;
    gb_fail(error, GB_UNSUPPORTED,
            "waypoints do not say which way a path went where a torus or teleporters meet keys, breaks, "
            "energy or turns");
    return false;
}

/* The library's search only chooses what to ask. The answers are still judged by the reference. */
static bool has_route(const gb_world *world, gb_query query) {
    gb_pathfinder *finder;
    if (gb_pathfinder_create(gb_solver_find("auto"), world, GB_TASK_PATHS, NULL, &finder, NULL) != GB_OK)
        return false;
    gb_path path = gb_path_create();
    bool found = gb_pathfinder_solve(finder, query, &path, NULL) == GB_OK && path.length > 0;
    gb_path_destroy(&path);
    gb_pathfinder_destroy(finder);
    return found;
}

uint32_t conventions_against_query(uint32_t conventions, const gb_world *world, gb_query query) {
    uint32_t against = 0;
    if (gb_same_cell(query.start, query.goal)) against |= GB_CONVENTION_DISTINCT_ENDPOINTS;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal))
        against |= GB_CONVENTION_OPEN_ENDPOINTS | GB_CONVENTION_REACHABLE_ONLY;
    else if (conventions & GB_CONVENTION_REACHABLE_ONLY && !has_route(world, query))
        against |= GB_CONVENTION_REACHABLE_ONLY;
    return against & conventions;
}

/* ---- Reading a path ------------------------------------------------------------------------ */

gb_cell conventions_read_cell(uint32_t conventions, gb_cell cell) {
    return conventions & GB_CONVENTION_XY ? (gb_cell){cell.col, cell.row} : cell;
}

path_cells conventions_read_path(uint32_t conventions, const gb_world *world, gb_query query,
                                 const gb_cell *cells, size_t length) {
    /* Without its start, an empty path means "already there" if that is true, and otherwise "no route". */
    bool is_there = gb_same_cell(query.start, query.goal) && gb_is_open(world, query.start);
    path_cells path = {0};
    if (conventions & GB_CONVENTION_NO_START && (length > 0 || is_there)) LIST_PUSH(&path, query.start);
    for (size_t i = 0; i < length; i++) {
        size_t given = conventions & GB_CONVENTION_REVERSED ? length - 1 - i : i;
        gb_cell cell = conventions_read_cell(conventions, cells[given]);
        if (conventions & GB_CONVENTION_WAYPOINTS && path.count > 0)
            waypoints_extend(world, &path, cell);
        else
            LIST_PUSH(&path, cell);
    }
    return path;
}
