"""The project file, `init`, and each solver's own options."""
import json
import shutil
import subprocess

import pytest

from program import ROOT
from teams import ADAPTER_C, C_LIBRARY, C_SOLVER, tuning

BFS = (ROOT / "docs/examples/bfs.c").read_text()
NAMED = BFS.replace('"my-bfs"', "NAME")
TINY = ("--sizes", 8, "--no-precheck", "--repetitions", 3)


@pytest.mark.parametrize("keys, message", [
    ({"schema": 2, "novelty": 1}, "newer gridbench"),
    ({"kind": "gridbench-experiment"}, "not a project file"),
    ({"sweep": []}, 'a project has no key "sweep"'),
    ({"solvers": [{"plugin": "a.c", "cflag": ""}]}, 'solver 1: a solver has no key "cflag"'),
    ({"solvers": [{"plugin": "a.c", "protocol": "a"}]}, "must have one of"),
    ({"solvers": [{"plugin": "a.c", "bound": 0.5}]}, '"bound": expected a ratio'),
    ({"solvers": [{"plugin": "a.c", "moves": 6}]}, "moves: "),
    ({"solvers": [{"plugin": "a.c", "conventions": ["backwards"]}]}, '"conventions": '),
    ({"solvers": [{"plugin": "a.c"}, {"plugin": "a.c"}]}, 'two solvers are called "a.c"'),
    ({"solvers": []}, "at least one solver"),
    ({"gate": {"treshold": 5}}, 'the gate has no key "treshold"'),
    ({"gate": {"inconclusive": "maybe"}}, '"inconclusive": '),
    ({"sweeps": [{"size": 8}]}, 'sweep 1: "size": a sweep has no such key'),
    ({"sweeps": [{"solvers": ["a.c", "tuned", "cor"]}]}, "has one called 'cor'"),
    ({"adapter": ["absent"]}, "the adapter absent is missing"),
    ({"adapter": [".."]}, "outside the repository"),
    ({}, "there is no a.c"),
])
def test_a_bad_project_is_refused_with_the_cause(team, keys, message):
    content = {"schema": 1, "kind": "gridbench-project", "solvers": [{"plugin": "a.c"}], **keys}
    team.write("p.json", json.dumps(content))
    assert message in team.refusal("check", "--project", "p.json")


def test_a_script_that_is_not_laid_over_is_named(team):
    first = team.commit()
    team.write("new.sh", "")
    team.project({"protocol": "sh new.sh"}, adapter=[])
    assert "has no new.sh. If it is newer" in team.refusal("duel", "--project", "p.json", first)


def test_an_unknown_revision_is_refused_before_anything_is_built(team):
    team.c_project()
    for command in [("duel", "HEAD", "v9"), ("history", "runs", "--backfill", "v9..HEAD")]:
        said = team.refusal(*command, "--project", "p.json")
        assert "unknown revision 'v9'" in said and "Building" not in said
    assert "needs --project" in team.refusal("history", "runs", "--backfill", "HEAD..HEAD")
    assert not (team.folder / "runs").exists()


def test_check_bench_and_trace_use_its_solvers_from_any_folder(team, gridbench):
    commit = team.c_project()
    team.write("gate/jumps.c", BFS.replace("gb_path_reverse(path);", ""))
    back = {"name": "back", "plugin": "gate/jumps.c", "conventions": "reversed", "bound": 1.5}
    team.project(C_SOLVER, back, sweeps=[{"sizes": [8]}, {"sizes": [9], "solvers": ["back", "flat-bfs"]}])
    project = ("--project", team.folder / "p.json")
    assert "2 passed" in gridbench("check", *project, "--quick").stdout
    run = gridbench.json("bench", *project, "--repetitions", 3, "--no-precheck")
    assert [(result["solver"], result["exact"]) for result in run["results"]] == [
        ("core", True), ("back", False), ("back", False), ("flat-bfs", True)]
    assert run["repository"]["commit"] == commit
    gridbench("trace", gridbench.map("S./.G"), *project, "--solver", "back", "-o", "page.html")

    team.write("tuning.h", tuning(directions=3))
    (failure,) = gridbench.json("check", *project, "--solver", "core", "--quick", status=1)["failures"]
    assert subprocess.run(failure["replay"], shell=True, capture_output=True).returncode == 1
    team.write("tuning.h", tuning())
    assert subprocess.run(failure["replay"], shell=True, capture_output=True).returncode == 0


def test_a_solvers_rules_are_its_own_unless_the_command_line_overrides_them(team):
    team.write("gate/astar.c", (ROOT / "docs/examples/astar.c").read_text())
    team.project({"name": "four", "plugin": "gate/astar.c"},
                 {"name": "eight", "plugin": "gate/astar.c", "moves": 8})

    def moves(*options):
        run = team.json("bench", *options, *TINY)
        return [workload["rules"]["moves"] for workload in run["workloads"] for result in run["results"]
                if result["workload"] == workload["name"]]

    assert moves("--project", "p.json") == [4, 8]
    assert moves("--project", "p.json", "--moves", 4) == [4, 4]
    assert moves("--solver", "flat-astar", "--moves", 8, "--solver", "csr-astar", "--moves", 4) == [8, 4]
    assert "different rules" in team.refusal("trace", team.map("S./.G"), "--project", "p.json")
    team.commit()
    rows = team.glance("HEAD")["comparisons"]
    assert [(row["new_solver"], "8 moves" in row["workload"]) for row in rows] == [
        ("four", False), ("eight", True)]


@pytest.mark.parametrize("line, exact", [
    ("--solver flat-bfs --solver csr-bfs --bound 2", [False, False]),
    ("--solver flat-bfs --bound 2 --solver csr-bfs", [False, False]),
    ("--solver flat-bfs --bound 2 --solver csr-bfs --bound 1", [False, True]),
    ("--bound 2 --solver flat-bfs --bound 1 --solver csr-bfs", [False, True]),
    ("--bound 2 --solvers flat-bfs,csr-bfs --bound 1", [True, True]),
    ("--solvers flat-bfs,csr-bfs --bound 1 --bound 2 --solver hash-bfs --bound 1", [False, False, True]),
])
def test_a_bound_that_is_given_once_binds_all_and_otherwise_its_own(gridbench, line, exact):
    assert [result["exact"] for result in gridbench.json("bench", *line.split(), *TINY)["results"]] == exact


def test_one_file_with_two_sets_of_flags_is_two_solvers(gridbench):
    gridbench.write("named.c", NAMED)
    one, two = ("--cflags", '-DNAME="one"'), ("--cflags", """'-DNAME="and two"'""")
    run = gridbench.json("bench", "--solver", "named.c", *one, "--solver", "named.c", *two, *TINY)
    assert [result["solver"] for result in run["results"]] == ["one", "and two"]
    duel = gridbench.json("duel", "named.c", *one, "named.c", *two, "--sizes", 8, "--for", "1ms")
    row = duel["comparisons"][0]
    assert (row["old_solver"], row["new_solver"]) == ("one", "and two")


def test_outside_a_repository_a_project_is_built_in_place(gridbench, tmp_path):
    for name, content in {**C_LIBRARY, "gate/adapter.c": ADAPTER_C}.items():
        gridbench.write(name, content)
    gridbench("init", "other", "--no-workflow")
    content = json.loads((tmp_path / "other/gridbench.json").read_text())
    gridbench.write("p.json", json.dumps({**content, "solvers": [{**C_SOLVER, "build": "make"}]}))
    outside = {"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)}
    gridbench("check", "--project", "p.json", "--quick", env=outside)
    assert "not in a git repository" in gridbench.refusal("duel", "--project", "p.json", "HEAD", env=outside)


@pytest.mark.parametrize("language, own_file, tool", [
    ("c", "a.c", "cc"), ("c++", "a.cpp", "c++"), ("python", "a.py", "python3"),
    ("javascript", "a.js", "node")])
def test_init_writes_an_adapter_that_passes(team, language, own_file, tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    team.commit({own_file: ""})
    assert team.json("init")["language"] == language
    team("check", "--project", "gridbench.json", "--quick", "--max-cells", 100)


def test_init_overwrites_nothing(team):
    written = team.json("init", "sub folder", "--build", 'make "all"', "--gridbench-url", "https://g.example")
    (solver,) = json.loads((team.folder / written["project"]).read_text())["solvers"]
    assert solver["build"] == 'make "all"'
    workflow = (team.folder / ".github/workflows/gridbench.yml").read_text()
    assert 'PROJECT: "sub folder/gridbench.json"' in workflow and 'URL: "https://g.example"' in workflow
    before = team.snapshot()
    assert "already exists" in team.refusal("init", "sub folder", "--language", "python")
    assert team.snapshot() == before
    assert "Left .github/workflows/gridbench.yml as it was" in team("init").stdout
    assert before.items() <= team.snapshot().items()
