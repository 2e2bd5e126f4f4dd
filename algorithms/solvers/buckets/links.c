#include "solvers/buckets/links.h"

#include "world/moves.h"

static bool relax_link(bucket_search *search, gb_bucket_entry from, gb_cell to, double price,
                       uint8_t arrival) {
    size_t index = gb_index(search->world, to);
    double distance = from.priority + price, old = gb_distance_at(&search->table, index);
    search->overflowed |= distance == INFINITY && old == INFINITY;
    if (search->observer) search->observer->counters.scanned++;
    if (distance >= old) return true;
    search->arrival[index] = arrival;
    if (arrival == BY_TELEPORTER)
        search->scratch->jumped_from[first_teleport_at(&search->table.map->teleports, index)] =
            entry_cell(from);
    return reach(search, to, index, entry_cell(from), distance);
}

static bool relax_across_seam(bucket_search *search, gb_bucket_entry from) {
    static const uint8_t directions[ALL_MOVES] = {1, 6, 3, 4, 0, 2, 5, 7};
    const gb_world *world = search->world;
    for (unsigned move = 0; move < (unsigned)world->rules.moves; move++) {
        gb_cell here = entry_cell(from), to = cell_after(here, move);
        if (gb_contains(world, to) || !allows_step(world, true, here, move, &to) || !gb_is_open(world, to))
            continue;
        double cost = search->backward ? gb_step_cost(world, to, here, is_diagonal(move))
                                       : gb_step_cost(world, here, to, is_diagonal(move));
        if (!relax_link(search, from, to, step_price(world, cost, move), directions[move])) return false;
    }
    return true;
}

static bool relax_teleporters(bucket_search *search, gb_bucket_entry from) {
    const teleport_index *teleports = &search->table.map->teleports;
    uint32_t first = first_teleport_at(teleports, from.index);
    for (uint32_t at = first, end = first + count_teleports_from(teleports, first); at < end; at++) {
        const teleport_end *jump = &teleports->ends[at];
        if (teleporter_is_live(search->world, jump->teleporter) &&
            !relax_link(search, from, jump->there, teleport_price(search->world, jump->teleporter),
                        BY_TELEPORTER))
            return false;
    }
    return true;
}

bool gb_bucket_relax_links(bucket_search *search, gb_bucket_entry from) {
    if (is_at_seam(search->world, from) && !relax_across_seam(search, from)) return false;
    return !has_teleport_at(&search->table.map->teleports, from.index) || relax_teleporters(search, from);
}
