import csv
import json
import re
from html.parser import HTMLParser

import pytest
from scipy import stats

from gridbench_report.runs import Timing, load_study
from gridbench_report.sections.growth import fit_exponent
from gridbench_report.sections.payback import queries_to_repay
from gridbench_report.styles import assign_styles
from program import SANITIZED, Program
from regress.stored_runs import FROZEN, frozen_run, save, set_time, timed_result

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
        {"name": "grid", "sizes": [16, 24, 32], "densities": [0.2, 0.35, 0.5]},
        {"name": "kinds", "solvers": [*BFS, "csr-astar", "flat-astar", "auto"], "whole-process": True},
        {"name": "edits", "tasks": ["edits"]},
        {"name": "teleporters", "teleporters": 4},
        {"name": "threads", "threads": [2]},
        {"name": "maze", "families": ["maze"]},
    ],
}
slow_to_draw = pytest.mark.skipif(SANITIZED, reason="it is Python that draws")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def read_csv(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def full_run(tmp_path_factory):
    gridbench = Program(tmp_path_factory.mktemp("run"))
    gridbench("bench", "--experiment", save(gridbench, "experiment.json", EVERY_SECTION), "-o", "run.json")
    return gridbench.folder / "run.json"


@slow_to_draw
def test_a_full_report_is_whole_offline_and_true_to_the_run(gridbench, full_run):
    run = json.loads(full_run.read_text())
    for result in run["results"]:
        set_time(result, 3000.0 if result["representation"] == "csr" else 1000.0)
    printed = gridbench("report", save(gridbench, "run.json", run), "-o", "out").stdout
    folder = gridbench.folder / "out"
    page = Page(folder / "index.html")

    assert "the grid was faster in 14 (by 3.0×) and the stored graph was faster in none" in page.text
    assert printed.startswith("- Graph or grid?") and printed.endswith("out/index.html\n")
    for name in (
        "representation-and-search",
        "time-against-size",
        "time-against-density",
        "winners",
        "preparation",
        "bytes-a-cell",
        "time-a-node",
        "reachability",
        "edits",
        "teleporters",
        "ranking",
        "workloads",
        "whole-process",
        "maps",
    ):
        assert {f"{name}.png", f"{name}.svg"} <= set(page.links)
        assert (folder / f"{name}.png").read_bytes().startswith(b"\x89PNG")
    assert all(link.startswith(("data:", "#")) or (folder / link).is_file() for link in page.links)
    assert {"growth.csv", "threads.csv", "payback.csv"} <= set(page.links)
    assert [
        (row["solver"], row["workload"], float(row["query_median_ns"]))
        for row in read_csv(folder / "results.csv")
    ] == [(result["solver"], result["workload"], result["query"]["median_ns"]) for result in run["results"]]


def one_workload():
    run = frozen_run()
    run["workloads"] = run["workloads"][:1]
    run["results"] = [
        result for result in run["results"] if result["workload"] == run["workloads"][0]["name"]
    ]
    return run


@slow_to_draw
def test_names_stay_text_and_sections_without_data_are_left_out(gridbench):
    name = '=1+1 <script>alert("$\\frac$")</script>'
    run = one_workload()
    run["command"] = run["workloads"][0]["name"] = run["workloads"][0]["family"] = name
    for result in run["results"]:
        result["workload"] = name
    timed_result(run)["solver"] = name
    gridbench("report", save(gridbench, "run.json", run), "-o", "out")
    page = Page(gridbench.folder / "out" / "index.html")
    assert name in page.text and "script" not in page.tags
    assert "Time against size" not in page.text and "The cost of edits" not in page.text
    assert read_csv(gridbench.folder / "out" / "results.csv")[0]["workload"] == f"'{name}"
    assert not re.search(r"faster in \d", page.text), "two samples support no claim"


def test_a_history_is_drawn_with_its_shifts(gridbench):
    for number in range(3):
        run = one_workload()
        timed_result(run)["counters"]["expanded"] += 1000 * (number == 2)
        save(gridbench, f"runs/{number}.json", run)
    assert "At 2.json, 1 series shifted" in gridbench("report", "runs", "-o", "out").stdout
    assert (gridbench.folder / "out" / "trend.png").exists()


def test_bad_input_leaves_no_report(gridbench):
    gridbench.write("cut.json", FROZEN.read_text()[:300])
    assert "cut.json" in gridbench.refusal("report", "cut.json", "-o", "out")
    assert not (gridbench.folder / "out").exists()


def test_runs_that_repeat_one_another_are_kept_apart(gridbench):
    study = load_study([save(gridbench, name, frozen_run()) for name in ("old.json", "new.json")])
    assert len(study.workloads) == 2 * len(frozen_run()["workloads"])
    assert study.workloads[0].name.endswith("[old.json]") and study.notes


def test_each_solver_has_its_own_style_in_every_report(gridbench):
    names = [solver["name"] for solver in gridbench.json("list")]
    styles = assign_styles([], [*names, *(f"student-{number}" for number in range(30))])
    assert len(set(styles.values())) == len(styles)
    assert all(assign_styles([], [name])[name] == styles[name] for name in names)


def test_the_fit_agrees_with_scipy(full_run):
    results = [
        result
        for result in load_study([full_run]).results
        if result.solver == "csr-bfs"
        and result.workload.series == "random"
        and result.workload.density == 0.2
    ]
    fit = stats.linregress(
        stats.boxcox([result.workload.cells for result in results], 0),
        stats.boxcox([result.query.median for result in results], 0),
    )
    assert fit_exponent(results) == pytest.approx((fit.slope, fit.stderr * stats.t.ppf(0.975, 1)), rel=1e-3)


@pytest.mark.parametrize("query, expected", [(50, "20"), (100, "not clear"), (200, "never")])
def test_payback(query, expected):
    graph, grid = load_study([FROZEN]).results[:2]
    for result, times in ((graph, (1010, query)), (grid, (10, 100))):
        result.timings = {
            name: Timing(time, time, time, 9) for name, time in zip(("prepare", "query"), times)
        }
    assert queries_to_repay(graph, grid) == expected
