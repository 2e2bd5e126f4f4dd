"""The faulty solvers in this folder, and what `check` should say of each."""
from collections import namedtuple

from program import BINARY

FOLDER = BINARY.parent / "faults"

# `cells` is the most that the shrunk map may have; `kinds` are the findings that describe the mistake.
Fault = namedtuple("Fault", "solver name kinds cells", defaults=[16])

WRONG_ANSWER = "too-long missed-route through-wall"
BAD_READ = "border-read crash"

FAULTS = [
    Fault("bfs", "state-survives", "missed-route"),
    Fault("bfs", "reset-misses-cells", "missed-route too-long"),
    Fault("bfs", "height-as-stride", WRONG_ANSWER),
    Fault("bfs", "row-and-column-swapped", WRONG_ANSWER),
    Fault("bfs", "index-wraps-at-row-end", "illegal-move"),
    Fault("bfs", "reads-past-border", BAD_READ),
    Fault("bfs", "reads-before-first-cell", BAD_READ),
    Fault("bfs", "walls-in-64-bit-rows", WRONG_ANSWER, 66),
    Fault("bfs", "8-bit-coordinates", "missed-route illegal-move", 258),
    Fault("bfs", "16-bit-steps", "wrong-start", 140_000),
    Fault("bfs", "queue-size-guessed", "missed-route too-long", 4000),
    Fault("bfs", "queue-depth-guessed", "missed-route", 200),
    Fault("bfs", "8-bit-stamps", "missed-route too-long"),
    Fault("bfs", "8-bit-stamps-skip-zero", "missed-route too-long"),
    Fault("bfs", "16-bit-stamps", "missed-route too-long"),
    Fault("bfs", "out-and-back", "too-long missed-route"),
    Fault("bfs", "starts-inside-wall", "endpoint-on-wall"),
    Fault("bfs", "partial-path", "wrong-end"),
    Fault("bfs", "start-missing", "wrong-start"),
    Fault("bfs", "goal-doubled", "repeated-cell"),
    Fault("bfs", "jump-crosses-wall", "through-wall"),
    Fault("bfs", "writes-to-input", "input-write"),
    Fault("bfs", "path-buffer-overrun", "path-overrun", 5000),
    Fault("bfs", "leaks-without-a-route", "leak"),
    Fault("bfs", "prints-without-a-route", "stray-print"),
    Fault("bfs", "first-map-remembered", "missed-route too-long"),
    Fault("bfs", "misses-unblocking", "missed-route too-long"),
    Fault("bfs", "observed-twin-differs", "observed-differs"),
    Fault("bfs", "field-from-a-wall", "wrong-field"),
    Fault("bfs", "field-from-first-source", "wrong-field"),
    Fault("astar", "cuts-corner", "cut-corner"),
    Fault("astar", "heuristic-overestimates", "too-long"),
    Fault("astar", "heuristic-barely-overestimates", "too-long"),
    Fault("astar", "heuristic-ignores-cheap-cells", "too-long"),
    Fault("astar", "heuristic-scaled-by-local-cost", "too-long"),
    Fault("astar", "heuristic-ignores-wrapping", "too-long"),
    Fault("astar", "heuristic-inconsistent", "too-long"),
    Fault("astar", "heap-not-reordered", "too-long"),
    Fault("astar", "open-node-never-relaxed", "too-long"),
    Fault("astar", "sift-down-skips-last-child", "too-long"),
    Fault("astar", "stops-when-goal-is-pushed", "too-long"),
    Fault("astar", "cost-compounds", "too-long"),
    Fault("astar", "diagonal-truncated", "too-long"),
    Fault("astar", "diagonal-is-1.4", "too-long"),
    Fault("astar", "floats-compared-exactly", "wrong-start"),
    Fault("astar", "16-bit-distances", "too-long"),
    Fault("astar", "single-precision", "too-long"),
    Fault("astar", "infinity-is-a-billion", "missed-route"),
    Fault("astar", "free-cell-is-a-wall", "missed-route too-long"),
    Fault("astar", "pays-on-leaving", "too-long"),
    Fault("astar", "reports-cost-with-start", "wrong-cost"),
    Fault("two_way", "stops-at-first-meeting", "too-long"),
    Fault("two_way", "backward-half-pays-forward", "too-long"),
    Fault("two_way", "fixed-size-arrays",
          f"{WRONG_ANSWER} crash illegal-move wrong-start wrong-end off-map path-overrun", 800),
    Fault("dfs", "recursion-never-ends", "stack-overflow"),
    Fault("dfs", "recursion-overflows", "stack-overflow", 1_100_000),
    Fault("dfs", "claims-a-bound", "over-bound"),
    Fault("layered", "visited-by-cell", "missed-route too-long"),
    Fault("layered", "visited-ignores-breaks", "missed-route too-long"),
    Fault("layered", "visited-ignores-energy", "missed-route too-long"),
    Fault("layered", "any-key-opens", "locked-door"),
    Fault("layered", "key-under-start-missed", "missed-route too-long"),
    Fault("layered", "refills-before-paying", "out-of-energy"),
    Fault("labyrinth", "up-and-down-swapped", "off-map through-wall wrong-end"),
    Fault("labyrinth", "heuristic-overestimates", "too-long"),
    Fault("labyrinth", "heuristic-inconsistent", "too-long", 30),
    Fault("labyrinth", "open-node-never-relaxed", "too-long", 30),
    Fault("labyrinth", "16-bit-length", "wrong-cost", 140_000),
    Fault("labyrinth", "one-row-short", "missed-route", 1000),
]


def naming(solver):
    """The options that name one of the faulty solvers."""
    if solver == "labyrinth":
        return "--program", FOLDER / solver
    return "--solver", FOLDER / f"{solver}.so"


def cells_of(failure):
    return sum(map(len, failure["map"]))
