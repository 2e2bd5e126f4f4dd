/* Each convention has a test of its own, which a solver meets only if it has that convention throughout. It
 * is not enough that an option makes a failure go away: `reachable-only` would do that for a leak. */
#include "check/fit_conventions.h"

#include "check/fit_diagonal.h"

typedef struct {
    const char *rows;
    gb_query query;
} question;

static finding_kind ask(solver_probe *probe, question asked) {
    return probe_ask_rows(probe, asked.rows, probe->rules, asked.query);
}

/* Its price may still be wrong. */
static bool is_legal_path(finding_kind kind) {
    return kind == FINDING_NONE || kind == FINDING_TOO_LONG || kind == FINDING_OVER_BOUND ||
           kind == FINDING_WRONG_COST;
}

static void add_rule(solver_probe *probe, rule_id rule) {
    probe->added.given[rule] = true;
    probe->added.values = probe->rules;
}

/* ---- How it writes a path ----------------------------------------------------------------- */

/* The first result that is not a legal path, or else FINDING_NONE. */
static finding_kind ask_on_open_maps(solver_probe *probe) {
    static const question open_maps[] = {
        {"......", {{0, 1}, {0, 5}}},
        {"....../....../......", {{0, 1}, {2, 5}}},
        {".../.../.../.../.../...", {{5, 2}, {0, 1}}},
    };
    for (size_t index = 0; index < COUNT_OF(open_maps); index++) {
        finding_kind kind = ask(probe, open_maps[index]);
        bool is_too_large = index > 0 && kind == FINDING_DECLINED;
        if (!is_legal_path(kind) && !is_too_large) return kind;
    }
    return FINDING_NONE;
}

/* Tries the fewest conventions first. False if its paths cannot be read by any. */
static bool find_path_conventions(solver_probe *probe) {
    uint32_t known = probe->solver.conventions;
    for (int count = 0; count <= __builtin_popcount(CONVENTIONS_OF_PATHS); count++)
        for (uint32_t more = 0; more <= CONVENTIONS_OF_PATHS; more++) {
            if (__builtin_popcount(more) != count || more & known) continue;
            probe->solver.conventions = known | more;
            finding_kind kind = ask_on_open_maps(probe);
            if (kind == FINDING_NONE) return true;
            probe->solver.conventions = known;
            /* A CSES program prints moves, which have none of these conventions. */
            if (!is_answer(kind) || probe->solver.kind == CANDIDATE_PROGRAM) return false;
        }
    return false;
}

/* ---- Corners ------------------------------------------------------------------------------ */

typedef enum { GOES_ROUND, CUTS, UNCLEAR } corner_choice;

/* What it does, in both directions, at the diagonal in the middle of a 4x4 map. */
static corner_choice choice_at_corner(solver_probe *probe, const char *rows, gb_rules rules) {
    static const gb_query queries[] = {{{1, 1}, {2, 2}}, {{2, 2}, {1, 1}}};
    size_t cuts = 0;
    for (size_t index = 0; index < COUNT_OF(queries); index++) {
        finding_kind kind = probe_ask_rows(probe, rows, rules, queries[index]);
        if (!is_legal_path(kind) && kind != FINDING_CUT_CORNER) return UNCLEAR;
        cuts += probe->path.count == 2;
    }
    return cuts == 0 ? GOES_ROUND : cuts == COUNT_OF(queries) ? CUTS : UNCLEAR;
}

static int corner_rule_followed(solver_probe *probe, gb_rules rules) {
    corner_choice past_one = choice_at_corner(probe, "..../..#./..../....", rules);
    if (past_one == UNCLEAR) return NO_CORNER_RULE;
    if (choice_at_corner(probe, "..../..../.#../....", rules) != past_one) return NO_CORNER_RULE;
    corner_choice between_two = choice_at_corner(probe, "..../..#./.#../....", rules);
    if (between_two == GOES_ROUND) return past_one == CUTS ? GB_CORNERS_ONE : GB_CORNERS_NEVER;
    return between_two == CUTS && past_one == CUTS ? GB_CORNERS_ALWAYS : NO_CORNER_RULE;
}

static bool is_corner_rule_checked(const solver_probe *probe, gb_rules rules) {
    static const uint32_t features[] = {GB_EIGHT_MOVES, GB_CUT_ONE_CORNER, GB_CUT_ALL_CORNERS};
    const check_options *options = probe->options;
    if (options->rules.given[RULE_CUT_CORNERS]) return rules.corners == options->rules.values.corners;
    if (options->features && !(options->features & features[rules.corners])) return false;
    return probe_accepts(probe, rules);
}

/* The one rule that it follows whatever it is told, if the check ever tells it another. */
static int own_corner_rule(solver_probe *probe) {
    gb_rules rules = probe->rules;
    rules.moves = 8;
    int own = NO_CORNER_RULE;
    bool disobeys = false;
    for (rules.corners = GB_CORNERS_NEVER; rules.corners <= GB_CORNERS_ALWAYS; rules.corners++) {
        if (!is_corner_rule_checked(probe, rules)) continue;
        int followed = corner_rule_followed(probe, rules);
        if (followed == NO_CORNER_RULE || (own != NO_CORNER_RULE && followed != own)) return NO_CORNER_RULE;
        own = followed;
        disobeys |= followed != (int)rules.corners;
    }
    return disobeys ? own : NO_CORNER_RULE;
}

/* Returns a rule of its own that it does not claim, or else NO_CORNER_RULE. */
static int find_corner_rule(solver_probe *probe, text_list *shown) {
    static const char *const clauses[] = {"never cuts a corner", "cuts past one wall but not between two",
                                          "cuts every corner"};
    int own = own_corner_rule(probe);
    if (own == NO_CORNER_RULE) return NO_CORNER_RULE;
    text_list_add(shown, clauses[own]);
    gb_rules rules = probe->rules;
    rules.moves = 8;
    rules.corners = (gb_corners)own;
    if (!probe_accepts(probe, rules)) return own;
    probe->rules.corners = rules.corners;
    add_rule(probe, RULE_CUT_CORNERS);
    return NO_CORNER_RULE;
}

/* ---- Prices ------------------------------------------------------------------------------- */

typedef struct {
    gb_pricing pricing;
    size_t wrong; /* of the sample, under that pricing */
} pricing_fit;

/* Another pricing has to put most of the wrong answers right. It need not put all right, since the solver
 * may have a mistake as well. */
static pricing_fit fit_pricing(solver_probe *probe, double diagonal) {
    sample_recipe recipe = {probe->rules, .weighted = probe_may_use(probe, GB_COSTS)};
    if (probe_may_use(probe, GB_EIGHT_MOVES)) recipe.rules.moves = 8;
    gb_rules_set_diagonal_cost(&recipe.rules, diagonal);
    pricing_fit expected = {recipe.rules.pricing, sample_count_wrong(probe, recipe, sample_size(probe))};
    pricing_fit best = expected;
    if (!recipe.weighted || expected.wrong < FEWEST_TO_EXPLAIN) return expected;
    for (gb_pricing other = GB_PRICING_ENTER; other <= GB_PRICING_AREA && best.wrong > 0; other++) {
        if (other == expected.pricing) continue;
        recipe.rules.pricing = other;
        size_t too_many = best.pricing == expected.pricing ? expected.wrong / 2 + 1 : best.wrong;
        size_t wrong = sample_count_wrong(probe, recipe, too_many);
        if (wrong < too_many) best = (pricing_fit){other, wrong};
    }
    return best;
}

static size_t wrong_at_unit_cost(solver_probe *probe, double diagonal, bool large, size_t enough) {
    sample_recipe recipe = {probe->rules, .large = large};
    recipe.rules.moves = 8;
    gb_rules_set_diagonal_cost(&recipe.rules, diagonal);
    return sample_count_wrong(probe, recipe, enough);
}

/* The counts are of wrong answers in the sample, with and without the fitted length. */
static bool length_holds(solver_probe *probe, diagonal_fit fitted, size_t with, size_t without) {
    if (with == 0 && (without >= FEWEST_TO_EXPLAIN || fitted.evidence != FIT_TO_WALLS)) return true;
    /* A solver may have a mistake as well, and a length close to the expected one may change no answer. */
    bool is_no_worse = 2 * with <= without || (with <= sample_size(probe) / 20 && with <= without);
    if (is_no_worse && (fitted.evidence == FIT_REPORTED || fitted.evidence == FIT_TO_BOTH)) return true;

    /* A mistake about cell costs can hide the length, except on maps that have none. */
    if (wrong_at_unit_cost(probe, fitted.length, false, 1) > 0) return false;
    double expected = gb_rules_diagonal_cost(&probe->rules);
    if (wrong_at_unit_cost(probe, expected, false, FEWEST_TO_EXPLAIN) == FEWEST_TO_EXPLAIN) return true;
    /* A search that is not exact can be right on every small map. */
    return fitted.evidence == FIT_TO_WALLS && wrong_at_unit_cost(probe, fitted.length, true, 1) == 0;
}

static char *describe_length(diagonal_fit fitted) {
    if (fitted.evidence == FIT_REPORTED) return text_format("prices a diagonal at %.12g", fitted.length);
    return text_format("chooses its routes as if a diagonal cost %s%.12g",
                       fitted.evidence == FIT_TO_WALLS ? "about " : "", fitted.length);
}

static void find_prices(solver_probe *probe, const failure *failed, bool has_diagonals, text_list *shown) {
    static const char *const clauses[] = {
        "pays for the cell that a step enters", "pays for the cell that a step leaves",
        "pays the mean of the two cells of a step", "pays the mean of the open cells that a step touches"};
    if (!has_diagonals && !probe_may_use(probe, GB_COSTS)) return;
    double expected = gb_rules_diagonal_cost(&probe->rules);
    diagonal_fit diagonal = has_diagonals ? fit_diagonal(probe, failed) : (diagonal_fit){.length = NAN};
    pricing_fit fit = fit_pricing(probe, expected);
    if (!isnan(diagonal.length) && diagonal.length != expected) {
        pricing_fit with_diagonal = fit_pricing(probe, diagonal.length);
        if (length_holds(probe, diagonal, with_diagonal.wrong, fit.wrong)) {
            fit = with_diagonal;
            gb_rules_set_diagonal_cost(&probe->rules, diagonal.length);
            add_rule(probe, RULE_DIAGONAL_COST);
            text_list_take(shown, describe_length(diagonal));
        }
    }
    if (fit.pricing == probe->rules.pricing) return;
    probe->rules.pricing = fit.pricing;
    add_rule(probe, RULE_PRICING);
    text_list_add(shown, clauses[fit.pricing]);
}

/* ---- Single precision --------------------------------------------------------------------- */

static bool float32_excuses(solver_probe *probe, const raw_problem *asked) {
    if (!is_mistake(probe_ask(probe, asked))) return false;
    if (!isnan(probe->cost) && (float)probe->cost != probe->cost) return false;
    probe->solver.conventions |= GB_CONVENTION_FLOAT32;
    bool is_excused = probe_ask(probe, asked) == FINDING_NONE;
    probe->solver.conventions &= ~(uint32_t)GB_CONVENTION_FLOAT32;
    return is_excused;
}

/* Two ways round a wall, whose costs differ by 1. */
static raw_problem make_ring(gb_rules rules, double cost, bool top_is_dearer) {
    enum { TOP = 1, WALL = 4, BOTTOM = 7 };
    raw_problem ring = raw_create(3, 3, rules);
    ring.tiles[WALL] = GB_TILE_WALL;
    raw_set_cost(&ring, TOP, cost + top_is_dearer);
    raw_set_cost(&ring, BOTTOM, cost + !top_is_dearer);
    raw_add_query(&ring, (gb_query){{1, 0}, {1, 2}});
    return ring;
}

/* A solver that ignores costs also confuses the two ways, so it must be right where a float can tell. */
static bool confuses_only_close_costs(solver_probe *probe) {
    enum { WITHIN_A_FLOAT = 1 << 21, PAST_A_FLOAT = 1 << 27 };
    bool confuses = false, tells_apart = true;
    for (int top_is_dearer = 0; top_is_dearer < 2 && tells_apart; top_is_dearer++) {
        raw_problem within = make_ring(probe->rules, WITHIN_A_FLOAT, top_is_dearer);
        raw_problem past = make_ring(probe->rules, PAST_A_FLOAT, top_is_dearer);
        tells_apart = probe_ask(probe, &within) == FINDING_NONE;
        confuses = confuses || float32_excuses(probe, &past);
        raw_free(&within);
        raw_free(&past);
    }
    return confuses && tells_apart;
}

static bool rounds_diagonals(solver_probe *probe) {
    raw_problem open = raw_create(4, 4, probe->rules);
    open.rules.moves = 8;
    raw_add_query(&open, (gb_query){{0, 0}, {3, 3}});
    bool rounds = float32_excuses(probe, &open);
    raw_free(&open);
    return rounds;
}

/* With no costs on the map and none reported, rounding shows only on a long path such as the failure's. */
static bool float32_excuses_failure(solver_probe *probe, const failure *failed) {
    if (failed->seen.found.kind != FINDING_TOO_LONG) return false;
    if (!is_mistake(probe_replay(probe, NULL, &failed->asked))) return false;
    probe->solver.conventions |= GB_CONVENTION_FLOAT32;
    bool is_excused = probe_replay(probe, NULL, &failed->asked) == FINDING_NONE;
    probe->solver.conventions &= ~(uint32_t)GB_CONVENTION_FLOAT32;
    return is_excused;
}

static bool adds_in_single_precision(solver_probe *probe, const failure *failed) {
    bool has_diagonals = probe_may_use(probe, GB_EIGHT_MOVES);
    if (has_diagonals && rounds_diagonals(probe)) return true;
    if (probe_may_use(probe, GB_COSTS)) return confuses_only_close_costs(probe);
    return has_diagonals && float32_excuses_failure(probe, failed);
}

/* ---- What it cannot be asked -------------------------------------------------------------- */

/* A solver may give nonsense, crash or hang on a query that it was not written for. These are mistakes
 * whatever the query. */
static bool is_never_excused(finding_kind kind) {
    return kind == FINDING_LEAK || kind == FINDING_STRAY_PRINT || kind == FINDING_INPUT_WRITE;
}

/* A convention holds if the solver fails on every query of one of its rows. The first convention also
 * rules out the queries of the last, so it comes first. */
static const struct {
    uint32_t convention;
    question questions[3];
} unusual_queries[] = {
    {GB_CONVENTION_REACHABLE_ONLY,
     {{"..#..", {{0, 0}, {0, 4}}},
      {"../../##/..", {{0, 1}, {3, 0}}},
      {"..#.../..#.../###...", {{2, 5}, {0, 0}}}}},
    {GB_CONVENTION_DISTINCT_ENDPOINTS,
     {{"...", {{0, 1}, {0, 1}}}, {"../..", {{0, 0}, {0, 0}}}, {".../.../...", {{2, 1}, {2, 1}}}}},
    {GB_CONVENTION_OPEN_ENDPOINTS,
     {{"#..", {{0, 0}, {0, 2}}}, {"../.#", {{1, 1}, {0, 0}}}, {".../.#./...", {{1, 1}, {2, 1}}}}},
    {GB_CONVENTION_OPEN_ENDPOINTS,
     {{"#..", {{0, 2}, {0, 0}}}, {"../.#", {{0, 0}, {1, 1}}}, {".../.#./...", {{2, 1}, {1, 1}}}}},
    {GB_CONVENTION_OPEN_ENDPOINTS,
     {{"#..", {{0, 0}, {0, 0}}}, {"../.#", {{1, 1}, {1, 1}}}, {".../.#./...", {{1, 1}, {1, 1}}}}},
};

/* `usual` is what it gives for an ordinary query. The same mistake here has nothing to do with the query. */
static bool fails_on_all(solver_probe *probe, const question *questions, size_t count, finding_kind usual) {
    for (size_t index = 0; index < count; index++) {
        finding_kind kind = ask(probe, questions[index]);
        if (index > 0 && kind == FINDING_DECLINED) continue; /* too large for it */
        if (!is_mistake(kind) || is_never_excused(kind) || kind == usual) return false;
        if (kind == FINDING_HANG || kind == FINDING_MEMORY) break; /* one long wait is enough */
    }
    return true;
}

static void find_query_conventions(solver_probe *probe) {
    /* A solver that cannot go round a wall would fail these queries for that reason. */
    question detour = {".#./.#./...", {{0, 0}, {0, 2}}};
    finding_kind usual = ask(probe, detour);
    if (!is_legal_path(usual) && usual != FINDING_CUT_CORNER) return;
    for (size_t row = 0; row < COUNT_OF(unusual_queries); row++) {
        const question *questions = unusual_queries[row].questions;
        if (probe->solver.conventions & unusual_queries[row].convention) continue;
        if (!fails_on_all(probe, questions, COUNT_OF(unusual_queries[row].questions), usual)) continue;
        /* An earlier question may have left it unable to answer anything. */
        if (ask(probe, detour) != usual) return;
        probe->solver.conventions |= unusual_queries[row].convention;
    }
}

/* ---- All of them -------------------------------------------------------------------------- */

static void describe_conventions(uint32_t conventions, text_list *shown) {
    /* In the order of the bits. */
    static const char *const clauses[] = {"gives its path from the goal to the start",
                                          "leaves the start out of its path",
                                          "gives only the cells where its path turns",
                                          "gives each cell as column, row",
                                          "adds in single precision",
                                          "goes wrong when an endpoint is a wall",
                                          "goes wrong when the start is the goal",
                                          "goes wrong when there is no route"};
    for (size_t bit = 0; bit < COUNT_OF(clauses); bit++)
        if (conventions >> bit & 1) text_list_add(shown, clauses[bit]);
}

int fit_conventions(solver_probe *probe, const failure *failed, text_list *shown) {
    uint32_t known = probe->solver.conventions;
    if (!find_path_conventions(probe)) return NO_CORNER_RULE;
    bool has_diagonals = probe_may_use(probe, GB_EIGHT_MOVES) && takes_diagonals(probe);
    int unclaimed = has_diagonals ? find_corner_rule(probe, shown) : NO_CORNER_RULE;

    /* Rounding would spoil the fit of every price, and can itself be seen only once the prices are right. */
    uint32_t exact = probe->solver.conventions;
    probe->solver.conventions |= GB_CONVENTION_FLOAT32;
    find_prices(probe, failed, has_diagonals, shown);
    probe->solver.conventions = exact;
    if (!(known & GB_CONVENTION_FLOAT32) && adds_in_single_precision(probe, failed))
        probe->solver.conventions |= GB_CONVENTION_FLOAT32;

    find_query_conventions(probe);
    describe_conventions(probe->solver.conventions & ~known, shown);
    return unclaimed;
}
