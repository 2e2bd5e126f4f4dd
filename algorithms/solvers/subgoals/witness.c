/* In place of a Dijkstra from each neighbour, a few rounds of Bellman-Ford from all of them at once. Every
 * node within two arcs has a row of distances, one for each neighbour, and relaxing an arc is a vector
 * minimum of two rows. */
#include "solvers/subgoals/witness.h"

enum { LANES = 8, MAX_ROWS = 1024, MAX_LINKS = 8192, ROUNDS = 2 };

/* Small enough that no sum overflows. */
enum { FAR = 1 << 30, MAX_ARC_COST = 1 << 28 };

typedef struct link {
    uint16_t neighbor, other; /* rows */
    int32_t cost;
} link;

struct gb_witness_search {
    bool vector_path;
    uint32_t row_count, link_count;
    uint32_t node_of_row[MAX_ROWS]; /* the neighbours come first */
    link links[MAX_LINKS];
    int32_t distances[MAX_ROWS * GB_MAX_NEIGHBORS];
    uint16_t row_after[]; /* for each node, its row plus 1, or 0 */
};

gb_witness_search *gb_witness_search_create(const gb_overlay *overlay) {
    gb_witness_search *search =
        gb_allocate(overlay->allocator, 1, sizeof *search + overlay->node_count * sizeof(uint16_t));
    if (search) search->vector_path = gb_use_vector_path();
    return search;
}

void gb_witness_search_destroy(gb_witness_search *search, const gb_overlay *overlay) {
    gb_release(overlay->allocator, search);
}

static uint16_t row_for(gb_witness_search *search, uint32_t node) {
    uint16_t old = search->row_after[node];
    search->node_of_row[search->row_count] = node;
    search->row_count += old == 0;
    search->row_after[node] = old ? old : (uint16_t)search->row_count;
    return (uint16_t)(search->row_after[node] - 1);
}

/* Copies the arcs of the node's neighbours, bar those to the node itself, while there is room. */
static void copy_neighborhood(gb_witness_search *search, const gb_overlay *overlay, uint32_t node) {
    const gb_overlay_arc *own = gb_overlay_arcs(overlay, node);
    uint32_t degree = overlay->nodes[node].degree, links = 0;
    search->row_count = 0;
    for (uint32_t i = 0; i < degree; i++) row_for(search, own[i].to);
    for (uint32_t i = 0; i < degree; i++) {
        const gb_overlay_arc *arcs = gb_overlay_arcs(overlay, own[i].to);
        uint32_t count = overlay->nodes[own[i].to].degree;
        if (search->row_count + count >= MAX_ROWS || links + count >= MAX_LINKS) continue;
        for (uint32_t j = 0; j < count; j++) {
            search->links[links] = (link){(uint16_t)i, row_for(search, arcs[j].to), (int32_t)arcs[j].cost};
            links += arcs[j].to != node && arcs[j].cost <= MAX_ARC_COST;
        }
    }
    search->link_count = links;
    for (uint32_t row = 0; row < search->row_count; row++) search->row_after[search->node_of_row[row]] = 0;
}

GB_INLINE void relax(int32_t *restrict to, const int32_t *restrict from, int32_t cost, size_t width) {
    for (size_t block = 0; block < width; block += LANES) {
        GB_VECTOR_LOOP
        for (size_t i = 0; i < LANES; i++)
            to[block + i] = from[block + i] + cost < to[block + i] ? from[block + i] + cost : to[block + i];
    }
}

GB_INLINE void bellman_ford(gb_witness_search *search, size_t degree, size_t width) {
    int32_t *rows = search->distances;
    const link *links = search->links, *end = links + search->link_count;
    for (size_t i = 0, count = search->row_count * width; i < count; i++) rows[i] = FAR;
    for (size_t i = 0; i < degree; i++) rows[i * width + i] = 0;
    for (const link *at = links; at < end; at++) rows[at->other * width + at->neighbor] = at->cost;
    for (int round = 0; round < ROUNDS; round++) {
        if (round > 0)
            for (const link *at = links; at < end; at++)
                relax(rows + at->other * width, rows + at->neighbor * width, at->cost, width);
        for (const link *at = links; at < end; at++)
            relax(rows + at->neighbor * width, rows + at->other * width, at->cost, width);
    }
}

/* The narrow rows are the common ones, and get loops of their own. */
GB_INLINE void bellman_ford_any_width(gb_witness_search *search, size_t degree, size_t width) {
    if (width == LANES)
        bellman_ford(search, degree, LANES);
    else if (width == 2 * (size_t)LANES)
        bellman_ford(search, degree, 2 * (size_t)LANES);
    else
        bellman_ford(search, degree, width);
}

GB_VECTOR_PATH static void bellman_ford_vector(gb_witness_search *search, size_t degree, size_t width) {
    bellman_ford_any_width(search, degree, width);
}

static void find_shortcuts(const int32_t *rows, size_t width, const gb_overlay_arc *arcs, size_t degree,
                           gb_contraction *contraction) {
    contraction->kept = 0;
    for (size_t i = 0; i < degree; i++) {
        bool replaced = false;
        for (size_t j = 0; j < degree; j++)
            replaced |= (j != i) & (arcs[j].cost + (uint32_t)rows[i * width + j] <= arcs[i].cost);
        contraction->kept |= (uint64_t)!replaced << i;
    }
    contraction->shortcut_count = 0;
    for (size_t i = 0; i < degree; i++) {
        uint64_t needed = 0;
        for (size_t j = i + 1; j < degree; j++) {
            int32_t through = (int32_t)(arcs[i].cost + arcs[j].cost);
            needed |= (uint64_t)((rows[i * width + j] > through) & (rows[j * width + i] > through)) << j;
        }
        contraction->shortcuts[i] = contraction->kept >> i & 1 ? needed & contraction->kept : 0;
        contraction->shortcut_count += (uint32_t)__builtin_popcountll(contraction->shortcuts[i]);
    }
}

bool gb_simulate_contraction(gb_witness_search *search, const gb_overlay *overlay, uint32_t node,
                             gb_contraction *contraction, uint64_t *work) {
    const gb_overlay_arc *arcs = gb_overlay_arcs(overlay, node);
    size_t degree = overlay->nodes[node].degree, width = (degree + LANES - 1) / LANES * LANES;
    if (degree > GB_MAX_NEIGHBORS) return false;
    for (size_t i = 0; i < degree; i++)
        if (arcs[i].cost > MAX_ARC_COST) return false;

    copy_neighborhood(search, overlay, node);
    if (search->vector_path)
        bellman_ford_vector(search, degree, width);
    else
        bellman_ford_any_width(search, degree, width);
    find_shortcuts(search->distances, width, arcs, degree, contraction);
    *work += (search->link_count + 16) * (2 + width / LANES);
    return true;
}
