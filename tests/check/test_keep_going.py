"""`check --keep-going` on solvers that make several mistakes at once."""
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

from faults.catalogue import cells_of, naming

THREE = {"FAULT": "cuts-corner,free-cell-is-a-wall,heuristic-ignores-wrapping"}


def command(solver):
    return "check", *naming(solver), "--keep-going", "--quick", "--max-cells", 40, "--shrink-time", "1h"


def kinds_in(result):
    return sorted(failure["kind"] for failure in result["failures"])


def test_each_fault_is_listed_once_shrunk_and_saved(gridbench):
    result = gridbench.json(*command("astar"), "--junit", "out.xml", env=THREE, status=1)
    assert kinds_in(result) == ["cut-corner", "missed-route", "too-long"]
    for failure in result["failures"]:
        assert cells_of(failure) <= 6
        replay = subprocess.run(failure["replay"], shell=True, env={**os.environ, **THREE},
                                capture_output=True, text=True)
        assert replay.returncode == 1 and f"FAILED   {failure['kind']}\n" in replay.stdout
    assert ElementTree.parse(gridbench.folder / "out.xml").find("testsuite").get("failures") == "3"

    rules = result["solvers"][0]["rules"]
    blamed = {row["rule"]: [result["failures"][index]["kind"] for index in row["failures"]]
              for row in rules if row["failed"]}
    assert blamed == {"eight-moves": ["cut-corner"], "zero-costs": ["missed-route"], "torus": ["too-long"]}
    assert {"four-moves", "costs"} <= {row["rule"] for row in rules if row["passed"]}


def test_the_text_has_each_fault_and_the_table(gridbench):
    text = gridbench(*command("astar"), env=THREE, status=1).stdout
    number = re.search(r"Fault (\d) of 3: cut-corner", text)[1]
    assert text.count("Saved as") == 3
    assert re.search(rf"eight-moves +FAILED +\d+ +\d+ +{number}\n", text)
    assert re.search(r"four-moves +passed +\d+ +0\n", text)


def test_the_list_does_not_depend_on_the_threads(gridbench):
    alone = gridbench.json(*command("astar"), "--jobs", 1, env=THREE, status=1)
    assert gridbench.json(*command("astar"), "--jobs", 4, env=THREE, status=1) == alone


@pytest.mark.parametrize("solver, faults, kinds", [
    ("layered", "key-under-start-missed", "missed-route"),
    ("astar", "infinity-is-a-billion,pays-on-leaving", "missed-route too-long"),
    ("bfs", "starts-inside-wall,field-from-first-source", "endpoint-on-wall wrong-field"),
    ("bfs", "prints-without-a-route,goal-doubled", "repeated-cell stray-print")])
def test_there_is_one_failure_for_each_mistake(gridbench, solver, faults, kinds):
    assert kinds_in(gridbench.json(*command(solver), env={"FAULT": faults}, status=1)) == kinds.split()


def test_two_faults_of_one_kind_are_told_apart_by_what_they_need(gridbench):
    result = gridbench.json(*command("bfs"), env={"FAULT": "out-and-back,misses-unblocking"}, status=1)
    standing, edited = (failure for failure in result["failures"] if failure["kind"] == "missed-route")
    assert standing["steps"] == 1 and standing["from"] == standing["to"]
    assert edited["steps"] > 1


def test_a_file_is_asked_to_its_end(gridbench):
    gridbench.write("two.grid", "gridbench map 1\ncells 1x3\n#..\nquery 0,0 0,2\nquery 0,1 0,2\nend\n")
    options = "check", "two.grid", *naming("bfs"), "--keep-going", "--no-shrink"
    result = gridbench.json(*options, env={"FAULT": "starts-inside-wall,goal-doubled"}, status=1)
    assert kinds_in(result) == ["endpoint-on-wall", "repeated-cell"]


def test_a_right_solver_passes(gridbench):
    result = gridbench.json(*command("astar"))
    assert result["failures"] == [] and not any(row["failed"] for row in result["solvers"][0]["rules"])
