"""What the tests of `bench` share."""
import json

# As little timing as gives a run file.
BRIEF = ("--repetitions", 2, "--min-time", "0.01ms", "--queries", 4)
TIMINGS = ("prepare", "first_query", "query", "unreachable", "edit", "process")

# A correct breadth-first search. BEFORE runs ahead of each query, and AFTER once the path is made.
PLUGIN = """
#include <gridbench/solver.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int calls;

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world;
    calls++;
    BEFORE
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;
    size_t cells = gb_cell_count(world), tail = 0, start = gb_index(world, query.start);
    size_t *queue = gb_allocate(context->allocator, 2 * cells, sizeof *queue);
    if (!queue) return GB_NO_MEMORY;
    size_t *next = queue + cells; /* towards the goal, plus one */
    queue[tail++] = gb_index(world, query.goal);
    next[queue[0]] = queue[0] + 1;
    for (size_t head = 0; head < tail; head++) {
        gb_cell at = gb_cell_at(world, queue[head]);
        for (int move = 0; move < 4; move++) {
            gb_cell to = {at.row + (move == 0) - (move == 1), at.col + (move == 2) - (move == 3)};
            if (!gb_is_open(world, to) || next[gb_index(world, to)]) continue;
            next[queue[tail++] = gb_index(world, to)] = queue[head] + 1;
        }
    }
    for (size_t at = start; next[at]; at = next[at] - 1) {
        gb_path_append(path, gb_cell_at(world, at));
        if (at == queue[0]) break;
    }
    gb_release(context->allocator, queue);
    AFTER
    return GB_OK;
}

GB_PLUGIN(.name = "mine", .features = GB_FOUR_MOVES, .solve = solve)
"""


def plugin(gridbench, name="mine.c", before="", after=""):
    gridbench.write(name, PLUGIN.replace("BEFORE", before).replace("AFTER", after))
    return name


def bench(gridbench, *arguments, **options):
    return gridbench.json("bench", *BRIEF, *arguments, **options)


def load(gridbench, name):
    return json.loads((gridbench.folder / name).read_text())


def by_solver(run):
    return {result["solver"]: result for result in run["results"]}


def without_timings(run):
    """All that must be the same each time that one sweep is run."""
    results = [{key: value is not None if key in TIMINGS else value for key, value in result.items()}
               for result in run["results"]]
    return {**run, "results": results, "created": None, "seconds": None, "merged": None}
