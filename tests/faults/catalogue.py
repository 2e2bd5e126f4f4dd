"""The faulty solvers in this folder, and what `check` should say of each."""
from collections import namedtuple

from program import BINARY

FOLDER = BINARY.parent / "faults"

# `kinds` are the findings that the mistake gives on seeds 1 to 5, shrunk or not. `cells` is the most
# that the shrunk map may have: 16, unless the mistake needs a larger map, and then a little above the
# size that shrinking reaches.
Fault = namedtuple("Fault", "solver name kinds cells", defaults=[16])

FAULTS = [
    Fault("bfs", "state-survives", "missed-route"),
    Fault("bfs", "reset-misses-cells", "missed-route"),
    Fault("bfs", "height-as-stride", "missed-route through-wall"),
    Fault("bfs", "row-and-column-swapped", "missed-route through-wall"),
    Fault("bfs", "index-wraps-at-row-end", "illegal-move"),
    Fault("bfs", "reads-past-border", "border-read"),
    Fault("bfs", "reads-before-first-cell", "border-read"),
    Fault("bfs", "walls-in-64-bit-rows", "missed-route through-wall", 66),
    Fault("bfs", "8-bit-coordinates", "illegal-move missed-route", 258),
    Fault("bfs", "16-bit-steps", "wrong-start", 133_000),
    Fault("bfs", "queue-size-guessed", "missed-route", 10_000),
    Fault("bfs", "queue-depth-guessed", "missed-route", 120),
    Fault("bfs", "8-bit-stamps", "missed-route"),
    Fault("bfs", "8-bit-stamps-skip-zero", "missed-route"),
    Fault("bfs", "16-bit-stamps", "missed-route"),
    Fault("bfs", "out-and-back", "missed-route too-long"),
    Fault("bfs", "starts-inside-wall", "endpoint-on-wall"),
    Fault("bfs", "partial-path", "wrong-end"),
    Fault("bfs", "start-missing", "wrong-start"),
    Fault("bfs", "goal-doubled", "repeated-cell"),
    Fault("bfs", "jump-crosses-wall", "through-wall"),
    Fault("bfs", "writes-to-input", "input-write"),
    Fault("bfs", "path-buffer-overrun", "path-overrun"),
    Fault("bfs", "leaks-without-a-route", "leak"),
    Fault("bfs", "prints-without-a-route", "stray-print"),
    Fault("bfs", "first-map-remembered", "missed-route"),
    Fault("bfs", "misses-unblocking", "missed-route"),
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
    Fault("astar", "free-cell-is-a-wall", "missed-route"),
    Fault("astar", "pays-on-leaving", "too-long"),
    Fault("astar", "reports-cost-with-start", "wrong-cost"),
    Fault("two_way", "stops-at-first-meeting", "too-long"),
    Fault("two_way", "backward-half-pays-forward", "too-long"),
    # It writes past arrays of 400 cells, so the symptom depends on how the compiler lays them out.
    Fault("two_way", "fixed-size-arrays", "crash illegal-move missed-route off-map path-overrun "
          "through-wall too-long wrong-end wrong-start", 450),
    Fault("dfs", "recursion-never-ends", "stack-overflow"),
    # The bound is for a stack of 8 MiB, and leaves room for a compiler with smaller stack frames.
    Fault("dfs", "recursion-overflows", "stack-overflow", 200_000),
    Fault("dfs", "claims-a-bound", "over-bound"),
    Fault("layered", "visited-by-cell", "missed-route"),
    Fault("layered", "visited-ignores-breaks", "missed-route too-long"),
    Fault("layered", "visited-ignores-energy", "missed-route too-long"),
    Fault("layered", "any-key-opens", "locked-door"),
    Fault("layered", "key-under-start-missed", "missed-route"),
    Fault("layered", "refills-before-paying", "out-of-energy"),
    Fault("labyrinth", "up-and-down-swapped", "off-map through-wall wrong-end"),
    Fault("labyrinth", "heuristic-overestimates", "too-long"),
    Fault("labyrinth", "heuristic-inconsistent", "too-long"),
    Fault("labyrinth", "open-node-never-relaxed", "too-long"),
    Fault("labyrinth", "16-bit-length", "wrong-cost", 133_000),
    Fault("labyrinth", "one-row-short", "missed-route", 1000),
]

# The faults that an option describes exactly. No other may be given one.
DESCRIBED_BY = {
    "out-and-back": "--conventions distinct-endpoints",
    "starts-inside-wall": "--conventions open-endpoints",
    "partial-path": "--conventions reachable-only",
    "start-missing": "--conventions no-start,distinct-endpoints",  # it keeps a start that is the goal
    "single-precision": "--conventions float32",
    "pays-on-leaving": "--pricing leave",
}
# Their causes may name an option. It is not suggested, because the heuristic keeps the usual diagonal.
PARTLY_DESCRIBED = {"diagonal-truncated", "diagonal-is-1.4"}


def naming(solver):
    """The options that name one of the faulty solvers."""
    if solver == "labyrinth":
        return "--program", FOLDER / solver
    return "--solver", FOLDER / f"{solver}.so"


def cells_of(failure):
    return sum(map(len, failure["map"]))
