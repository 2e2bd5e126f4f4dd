/* In place of a Dijkstra from each neighbour, a few rounds of Bellman-Ford from all of them at once. Every
 * node within two arcs has a row of distances, one for each neighbour, and relaxing an arc is a vector
 * minimum of two rows. */
#include "solvers/subgoals/witness.h"

enum { LANES = 8, MOST_ROWS = 1024, MOST_LINKS = 8192, ROUNDS = 2 };

/* Small enough that no sum overflows. */
enum { FAR = 1 << 30, LONGEST_ARC = 1 << 28 };

typedef struct link {
    uint16_t neighbor, other; /* rows */
    int32_t cost;
} link;

struct gb_witness_search {
    bool vector_path;
    uint32_t row_count, link_count;
    uint32_t node_of_row[MOST_ROWS]; /* the neighbours come first */
    link links[MOST_LINKS];
    int32_t distances[MOST_ROWS * GB_MOST_NEIGHBORS];
    uint16_t row_after[]; /* for each node, its row plus 1, or 0 */
};

gb_witness_search *gb_witness_search_create(const gb_draft *draft) {
    gb_witness_search *search =
        gb_allocate(draft->allocator, 1, sizeof *search + draft->node_count * sizeof(uint16_t));
    if (search) search->vector_path = gb_use_vector_path();
    return search;
}

void gb_witness_search_destroy(gb_witness_search *search, const gb_draft *draft) {
    gb_release(draft->allocator, search);
}

static uint16_t row_for(gb_witness_search *search, uint32_t node) {
    uint16_t known = search->row_after[node];
    search->node_of_row[search->row_count] = node;
    search->row_count += known == 0;
    search->row_after[node] = known ? known : (uint16_t)search->row_count;
    return (uint16_t)(search->row_after[node] - 1);
}

/* Copies the arcs of the node's neighbours, bar those to the node itself, while there is room. */
static void gather(gb_witness_search *search, const gb_draft *draft, uint32_t node) {
    const gb_draft_arc *own = gb_draft_arcs(draft, node);
    uint32_t degree = draft->nodes[node].degree, links = 0;
    search->row_count = 0;
    for (uint32_t i = 0; i < degree; i++) row_for(search, own[i].to);
    for (uint32_t i = 0; i < degree; i++) {
        const gb_draft_arc *arcs = gb_draft_arcs(draft, own[i].to);
        uint32_t count = draft->nodes[own[i].to].degree;
        if (search->row_count + count >= MOST_ROWS || links + count >= MOST_LINKS) continue;
        for (uint32_t j = 0; j < count; j++) {
            search->links[links] = (link){(uint16_t)i, row_for(search, arcs[j].to), (int32_t)arcs[j].cost};
            links += arcs[j].to != node && arcs[j].cost <= LONGEST_ARC;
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

GB_INLINE void spread(gb_witness_search *search, size_t degree, size_t width) {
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
GB_INLINE void spread_any(gb_witness_search *search, size_t degree, size_t width) {
    if (width == LANES)
        spread(search, degree, LANES);
    else if (width == 2 * (size_t)LANES)
        spread(search, degree, 2 * (size_t)LANES);
    else
        spread(search, degree, width);
}

GB_VECTOR_PATH static void spread_vector(gb_witness_search *search, size_t degree, size_t width) {
    spread_any(search, degree, width);
}

static void judge(const int32_t *rows, size_t width, const gb_draft_arc *arcs, size_t degree,
                  gb_removal *plan) {
    plan->kept = 0;
    for (size_t i = 0; i < degree; i++) {
        bool replaced = false;
        for (size_t j = 0; j < degree; j++)
            replaced |= (j != i) & (arcs[j].cost + (uint32_t)rows[i * width + j] <= arcs[i].cost);
        plan->kept |= (uint64_t)!replaced << i;
    }
    plan->shortcut_count = 0;
    for (size_t i = 0; i < degree; i++) {
        uint64_t needed = 0;
        for (size_t j = i + 1; j < degree; j++) {
            int32_t through = (int32_t)(arcs[i].cost + arcs[j].cost);
            needed |= (uint64_t)((rows[i * width + j] > through) & (rows[j * width + i] > through)) << j;
        }
        plan->shortcuts[i] = plan->kept >> i & 1 ? needed & plan->kept : 0;
        plan->shortcut_count += (uint32_t)__builtin_popcountll(plan->shortcuts[i]);
    }
}

bool gb_plan_removal(gb_witness_search *search, const gb_draft *draft, uint32_t node, gb_removal *plan,
                     uint64_t *work) {
    const gb_draft_arc *arcs = gb_draft_arcs(draft, node);
    size_t degree = draft->nodes[node].degree, width = (degree + LANES - 1) / LANES * LANES;
    if (degree > GB_MOST_NEIGHBORS) return false;
    for (size_t i = 0; i < degree; i++)
        if (arcs[i].cost > LONGEST_ARC) return false;

    gather(search, draft, node);
    if (search->vector_path)
        spread_vector(search, degree, width);
    else
        spread_any(search, degree, width);
    judge(search->distances, width, arcs, degree, plan);
    *work += (search->link_count + 16) * (2 + width / LANES);
    return true;
}
