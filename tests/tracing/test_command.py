"""`trace` without a browser: JSON Lines, Posthoc, the listing and the terminal."""
import json
import os
import pty
import re
import select
import subprocess
import termios
from pathlib import Path

import pytest

from program import BINARY, ROOT
from tracing.worlds import AWKWARD_NAME, KEY, ZORB, ZORB_PATH, lines_of, scripted

EXPANSIONS = ("expand", "arrive")


def walk_back(parents, last):
    return walk_back(parents, parents[last]) + [last] if last is not None else []


def test_json_lines_hold_the_search_of_zorbs_world(gridbench):
    header, steps, result = lines_of(gridbench, *ZORB)
    assert header["solvers"] == [{"name": "flat-bfs", "frontier": "queue", "unwatched": None}]
    assert [step["step"] for step in steps] == list(range(1, len(steps) + 1))
    reached = [step["cell"] for step in steps if step["type"] not in EXPANSIONS]
    assert reached[:3] == [[1, 2], [0, 2], [1, 1]]
    assert [step["cell"] for step in steps if step["type"] in EXPANSIONS] == reached
    parents = {tuple(step["cell"]): step["parent"] and tuple(step["parent"]) for step in steps}
    assert [list(cell) for cell in walk_back(parents, (4, 3))] == result["path"] == ZORB_PATH
    assert steps[-1]["g"] == result["cost"] == result["best_cost"] == 6


def test_json_gives_the_results_of_a_trace_that_is_written(gridbench):
    printed = gridbench.json("trace", *ZORB, "--solvers", "flat-bfs,csr-astar", "-o", "race.html")
    assert (gridbench.folder / printed["output"]).exists()
    assert [(each["name"], each["cost"]) for each in printed["results"]] == [
        ("flat-bfs", 6), ("csr-astar", 6)]
    assert "--as jsonl" in gridbench.refusal("trace", *ZORB, "--json")


def test_version_1_keeps_every_field(gridbench):
    stored = (Path(__file__).parent / "stored/key-1.jsonl").read_text().splitlines()
    gridbench("trace", "-", "-o", "key.jsonl", input=KEY.read_text())
    written = (gridbench.folder / "key.jsonl").read_text().splitlines()
    assert len(written) == len(stored)
    for old, new in zip(map(json.loads, stored), map(json.loads, written)):
        assert {field: new[field] for field in old} == old


@pytest.mark.parametrize("rules, solver, frontier", [
    ((), "flat-bfs", "queue"),
    (("--moves", "8"), "flat-dijkstra", "heap"),
    (("--heuristic", "manhattan"), "flat-astar", "heap"),
    (("--minimize", "turns"), "flat-dijkstra", "heap"),
    (("--breaks", "2", "--energy", "9"), "flat-bfs", "queue"),
    (("--moves", "8", "--breaks", "2", "--energy", "9", "--heuristic", "zero"), "flat-astar", "heap"),
])
def test_the_default_solver_suits_the_world(gridbench, rules, solver, frontier):
    header, _, result = lines_of(gridbench, *ZORB, *rules)
    assert header["solvers"] == [{"name": solver, "frontier": frontier, "unwatched": None}]
    assert result["cost"] == pytest.approx(result["best_cost"])


def test_the_listed_frontier_predicts_each_expansion(gridbench):
    gridbench("gen", "random", "--size", "12", "--density", "0.2", "-o", "map.txt")
    compared = set()
    for solver in gridbench.json("list"):
        for moves in 4, 8:
            done = gridbench("trace", "map.txt", "--solver", solver["name"], "--moves", moves, status=None)
            assert done.returncode == 0 or "does not" in done.stderr or "cannot" in done.stderr, done.stderr
            pairs = re.findall(r"(?:queue|heap|frontier): (\S+).*\n *\d+  Take (\S+)", done.stdout)
            assert all(first == taken for first, taken in pairs), solver["name"]
            assert pairs or done.returncode or solver["search"] not in ("dijkstra", "astar"), solver["name"]
            if pairs:
                compared.add(solver["name"])
    assert compared >= {"flat-bfs", "flat-dijkstra", "flat-astar"}  # a solver that declines is not compared


def test_depth_first_search_keeps_its_route_on_the_stack(gridbench):
    listing = gridbench("trace", gridbench.map("../S#/../G."), "--solver", "flat-dfs").stdout
    assert "stack: 0,1 0,0 1,0\n" in listing
    assert "No new neighbour is left at 0,0" in listing
    assert listing.split("stack: ")[-1].startswith("3,0 2,0 1,0\n")


def test_a_state_that_is_passed_over_leaves_the_frontier(gridbench):
    listing = gridbench("trace", gridbench.map("S..#G"), "--energy", "9").stdout
    assert "Take 0,0 [energy 7] off the queue and pass over it" in listing
    assert "queue: empty\n\nThere is no route" in listing


def test_a_frontier_is_called_what_it_is_seen_to_be(gridbench):
    events = ["reach 0 1 0 1 0 0", "expand 0 1 0 0", "reach 0 0 0 1 1 1", "reach 0 2 0 1 1 1",
              "reach 9 9 0 1 1 1", "expand 0 2 1 1"]
    done = gridbench("trace", gridbench.map(".SG"), *scripted(gridbench, "echo path 1 0 1 0 2", events))
    assert "stack: 0,2 0,0\n" in done.stdout
    assert "off the map" in done.stderr


def test_posthoc_trace(gridbench):
    yaml = pytest.importorskip("yaml")
    gridbench("trace", *ZORB, "--solver", "flat-astar", "-o", "zorb.trace.yaml")
    trace = yaml.safe_load((gridbench.folder / "zorb.trace.yaml").read_text())
    assert trace["version"] == "1.4.0" and trace["views"]["main"][0]["$"] == "rect"
    source, destination, *events = trace["events"]
    assert (source["type"], source["x"], source["y"]) == ("source", 2, 1)
    assert (destination["type"], destination["x"], destination["y"]) == ("destination", 3, 4)
    assert {event["type"] for event in events} == {"generating", "expanding"}
    route = walk_back({event["id"]: event["pId"] for event in events}, destination["id"])
    assert (route[0], len(route), events[0]["f"], events[-1]["g"]) == (source["id"], 7, 4, 6)


def test_a_name_that_posthoc_would_not_open_gets_a_warning(gridbench):
    assert gridbench("trace", *ZORB, "-o", "zorb.trace.yaml").stderr == ""
    assert gridbench("trace", *ZORB, "--as", "posthoc").stderr == ""
    for name, *form in ["zorb.yaml"], ["trace.yaml"], ["zorb.trace.yml"], ["zorb.txt", "--as", "posthoc"]:
        assert "ends in .trace.yaml" in gridbench("trace", *ZORB, "-o", name, *form).stderr
        assert (gridbench.folder / name).read_text().startswith("version: 1.4.0")


def test_the_listing_keeps_close_distances_apart(gridbench):
    listing = gridbench("trace", gridbench.write("costs.csv", "1000.0001,1,1000.0002,2.123456789\n"),
                        "--from", "0,1", "--to", "0,3").stdout
    assert "heap: 0,0 (1000.0001) 0,2 (1000.0002)" in listing
    assert "at distance 1002.12:" in listing and "costs 1002.12365679," in listing


def test_posthoc_keeps_layers_apart_and_text_and_numbers_as_they_are(gridbench):
    yaml = pytest.importorskip("yaml")
    _, goal, *events = yaml.safe_load(gridbench("trace", KEY, "--as", "posthoc").stdout)["events"]
    assert len(walk_back({event["id"]: event["pId"] for event in events}, goal["id"])) == 8
    solver = scripted(gridbench, "echo path 1 0 0 0 1", ["reach 0 0 0 0 0 0.00001"], AWKWARD_NAME)
    written = gridbench("trace", gridbench.map("SG"), *solver, "--as", "posthoc").stdout
    events = yaml.safe_load(written)["events"]
    assert (events[0]["solver"], events[2]["f"]) == (AWKWARD_NAME, 1e-5)


def test_a_saved_case_is_replayed_up_to_its_last_query(gridbench):
    case = gridbench.write("case.grid", "gridbench map 1\ncells 2x3\n. . .\n. . .\n"
                           "query 0,0 0,1\nedit 0,1 #\nquery 0,0 0,2\nend\n")
    stale = scripted(gridbench, "[ $asked = 1 ] && echo path 1 0 0 0 1 || echo path 2 0 0 0 1 0 2")
    header, _, result = lines_of(gridbench, case, *stale, status=1)
    assert header["map"] == [".#.", "..."]
    assert (result["failure"]["kind"], result["best_cost"]) == ("through-wall", 4)
    assert lines_of(gridbench, case, *stale, "--query", "1")[2]["cost"] == 1


@pytest.mark.parametrize("crashes_if, subject", [
    ("true", "the solver"), ("[ $word = trace ]", "while it was watched, the solver")])
def test_a_crash_is_a_finding(gridbench, crashes_if, subject):
    solver = scripted(gridbench, f"{crashes_if} && kill -SEGV $$; echo path 1 0 0 0 1", ["expand 0 0 0 0"])
    failure = lines_of(gridbench, gridbench.map("SG"), *solver, status=1)[2]["failure"]
    assert failure["kind"] == "crash"
    assert failure["message"].startswith(f"{subject} was killed by SIGSEGV")


def test_a_plug_in_is_watched(gridbench):
    header, steps, result = lines_of(gridbench, *ZORB, "--solver", ROOT / "docs/examples/astar.c")
    assert header["solvers"][0]["frontier"] in ("heap", "priority queue")
    assert (steps[-1]["type"], result["cost"]) == ("arrive", 6)


@pytest.mark.parametrize("arguments, cause", [
    (("-o", "page.pdf"), ".trace.yaml"),
    (("--solvers", "flat-bfs,flat-dfs,flat-astar"), "one solver or two"),
    (("--solvers", "flat-bfs,flat-dfs", "-o", "x.trace.yaml"), "holds one solver"),
    (("--solver", "flat-bfs", "--moves", "8", "-o", "x.html"), "diagonal"),
    (("--query", "2"), "--query 2"),
])
def test_refusals_leave_no_file(gridbench, arguments, cause):
    assert cause in gridbench.refusal("trace", gridbench.map("S./.G"), *arguments)
    assert os.listdir(gridbench.folder) == ["map.txt"]


def test_the_size_limits_are_stated(gridbench):
    gridbench.map("/".join(["." * 512] * 513))
    near = "map.txt", "--from", "0,0", "--to", "0,1"
    assert "262,144 cells" in gridbench.refusal("trace", *near, "-o", "x.html")
    gridbench("trace", *near, "-o", "x.jsonl")
    endless = scripted(gridbench, "echo path 1 0 0 0 1", ["expand 0 0 0 0"] * 1_000_001)
    refusal = gridbench.refusal("trace", gridbench.map("SG"), *endless, "--time-limit", "2m", "-o", "x.html")
    assert "1,000,001 steps, and the limit is 1,000,000" in refusal


def test_keys_step_in_a_terminal(gridbench):
    ours, theirs = pty.openpty()
    usual = termios.tcgetattr(theirs)

    def after(keys):
        os.write(ours, keys)
        screen = b""
        while b"q quit" not in screen:
            assert select.select([ours], [], [], 60)[0]
            screen += os.read(ours, 65536)
        return screen.decode()

    with subprocess.Popen([BINARY, "trace", *ZORB], stdin=theirs, stdout=theirs,
                          env={**os.environ, "NO_COLOR": "1"}) as running:
        try:
            assert "step 0 of 43" in after(b"")
            assert "queue: 1,2" in after(b"\033[C")
            assert "x * S # x" in after(b"G")
            assert "it is the goal" in after(b"\033[D")
            os.write(ours, b"q")
            assert running.wait(60) == 0
        finally:
            running.kill()
    assert termios.tcgetattr(theirs) == usual
    os.close(ours)
    os.close(theirs)
