/* Calls every public function of release 1.0.0, and prints only what the headers promise. */
#include <gridbench/analysis.h>
#include <gridbench/batch.h>
#include <gridbench/error.h>
#include <gridbench/meter.h>
#include <gridbench/pathfinder.h>
#include <gridbench/solver.h>
#include <gridbench/world.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 4, COLS = 5, CELLS = ROWS * COLS };
static const char DRAWING[] = "..#.."
                              ".3#.#"
                              "...#."
                              "##...";
static const gb_query ACROSS = {{0, 0}, {2, 4}};
static const gb_query SEALED = {{0, 0}, {0, 4}};
static gb_error error;

static void require(bool holds, const char *source) {
    if (holds) return;
    fprintf(stderr, "failed: %s (last error: %s)\n", source, error.message);
    exit(1);
}

#define REQUIRE(condition) require(condition, #condition)
#define MUST(call) require((call) == GB_OK, #call)
#define SHOW(number) printf("%s = %g\n", #number, (double)(number))

static void show_constants(void) {
    SHOW(GB_OK);
    SHOW(GB_NO_MEMORY);
    SHOW(GB_UNSUPPORTED);
    SHOW(GB_INVALID);
    SHOW(GB_TOO_LARGE);
    SHOW(GB_TILE_OPEN);
    SHOW(GB_TILE_WALL);
    SHOW(GB_TILE_REFILL);
    SHOW(GB_TILE_KEY);
    SHOW(GB_TILE_DOOR);
    SHOW(GB_CORNERS_NEVER);
    SHOW(GB_CORNERS_ONE);
    SHOW(GB_CORNERS_ALWAYS);
    SHOW(GB_MINIMIZE_COST);
    SHOW(GB_MINIMIZE_MOVES);
    SHOW(GB_MINIMIZE_TURNS);
    SHOW(GB_HEURISTIC_AUTO);
    SHOW(GB_HEURISTIC_ZERO);
    SHOW(GB_HEURISTIC_MANHATTAN);
    SHOW(GB_HEURISTIC_CHEBYSHEV);
    SHOW(GB_HEURISTIC_OCTILE);
    SHOW(GB_HEURISTIC_EUCLIDEAN);
    SHOW(GB_ANY_CORNERS);
    SHOW(GB_ANY_COSTS);
    SHOW(GB_FROM_SOURCES);
    SHOW(GB_TO_SOURCES);
    SHOW(GB_EVENT_REACH);
    SHOW(GB_EVENT_EXPAND);
    SHOW(GB_BUILDS_INDEX);
    SHOW(GB_FOLLOWS_HEURISTIC);
    SHOW(GB_TASK_PATHS);
    SHOW(GB_TASK_FIELDS);
    SHOW(GB_KEY_KINDS);
    SHOW(GB_SQRT2);
    SHOW(GB_UNLIMITED_ENERGY);
    SHOW(GB_LAYERED & 0x3fff);
}

static void show_features(void) {
    static const uint32_t features[] = {
        GB_FOUR_MOVES,       GB_EIGHT_MOVES, GB_CUT_ONE_CORNER, GB_CUT_ALL_CORNERS, GB_COSTS,
        GB_FRACTIONAL_COSTS, GB_ZERO_COSTS,  GB_TORUS,          GB_TELEPORTERS,     GB_KEYS,
        GB_BREAKS,           GB_ENERGY,      GB_FEWEST_MOVES,   GB_FEWEST_TURNS};
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        printf("feature %u is %s\n", features[i], gb_feature_name(features[i]));
    }
}

static gb_world *make_world(void) {
    gb_world *world = NULL;
    MUST(gb_world_create(ROWS, COLS, &world, &error));
    uint8_t *tiles = gb_world_draft_tiles(world);
    double *costs = gb_world_draft_costs(world);
    for (size_t i = 0; i < CELLS; i++) {
        tiles[i] = DRAWING[i] == '#' ? GB_TILE_WALL : GB_TILE_OPEN;
        costs[i] = DRAWING[i] == '3' ? 3 : 1;
    }
    MUST(gb_world_commit(world, &error));
    return world;
}

static void use_errors(void) {
    gb_error mine;
    SHOW(gb_fail(&mine, GB_INVALID, "%d is %s", 7, "odd"));
    printf("status %d, message %s\n", (int)mine.status, mine.message);
    SHOW(gb_fail(NULL, GB_UNSUPPORTED, "unheard"));
    SHOW(gb_check_size(ROWS, COLS, NULL));
    SHOW(gb_check_size(INT64_C(1) << 40, INT64_C(1) << 40, NULL));
    SHOW(gb_check_size(GB_MAX_SIDE, GB_MAX_CELLS / GB_MAX_SIDE, NULL));
    SHOW(GB_MAX_STATES >= GB_MAX_CELLS && GB_MAX_THREADS >= 1024 && GB_ABI_VERSION >= 1);
}

static void read_world(const gb_world *world) {
    gb_cell swamp = {1, 1};
    SHOW(world->size >= sizeof *world);
    SHOW(world->features & GB_EVERY_FEATURE);
    SHOW(world->rows);
    SHOW(world->cols);
    SHOW(world->least_cost);
    SHOW(world->greatest_cost);
    SHOW(gb_cell_count(world));
    SHOW(gb_index(world, swamp));
    SHOW(gb_same_cell(gb_cell_at(world, 6), swamp));
    SHOW(gb_contains(world, swamp));
    SHOW(gb_is_open(world, gb_cell_at(world, 2)));
    SHOW(gb_cost(world, swamp));
    SHOW(gb_is_key(GB_TILE_KEY + 1));
    SHOW(gb_is_door(GB_TILE_KEY + 1));
    SHOW(gb_world_state_count(world));
    SHOW(gb_default_heuristic(world));
    SHOW(gb_heuristic_is_admissible(world, GB_HEURISTIC_MANHATTAN));
}

static void change_rules(const gb_world *original) {
    gb_world *world = NULL;
    MUST(gb_world_clone(original, &world, &error));
    gb_rules rules = gb_default_rules();
    printf("moves %d, corners %d, objective %d, heuristic %d, breaks %d, energy %d, torus %d, order %s\n",
           rules.moves, (int)rules.corners, (int)rules.objective, (int)rules.heuristic, rules.breaks,
           rules.energy, rules.torus, rules.order);
    gb_cell outside = {-1, COLS};
    SHOW(gb_world_locate(world, &outside, NULL));

    /* Written out whole, so that the reserved words are zero as the header asks. */
    rules = (gb_rules){
        .moves = 8, .corners = GB_CORNERS_ONE, .energy = GB_UNLIMITED_ENERGY, .torus = true, .order = "RLDU"};
    MUST(gb_world_set_rules(world, &rules, &error));
    MUST(gb_world_locate(world, &outside, &error));
    SHOW(gb_index(world, outside));
    MUST(gb_world_add_teleporter(world, (gb_teleporter){.a = {0, 0}, .b = {2, 2}, .price = 0.5}, &error));
    SHOW(world->features);
    SHOW(world->rules.moves);
    SHOW(world->teleporters[0].price);

    gb_neighbor neighbors[9];
    size_t count = gb_world_neighbors(world, ACROSS.start, neighbors, 9);
    for (size_t i = 0; i < count; i++) {
        printf("neighbour %d,%d at %g, teleported %d\n", neighbors[i].cell.row, neighbors[i].cell.col,
               neighbors[i].price, neighbors[i].teleported);
    }
    gb_world_clear_teleporters(world);
    SHOW(world->teleporter_count);
    gb_world_destroy(world);
}

static void use_memory(const gb_world *world) {
    const gb_allocator *plain = gb_system_allocator();
    gb_release(plain, gb_allocate(plain, 4, sizeof(int)));

    gb_meter meter;
    gb_meter_init(&meter, 100);
    void *block = gb_allocate(&meter.allocator, 10, 4);
    block = gb_resize(&meter.allocator, block, 20, 4);
    SHOW(gb_allocate(&meter.allocator, 30, 1) == NULL);
    printf("budget %zu, held %zu, refused %zu\n", meter.budget, meter.held, meter.refused);
    gb_release(&meter.allocator, block);
    printf("held %zu, peak %zu\n", meter.held, meter.peak);

    gb_pathfinder *finder = NULL;
    gb_meter_init(&meter, 1);
    SHOW(gb_pathfinder_create(gb_solver_find("csr-astar"), world, GB_TASK_PATHS, &meter.allocator, &finder,
                              NULL));
    gb_meter_init(&meter, GB_NO_BUDGET);
    MUST(gb_pathfinder_create(gb_solver_find("csr-astar"), world, GB_TASK_PATHS, &meter.allocator, &finder,
                              &error));
    SHOW(meter.held > 0);
    gb_pathfinder_destroy(finder);
    SHOW(meter.held);
}

static void use_solver_table(const gb_world *world) {
    const gb_solver *bfs = gb_solver_find("flat-bfs");
    size_t index = 0;
    while (gb_solver_at(index) && gb_solver_at(index) != bfs) index++;
    SHOW(gb_solver_at(index) == bfs);
    printf("%s is %s on %s\n", bfs->name, bfs->search, bfs->representation);
    SHOW(gb_solver_find("no-such-solver") == NULL);
    SHOW(gb_solver_accepts(bfs, world, GB_TASK_PATHS, NULL));
    SHOW(gb_solver_accepts(gb_solver_find("auto"), world, GB_TASK_FIELDS, NULL));
    SHOW(gb_solver_bound(gb_solver_find("flat-astar"), world));
    SHOW(gb_solver_bound(gb_solver_find("flat-dfs"), world) == GB_ANY_ROUTE);
}

static double cost_across(gb_pathfinder *finder) {
    gb_path path = gb_path_create();
    MUST(gb_pathfinder_solve(finder, ACROSS, &path, &error));
    double cost = path.cost;
    gb_path_destroy(&path);
    return cost;
}

static void count_expansion(void *self, const gb_event *event) {
    if (event->kind == GB_EVENT_EXPAND) *(uint64_t *)self += 1;
    if (event->kind == GB_EVENT_EXPAND && gb_same_cell(event->state.cell, (gb_cell){1, 1})) SHOW(event->cost);
}

static void find_paths(gb_pathfinder *finder) {
    gb_path path = gb_path_create();
    printf("solved by %s\n", gb_pathfinder_solver(finder)->name);
    MUST(gb_pathfinder_solve(finder, ACROSS, &path, &error));
    for (size_t i = 0; i < path.length; i++) printf("%d,%d ", path.cells[i].row, path.cells[i].col);
    SHOW(path.cost);

    uint64_t expansions = 0;
    gb_observer observer = {.on_event = count_expansion, .self = &expansions};
    MUST(gb_pathfinder_observe(finder, SEALED, &path, &observer, &error));
    printf("no route: length %zu, cost %g\n", path.length, path.cost);
    printf("expanded %" PRIu64 ", in %" PRIu64 " events\n", observer.counters.expanded, expansions);
    gb_path_destroy(&path);

    gb_pathfinder *shared = NULL;
    MUST(gb_pathfinder_share(finder, &shared, &error));
    SHOW(cost_across(shared));
    gb_pathfinder_destroy(shared);
}

static void note_length(void *self, size_t index, const gb_path *path) {
    ((size_t *)self)[index] = path->length;
}

static void solve_batch(gb_pathfinder *finder) {
    gb_query queries[] = {ACROSS, SEALED, {{1, 1}, {1, 1}}};
    gb_batch_answer answers[3];
    size_t lengths[3] = {0};
    gb_batch_job job = {
        .queries = queries, .count = 3, .answers = answers, .on_path = note_length, .self = lengths};
    gb_batch *batch = NULL;
    MUST(gb_batch_create(finder, 2, &batch, &error));
    MUST(gb_batch_solve(batch, &job, &error));
    for (size_t i = 0; i < 3; i++) {
        printf("answer %g, of %zu cells, seen as %zu\n", answers[i].cost, answers[i].length, lengths[i]);
    }
    gb_batch_destroy(batch);
}

static void edit_world(gb_world *world, gb_pathfinder *finder) {
    gb_cell gap = {3, 3};
    gb_edit undo = gb_world_read_cell(world, gap);
    printf("cell %d,%d holds %d at %g\n", undo.cell.row, undo.cell.col, undo.tile, undo.cost);
    MUST(gb_world_block(world, gap, &error));
    MUST(gb_pathfinder_update(finder, gap, &error));
    printf("blocked: %g\n", cost_across(finder));
    MUST(gb_world_unblock(world, gap, &error));
    MUST(gb_pathfinder_update(finder, gap, &error));
    printf("unblocked: %g\n", cost_across(finder));
    MUST(gb_world_set_cost(world, gap, 2.5, &error));
    MUST(gb_pathfinder_update(finder, gap, &error));
    printf("dearer: %g\n", cost_across(finder));
    MUST(gb_world_edit(world, undo, &error));
    MUST(gb_pathfinder_update(finder, gap, &error));
    printf("undone: %g\n", cost_across(finder));
}

static void find_field(const gb_world *world, gb_direction direction) {
    gb_pathfinder *finder = NULL;
    MUST(gb_pathfinder_create(gb_solver_find("auto"), world, GB_TASK_FIELDS, NULL, &finder, &error));
    gb_cell sources[] = {{1, 1}, {0, 4}};
    gb_field_query query = {.sources = sources, .source_count = 2, .direction = direction};
    double distances[CELLS];
    MUST(gb_pathfinder_field(finder, &query, distances, &error));
    for (size_t i = 0; i < CELLS; i++) printf("%g ", distances[i]);
    uint32_t links[CELLS];
    MUST(gb_link_field(world, &query, distances, NULL, links, &error));
    printf("links %u %u %u %d\n", links[6], links[8], links[14], links[2] == GB_NONE);
    gb_pathfinder_destroy(finder);
}

static void show_arc(void *self, const gb_arc *arc) {
    *(size_t *)self += 1;
    if (arc->from == 1 && arc->to == 6) printf("arc at %g, back at %g\n", arc->price, arc->price_back);
}

static void analyse(const gb_world *world) {
    gb_graph_size size;
    MUST(gb_measure_graph(world, NULL, &size, &error));
    SHOW(size.nodes);
    SHOW(size.edges);
    size_t count = 0;
    MUST(gb_visit_arcs(world, NULL, show_arc, &count, &error));
    printf("%zu arcs\n", count);

    uint32_t labels[CELLS];
    MUST(gb_find_components(world, NULL, labels, &count, &error));
    for (size_t i = 0; i < CELLS; i++) putchar(labels[i] == GB_NONE ? '#' : '0' + (int)labels[i]);
    printf(" %zu components\n", count);
    bool marked[CELLS];
    MUST(gb_find_cut_cells(world, NULL, marked, &count, &error));
    for (size_t i = 0; i < CELLS; i++) putchar(marked[i] ? 'x' : '.');
    printf(" %zu cut cells\n", count);
    MUST(gb_find_reachable(world, ACROSS.start, NULL, marked, &count, &error));
    for (size_t i = 0; i < CELLS; i++) putchar(marked[i] ? 'x' : '.');
    printf(" %zu reachable\n", count);
}

static gb_status step_once(const gb_context *context, gb_query query, gb_path *path) {
    if (!gb_path_reserve(path, 2)) return GB_NO_MEMORY;
    gb_path_append(path, query.goal);
    gb_path_append(path, query.start);
    gb_path_reverse(path);
    path->cost = gb_cost(context->world, query.goal);
    return GB_OK;
}

GB_PLUGIN(.name = "one-step", .features = GB_FOUR_MOVES | GB_ANY_COSTS, .solve = step_once)

static void run_own_solver(const gb_world *world) {
    gb_pathfinder *finder = NULL;
    gb_path path = gb_path_create();
    MUST(gb_pathfinder_create(gridbench_solver(), world, GB_TASK_PATHS, NULL, &finder, &error));
    MUST(gb_pathfinder_solve(finder, (gb_query){{0, 1}, {1, 1}}, &path, &error));
    REQUIRE(path.length == 2);
    printf("own solver: to %d,%d at %g\n", path.cells[1].row, path.cells[1].col, path.cost);
    gb_path_destroy(&path);
    gb_pathfinder_destroy(finder);
}

int main(void) {
    show_constants();
    show_features();
    use_errors();
    gb_world *world = make_world();
    read_world(world);
    change_rules(world);
    use_memory(world);
    use_solver_table(world);
    run_own_solver(world);
    analyse(world);
    find_field(world, GB_FROM_SOURCES);
    find_field(world, GB_TO_SOURCES);

    gb_pathfinder *finder = NULL;
    MUST(gb_pathfinder_create(gb_solver_find("flat-dijkstra"), world, GB_TASK_PATHS, NULL, &finder, &error));
    find_paths(finder);
    solve_batch(finder);
    edit_world(world, finder);
    gb_pathfinder_destroy(finder);
    gb_world_destroy(world);
    return 0;
}
