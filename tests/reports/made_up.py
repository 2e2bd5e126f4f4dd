"""Runs whose times are made up, so that what a report must say of them is known."""
import json
import random

from regress.stored_runs import frozen_run, save, set_time, timed_result

BFS = ["csr-bfs", "flat-bfs"]
EVERY_SECTION = {
    "schema": 1,
    "kind": "gridbench-experiment",
    "name": "every section",
    "defaults": {
        "sizes": [32],
        "densities": [0.2],
        "solvers": BFS,
        "queries": 4,
        "repetitions": 6,
        "min-time": "0.01ms",
    },
    "sweeps": [
        {"name": "grid", "sizes": [16, 24, 32], "densities": [0.2, 0.35, 0.55]},
        {"name": "kinds", "solvers": [*BFS, "csr-astar", "flat-astar", "auto"], "whole-process": True},
        {
            "name": "kinds",
            "solvers": [
                "hash-bfs",
                "adjacency-dfs",
                "compact-astar",
                "contracted-astar",
                "offsets-dfs",
                "bucket-astar",
                "twoway-bfs",
            ],
        },
        {"name": "edits", "tasks": ["edits"]},
        {"name": "teleporters", "teleporters": 4},
        {"name": "threads", "threads": [2]},
        {"name": "maze", "families": ["maze"]},
    ],
}
# A query's time in ns for each cell, on every workload but the exceptions.
USUAL_TIMES = {
    "csr-bfs": 5,
    "flat-bfs": 3,
    "csr-astar": 2.5,
    "flat-astar": 2,
    "auto": 0.5,
    "hash-bfs": 20,
    "adjacency-dfs": 0.2,
    "offsets-dfs": 0.1,
    "bucket-astar": 0.3,
}
EXCEPTIONS = {
    ("maze 32x32", "csr-bfs"): 1,
    ("random 16x16 35% walls", "csr-bfs"): 3,
    ("random 32x32 20% walls, teleporters 4", "csr-bfs"): 50,
}
USUAL_COUNTS = {"instructions": 50, "l1_misses": 0.5, "l2_misses": 0.01, "l3_misses": 0, "mispredicts": 0.5}
NODES = 1000


def add_counts(result, nodes=NODES, **for_a_node):
    totals = {event: rate and rate * nodes for event, rate in {**USUAL_COUNTS, **for_a_node}.items()}
    result["explain"] = {
        "simulated": True,
        "queries": 4,
        **totals,
        "cache_bytes": [32 << 10, 512 << 10, 32 << 20],
    }
    result["counters"] = {**result["counters"], "expanded": nodes}
    result["bytes_peak"] = 1 << 18


def run_with_every_section(gridbench):
    """A real run with new times. They are not paired, so the intervals in results.csv settle each verdict."""
    gridbench("bench", "--experiment", save(gridbench, "experiment.json", EVERY_SECTION), "-o", "run.json")
    run = json.loads((gridbench.folder / "run.json").read_text())
    cells = {workload["name"]: workload["rows"] * workload["cols"] for workload in run["workloads"]}
    for workload in run["workloads"]:
        del workload["timing"]
    noise = random.Random(1)
    for result in run["results"]:
        solver, workload = result["solver"], result["workload"]
        usual = EXCEPTIONS.get((workload, solver), USUAL_TIMES.get(solver, 7))
        result["query"].pop("node", None)
        set_time(result, usual * cells[workload] ** 1.3 * noise.uniform(0.98, 1.02))
        is_grid = result["representation"] in ("flat", "offsets")
        for timing, nanoseconds in ("prepare", 1e5), ("edit", 50), ("process", 1e6):
            if result[timing]:
                set_time(result, nanoseconds * noise.uniform(1, 2) * (1 if is_grid else 9), timing)
        if workload == "maze 32x32":
            add_counts(result, instructions=250 if is_grid else 50)
    return run


def one_workload():
    run = frozen_run()
    run["workloads"] = run["workloads"][:1]
    run["results"] = [
        result for result in run["results"] if result["workload"] == run["workloads"][0]["name"]
    ]
    return run


def made_up_run(times):
    """A shard with a workload for each name, from {name: {solver: (nanoseconds to prepare, to query)}}."""
    run = one_workload()
    workload, result = run["workloads"].pop(), timed_result(run)
    run.update(results=[], shard={"index": 1, "count": 1})
    run["plan"]["workloads"] = len(times)
    for position, (name, solvers) in enumerate(times.items()):
        run["workloads"].append({**workload, "name": name, "position": position})
        for solver, (prepare, query) in solvers.items():
            representation, _, search = solver.partition("-")
            made = dict(result, solver=solver, workload=name, representation=representation, search=search)
            set_time(made, prepare, "prepare")
            set_time(made, query)
            run["results"].append(made)
    return run


def summary_of(gridbench, run):
    save(gridbench, "shard.json", run)
    return " ".join(gridbench("merge", "shard.json", "-o", "run.json", "--force").stdout.split())
