/* Mazes, rooms and key puzzles: a lattice of chambers, joined along a random spanning tree. */
#include "support/memory.h"
#include "workload/generate/canvas.h"

typedef struct {
    map_canvas *canvas;
    int32_t side;       /* of a chamber; the walls between them are one cell thick */
    int32_t doorway;    /* the width of an opening */
    bool fills_map;     /* the last chambers take up the cells that are left over */
    int32_t rows, cols; /* in chambers */
    uint8_t *parent;    /* the direction of each chamber's parent in the tree */
} lattice;

enum { TREE_ROOT = RIGHT + 1 };

static int32_t smaller(int32_t a, int32_t b) { return a < b ? a : b; }

static int32_t chambers_along(int32_t cells, int32_t side) {
    return cells > side ? (cells + 1) / (side + 1) : 1;
}

static size_t chamber_count(const lattice *plan) { return (size_t)plan->rows * (size_t)plan->cols; }

static size_t chamber_index(const lattice *plan, gb_cell chamber) {
    return (size_t)chamber.row * (size_t)plan->cols + (size_t)chamber.col;
}

static bool has_chamber(const lattice *plan, gb_cell chamber) {
    return chamber.row >= 0 && chamber.row < plan->rows && chamber.col >= 0 && chamber.col < plan->cols;
}

static int parent_direction(const lattice *plan, gb_cell chamber) {
    return plan->parent[chamber_index(plan, chamber)];
}

static gb_cell parent_of(const lattice *plan, gb_cell chamber) {
    return cell_towards(chamber, parent_direction(plan, chamber));
}

static rectangle floor_of(const lattice *plan, gb_cell chamber) {
    const map_recipe *recipe = &plan->canvas->recipe;
    int32_t top = chamber.row * (plan->side + 1), left = chamber.col * (plan->side + 1);
    rectangle area = {top, left, smaller(top + plan->side, recipe->rows),
                      smaller(left + plan->side, recipe->cols)};
    if (plan->fills_map && chamber.row == plan->rows - 1) area.bottom = recipe->rows;
    if (plan->fills_map && chamber.col == plan->cols - 1) area.right = recipe->cols;
    return area;
}

/* The stretch of wall on one side of a chamber. */
static rectangle wall_of(const lattice *plan, gb_cell chamber, int direction) {
    rectangle area = floor_of(plan, chamber);
    switch (direction) {
    case UP: return (rectangle){area.top - 1, area.left, area.top, area.right};
    case DOWN: return (rectangle){area.bottom, area.left, area.bottom + 1, area.right};
    case LEFT: return (rectangle){area.top, area.left - 1, area.bottom, area.left};
    default: return (rectangle){area.top, area.right, area.bottom, area.right + 1};
    }
}

static void open_doorway(const lattice *plan, gb_cell chamber, int direction) {
    rectangle gap = wall_of(plan, chamber, direction);
    bool lies_across = direction == UP || direction == DOWN;
    int32_t *first = lies_across ? &gap.left : &gap.top, *end = lies_across ? &gap.right : &gap.bottom;
    if (*end - *first > plan->doorway) {
        *first = rng_between(&plan->canvas->random, *first, *end - plan->doorway);
        *end = *first + plan->doorway;
    }
    canvas_fill(plan->canvas, gap, GB_TILE_OPEN);
}

static int draw_unvisited_direction(const lattice *plan, gb_cell chamber) {
    int choices[4], count = 0;
    for (int direction = UP; direction <= RIGHT; direction++) {
        gb_cell next = cell_towards(chamber, direction);
        if (has_chamber(plan, next) && parent_direction(plan, next) == NO_DIRECTION)
            choices[count++] = direction;
    }
    return count ? choices[rng_below(&plan->canvas->random, (uint64_t)count)] : NO_DIRECTION;
}

/* A random depth-first walk from the top left, which backs up along the parents and so needs no
 * stack. Returns the chamber that is deepest in the tree. */
static gb_cell carve_tree(const lattice *plan) {
    gb_cell chamber = {0, 0}, deepest = chamber;
    size_t depth = 0, greatest_depth = 0;
    plan->parent[0] = TREE_ROOT;
    canvas_fill(plan->canvas, floor_of(plan, chamber), GB_TILE_OPEN);
    for (;;) {
        int direction = draw_unvisited_direction(plan, chamber);
        if (direction == NO_DIRECTION) {
            if (depth == 0) return deepest;
            depth--;
            chamber = parent_of(plan, chamber);
            continue;
        }
        open_doorway(plan, chamber, direction);
        chamber = cell_towards(chamber, direction);
        plan->parent[chamber_index(plan, chamber)] = (uint8_t)opposite(direction);
        canvas_fill(plan->canvas, floor_of(plan, chamber), GB_TILE_OPEN);
        depth++;
        if (depth > greatest_depth) {
            greatest_depth = depth;
            deepest = chamber;
        }
    }
}

static void maybe_add_loop(const lattice *plan, gb_cell chamber, int direction) {
    gb_cell next = cell_towards(chamber, direction);
    if (!has_chamber(plan, next)) return;
    bool joined =
        parent_direction(plan, chamber) == direction || parent_direction(plan, next) == opposite(direction);
    if (!joined && rng_chance(&plan->canvas->random, plan->canvas->recipe.loops))
        open_doorway(plan, chamber, direction);
}

static lattice lattice_create(map_canvas *canvas, int32_t side, int32_t doorway, bool fills_map) {
    lattice plan = {.canvas = canvas,
                    .side = side,
                    .doorway = doorway,
                    .fills_map = fills_map,
                    .rows = chambers_along(canvas->recipe.rows, side),
                    .cols = chambers_along(canvas->recipe.cols, side)};
    plan.parent = must_allocate(chamber_count(&plan), 1);
    canvas_fill(canvas, (rectangle){0, 0, canvas->recipe.rows, canvas->recipe.cols}, GB_TILE_WALL);
    return plan;
}

static bool paint_with_loops(lattice plan) {
    carve_tree(&plan);
    for (int32_t row = 0; row < plan.rows && plan.canvas->recipe.loops > 0; row++) {
        for (int32_t col = 0; col < plan.cols; col++) {
            maybe_add_loop(&plan, (gb_cell){row, col}, DOWN);
            maybe_add_loop(&plan, (gb_cell){row, col}, RIGHT);
        }
    }
    free(plan.parent);
    return true;
}

bool paint_maze(map_canvas *canvas) {
    return paint_with_loops(lattice_create(canvas, canvas->recipe.corridor, canvas->recipe.corridor, false));
}

bool paint_rooms(map_canvas *canvas) {
    return paint_with_loops(lattice_create(canvas, canvas->recipe.room, canvas->recipe.corridor, true));
}

/* ---- Key puzzles ----
 * The doors stand on the tree's one route from the start to the goal, and cut the tree into zones.
 * Key k lies in zone k, just before door k: so the puzzle can be solved, and needs every key. */

enum { ZONE_MASK = 0x0f, ZONE_KNOWN = 0x10, ON_ROUTE = 0x20 };

static void lock_doorway(const lattice *plan, gb_cell chamber, int kind) {
    rectangle wall = wall_of(plan, chamber, parent_direction(plan, chamber));
    for (int32_t row = wall.top; row < wall.bottom; row++) {
        for (int32_t col = wall.left; col < wall.right; col++) {
            uint8_t *tile = canvas_at(plan->canvas, (gb_cell){row, col});
            if (*tile == GB_TILE_OPEN) *tile = (uint8_t)(GB_TILE_DOOR + kind);
        }
    }
}

/* Spaces the doors evenly, with the last at the goal's chamber and the first at least two chambers
 * from the start, so that no key has to lie under the start. Returns how many there was room for. */
static int place_doors(const lattice *plan, gb_cell last, uint8_t *zones) {
    int32_t length = 0;
    for (gb_cell at = last; parent_direction(plan, at) != TREE_ROOT; at = parent_of(plan, at)) length++;
    int doors = length < 2 ? 0 : smaller(plan->canvas->recipe.keys, length - 1), zone = doors;

    gb_cell chamber = last;
    for (int32_t depth = length; depth > 0; depth--, chamber = parent_of(plan, chamber)) {
        zones[chamber_index(plan, chamber)] = (uint8_t)(zone | ZONE_KNOWN | ON_ROUTE);
        if (zone > 0 && depth == 1 + (int64_t)(length - 1) * zone / doors)
            lock_doorway(plan, chamber, --zone);
    }
    zones[0] = ZONE_KNOWN | ON_ROUTE;
    return doors;
}

/* A chamber has the zone of its nearest ancestor with one. Storing it on the way keeps the total time linear.
 */
static int zone_of(const lattice *plan, gb_cell chamber, uint8_t *zones) {
    gb_cell known = chamber;
    while (!zones[chamber_index(plan, known)]) known = parent_of(plan, known);
    int zone = zones[chamber_index(plan, known)] & ZONE_MASK;
    for (; !gb_same_cell(chamber, known); chamber = parent_of(plan, chamber))
        zones[chamber_index(plan, chamber)] = (uint8_t)(zone | ZONE_KNOWN);
    return zone;
}

/* Puts each key in a random chamber of its zone, off the route if possible, to force a detour. */
static void hide_keys(const lattice *plan, int keys, uint8_t *zones) {
    rng *random = &plan->canvas->random;
    double best_score[GB_KEY_KINDS + 1] = {0};
    gb_cell best[GB_KEY_KINDS + 1] = {0};
    for (size_t index = 1; index < chamber_count(plan); index++) {
        gb_cell chamber = {(int32_t)(index / (size_t)plan->cols), (int32_t)(index % (size_t)plan->cols)};
        int zone = zone_of(plan, chamber, zones);
        double score = rng_unit(random) + (zones[index] & ON_ROUTE ? 1 : 2);
        if (score <= best_score[zone]) continue;
        best_score[zone] = score;
        best[zone] = chamber;
    }
    for (int kind = 0; kind < keys; kind++) {
        rectangle area = floor_of(plan, best[kind]);
        int32_t row = rng_between(random, area.top, area.bottom - 1);
        int32_t col = rng_between(random, area.left, area.right - 1);
        *canvas_at(plan->canvas, (gb_cell){row, col}) = (uint8_t)(GB_TILE_KEY + kind);
    }
}

/* Rooms shrink on a small map, so that there are enough of them for the doors. */
static int32_t puzzle_room_side(const map_recipe *recipe) {
    int32_t side = recipe->room;
    while (side > 1 && (int64_t)chambers_along(recipe->rows, side) * chambers_along(recipe->cols, side) <
                           4 * (int64_t)recipe->keys)
        side--;
    return side;
}

bool paint_keys(map_canvas *canvas) {
    lattice plan = lattice_create(canvas, puzzle_room_side(&canvas->recipe), 1, true);
    gb_cell last = carve_tree(&plan);
    uint8_t *zones = must_allocate(chamber_count(&plan), 1);
    hide_keys(&plan, place_doors(&plan, last, zones), zones);

    rectangle last_floor = floor_of(&plan, last);
    canvas->start = (gb_cell){0, 0};
    canvas->goal = (gb_cell){last_floor.bottom - 1, last_floor.right - 1};
    canvas->has_markers = true;
    free(zones);
    free(plan.parent);
    return true;
}
