#include "solvers/subgoals/draft.h"

#include <string.h>

enum { SPARE_ARCS = 2 };

bool gb_make_room(const gb_allocator *allocator, void *array, size_t *capacity, size_t count,
                  size_t item_size) {
    if (count < *capacity) return true;
    void *items;
    memcpy(&items, array, sizeof items);
    size_t larger = count + count / 2 + 16;
    if (larger >= UINT32_MAX || !(items = gb_resize(allocator, items, larger, item_size))) return false;
    memcpy(array, &items, sizeof items);
    *capacity = larger;
    return true;
}

/* Moves a node's arcs to the end of the pool. */
static bool give_room(gb_draft *draft, uint32_t node, uint32_t room) {
    if (!gb_make_room(draft->allocator, &draft->pool, &draft->pool_capacity, draft->pool_used + room,
                      sizeof *draft->pool))
        return false;
    memcpy(draft->pool + draft->pool_used, gb_draft_arcs(draft, node),
           draft->nodes[node].degree * sizeof *draft->pool);
    draft->nodes[node].first = (uint32_t)draft->pool_used;
    draft->nodes[node].room = room;
    draft->pool_used += room;
    return true;
}

static bool number_subgoals(gb_draft *draft, const gb_sight_tables *tables, uint32_t *node_at) {
    size_t capacity = 0;
    for (gb_cell cell = {0, 0}; cell.row < tables->world->rows; cell.row++) {
        for (cell.col = 0; cell.col < tables->world->cols; cell.col++) {
            if (!gb_subgoal_quadrants(tables, cell)) continue;
            if (!gb_make_room(draft->allocator, &draft->nodes, &capacity, draft->node_count + 1,
                              sizeof *draft->nodes))
                return false;
            node_at[gb_index(tables->world, cell)] = draft->node_count;
            draft->nodes[draft->node_count++] = (gb_draft_node){.spot = gb_spot_of(cell)};
        }
    }
    return true;
}

bool gb_draft_connect(gb_draft *draft, const gb_sight_tables *tables, uint32_t *node_at) {
    gb_cell *seen = gb_allocate(draft->allocator, gb_most_in_sight(tables->world), sizeof *seen);
    bool fits = seen && number_subgoals(draft, tables, node_at);
    for (uint32_t node = 0; fits && node < draft->node_count; node++) {
        gb_cell cell = gb_cell_of(draft->nodes[node].spot);
        uint32_t count =
            (uint32_t)gb_subgoals_in_sight(tables, cell, gb_subgoal_quadrants(tables, cell), seen);
        fits = give_room(draft, node, count + SPARE_ARCS);
        for (uint32_t i = 0; fits && i < count; i++)
            gb_draft_arcs(draft, node)[draft->nodes[node].degree++] =
                (gb_draft_arc){node_at[gb_index(tables->world, seen[i])], (uint32_t)gb_octile(cell, seen[i]),
                               GB_NONE, GB_NONE};
    }
    gb_release(draft->allocator, seen);
    return fits;
}

void gb_draft_release(gb_draft *draft) {
    gb_release(draft->allocator, draft->nodes);
    gb_release(draft->allocator, draft->pool);
}

/* The node's degree if it has no such arc. */
static uint32_t place_of_arc(const gb_draft *draft, uint32_t from, uint32_t to) {
    const gb_draft_arc *arcs = gb_draft_arcs(draft, from);
    uint32_t place = 0;
    while (place < draft->nodes[from].degree && arcs[place].to != to) place++;
    return place;
}

bool gb_draft_put_arc(gb_draft *draft, uint32_t from, gb_draft_arc arc) {
    gb_draft_node *node = &draft->nodes[from];
    uint32_t place = place_of_arc(draft, from, arc.to);
    if (place == node->room && !give_room(draft, from, 2 * node->room)) return false;
    gb_draft_arcs(draft, from)[place] = arc;
    node->degree += place == node->degree;
    return true;
}

void gb_draft_remove_arc(gb_draft *draft, uint32_t from, uint32_t to) {
    gb_draft_arc *arcs = gb_draft_arcs(draft, from);
    uint32_t place = place_of_arc(draft, from, to);
    arcs[place] = arcs[--draft->nodes[from].degree];
}
