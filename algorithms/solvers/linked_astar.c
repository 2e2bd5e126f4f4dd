/* A torus or a few teleporters, at the speed of the solvers for plain maps.
 *
 * Idea: most routes are a few nearly straight walks, joined by a jump or across a seam. Each walk is a plain
 * query, which tiled-astar or jps answers: see links/torus.c and links/teleports.c. When the walks turn out
 * to wind, they are given up for one search of the whole world.
 *
 * Invariant: a route made of walks is given only once every other has been shown to cost at least as much. */
#include <gridbench/world.h>

#include "solvers/builtin.h"
#include "solvers/stages.h"

static gb_status prepare(gb_context *context) {
    const gb_world *world = context->world;
    return gb_stages_prepare(context,
                             (gb_stage_plan){
                                 .first = gb_choose_attempt(world),
                                 .reach = GB_MAX_SIDE,
                                 .work_limit = INT64_MAX,
                                 .last = gb_declines_unequal_moves(world) ? &gb_bucket_astar : &gb_twoway_bfs,
                             });
}

static const char *declines(const gb_world *world) {
    if (!(world->features & (GB_TORUS | GB_TELEPORTERS))) return "it has neither a torus nor teleporters";
    if (world->teleporter_count > GB_MAX_LAZY_TELEPORTERS) return "it has more than 32 teleporters";
    bool unrolls = gb_check_size(2 * (int64_t)world->rows, 2 * (int64_t)world->cols, NULL) == GB_OK;
    return world->rules.torus && !unrolls ? "four copies of the torus would be past the limits of a map"
                                          : NULL;
}

const gb_solver gb_linked_astar = {
    GB_SOLVER_HEADER,
    .name = "linked-astar",
    .representation = "auto",
    .search = "astar",
    .summary = "Plain searches joined across a torus and through teleporters, at unit cost",
    .features =
        GB_FOUR_MOVES | GB_EIGHT_MOVES | GB_ANY_CORNERS | GB_DIAGONAL_COST | GB_TORUS | GB_TELEPORTERS,
    .declines = declines,
    .prepare = prepare,
    .update = gb_stages_update,
    GB_STAGE_HOOKS,
};
