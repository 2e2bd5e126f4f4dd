/* Keys, breaks, energy and headings: what a search must remember besides its cell. Each
 * combination is a layer, numbered in mixed radix, and a state is layer * nodes + node. */
#pragma once

#include "world/moves.h"

typedef struct {
    uint32_t key_sets, break_counts, energy_levels, headings; /* 1 for a rule that is not in use */
    uint32_t count;                                           /* their product */
    uint8_t key_bits[GB_KEY_KINDS]; /* each kind's bit in a key set; 0 unless both key and door exist */
    bool limits_energy;
} layering;

typedef struct {
    uint32_t key_set, breaks_used, energy_used;
    uint32_t heading; /* 0 before the first move, then 1 + the last move */
} layer;

/* The number of layers, as a double since it may be far past any limit. `useful_keys` has a bit for each
 * kind. */
double gb_count_layers(const gb_rules *rules, unsigned useful_keys);

/* Reads every tile if the world has doors. */
layering gb_layering_of(const gb_world *world);

/* A state as solver.h describes it to an observer. */
gb_state gb_describe_state(const layering *layers, gb_cell cell, layer within);

static inline uint32_t layer_number(const layering *layers, layer within) {
    uint32_t number = within.energy_used * layers->break_counts + within.breaks_used;
    return (number * layers->key_sets + within.key_set) * layers->headings + within.heading;
}

static inline layer layer_numbered(const layering *layers, uint32_t number) {
    layer within = {0};
    if (number == 0) return within;
    within.heading = number % layers->headings;
    number /= layers->headings;
    within.key_set = number % layers->key_sets;
    number /= layers->key_sets;
    within.breaks_used = number % layers->break_counts;
    within.energy_used = number / layers->break_counts;
    return within;
}

static inline layer layer_at_start(const layering *layers, uint8_t tile) {
    return (layer){.key_set = gb_is_key(tile) ? layers->key_bits[tile - GB_TILE_KEY] : 0};
}

/* Takes `within` through a move into a cell that holds `tile`. False if the rules forbid that. */
static inline bool layer_advance(const layering *layers, layer *within, unsigned move, uint8_t tile) {
    if (layers->limits_energy) {
        within->energy_used++;
        if (within->energy_used == layers->energy_levels) return false;
    }
    if (tile == GB_TILE_WALL) {
        within->breaks_used++;
        if (within->breaks_used == layers->break_counts) return false;
    }
    if (gb_is_door(tile) && !(within->key_set & layers->key_bits[tile - GB_TILE_DOOR])) return false;
    if (gb_is_key(tile)) within->key_set |= layers->key_bits[tile - GB_TILE_KEY];
    if (tile == GB_TILE_REFILL) within->energy_used = 0;
    if (layers->headings > 1) within->heading = 1 + move;
    return true;
}

static inline bool is_turn(layer before, unsigned move) {
    return before.heading != 0 && before.heading != 1 + move;
}
