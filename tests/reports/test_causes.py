"""The verdicts on the counts of `bench --explain`, from runs with made-up times and counts."""
import pytest

from regress.stored_runs import save
from reports.drawn import Report, slow_to_draw
from reports.made_up import NODES, add_counts, made_up_run, summary_of


def explained_run(slower_ns, **slower_counts):
    run = made_up_run({"w": {"flat-bfs": (10, 100), "csr-bfs": (10, slower_ns)}})
    add_counts(run["results"][0])
    add_counts(run["results"][1], **slower_counts)
    run["results"][1]["bytes_peak"] = 1 << 20
    return run


@pytest.mark.parametrize("slower_ns, counts, said", [
    (200, {"instructions": 130}, "For each node, csr-bfs has more instructions (130 against 50.0)."),
    (200, {"l2_misses": 2}, "more L2 misses (2.00 against 0.010). Its 1.00 MiB outgrow the 512 KiB of L2"),
    (200, {"instructions": 80, "mispredicts": 1.5}, "mispredicts (1.50 against 0.500) and more instructions"),
    (200, {"instructions": 130, "l2_misses": None}, "has more instructions"),
    (900, {"l2_misses": 2}, "has more L2 misses"),
    (200, {"nodes": 2 * NODES}, "For each query, csr-bfs expands 2.0 times the nodes, and has more instr"),
    (200, {"instructions": 40, "l1_misses": 0.6}, "do not explain it: by them, csr-bfs should be no slower"),
    (200, {"l1_misses": 1}, "do not explain it: they account for a lead of only 1.21 times"),
    (120, {"l3_misses": 1}, "do not explain it: by them, the lead should be 4.32 times"),
    (101, {"instructions": 130}, "No lead is shown"),
])
def test_a_cause_is_named_only_where_the_counts_support_it(gridbench, slower_ns, counts, said):
    summary = summary_of(gridbench, explained_run(slower_ns, **counts))
    assert said in summary and "simulated by Valgrind" in summary
    assert ("has more" in summary) == any(word in said for word in ("more", "against"))


def test_simulated_counts_are_not_set_against_real_ones(gridbench):
    run = explained_run(200, instructions=130)
    run["results"][0]["explain"]["simulated"] = False
    assert "beats" not in summary_of(gridbench, run)


def test_damaged_counts_are_refused(gridbench):
    run = explained_run(200, l1_misses=-1)
    assert "results[1].explain.l1_misses" in gridbench.refusal("report", save(gridbench, "run.json", run))


@slow_to_draw
def test_the_report_draws_the_counts_and_gives_a_reason_at_each_size(gridbench):
    solvers = {"flat-dijkstra": (10, 100), "csr-dijkstra": (10, 200), "contracted-dijkstra": (10, 300)}
    run = made_up_run({"small": solvers, "large": solvers})
    run["workloads"][1].update(rows=99)
    for result in run["results"]:
        add_counts(result)
    add_counts(run["results"][4], l2_misses=2)
    report = Report.of(gridbench, run)
    assert (report.folder / "why.png").exists()
    assert "On large (counts: simulated), flat-dijkstra beats csr" in report.text
    assert [(row["workload"], row["verdict"]) for row in report.table("why")
            if row["slower"] == "csr-dijkstra"] == [("small", "unexplained"), ("large", "explained")]
    assert [row["for each"] for row in report.table("counts")][:3] == ["node", "node", "junction"]


def test_the_best_graph_meets_the_best_grid_though_each_has_a_nearer_rival(gridbench):
    run = made_up_run({"w": {"tiled-bfs": (10, 10), "contracted-astar": (10, 50), "flat-bfs": (10, 100)}})
    for result in run["results"]:
        add_counts(result)
    assert "contracted-astar beats flat-bfs by 2.00x" in summary_of(gridbench, run)
