"""`gridbench check` as its user meets it."""
import json
import os
import shlex
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from faults.catalogue import FOLDER, cells_of, naming
from program import ROOT, SANITIZED

ASTAR, BFS, PROGRAM = naming("astar"), naming("bfs"), naming("labyrinth")
CUTS_CORNER = {"FAULT": "cuts-corner"}

waits = pytest.mark.skipif(SANITIZED, reason="it spends its time waiting, outside the sanitized code")


def test_every_built_in_solver_passes(gridbench):
    result = gridbench.json("check", "--quick", "--max-cells", 64 if SANITIZED else 400)
    assert result["passed"] and result["failures"] == []
    names = [entry["name"] for entry in gridbench.json("list")]
    assert [entry["solver"] for entry in result["solvers"]] == names
    assert all(entry["answers"] > 5000 for entry in result["solvers"])
    features = {entry["solver"]: entry["features"] for entry in result["solvers"]}
    assert len(features["flat-astar"]) == 16
    assert not (gridbench.folder / "gridbench-failures").exists()


@pytest.mark.parametrize("solver, quirk", [
    ("astar", ""), ("bfs", "right-but-chatty"), ("dfs", ""), ("layered", ""), ("two_way", ""),
    ("labyrinth", "right-but-untidy")])
def test_right_solvers_with_their_own_tie_breaks_pass(gridbench, solver, quirk):
    gridbench("check", *naming(solver), "--quick", "--max-cells", 2000, env={"FAULT": quirk})


def test_a_solver_is_held_to_its_own_promise(gridbench):
    options = "check", *ASTAR, "--quick", "--max-cells", 400
    weighted = {"FAULT": "right-within-its-bound"}
    gridbench(*options, "--bound", 1.5, env=weighted)
    (failure,) = gridbench.json(*options, "--bound", 1.05, env=weighted, status=1)["failures"]
    assert failure["kind"] == "over-bound" and "--bound 1.05" in failure["replay"]


def test_a_failure_is_drawn_and_explained(gridbench):
    text = gridbench("check", *ASTAR, env=CUTS_CORNER, status=1).stdout
    for part in ("FAILED   cut-corner", "step 1", "--moves 8", "its path", "a best path", "Likely cause",
                 " trace "):
        assert part in text
    (saved,) = (gridbench.folder / "gridbench-failures").glob("*.grid")
    page = saved.with_suffix(".html")
    assert page.name in text and "corner" in page.read_text().split('"outcome":')[1].split("\n")[0]
    assert gridbench.json("solve", saved)["cost"] == 2
    gridbench("check", saved, *ASTAR)


def test_the_result_does_not_depend_on_the_threads(gridbench):
    def run(*options):
        fault = {"FAULT": "sift-down-skips-last-child"}
        return gridbench.json("check", *ASTAR, "--shrink-time", 100, *options, env=fault, status=1)

    alone = run("--jobs", 1)
    assert run("--jobs", 5) == alone
    assert run("--seed", 2)["solvers"] != alone["solvers"]


def test_rules_and_features_narrow_the_cases(gridbench):
    small = "--quick", "--max-cells", 100
    gridbench("check", *ASTAR, *small, "--moves", 4, env=CUTS_CORNER)
    gridbench("check", *ASTAR, *small, "--without", "eight-moves", env=CUTS_CORNER)
    (failure,) = gridbench.json("check", *ASTAR, "--torus", env=CUTS_CORNER, status=1)["failures"]
    assert failure["rules"]["torus"]
    assert "eight-moves" in gridbench.refusal("check", *BFS, *small, "--moves", 8)
    assert "costs" in gridbench.refusal("check", "--without", "prices")


def test_exhaustive_counts_every_pattern_and_pair(gridbench):
    sizes = [(rows, cols) for rows in range(1, 5) for cols in range(1, 5) if rows * cols <= 9]
    (entry,) = gridbench.json("check", *ASTAR, "--exhaustive", "--max-cells", 9)["solvers"]
    assert entry["answers"] == 4 * sum(2 ** (rows * cols) * (rows * cols) ** 2 for rows, cols in sizes)
    (entry,) = gridbench.json("check", *PROGRAM, "--exhaustive", "--max-cells", 4)["solvers"]
    assert entry["answers"] == sum(n * (n - 1) * 2 ** (n - 2) for n in (2, 2, 3, 3, 4))
    gridbench("check", *ASTAR, "--exhaustive", env=CUTS_CORNER, status=1)


def test_exhaustive_gives_a_built_in_solver_the_rule_that_it_is_for(gridbench):
    solvers = "flat-astar,linked-astar,energy-astar"
    entries = gridbench.json("check", "--solvers", solvers, "--exhaustive", "--max-cells", 6)["solvers"]
    assert len(entries) == 3 and len({entry["answers"] for entry in entries}) == 1


def test_for_keeps_going_until_the_time_is_up(gridbench):
    """Without --for, these few cases take a moment. If it did not stop, the command would time out."""
    started = time.monotonic()
    gridbench("check", "--solver", "flat-bfs", "--quick", "--max-cells", 4, "--for", "2s", timeout=60)
    assert time.monotonic() - started >= 2


def test_the_users_own_files(gridbench):
    plain = gridbench.map("S..#/.#../...G")
    (entry,) = gridbench.json("check", plain, *BFS, "--queries", 20)["solvers"]
    assert entry["answers"] == 21
    gridbench.write("a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.@\n")
    gridbench.write("a.scen", "version 1\n0\ta.map\t2\t2\t0\t1\t1\t0\t2\n0\ta.map\t2\t2\t1\t0\t0\t1\t2\n")
    gridbench("check", "a.scen", *ASTAR)
    gridbench("check", "a.scen", *ASTAR, env=CUTS_CORNER, status=1)
    assert "a.map" in gridbench.refusal("check", "a.scen", *BFS)
    statuses = {entry["solver"]: entry["status"] for entry in gridbench.json("check", "a.scen")["solvers"]}
    assert (statuses["flat-bfs"], statuses["flat-astar"]) == ("skipped", "passed")
    assert "missing.txt" in gridbench.refusal("check", "missing.txt")


def test_junit_holds_a_pass_and_a_failure(gridbench):
    odd_name = gridbench.folder / "a<&>b"
    odd_name.symlink_to(FOLDER / "labyrinth")
    gridbench("check", "--solver", "flat-bfs", "--program", shlex.quote(str(odd_name)), "--quick",
              "--max-cells", 50, "--junit", "out.xml", env={"FAULT": "up-and-down-swapped"}, status=1)
    suite = ElementTree.parse(gridbench.folder / "out.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    passed, failed = suite.findall("testcase")
    assert passed.find("failure") is None
    assert "a<&>b" in failed.get("name") and "Likely cause" in failed.find("failure").text


def test_moves_that_are_printed_backward_are_suspected(gridbench):
    gridbench.write("backward.sh", f"{shlex.quote(str(PROGRAM[1]))} | sed -E '3s/(.)(.)$/\\2\\1/'\n")
    gridbench.write("corner.txt", "B#\n.A\n")
    options = "check", "corner.txt", "--program", "sh backward.sh", "--no-shrink"
    (failure,) = gridbench.json(*options, status=1)["failures"]
    assert failure["kind"] == "through-wall" and "backward" in failure["cause"]


def test_a_program_named_by_a_relative_path_replays_from_elsewhere(gridbench):
    gridbench.write("no.sh", "echo NO\n")
    (failure,) = gridbench.json("check", "--program", "sh no.sh", status=1)["failures"]
    assert (failure["kind"], cells_of(failure)) == ("missed-route", 2)
    replay = subprocess.run(shlex.split(failure["replay"]), cwd="/", capture_output=True, text=True)
    assert replay.returncode == 1 and "FAILED   missed-route" in replay.stdout


def test_the_command_to_step_through_runs_the_solver_as_the_check_did(gridbench):
    gridbench.write("none.sh", """while read -r word rest; do case $word in
        gridbench) printf 'protocol 1\\nfeatures four-moves\\nready\\n' ;;
        prepare) echo ready ;;
        query) echo none ;;
    esac; done""")
    text = gridbench("check", "--protocol", "sh none.sh", "--memory-limit", "1G", status=1).stdout
    command = text.split("Step through")[1].splitlines()[0]
    assert "--memory-limit" in command
    traced = subprocess.run(command, shell=True, cwd="/", capture_output=True, text=True)
    assert traced.returncode == 1, traced.stderr
    assert (gridbench.folder / "page.html").exists()


def test_a_failure_that_does_not_come_again_is_still_reported(gridbench):
    gridbench.write("once.sh", f'mkdir lied && echo MAYBE || exec {shlex.quote(str(PROGRAM[1]))}\n')
    (failure,) = gridbench.json("check", "--program", "sh once.sh", status=1)["failures"]
    assert (failure["kind"], failure["repeatable"]) == ("bad-output", False)


@waits
def test_an_interpreted_program_passes(gridbench):
    command = shlex.join([sys.executable, "-S", str(ROOT / "tests" / "faults" / "labyrinth.py")])
    assert gridbench.json("check", "--program", command, "--quick", "--max-cells", 400)["passed"]


def test_a_failure_is_kept_when_its_folder_cannot_be_made(gridbench):
    gridbench.write("taken", "")
    environment = {**CUTS_CORNER, "TMPDIR": str(gridbench.folder)}
    done = gridbench("check", *ASTAR, "--save", "taken/below", "--json", env=environment, status=1)
    assert "temporary" in done.stderr
    assert os.path.exists(json.loads(done.stdout)["failures"][0]["files"][0])


@pytest.mark.parametrize("solver", [pytest.param(BFS, marks=waits), PROGRAM], ids=["plug-in", "program"])
def test_a_hang_ends_the_check_and_is_shrunk(gridbench, solver):
    options = "check", *solver, "--time-limit", "500ms", "--jobs", 1, "--shrink-time", 60
    (failure,) = gridbench.json(*options, env={"FAULT": "hangs-without-a-route"}, status=1)["failures"]
    assert failure["kind"] == "hang" and cells_of(failure) <= 16 and "--time-limit" in failure["replay"]


@waits
def test_a_slow_solver_is_not_called_wrong(gridbench):
    options = "check", *BFS, "--quick", "--shrink-time", 4
    (entry,) = gridbench.json(*options, env={"FAULT": "right-but-quadratic"})["solvers"]
    assert entry["status"] == "passed" and "slow" in entry["notes"][0]
