"""Times gridbench's solvers beside warthog's with 8 moves, on Moving AI scenarios and on weighted maps.

    python3 bench/peers/warthog.py build/gridbench WARTHOG MAPS/*.scen
    python3 bench/peers/warthog.py build/gridbench WARTHOG --weighted 512

WARTHOG is a folder with the programs warthog and warthog-jps, and each scenario's map lies beside it.
The weighted maps come from `gridbench gen`, and have `--pricing area`, which is warthog's rule. The 3×3 cells
around each goal are given cost 1, since warthog's weighted A* is otherwise not always optimal.
Both sides answer the same 100 queries, must agree on the cost of each, and take turns. A time is the median,
over the passes, of the mean for a query. Ours is what `gridbench bench` measures, and includes writing every
cell of the path; warthog's is its own clock, which leaves that out.
"""
import argparse
import csv
import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Iterable, NamedTuple

QUERIES, PASSES_A_TURN = 100, 3
# Our solver, and the program and algorithm that it is compared with.
Pair = tuple[str, str, str]
PAIRS = [("auto", "warthog-jps", "jps2"), ("auto-indexed", "warthog-jps", "jps2+"),
         ("jps-plus", "warthog-jps", "jps2+"), ("flat-astar", "warthog", "astar")]
WEIGHTED_PAIRS = [(ours, "warthog", "astar_wgm") for ours in ("auto", "auto-indexed", "flat-astar")]
WEIGHTED_FAMILIES = ("terrain", "weighted")
# What each character of those maps costs. To warthog, 0 is a wall.
CELL_COSTS = "# 0\n. 1\n" + "".join(f"{digit} {digit}\n" for digit in range(2, 10))


class Workload(NamedTuple):
    """A map and its queries, as the arguments that give them to each side."""
    name: str
    ours: list[object]
    theirs: list[object]


def output_of(*words: object) -> str:
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{done.stderr}")
    return done.stdout


def written(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def repeated_scenario(queries: list[str], scratch: Path) -> Path:
    """All the passes of one of warthog's turns, and one before them."""
    return written(scratch / "repeated.scen", "version 1\n" + "".join(queries * (1 + PASSES_A_TURN)))


def chosen_queries(scenario: Path) -> list[str]:
    """Evenly spaced, among those that have a route."""
    rows = [line.split() for line in scenario.read_text().splitlines()]
    lines = ["\t".join(row) + "\n" for row in rows if len(row) == 9 and float(row[8]) > 0]
    if not lines:
        sys.exit(f"{scenario} has no query with a route")
    return [lines[(2 * i + 1) * len(lines) // (2 * QUERIES)] for i in range(QUERIES)]


def scenario_workload(scenario: Path, scratch: Path) -> Workload:
    map_file, queries = scenario.with_suffix(""), chosen_queries(scenario)
    once = written(scratch / "once.scen", "version 1\n" + "".join(queries))
    return Workload(scenario.name.removesuffix(".map.scen"), ours=[map_file, "--scen", once],
                    theirs=["--map", map_file, "--scen", repeated_scenario(queries, scratch)])


def level_around(rows: list[list[str]], goal_x: int, goal_y: int) -> None:
    """Gives the open cells around a goal the least cost.

    warthog 0.5 stops when it first generates the goal. That is optimal only if its heuristic is exact for
    the last step.
    """
    for row in rows[max(goal_y - 1, 0):goal_y + 2]:
        for x in range(max(goal_x - 1, 0), min(goal_x + 2, len(row))):
            if row[x] != "#":
                row[x] = "."


def weighted_workload(gridbench: Path, family: str, size: int, scratch: Path) -> Workload:
    """Generates a map with queries, and writes it as a native file and as warthog's three."""
    lines = output_of(gridbench, "gen", family, "--size", size, "--moves", 8, "--pricing", "area",
                      "--queries", QUERIES, "--as", "native").splitlines()
    first_row = lines.index(f"cells {size}x{size}") + 1
    cells = slice(first_row, first_row + size)
    rows = [list(line) for line in lines[cells]]
    queries = []
    for line in lines:
        if line.startswith("query "):
            start_y, start_x, goal_y, goal_x = map(int, line.replace(",", " ").split()[1:5])
            level_around(rows, goal_x, goal_y)
            queries.append(f"0 weighted.map {size} {size} {start_x} {start_y} {goal_x} {goal_y} 0\n")
    lines[cells] = ["".join(row) for row in rows]
    header = ["type octile", f"height {size}", f"width {size}", "map"]
    native = written(scratch / "weighted.grid", "\n".join(lines) + "\n")
    map_file = written(scratch / "weighted.map", "\n".join(header + lines[cells]) + "\n")
    costs = written(scratch / "weighted.costs", CELL_COSTS)
    return Workload(f"{family} {size}×{size}", ours=[native],
                    theirs=["--map", map_file, "--costs", costs,
                            "--scen", repeated_scenario(queries, scratch)])


def least_costs(gridbench: Path, workload: Workload) -> list[float]:
    """The reference's cost for each query. `bench` holds each of our solvers to the same."""
    table = output_of(gridbench, "bench", *workload.ours, "--solver", "auto", "--repetitions", 1,
                      "--per-query", "-")
    return [float(row["optimum"]) for row in csv.DictReader(table.splitlines())]


def time_warthog(program: Path, algorithm: str, workload: Workload, costs: list[float]) -> list[float]:
    """One turn: the nanoseconds for a query, in each pass."""
    table = output_of(program, "--alg", algorithm, *workload.theirs)
    rows = list(csv.DictReader(table.splitlines(), delimiter="\t"))
    if len(rows) != len(costs) * (1 + PASSES_A_TURN):
        sys.exit(f"{algorithm} and gridbench read different numbers of queries for {workload.name}")
    for row, cost in zip(rows, costs):
        if not math.isclose(float(row["pcost"]), cost, rel_tol=1e-5):  # warthog prints six digits
            sys.exit(f"query {row['id']} of {workload.name} costs {row['pcost']} by {algorithm}, "
                     f"and {cost} by gridbench")
    # warthog allocates its nodes in the first pass, so that is left out.
    return [statistics.mean(float(row["nanos"]) for row in rows[first:first + QUERIES])
            for first in range(QUERIES, len(rows), QUERIES)]


def time_workload(options: argparse.Namespace, pairs: list[Pair], workload: Workload) -> dict[str, float]:
    """The microseconds for a query, by the name of each solver and algorithm."""
    costs = least_costs(options.gridbench, workload)
    samples: dict[str, list[float]] = defaultdict(list)
    for _ in range(options.turns):
        run = json.loads(output_of(options.gridbench, "bench", *workload.ours, "--json", "--repetitions",
                                   PASSES_A_TURN, "--solvers", ",".join(ours for ours, _, _ in pairs)))
        for result in run["results"]:
            if result["status"] != "ok":
                sys.exit(f"{result['solver']} was not timed on {workload.name}: {result['reason']}")
            samples[result["solver"]] += result["query"]["samples_ns"]
        for program, algorithm in dict.fromkeys(pair[1:] for pair in pairs):
            samples[algorithm] += time_warthog(options.warthog / program, algorithm, workload, costs)
    return {name: statistics.median(times) / 1000 for name, times in samples.items()}


def print_table(options: argparse.Namespace, pairs: list[Pair], workloads: Iterable[Workload]) -> None:
    print("| Map |", " | ".join(f"`{ours}` / `{theirs}`" for ours, _, theirs in pairs), "|")
    print("|---" * (1 + len(pairs)) + "|")
    ratios = []
    for workload in workloads:
        us = time_workload(options, pairs, workload)
        cells = [f"{us[ours]:,.1f} / {us[theirs]:,.1f}" for ours, _, theirs in pairs]
        print(f"| {workload.name} |", " | ".join(cells), "|", flush=True)
        ratios.append([us[theirs] / us[ours] for ours, _, theirs in pairs])
    means = [f"{statistics.geometric_mean(column):.1f}×" for column in zip(*ratios)]
    print("| Geometric mean of the ratios |", " | ".join(means), "|")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gridbench", type=Path)
    parser.add_argument("warthog", type=Path)
    parser.add_argument("scenarios", type=Path, nargs="*")
    parser.add_argument("--weighted", type=int, action="append", metavar="SIZE",
                        help="time a terrain map and a weighted one of this size; repeatable")
    parser.add_argument("--turns", type=int, default=3,
                        help=f"how many turns each side takes, of {PASSES_A_TURN} passes each (default 3)")
    options = parser.parse_intermixed_args()
    if not options.scenarios and not options.weighted:
        parser.error("give scenarios, or --weighted SIZE")
    if options.turns < 1:
        parser.error("--turns must be at least 1")
    return options


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as folder:
        # Each workload overwrites the files of the one before, so each is made only when its time comes.
        scratch = Path(folder)
        if options.scenarios:
            print_table(options, PAIRS, (scenario_workload(path, scratch) for path in options.scenarios))
        if options.scenarios and options.weighted:
            print()
        if options.weighted:
            workloads = (weighted_workload(options.gridbench, family, size, scratch)
                         for size in options.weighted for family in WEIGHTED_FAMILIES)
            print_table(options, WEIGHTED_PAIRS, workloads)


if __name__ == "__main__":
    main()
