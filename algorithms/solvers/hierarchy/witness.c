/* In place of a Dijkstra from each neighbour, a few rounds of Bellman-Ford from all of them at once. Every
 * node within two arcs has a row of distances, one from each neighbour, and relaxing an arc is a vector
 * minimum of two rows. */
#include "solvers/hierarchy/witness.h"

#include "solvers/cpu.h"

enum { LANES = 4, MAX_ROWS = 1024, MAX_LINKS = 8192, ROUNDS = 2 };

/* Two orders of adding the same prices differ by rounding, and must tie. A route loses at most this share at
 * each of the few hundred levels of a hierarchy. */
#define TIE (1 + 0x1p-46)

typedef struct link {
    double cost[GB_WAYS];
    uint32_t neighbor, other; /* rows */
} link;

struct gb_witness_search {
    bool vector_path, symmetric;
    uint32_t row_count, link_count;
    uint32_t node_of_row[MAX_ROWS]; /* the neighbours come first */
    uint16_t links_of_row[MAX_ROWS];
    double *rows; /* these three follow it in the same block */
    link *links;
    uint16_t *row_after; /* for each node, its row plus 1, or 0 */
};

static size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

gb_witness_search *gb_witness_search_create(const gb_overlay *overlay, bool symmetric) {
    const size_t alignment = LANES * sizeof(double), nodes = overlay->node_count;
    size_t widest = at_most(nodes + LANES, GB_MAX_NEIGHBORS);
    size_t distances = at_most(nodes, MAX_ROWS) * widest, links = at_most(nodes * widest, MAX_LINKS);
    size_t bytes = distances * sizeof(double) + links * sizeof(link) + nodes * sizeof(uint16_t);
    gb_witness_search *search = gb_allocate(overlay->allocator, 1, sizeof *search + alignment + bytes);
    if (!search) return NULL;
    search->vector_path = gb_use_vector_path();
    search->symmetric = symmetric;
    char *after = (char *)(search + 1);
    search->rows = (double *)(after + -(uintptr_t)after % alignment);
    search->links = (link *)(search->rows + distances);
    search->row_after = (uint16_t *)(search->links + links);
    return search;
}

void gb_witness_search_destroy(gb_witness_search *search, const gb_overlay *overlay) {
    gb_release(overlay->allocator, search);
}

static uint32_t row_for(gb_witness_search *search, uint32_t node, uint32_t *row_count) {
    uint32_t old = search->row_after[node];
    search->node_of_row[*row_count] = node;
    *row_count += old == 0;
    uint32_t after = old ? old : *row_count;
    search->row_after[node] = (uint16_t)after;
    return after - 1;
}

/* Copies the arcs of the node's neighbours, bar those to the node itself, while there is room. */
static void copy_neighborhood(gb_witness_search *search, const gb_overlay *overlay, uint32_t node) {
    const gb_overlay_arc *own = gb_overlay_arcs(overlay, node);
    uint32_t degree = overlay->nodes[node].degree, links = 0, rows = 0;
    for (uint32_t i = 0; i < degree; i++) {
        __builtin_prefetch(gb_overlay_arcs(overlay, own[i].to));
        row_for(search, own[i].to, &rows);
    }
    for (uint32_t i = 0; i < degree; i++) {
        const gb_overlay_arc *arcs = gb_overlay_arcs(overlay, own[i].to);
        uint32_t count = overlay->nodes[own[i].to].degree;
        if (rows + count >= MAX_ROWS || links + count >= MAX_LINKS) continue;
        for (uint32_t j = 0; j < count; j++) {
            uint32_t other = row_for(search, arcs[j].to, &rows);
            search->links[links] = (link){{arcs[j].cost[GB_OUT], arcs[j].cost[GB_IN]}, i, other};
            search->links_of_row[other]++;
            links += arcs[j].to != node;
        }
    }
    search->link_count = links;
    search->row_count = rows;
}

/* A further node that only one neighbour leads to lies between no two of them. */
static void drop_dead_ends(gb_witness_search *search, uint32_t degree) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < search->link_count; i++) {
        link each = search->links[kept] = search->links[i];
        kept += (each.other < degree) | (search->links_of_row[each.other] > 1);
    }
    search->link_count = kept;
    for (uint32_t row = 0; row < search->row_count; row++) {
        search->row_after[search->node_of_row[row]] = 0;
        search->links_of_row[row] = 0;
    }
}

GB_INLINE void relax(double *restrict to, const double *restrict from, double cost, size_t width) {
    for (size_t block = 0; block < width; block += LANES) {
        GB_VECTOR_LOOP
        for (size_t i = 0; i < LANES; i++)
            to[block + i] = from[block + i] + cost < to[block + i] ? from[block + i] + cost : to[block + i];
    }
}

GB_INLINE void bellman_ford(gb_witness_search *search, size_t degree, size_t width) {
    double *rows = search->rows;
    const link *links = search->links, *end = links + search->link_count;
    for (size_t i = 0, count = search->row_count * width; i < count; i++) rows[i] = INFINITY;
    for (size_t i = 0; i < degree; i++) rows[i * width + i] = 0;
    for (const link *at = links; at < end; at++) rows[at->other * width + at->neighbor] = at->cost[GB_OUT];
    for (int round = 0; round < ROUNDS; round++) {
        if (round > 0)
            for (const link *at = links; at < end; at++)
                relax(rows + at->other * width, rows + at->neighbor * width, at->cost[GB_OUT], width);
        for (const link *at = links; at < end; at++)
            relax(rows + at->neighbor * width, rows + at->other * width, at->cost[GB_IN], width);
    }
}

/* The narrow rows are the common ones, and get loops of their own. */
GB_INLINE void bellman_ford_any_width(gb_witness_search *search, size_t degree, size_t width) {
    switch (width / LANES) {
    case 1: bellman_ford(search, degree, LANES); break;
    case 2: bellman_ford(search, degree, 2 * (size_t)LANES); break;
    case 3: bellman_ford(search, degree, 3 * (size_t)LANES); break;
    case 4: bellman_ford(search, degree, 4 * (size_t)LANES); break;
    default: bellman_ford(search, degree, width);
    }
}

/* The best routes that were found between the node's neighbours. */
typedef struct {
    const double *rows;
    size_t width, degree;
    bool symmetric;
    const gb_overlay_arc *arcs;
} witness_table;

GB_INLINE double witness_cost(const witness_table *table, size_t from, size_t to) {
    double there = table->rows[to * table->width + from], back = table->rows[from * table->width + to];
    return table->symmetric && back < there ? back : there;
}

/* An arc gives way only to a cheaper or an earlier one, so two never replace each other at no cost. */
GB_INLINE uint64_t irreplaceable_arcs(const witness_table *table, gb_way way) {
    uint64_t kept = 0;
    for (size_t i = 0; i < table->degree; i++) {
        double own = table->arcs[i].cost[way];
        bool replaced = own == INFINITY;
        for (size_t j = 0; j < table->degree; j++) {
            double first = table->arcs[j].cost[way];
            double rest = way == GB_OUT ? witness_cost(table, j, i) : witness_cost(table, i, j);
            replaced |= ((first < own) | ((first == own) & (j < i))) & (first + rest <= own * TIE);
        }
        kept |= (uint64_t)!replaced << i;
    }
    return kept;
}

GB_INLINE void find_shortcuts(const witness_table *table, gb_contraction *contraction) {
    contraction->kept[GB_OUT] = irreplaceable_arcs(table, GB_OUT);
    contraction->kept[GB_IN] =
        table->symmetric ? contraction->kept[GB_OUT] : irreplaceable_arcs(table, GB_IN);
    uint64_t *shortcuts = contraction->shortcuts;
    contraction->shortcut_count = 0;
    for (size_t from = 0; from < table->degree; from++) {
        uint64_t needed = 0, needed_back = 0;
        for (size_t to = 0; to < table->degree; to++) {
            double through = table->arcs[from].cost[GB_IN] + table->arcs[to].cost[GB_OUT];
            needed |= (uint64_t)(witness_cost(table, from, to) > through * TIE) << to;
        }
        shortcuts[from] = contraction->kept[GB_IN] >> from & 1 ? needed & contraction->kept[GB_OUT] : 0;
        for (size_t to = 0; to < from; to++) needed_back |= (shortcuts[to] >> from & 1) << to;
        contraction->shortcut_count += (uint32_t)__builtin_popcountll(shortcuts[from] & ~needed_back);
    }
}

GB_INLINE void search_witnesses(gb_witness_search *search, const gb_overlay_arc *arcs, size_t degree,
                                gb_contraction *contraction) {
    size_t width = (degree + LANES - 1) / LANES * LANES;
    bellman_ford_any_width(search, degree, width);
    if (search->symmetric)
        find_shortcuts(&(witness_table){search->rows, width, degree, true, arcs}, contraction);
    else
        find_shortcuts(&(witness_table){search->rows, width, degree, false, arcs}, contraction);
}

GB_VECTOR_PATH static void search_witnesses_vector(gb_witness_search *search, const gb_overlay_arc *arcs,
                                                   size_t degree, gb_contraction *contraction) {
    search_witnesses(search, arcs, degree, contraction);
}

uint64_t gb_simulate_contraction(gb_witness_search *search, const gb_overlay *overlay, uint32_t node,
                                 gb_contraction *contraction) {
    uint32_t degree = overlay->nodes[node].degree;
    copy_neighborhood(search, overlay, node);
    uint64_t effort = (uint64_t)(search->link_count + 16) * (2 + (degree + 7) / 8);
    drop_dead_ends(search, degree);
    if (search->vector_path)
        search_witnesses_vector(search, gb_overlay_arcs(overlay, node), degree, contraction);
    else
        search_witnesses(search, gb_overlay_arcs(overlay, node), degree, contraction);
    return effort;
}
