"""The list of workloads on which auto is beaten, and the note of an index that gives way."""
import re

import pytest

from program import SANITIZED
from measure.runs import bench, load
from regress.stored_runs import save, set_time

SOLVERS = ["auto", "auto-indexed", "tiled-astar", "flat-bfs", "csr-bfs", "flat-dfs", "cell-hierarchy"]


def summary_with_times(gridbench, times, sweep="cliffs"):
    """Of a real run on open maps, whose times are replaced by {side: {solver: nanoseconds}}."""
    sweeps = [{"name": sweep, "families": ["open"], "sizes": list(times), "queries": 4, "solvers": SOLVERS}]
    experiment = save(gridbench, "e.json", {"schema": 1, "kind": "gridbench-experiment", "sweeps": sweeps})
    brief = ("--repetitions", 2, "--min-time", "0.01ms")
    gridbench("bench", *brief, "--experiment", experiment, "--shard", "1/1", "-o", "run.json")
    run = load(gridbench, "run.json")
    sides = {workload["name"]: workload["rows"] for workload in run["workloads"]}
    for workload in run["workloads"]:
        del workload["timing"]
    for result in run["results"]:
        set_time(result, times[sides[result["workload"]]].get(result["solver"], 1000))
    return gridbench("merge", save(gridbench, "run.json", run), "-o", "merged.json").stdout


def losses_of(solver, summary):
    heading, *table = summary.split(f"Cliffs of {solver}. ")[1].split("\n\n")[0].splitlines()
    rows = [re.split(r"  +", row) for row in table[1:]]
    return re.search(r"\d+ of \d+", heading)[0], [(row[0], row[-2], row[-1]) for row in rows]


def test_each_loss_is_listed_with_the_worst_first(gridbench):
    times = {8: {"flat-bfs": 850}, 9: {}, 10: {"csr-bfs": 250, "flat-bfs": 500}}
    summary = summary_with_times(gridbench, times)
    losses = [("open 10x10", "csr-bfs", "4.00x"), ("open 8x8", "flat-bfs", "1.18x")]
    assert losses_of("auto", summary) == losses_of("auto-indexed", summary) == ("1 of 3", losses)
    assert "Graph or grid?" not in summary
    answer = gridbench("report", "merged.json", "-o", "report").stdout
    assert "a sweep named cliffs" in " ".join(answer.split())


def test_an_inexact_solver_or_the_chosen_one_is_no_rival_and_an_index_only_for_an_index(gridbench):
    times = {8: {"flat-dfs": 10}, 9: {"cell-hierarchy": 500}, 10: {"tiled-astar": 400}}
    summary = summary_with_times(gridbench, times)
    assert losses_of("auto", summary) == ("0 of 3", [])
    assert ("open 9x9", "cell-hierarchy", "2.00x") in losses_of("auto-indexed", summary)[1]
    assert "flat-dfs" not in summary.split("Cliffs of", 1)[1]


def test_other_sweeps_have_no_such_list(gridbench):
    summary = summary_with_times(gridbench, {8: {"flat-bfs": 100}}, sweep="sizes")
    assert "Cliffs" not in summary and "Graph or grid?" in summary


def test_an_index_that_would_pass_the_memory_limit_gives_way_with_a_warning(gridbench):
    gridbench("gen", "terrain", "--size", 300, "-o", "map.txt")
    question = ("solve", "map.txt", "--solver", "auto-indexed")
    assert not gridbench(*question).stderr
    cramped = gridbench(*question, "--memory", "4M")
    assert "--memory" in cramped.stderr and "auto+components" in cramped.stderr
    assert gridbench.json(*question, "--memory", "4M")["cost"] == gridbench.json("solve", "map.txt")["cost"]


@pytest.mark.skipif(SANITIZED, reason="ASan's own memory passes the limit")
def test_a_run_notes_that_an_index_gave_way(gridbench):
    gridbench("gen", "terrain", "--size", 300, "-o", "map.txt")
    [result] = bench(gridbench, "map.txt", "--solver", "auto-indexed", "--memory-limit", "12M")["results"]
    assert (result["status"], result["chosen"]) == ("ok", "auto+components")
    assert "memory limit" in result["note"]
