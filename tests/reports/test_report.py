import math

import pytest
from scipy import stats

from gridbench_report.sections.growth import fit_exponent
from gridbench_report.styles import assign_styles
from regress.stored_runs import FROZEN, save, set_time, timed_result
from reports.drawn import Report, slow_to_draw
from reports.made_up import made_up_run, one_workload, summary_of
from reports.recomputed import assert_links_to, assert_says

GRID = {"flat-bfs": (10, 100)}
GRID_WINS, GRAPH_WINS, CLOSE = ({**GRID, "csr-bfs": (1010, ns)} for ns in (200, 50, 104))


@slow_to_draw
def test_names_stay_text_and_sections_without_data_are_left_out(gridbench):
    name = '=1+1 <script>alert("$\\frac$")</script>'
    run = one_workload()
    run["command"] = run["workloads"][0]["name"] = run["workloads"][0]["family"] = name
    for result in run["results"]:
        result["workload"] = name
    timed_result(run)["solver"] = name
    report = Report.of(gridbench, run)
    assert name in report.text and report.tags.count("script") == 1
    assert "Time against size" not in report.text and "The cost of edits" not in report.text
    assert report.table("results")[0]["workload"] == f"'{name}"


def test_a_history_opens_with_its_shifts_and_then_the_answer_of_its_newest_run(gridbench):
    for number in range(3):
        run = made_up_run({"w": GRID_WINS})
        grid = run["results"][0]
        grid["counters"] = {**grid["counters"], "expanded": 58 + 1000 * (number == 2)}
        save(gridbench, f"runs/{number}.json", run)
    report = Report(gridbench, "runs")
    assert report.printed.startswith("Over 3 runs, 1 of") and (report.folder / "trend.png").exists()
    total, shift, newest = report.claims[:3]
    points = [
        row for row in report.table("trends") if (row["solver"], row["figure"]) == ("flat-bfs", "expanded")
    ]
    before, _, after = (float(row["value"]) for row in points)
    assert_says(total, "Of {} change, {} can be put down to one commit.", 1, 0)
    wording = "At 2.json, 1 series shifted: nodes expanded of flat-bfs on w, from {} to {}. {}"
    assert_says(shift, wording, before, after, report.table("shifts")[0]["doubt"])
    assert_links_to(report, shift, [("2.json", "flat-bfs")])
    assert newest.text.startswith("Graph or grid, in the newest run? Pick a grid (flat)")


def test_bad_input_leaves_no_report(gridbench):
    gridbench.write("cut.json", FROZEN.read_text()[:300])
    assert "cut.json" in gridbench.refusal("report", "cut.json", "-o", "out")
    assert not (gridbench.folder / "out").exists()


@slow_to_draw
@pytest.mark.parametrize(
    "workloads, headline, finding",
    [
        (
            [GRAPH_WINS] * 3 + [GRID_WINS],
            "Pick a stored graph (csr) for most workloads like these, if you ask enough queries to repay "
            "building it, but a grid (flat) for w3.",
            "after 20 queries",
        ),
        ([CLOSE], "No pick: this run does not show either", "csr-bfs took 1.04× as long as flat-bfs, but"),
        (
            [GRID_WINS, GRAPH_WINS] + [CLOSE] * 3,
            "No clear pick: most workloads were undecided",
            "does not mean equal",
        ),
        (
            [{**GRID, "offsets-bfs": (1, 200)}],
            "This run cannot choose between a graph and a grid: it timed no stored " "graph.",
            "Of 2 exact solvers on w0, flat-bfs was clearly the fastest.",
        ),
        (
            [GRID, {"csr-bfs": (1, 1)}],
            "This run cannot choose between a graph and a grid: they were never timed",
            "",
        ),
    ],
)
def test_the_answer_claims_no_more_than_the_run_showed(gridbench, workloads, headline, finding):
    report = Report.of(gridbench, made_up_run({f"w{place}": each for place, each in enumerate(workloads)}))
    assert report.printed.startswith(headline) and finding in report.printed


@slow_to_draw
def test_many_maps_get_one_figure_and_not_a_ranking_each(gridbench):
    run = made_up_run({f"{place}.map": GRID_WINS for place in range(40)})
    for workload in run["workloads"]:
        workload.update(family=None, density=None, map=workload["name"], thumbnail={"rows": ["."], "step": 1})
    report = Report.of(gridbench, run)
    figures = [path.read_text() for path in report.folder.glob("workloads*.svg")]
    assert [figure.count('id="panel-') for figure in figures] == [1]
    assert len(report.table("fastest")) == 40


@slow_to_draw
def test_the_terminal_and_the_report_give_the_same_verdicts(gridbench):
    # Each interval reaches 2% either way, so medians must be over 7.2% apart to leave 3% between them.
    graph_queries = {"repaid": 50, "close": 107, "behind": 108, "unsure": 200}
    grid = (10, 100)
    run = made_up_run({name: {"csr-bfs": (1010, ns), "flat-bfs": grid} for name, ns in graph_queries.items()})
    run["results"][-1]["query"]["samples_ns"].pop()
    save(gridbench, "shard.json", run)

    summary = " ".join(gridbench("merge", "shard.json", "-o", "run.json").stdout.split())
    for row in ("repaid graph 2.00x", "close too close", "behind grid 1.08x", "unsure few samples"):
        assert row in summary
    report = Report(gridbench, "run.json")
    assert report.printed.startswith(
        "It depends: a grid (flat) for behind, and a stored graph (csr) for repaid."
    )
    for said in (
        "2 were too close to call",
        "On 1, too few samples",
        "Only BFS was tried",
        "on behind, where flat-bfs was 1.08× as fast",
        "on repaid, where csr-bfs was 2.0× as fast",
    ):
        assert said in report.printed
    assert "it repays that by query 20 (19 to 22)" in report.text
    keys = "verdict", "queries to repay", "fewest queries", "most queries"
    assert [" ".join(map(row.get, keys)).strip() for row in report.table("payback-everywhere")] == [
        "repaid 20 19 22",
        "not clear",
        "never",
        "not clear",
    ]


@slow_to_draw
def test_a_graph_pays_for_its_edits(gridbench):
    graph_edits = {"cheap": 15, "even": 20, "dear": 100}
    run = made_up_run({name: {"csr-bfs": (1010, 50), "flat-bfs": (10, 100)} for name in graph_edits})
    for workload in run["workloads"]:
        workload.update(task="edits", queries=3, unreachable_queries=1, edits=20)
    for result in run["results"]:
        result["edit"] = dict(result["query"])
        set_time(result, graph_edits[result["workload"]] if result["solver"] == "csr-bfs" else 10, "edit")
    assert "dear 5.0 csr-bfs 550 ns flat-bfs 150 ns" in summary_of(gridbench, run)
    report = Report(gridbench, "run.json")
    assert report.printed.startswith("No clear pick, but where either side won, it was a stored graph (csr).")
    assert (
        "the stored graph 1. On 2, one side had the faster queries, but its edits may undo" in report.printed
    )
    paybacks = report.table("payback-everywhere")
    assert [row["queries to repay"] or row["verdict"] for row in paybacks] == ["40", "not clear", "never"]


@slow_to_draw
def test_the_best_of_each_side_meet_at_any_exact_search(gridbench):
    times = {
        "flat-bfs": 100,
        "flat-dijkstra": 400,
        "contracted-dijkstra": 50,
        "compact-bfs": 200,
        "flat-dfs": 1,
        "twoway-bfs": 2,
    }
    run = made_up_run({"maze": {solver: (10, ns) for solver, ns in times.items()}})
    run["results"][-2]["exact"] = False
    run["results"][-1].update(representation="flat", search="twoway")
    summary = summary_of(gridbench, run)
    assert "maze grid 2.00x - graph 8.00x -" in summary
    assert "maze contracted-dijkstra flat-bfs graph 2.00x" in summary
    report = Report(gridbench, "run.json")
    assert report.table("graph-or-grid-any-search") == [
        {
            "workload": "maze",
            "best stored graph": "contracted-dijkstra",
            "best grid": "flat-bfs",
            "faster": "graph",
            "lead": "2.0",
            "graph's query (ns)": "50",
            "grid's query (ns)": "100",
        }
    ]
    assert ("contracted-dijkstra", "flat-bfs") in [
        (row["stored graph"], row["grid"]) for row in report.table("payback")
    ]


def run_with_plugin(**described):
    run = made_up_run({"w": {"flat-astar": (10, 100), "csr-astar": (10, 200), "my-solver": (10, 25)}})
    run["results"][-1].update(described)
    return run


@pytest.mark.parametrize(
    "described, verdict",
    [
        ({"representation": "graph", "search": "astar"}, "w - - - graph 4.00x"),
        ({"representation": "Adjacency List", "search": "A*"}, "w - - - graph 4.00x"),
        ({"representation": "grid", "search": "astar"}, "w - - - grid 8.00x"),
        ({"representation": "csr", "search": None}, "w my-solver flat-astar graph 4.00x"),
        ({"representation": "grid", "search": "jps", "solver": "jps"}, "w csr-astar jps grid 8.00x"),
        ({"representation": "quadtree", "search": "astar"}, None),
        ({"representation": None, "search": "astar"}, None),
        ({"representation": "graph", "search": "astar", "exact": False}, None),
        ({"representation": "graph", "search": "astar", "clock": "program"}, None),
    ],
)
def test_a_plugin_is_on_the_side_that_it_names(gridbench, described, verdict):
    summary = summary_of(gridbench, run_with_plugin(**described))
    assert (verdict or "w - - - grid 2.00x") in summary
    assert ("On the side that they name" in summary) == bool(verdict)


@slow_to_draw
def test_the_report_says_whose_word_it_took(gridbench):
    report = Report.of(gridbench, run_with_plugin(representation="grid", search="a*"))
    assert report.printed.startswith("Pick a grid (my-solver) for a workload like this one.")
    assert "my-solver was 8.0× as fast" in report.printed and "counts my-solver as a grid" in report.printed
    assert [row["grid"] for row in report.table("payback")] == ["my-solver", "flat-astar"]


@slow_to_draw
def test_a_winner_must_be_clear_of_every_solver_that_ran_everywhere(gridbench):
    everywhere = {"flat-bfs": (10, 100), "csr-bfs": (10, 200), "hash-bfs": (10, 300)}
    run = made_up_run(
        {
            "partial": {**everywhere, "flat-astar": (10, 1)},
            "wide": everywhere,
            "close": {**everywhere, "csr-bfs": (10, 99)},
        }
    )
    run["workloads"][1].update(rows=99)
    run["workloads"][2].update(density=0.45)
    run["results"][6]["query"]["low_ns"] = 90
    winners = Report.of(gridbench, run).table("winners")
    assert [(row["workload"], row["fastest"], row["clear"]) for row in winners] == [
        ("partial", "flat-bfs", "yes"),
        ("wide", "flat-bfs", "no"),
        ("close", "csr-bfs", "no"),
    ]


@slow_to_draw
def test_runs_are_pooled_unless_they_repeat_a_result_or_differ_in_build_or_workload(gridbench):
    solvers = {
        "graph": "csr-bfs",
        "grid": "flat-bfs",
        "again": "csr-bfs",
        "build": "hash-bfs",
        "map": "hash-dfs",
    }
    runs = {name: made_up_run({"w": {solver: (10, 100)}}) for name, solver in solvers.items()}
    runs["build"]["build"]["commit"] = "other"
    runs["map"]["workloads"][0]["fingerprint"] = "0" * 16
    report = Report(gridbench, *(save(gridbench, name, run) for name, run in runs.items()))
    assert [row["workload"] for row in report.table("results")] == [
        "w [graph + grid]",
        "w [graph + grid]",
        "w [again]",
        "w [build]",
        "w [map]",
    ]
    assert "are kept apart" in report.text and "are pooled" in report.text


def test_each_solver_has_its_own_style_in_every_report_and_each_tuned_one_its_own_colour(gridbench):
    names = [solver["name"] for solver in gridbench.json("list")]
    tuned = names[names.index("twoway-bfs"):] + [f"tuned-{number}" for number in range(10)]
    styles = assign_styles([*names, *tuned, *(f"student-{number}" for number in range(30))], tuned)
    assert len(set(styles.values())) == len(styles)
    assert len({styles[name].colour for name in tuned}) == len(tuned)
    assert all(assign_styles([name], tuned)[name] == styles[name] for name in names)


def test_the_fit_agrees_with_scipy():
    cells, times = [256, 576, 1024, 4096], [900, 2500, 3900, 21000]
    fit = stats.linregress(list(map(math.log, cells)), list(map(math.log, times)))
    expected = fit.slope, fit.stderr * stats.t.ppf(0.975, len(cells) - 2)
    assert fit_exponent(cells, times) == pytest.approx(expected, rel=1e-3)
