#include "measure/sides.h"

#include <string.h>

#include "measure/ranking.h"
#include "support/table.h"
#include "support/terminal.h"

/* The report judges by the same two numbers. Fewer samples give no 95% interval. Where code happens to
 * lie in memory can move a time by that ratio, and no interval shows it. */
enum { FEWEST_SAMPLES_TO_JUDGE = 6 };
static const double SMALLEST_CLAIM = 1.03;

static const char *const textbook_searches[] = {"bfs", "dfs", "dijkstra", "astar", NULL};

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) words++;
    return *words != NULL;
}

side textbook_side(const char *name, const char *representation, const char *search) {
    if (!representation || !search || !is_among(search, textbook_searches)) return SIDE_NEITHER;
    char *expected = text_format("%s-%s", representation, search);
    bool is_named_so = strcmp(name, expected) == 0;
    free(expected);
    if (!is_named_so) return SIDE_NEITHER;
    if (is_among(representation, (const char *const[]){"hash", "adjacency", "csr", NULL})) return SIDE_GRAPH;
    return is_among(representation, (const char *const[]){"offsets", "flat", NULL}) ? SIDE_GRID
                                                                                    : SIDE_NEITHER;
}

typedef struct {
    size_t wins[SIDE_NEITHER + 1];
    sample_list query_ratios, prepare_ratios, byte_ratios; /* graph over grid */
} tally;

/* The fastest of each side with this search. False unless both are there. */
static bool find_rivals(const run_file *run, const run_workload *load, const char *search,
                        const run_result *best[2]) {
    best[SIDE_GRAPH] = best[SIDE_GRID] = NULL;
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (result->workload != load) continue;
        side taken = textbook_side(result->solver, result->representation, result->search);
        if (taken != SIDE_NEITHER && strcmp(result->search, search) == 0)
            best[taken] = faster_of(best[taken], result, load);
    }
    return best[SIDE_GRAPH] && best[SIDE_GRID];
}

static void add_ratio(sample_list *ratios, double ratio) {
    if (isfinite(ratio) && ratio > 0) LIST_PUSH(ratios, ratio);
}

static bool is_clearly_below(const run_timing *timing, const run_timing *other) {
    return timing->high * SMALLEST_CLAIM < other->low;
}

static void add_match(table *rows, tally *score, const run_workload *load, const run_result *const best[2]) {
    const run_timing *graph = main_timing(best[SIDE_GRAPH], load), *grid = main_timing(best[SIDE_GRID], load);
    bool has_enough = graph->samples.count >= FEWEST_SAMPLES_TO_JUDGE;
    side winner = SIDE_NEITHER;
    if (has_enough && is_clearly_below(graph, grid)) winner = SIDE_GRAPH;
    if (has_enough && is_clearly_below(grid, graph)) winner = SIDE_GRID;
    double ratio = graph->median / grid->median;
    score->wins[winner]++;
    add_ratio(&score->query_ratios, ratio);
    add_ratio(&score->prepare_ratios, best[SIDE_GRAPH]->timings[TIMING_PREPARE].median /
                                          best[SIDE_GRID]->timings[TIMING_PREPARE].median);
    add_ratio(&score->byte_ratios, best[SIDE_GRAPH]->bytes_peak / best[SIDE_GRID]->bytes_peak);
    if (winner == SIDE_NEITHER)
        table_add(rows, has_enough ? "too close" : "few samples");
    else
        table_add(rows, winner == SIDE_GRID ? "grid %.2fx" : "graph %.2fx",
                  winner == SIDE_GRID ? ratio : 1 / ratio);
}

bool sides_meet(const run_file *run, const run_workload *load) {
    const run_result *best[2];
    for (const char *const *search = textbook_searches; *search; search++)
        if (find_rivals(run, load, *search, best)) return true;
    return false;
}

static void add_matches(table *rows, tally *score, const run_file *run, const run_workload *load) {
    if (!sides_meet(run, load)) return;
    const run_result *best[2];
    table_add(rows, "%s", load->name);
    for (const char *const *search = textbook_searches; *search; search++) {
        if (find_rivals(run, load, *search, best))
            add_match(rows, score, load, best);
        else
            table_add(rows, "-");
    }
}

static double mean_ratio(const sample_list *ratios) {
    return geometric_mean_of(ratios->items, ratios->count);
}

void sides_print_contest(const run_file *run, FILE *out) {
    const char *const *search = textbook_searches;
    table rows = table_create("lllll", "workload", search[0], search[1], search[2], search[3]);
    tally score = {0};
    for (size_t i = 0; i < run->workloads.count; i++)
        add_matches(&rows, &score, run, &run->workloads.items[i]);
    if (score.query_ratios.count > 0) {
        fprintf(out, "%sGraph or grid?%s The best stored graph against the best grid, at each search:\n",
                style_code(out, STYLE_BOLD), style_code(out, STYLE_PLAIN));
        table_print(&rows, out);
        fprintf(out,
                "\nGrid %zu, graph %zu, undecided %zu. On average the graph takes %.2fx the grid's time\n"
                "for a query, %.1fx its time to prepare, and %.1fx its memory.\n\n",
                score.wins[SIDE_GRID], score.wins[SIDE_GRAPH], score.wins[SIDE_NEITHER],
                mean_ratio(&score.query_ratios), mean_ratio(&score.prepare_ratios),
                mean_ratio(&score.byte_ratios));
    }
    table_free(&rows);
    LIST_FREE(&score.query_ratios);
    LIST_FREE(&score.prepare_ratios);
    LIST_FREE(&score.byte_ratios);
}
