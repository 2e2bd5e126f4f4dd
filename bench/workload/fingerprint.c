/* Stored runs are matched by this hash, so nothing here may change. It takes values, never the
 * bytes of a struct, so that padding and byte order cannot leak into it. */
#include <string.h>

#include "support/hash.h"
#include "workload/problem.h"

static void add_number(uint64_t *hash, double number) {
    uint64_t bits = 0; /* so that -0.0 hashes as 0.0 does */
    if (number != 0) memcpy(&bits, &number, sizeof bits);
    hash_add(hash, bits);
}

static void add_cell(uint64_t *hash, gb_cell cell) {
    hash_add(hash, (uint64_t)(uint32_t)cell.row << 32 | (uint32_t)cell.col);
}

static void add_cells(uint64_t *hash, const gb_world *world) {
    size_t count = gb_cell_count(world);
    add_cell(hash, (gb_cell){world->rows, world->cols});
    for (size_t first = 0; first < count; first += 8) {
        uint64_t word = 0;
        for (size_t i = first; i < first + 8 && i < count; i++) word = word << 8 | world->tiles[i];
        hash_add(hash, word);
    }
    /* Costs of 1 are left out, since a world may or may not store them. */
    for (size_t i = 0; world->costs && i < count; i++) {
        if (world->costs[i] == 1) continue;
        hash_add(hash, i);
        add_number(hash, world->costs[i]);
    }
}

static void add_rules(uint64_t *hash, const gb_world *world) {
    const gb_rules *rules = &world->rules;
    const int64_t values[] = {rules->moves,  rules->corners, rules->objective, rules->heuristic,
                              rules->breaks, rules->energy,  rules->torus};
    for (size_t i = 0; i < COUNT_OF(values); i++) hash_add(hash, (uint64_t)values[i]);
    for (const char *letter = rules->order; *letter; letter++) hash_add(hash, (uint8_t)*letter);
    hash_add(hash, world->teleporter_count);
    for (size_t i = 0; i < world->teleporter_count; i++) {
        add_cell(hash, world->teleporters[i].a);
        add_cell(hash, world->teleporters[i].b);
        add_number(hash, world->teleporters[i].price);
    }
}

/* These add nothing at their defaults, so that worlds stored before they existed keep their hashes. */
static void add_price_rules(uint64_t *hash, const gb_world *world) {
    if (gb_diagonal_cost(world) == GB_SQRT2 && world->rules.pricing == GB_PRICING_ENTER) return;
    hash_add_text(hash, "prices");
    add_number(hash, gb_diagonal_cost(world));
    hash_add(hash, world->rules.pricing);
}

static void add_step(uint64_t *hash, const step *current) {
    hash_add(hash, current->kind);
    if (current->kind == STEP_QUERY) {
        add_cell(hash, current->query.start);
        add_cell(hash, current->query.goal);
    } else {
        add_cell(hash, current->edit.cell);
        hash_add(hash, current->edit.tile);
        add_number(hash, current->edit.tile == GB_TILE_WALL ? 1 : current->edit.cost);
    }
}

uint64_t problem_fingerprint(const problem *instance) {
    uint64_t hash = 0;
    add_cells(&hash, instance->world);
    add_rules(&hash, instance->world);
    add_price_rules(&hash, instance->world);
    for (size_t i = 0; i < instance->steps.count; i++) add_step(&hash, &instance->steps.items[i]);
    return hash;
}
