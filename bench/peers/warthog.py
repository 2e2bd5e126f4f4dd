"""Times gridbench's solvers beside warthog's, on Moving AI scenarios with 8 moves.

    python3 bench/peers/warthog.py build/gridbench WARTHOG MAPS/*.scen

WARTHOG is a folder with the programs warthog and warthog-jps, and each scenario's map lies beside it.
Both sides answer the same 100 queries, and take turns. A time is the median, over the passes, of the mean
for a query. Ours is what `gridbench bench` measures, and includes writing every cell of the path; warthog's
is its own clock, which leaves that out.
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

QUERIES, TURNS, PASSES_A_TURN = 100, 3, 3
# Our solver, and the program and algorithm that it is compared with.
PAIRS = [("auto", "warthog-jps", "jps2"), ("auto-indexed", "warthog-jps", "jps2+"),
         ("jps-plus", "warthog-jps", "jps2+"), ("flat-astar", "warthog", "astar")]


def output_of(*words: object) -> str:
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{done.stderr}")
    return done.stdout


def chosen_queries(scenario: Path) -> list[str]:
    """Evenly spaced, among those that have a route."""
    rows = [line.split() for line in scenario.read_text().splitlines()]
    lines = ["\t".join(row) + "\n" for row in rows if len(row) == 9 and float(row[8]) > 0]
    if not lines:
        sys.exit(f"{scenario} has no query with a route")
    return [lines[(2 * i + 1) * len(lines) // (2 * QUERIES)] for i in range(QUERIES)]


def time_map(gridbench: Path, warthog: Path, scenario: Path, scratch: Path) -> dict[str, float]:
    """The microseconds for a query, by the name of each solver and algorithm."""
    map_file, queries = scenario.with_suffix(""), chosen_queries(scenario)
    once, repeated = scratch / "once.scen", scratch / "repeated.scen"
    once.write_text("version 1\n" + "".join(queries))
    repeated.write_text("version 1\n" + "".join(queries * (1 + PASSES_A_TURN)))
    samples: dict[str, list[float]] = defaultdict(list)
    for _ in range(TURNS):
        run = json.loads(output_of(gridbench, "bench", map_file, "--scen", once, "--json", "--repetitions",
                                   PASSES_A_TURN, "--solvers", ",".join(ours for ours, _, _ in PAIRS)))
        for result in run["results"]:
            samples[result["solver"]] += result["query"]["samples_ns"]
        for program, algorithm in dict.fromkeys(pair[1:] for pair in PAIRS):
            table = output_of(warthog / program, "--alg", algorithm, "--scen", repeated, "--map", map_file)
            rows = list(csv.DictReader(table.splitlines(), delimiter="\t"))
            cost = statistics.mean(float(row["pcost"]) for row in rows)
            if not math.isclose(cost, run["workloads"][0]["mean_cost"], rel_tol=1e-4):
                sys.exit(f"{algorithm} and gridbench disagree on the costs in {scenario}")
            # warthog allocates its nodes in the first pass, so that is left out.
            for first in range(QUERIES, len(rows), QUERIES):
                samples[algorithm].append(statistics.mean(float(row["nanos"])
                                                          for row in rows[first:first + QUERIES]))
    return {name: statistics.median(times) / 1000 for name, times in samples.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gridbench", type=Path)
    parser.add_argument("warthog", type=Path)
    parser.add_argument("scenarios", type=Path, nargs="+")
    options = parser.parse_args()

    print("| Map |", " | ".join(f"`{ours}` / `{theirs}`" for ours, _, theirs in PAIRS), "|")
    print("|---" * (1 + len(PAIRS)) + "|")
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for scenario in options.scenarios:
            us = time_map(options.gridbench, options.warthog, scenario, Path(scratch))
            cells = [f"{us[ours]:,.1f} / {us[theirs]:,.1f}" for ours, _, theirs in PAIRS]
            print(f"| {scenario.name.removesuffix('.map.scen')} |", " | ".join(cells), "|", flush=True)
            ratios.append([us[theirs] / us[ours] for ours, _, theirs in PAIRS])
    means = [f"{statistics.geometric_mean(column):.1f}×" for column in zip(*ratios)]
    print("| Geometric mean of the ratios |", " | ".join(means), "|")


if __name__ == "__main__":
    main()
