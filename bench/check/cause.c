#include "check/failure.h"

/* What a shrunk case still has, beyond its world's features. */
enum {
    HAS_EDIT = 1 << 16,
    HAS_EARLIER_QUERY = 1 << 17,
    HAS_LONG_SEQUENCE = 1 << 18,
    HAS_LONG_SIDE = 1 << 19,
    HAS_MANY_CELLS = 1 << 20,
    HAS_EXPENSIVE_CELL = 1 << 21,
    HAS_ONE_ENDPOINT = 1 << 22,
    HAS_UNEQUAL_SIDES = 1 << 23,
    HAS_CHEAP_CELL = 1 << 24,
};

static uint32_t clues_of(const finding *found, const problem *shrunk) {
    const gb_world *world = shrunk->world;
    uint32_t clues = world->features;
    size_t queries = problem_count_steps(shrunk, STEP_QUERY);
    if (queries < shrunk->steps.count) clues |= HAS_EDIT;
    if (queries > 1) clues |= HAS_EARLIER_QUERY;
    if (queries > 100) clues |= HAS_LONG_SEQUENCE;
    if (world->rows > 100 || world->cols > 100) clues |= HAS_LONG_SIDE;
    if (gb_cell_count(world) > 1000) clues |= HAS_MANY_CELLS;
    if (world->greatest_cost > 100) clues |= HAS_EXPENSIVE_CELL;
    if (world->least_cost < 1) clues |= HAS_CHEAP_CELL;
    if (world->rows != world->cols) clues |= HAS_UNEQUAL_SIDES;
    if (found->step < shrunk->steps.count) {
        const step *last = &shrunk->steps.items[found->step];
        if (last->kind == STEP_QUERY && gb_same_cell(last->query.start, last->query.goal))
            clues |= HAS_ONE_ENDPOINT;
    }
    return clues;
}

#define ANY_KIND FINDING_NONE
#define CRASH_KINDS FINDING_CRASH, FINDING_BORDER_READ, FINDING_EXIT, FINDING_ERROR_STATUS, FINDING_BAD_OUTPUT
#define SEARCH_KINDS FINDING_TOO_LONG, FINDING_OVER_BOUND, FINDING_MISSED_ROUTE, FINDING_WRONG_FIELD

/* The first row that fits gives the advice. All of its `clues` must hold. */
static const struct {
    finding_kind kinds[6]; /* ends with FINDING_NONE */
    uint32_t clues;
    const char *advice;
} causes[] = {
    {{FINDING_STRAY_PRINT}, 0, "A debugging print. Write to standard error instead, or pass --allow-prints."},
    {{FINDING_OUTPUT_FLOOD},
     0,
     "A print inside the search, or a walk along parents that go round in a circle."},
    {{FINDING_INPUT_WRITE},
     0,
     "The map is used to mark visited cells. It is shared and read-only: mark a copy."},
    {{FINDING_PATH_OVERRUN},
     0,
     "The path is written past its capacity. Call gb_path_reserve first, or use gb_path_append."},
    {{FINDING_LEAK}, 0, "Memory is not released on some way out, most often an early return."},
    {{FINDING_OBSERVED_DIFFERS}, 0, "solve_observed has drifted from solve. Let both call one function."},
    {{FINDING_STACK_OVERFLOW},
     0,
     "A recursion as deep as the path is long, or one with no end. Use a loop and a stack of your own."},
    {{FINDING_ENDPOINT_ON_WALL},
     0,
     "The endpoints are not tested before the search. A wall at either means no route, even if they are one "
     "cell."},
    {{ANY_KIND},
     HAS_LONG_SEQUENCE,
     "It takes many queries to go wrong: a counter that stamps visited cells wraps round, or something fills "
     "up."},
    {{ANY_KIND},
     HAS_EDIT,
     "It goes wrong only after an edit: something that was prepared from the old map is not brought up to "
     "date."},
    {{ANY_KIND},
     HAS_EARLIER_QUERY,
     "It goes wrong only after an earlier query: marks, costs, parents or a queue survive, because the reset "
     "is missing or misses some cells."},
    {{FINDING_HANG, FINDING_MEMORY},
     HAS_MANY_CELLS,
     "It needs a large map: a narrow integer wraps round and a loop never ends, or the work grows much "
     "faster than the map."},
    {{ANY_KIND},
     HAS_MANY_CELLS,
     "It needs a large map: an array or a queue of fixed size, or an integer too narrow for a distance or an "
     "index. If the limit is meant, declare max_cells and max_side, or pass --max-cells."},
    {{ANY_KIND},
     HAS_LONG_SIDE,
     "It needs a long side: coordinates or distances kept in 8 bits, or an array of fixed size. If the limit "
     "is meant, declare max_side."},
    {{ANY_KIND},
     HAS_EXPENSIVE_CELL,
     "It needs a dear cell: costs are summed in too narrow a type, or \"infinity\" is a number that a real "
     "path can reach. Use double and INFINITY."},
    {{ANY_KIND},
     GB_ZERO_COSTS,
     "It needs a free cell: relaxing on <= lets parents form a circle, 0 is taken for \"not reached\" or for "
     "a wall, or the heuristic assumes that every step costs something."},
    {{FINDING_HANG, FINDING_MEMORY},
     0,
     "A loop with no end: cells are queued again because they are marked late or never, or the walk back "
     "along parents never meets the start."},
    {{FINDING_BAD_OUTPUT},
     0,
     "The output is not in the expected form. Standard output is for the answer alone."},
    {{FINDING_TOO_LONG, FINDING_MISSED_ROUTE, FINDING_WRONG_COST},
     HAS_ONE_ENDPOINT,
     "When the start is the goal, the path is that one cell, at cost 0. Test for the goal before the first "
     "move."},
    {{CRASH_KINDS},
     0,
     "An index out of range: a neighbour is read before it is tested against the border, rows and columns "
     "are mixed up, or \"no route\" is not handled."},
    {{FINDING_CUT_CORNER},
     0,
     "A diagonal is taken without testing both of the cells that it passes against the corner rule."},
    {{FINDING_LOCKED_DOOR},
     0,
     "Keys are kept for the whole search, not for each state, or any key opens any door."},
    {{FINDING_OUT_OF_ENERGY},
     0,
     "Energy is off by one, or a refill is counted before the move that reaches it is paid for."},
    {{FINDING_TOO_MANY_BREAKS}, 0, "The count of breaks is off by one, or is not part of the state."},
    {{FINDING_DEAD_TELEPORTER}, 0, "A teleporter is used without testing both of its ends for a wall."},
    {{FINDING_WRONG_START},
     0,
     "The path is built backward and not reversed, or the walk back stops one cell short of the start."},
    {{FINDING_WRONG_END},
     0,
     "The goal is left out, or the best partial path is returned where there is no route."},
    {{FINDING_REPEATED_CELL},
     0,
     "A cell is added twice: an endpoint, or the place where two halves of the path meet."},
    {{FINDING_OFF_MAP, FINDING_ILLEGAL_MOVE},
     0,
     "A flat index runs over the end of a row, rows and columns are mixed up, or the path skips cells: it "
     "must list every one."},
    {{FINDING_THROUGH_WALL},
     0,
     "The wall test reads another cell (row and column swapped, or the wrong stride), a jump does not "
     "look at each cell that it passes, or a program prints its moves from the goal backward."},
    {{FINDING_WRONG_COST},
     GB_EIGHT_MOVES,
     "A diagonal must cost the cell entered times the square root of 2, in double precision."},
    {{FINDING_WRONG_COST},
     0,
     "A move costs the cell that it enters, so the start is free. A cost may also have been lowered without "
     "its parent."},
    {{SEARCH_KINDS},
     GB_FEWEST_TURNS,
     "The heading is part of the state: one cell may be worth reaching from several sides. The first move is "
     "free, and a reversal is one turn."},
    {{SEARCH_KINDS},
     GB_KEYS,
     "Cells are marked visited, not states: a cell is worth visiting again with another set of keys."},
    {{SEARCH_KINDS},
     GB_BREAKS,
     "Cells are marked visited, not states: a cell is worth visiting again with more breaks left."},
    {{SEARCH_KINDS},
     GB_ENERGY,
     "Cells are marked visited, not states: a cell is worth visiting again with more energy left."},
    {{SEARCH_KINDS},
     GB_TELEPORTERS,
     "The heuristic ignores teleporters, or a teleporter is taken one way only or at the wrong price."},
    {{SEARCH_KINDS}, GB_TORUS, "The heuristic or the neighbours ignore that the map wraps round."},
    {{FINDING_WRONG_FIELD},
     0,
     "A move costs the cell that it enters, so the two directions differ. Every source that is not a wall "
     "starts at 0, and walls and unreached cells get INFINITY."},
    {{FINDING_MISSED_ROUTE},
     HAS_UNEQUAL_SIDES,
     "A legal move is refused: rows and columns are mixed up, a bound is off by one, or the search gives up "
     "early."},
    {{FINDING_MISSED_ROUTE},
     0,
     "A legal move is refused or a cell is dropped: look at the bounds, the corner rule and the size of the "
     "queue."},
    {{SEARCH_KINDS},
     HAS_CHEAP_CELL,
     "The heuristic overestimates where cells cost less than 1. Scale it by the world's least_cost."},
    {{SEARCH_KINDS},
     GB_COSTS,
     "A cell is settled before its cheapest route is known: the search stops when the goal is pushed, a "
     "cheaper route to a queued cell is ignored, the heap is out of order, or the heuristic overestimates."},
    {{SEARCH_KINDS},
     GB_EIGHT_MOVES,
     "Diagonals are mispriced or refused, the heuristic overestimates (Manhattan does, with 8 moves), or a "
     "cheaper route to a queued cell is ignored."},
    {{SEARCH_KINDS},
     0,
     "Cells are not taken in order of distance: a stack in place of a queue, a heuristic that overestimates "
     "or is inconsistent, or a parent that is overwritten."},
};

const char *likely_cause(const finding *found, const problem *shrunk) {
    uint32_t clues = clues_of(found, shrunk);
    for (size_t row = 0; row < COUNT_OF(causes); row++)
        if ((causes[row].kinds[0] == ANY_KIND || finding_is_in(found, causes[row].kinds)) &&
            (causes[row].clues & ~clues) == 0)
            return causes[row].advice;
    return "Nothing in the case points to one mistake. Step through it with --in-process under a debugger.";
}
