"""Whether the figures of `gridbench bench` hold on other queries and other maps.

    python3 bench/measure/interval_coverage.py build/gridbench

For each workload it runs many seeds, and counts the 95% intervals that hold the median of all the runs.
It then sets auto's lead over flat-astar by default beside its lead on 8,000 different queries a sample.
"""
import argparse
import json
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

WORKLOADS = ["--sizes 512 --densities 0.2 --solvers flat-astar",
             "--families caves --sizes 128 --solvers flat-astar",
             "--families maze --sizes 127 --solvers flat-bfs",
             "--families rooms --sizes 128 --moves 8 --solvers auto"]


def results_of(gridbench: Path, options: str, seed: int) -> Any:
    words = [str(gridbench), "bench", *options.split(), "--seed", str(seed), "--json"]
    return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)["results"]


def print_coverage(gridbench: Path, options: str, seeds: int, jobs: int) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        runs = pool.map(partial(results_of, gridbench, options), range(1, seeds + 1))
        results = [run[0] for run in runs]
    for kind in "query", "unreachable":
        timings = [result[kind] for result in results if result[kind]]
        if not timings:
            continue
        common = statistics.median(timing["median_ns"] for timing in timings)
        holding = sum(timing["low_ns"] <= common <= timing["high_ns"] for timing in timings)
        width = statistics.median((each["high_ns"] - each["low_ns"]) / each["median_ns"] for each in timings)
        print(f"| `{options}` | {kind} | {holding} of {len(timings)} | {50 * width:.1f}% |", flush=True)


def print_leads(gridbench: Path, size: int, seeds: int) -> None:
    leads: dict[str, list[float]] = {"": [], "--timed-queries 8000 --repetitions 3": []}
    for seed in range(1, seeds + 1):
        for more, found in leads.items():
            options = f"--sizes {size} --densities 0.2 --solvers flat-astar,auto {more}"
            astar, auto = results_of(gridbench, options, seed)
            found.append(astar["query"]["median_ns"] / auto["query"]["median_ns"])
    default, long = (statistics.median(found) for found in leads.values())
    print(f"| {size}×{size} | {default:.2f}× | {long:.2f}× | {default / long - 1:+.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gridbench", type=Path)
    parser.add_argument("--seeds", type=int, default=100, help="for each workload; a tenth for each lead")
    parser.add_argument("--jobs", type=int, default=1, help="seeds of a workload at once; leads run alone")
    options = parser.parse_args()

    print("| Workload | Timing | Intervals that hold | Median half-width |\n|---|---|--:|--:|")
    for workload in WORKLOADS:
        print_coverage(options.gridbench, workload, options.seeds, options.jobs)
    print("\n| Map | Lead by default | On 8,000 queries | Difference |\n|---|--:|--:|--:|")
    for size in 64, 128:
        print_leads(options.gridbench, size, max(1, options.seeds // 10))


if __name__ == "__main__":
    main()
