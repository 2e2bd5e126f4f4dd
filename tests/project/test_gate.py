"""Duels and backfills of libraries with their own builds, whose old revisions have no adapter."""
import json
import shutil
import sys

import pytest

from teams import ADAPTER_C, COUNTED, ROUTE_C, ROUTE_H, Team, builds, tuning

SLOW = tuning(repeats=40)
ROUTES_PY = """def route(open_cells, start, goal):
    for _ in range(1):
        queue = [goal] if goal in open_cells else []
        paths = {cell: [cell] for cell in queue}
        for row, col in queue:
            around = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
            for cell in around & open_cells - set(paths):
                paths[cell] = [cell] + paths[row, col]
                queue.append(cell)
    return paths.get(start)
"""
# It speaks the protocol itself and imports nothing else, since a duel starts it many times.
ADAPTER_PY = """import sys
sys.path.insert(0, ".")
import routes
for word, *rest in map(str.split, sys.stdin):
    if word == "gridbench":
        print("protocol 1\\nfeatures four-moves\\nready", flush=True)
    elif word == "world":
        rows = []
    elif word == "row":
        rows += rest
    elif word == "prepare":
        cells = {(r, c) for r, tiles in enumerate(rows) for c, tile in enumerate(tiles) if tile != "#"}
        print("ready", flush=True)
    elif word == "query":
        path = routes.route(cells, tuple(map(int, rest[:2])), tuple(map(int, rest[2:])))
        print("path ? " + " ".join("%d %d" % cell for cell in path) if path else "none", flush=True)
"""


def test_a_c_library_under_make(team):
    first = team.c_project()
    harmless = team.commit({"route.c": ROUTE_C + "/* A comment. */\n"})
    team.commit({"tuning.h": SLOW})
    before = team.snapshot()
    same = team.duel(first, harmless)
    assert same["verdict"] == "same" and same["threshold"] == 1.5
    assert "identical in both" in same["warnings"][0]
    slower = team.duel(harmless, status=1)
    assert slower["verdict"] == "slower" and slower["warnings"] == []
    assert slower["comparisons"][0]["new_solver"] == "core"
    assert team.snapshot() == before

    again = team("duel", "--project", "p.json", first, "HEAD", "--for", "1ms")  # HEAD is the working tree
    assert builds() == 3 and "Building" not in again.stderr


@pytest.mark.skipif(not shutil.which("cmake") or not shutil.which("c++"), reason="needs CMake and C++")
def test_a_shared_cxx_library_under_cmake_with_a_submodule(team, tmp_path):
    part = Team.create(tmp_path / "part")
    part.commit({"tuning.h": tuning()})
    team.git("submodule", "add", part.folder, "part")
    # The compiler is taken on trust, which saves most of CMake's time.
    recipe = ("cmake_minimum_required(VERSION 3.22)\nset(CMAKE_CXX_COMPILER_FORCED ON)\nproject(route CXX)\n"
              "add_library(route SHARED route.cpp)\ntarget_include_directories(route PRIVATE part)\n")
    first = team.commit({"CMakeLists.txt": recipe, "route.cpp": ROUTE_C, "route.h": ROUTE_H})
    harmless = team.commit({"README": "Routes.\n"})
    Team(team.folder / "part").commit({"tuning.h": SLOW})
    team.git("add", "part")
    slow = team.commit()
    team.write("gate/adapter.cpp", ADAPTER_C)
    team.project({"name": "core", "build": "cmake -B build && cmake --build build",
                  "plugin": "gate/adapter.cpp", "cflags": "-I. -Ipart -Lbuild -lroute"})
    same = team.duel(first, harmless)
    assert same["verdict"] == "same" and same["warnings"]
    slower = team.duel(harmless, slow, status=1)
    assert slower["verdict"] == "slower" and not slower["warnings"]


def test_a_python_library_in_a_subfolder(team):
    first = team.commit({"py/routes.py": ROUTES_PY})
    harmless = team.commit({"README": "Routes.\n"})
    team.write("py/routes.py", ROUTES_PY.replace("range(1)", "range(100)"))
    team.write("py/gate/adapter.py", ADAPTER_PY)
    team.project({"name": "script", "protocol": f"{sys.executable} -S gate/adapter.py"}, name="py/p.json",
                 sweeps=[{"sizes": [5], "queries": 2}])
    same = team.duel(first, harmless, project="py/p.json")
    assert same["verdict"] == "same" and same["warnings"]
    slower = team.duel(harmless, project="py/p.json", status=1)
    assert slower["verdict"] == "slower" and not slower["warnings"]


def test_mending_passes_and_breaking_or_declining_fails(team):
    right = team.c_project()
    wrong = team.commit({"tuning.h": tuning(directions=3)})
    narrow = team.commit({"tuning.h": tuning(max_side=8)})
    mended = team.duel(wrong, right, "--inconclusive", "fail")
    assert mended["wrong"]["side"] == "old" and "is wrong here" in mended["comparisons"][0]["skipped"]
    assert "mended: New is right" in team("duel", "--project", "p.json", wrong, right).stdout
    assert team.duel(right, wrong, status=1)["wrong"]["side"] == "new"
    assert team.duel(wrong, wrong, status=1)["wrong"]["side"] == "new"
    assert "declines random 16x16" in team.duel(right, narrow, "--sizes", "8,16", status=1)["declined"]
    assert team.duel(wrong, narrow, status=1)["declined"]
    assert team.duel(narrow, right)["declined"] is None
    assert team.duel(narrow, wrong, status=1)["wrong"]["side"] == "new"
    assert "does not support" in team.refusal("duel", "--project", "p.json", narrow, narrow)


def test_the_command_line_overrides_the_gate_and_the_sweeps(team):
    team.c_project()
    team.project(json.loads((team.folder / "p.json").read_text())["solvers"][0],
                 gate={"threshold": "7%", "for": "1ms", "inconclusive": "fail"},
                 defaults={"densities": [0.1]}, sweeps=[{"sizes": [12]}])
    duel = team.duel("HEAD", status=1)
    assert (duel["verdict"], duel["threshold"], duel["warnings"]) == ("inconclusive", 0.07, [])
    assert duel["comparisons"][0]["workload"].startswith("random 12x12 10%")
    duel = team.duel("HEAD", "--inconclusive", "pass", "--threshold", 3, "--sizes", 9)
    assert duel["threshold"] == 0.03 and duel["comparisons"][0]["workload"].startswith("random 9x9 10%")
    team.map("S../.../..G")
    rows = team.duel("HEAD", "--map", "map.txt", status=1)["comparisons"]
    assert {row["workload"][:7] for row in rows} == {"map.txt"}


def test_a_duel_warns_of_terms_that_it_does_not_follow(team):
    team.c_project()
    committed = team.commit({"p.json": (team.folder / "p.json").read_text()})
    assert team.glance(committed)["warnings"] == []
    solver = json.loads((team.folder / "p.json").read_text())["solvers"][0]
    team.project({**solver, "conventions": "reachable-only", "moves": 4})
    (warning,) = team.glance(committed)["warnings"]
    assert "of core: conventions, moves." in warning

    team.project(solver, {**solver, "name": "other"}, sweeps=[{"sizes": [8], "solvers": ["core"]}])
    assert team.glance(committed)["warnings"] == ["no sweep of the project has other, so it is not judged"]

    sides = ("duel", "--for", "1ms", "--sizes", 8, "flat-astar", "--moves", 4, "csr-astar", "--moves")
    assert team.json(*sides, 4)["warnings"] == []
    assert "--moves 8 holds for both" in team.json(*sides, 8)["warnings"][0]


def test_a_backfill_finds_the_commit_and_goes_on_where_it_stopped(team):
    start = team.c_project()
    commits = [team.commit() for _ in range(2)]
    broken = team.commit({"route.c": "#error unfinished\n"})
    commits.append(team.commit({"route.c": ROUTE_C}))
    commits += [team.commit({"tuning.h": tuning(repeats=200)}), team.commit(), team.commit()]
    backfill = ("history", "runs", "--project", "p.json", "--no-precheck", "--backfill")
    first = team(*backfill, f"{start}..{commits[2]}")
    assert f"skipped {broken[:10]}" in first.stderr
    assert "unfinished" in first.stderr and "[4/4]" in first.stderr

    history = team.json(*backfill, f"{start}..")
    assert [run["commit"] for run in history["runs"]] == commits
    assert history["backfill"]["present"] == commits[:3] and history["backfill"]["measured"] == commits[3:]
    assert [skipped["commit"] for skipped in history["backfill"]["skipped"]] == [broken]
    assert len(list((team.folder / "runs").iterdir())) == len(commits)
    (shift,) = [shift for shift in history["shifts"] if shift["metric"] == "query"]
    assert shift["commit"] == commits[3] and shift["blamed"]
    assert f"duel {commits[2][:12]} {commits[3][:12]} --project p.json --solver core" in shift["duel"]


def test_a_cses_program_is_built_for_each_revision(team):
    answer = '#include <stdio.h>\nint main(void) { puts("YES 2 %s"); }\n'
    right = team.commit({"main.c": answer % "RR"})
    wrong = team.commit({"main.c": answer % "RL"})
    team.write("row.grid", "gridbench map 1\ncells 1x3\n...\nquery 0,0 0,2\nend\n")
    team.project({"name": "cses", "build": COUNTED + "cc main.c -o main", "program": "./main"}, adapter=[],
                 sweeps=[{"map": "row.grid"}])
    assert team.glance(right, right)["wrong"] is None
    assert team.glance(right, wrong, status=1)["wrong"]["side"] == "new"
    assert builds() == 2
