"""What `check` tries however little time there is, and how it allows for a slow start."""
import os
import pty
import shlex
import subprocess
import sys

import pytest

from faults.catalogue import cells_of, naming
from program import BINARY, ROOT, SANITIZED

ASTAR, PROGRAM = naming("astar"), naming("labyrinth")
NO_TIME = "--for", "1ms"

waits = pytest.mark.skipif(SANITIZED, reason="it spends its time waiting, outside the sanitized code")

# Its arguments are the length of its queue, and whether it queues a cell again until that cell is taken.
CSES_BFS = """
import sys
from _collections import deque
cols = int(input().split()[1]) + 1
grid = sys.stdin.read() + "#" * cols
paths, taken = {grid.find("A"): ""}, set()
queue = deque(paths, int(sys.argv[1]))
while queue:
    cell = queue.popleft()
    taken.add(cell)
    for letter, near in zip("DLUR", (cell + cols, cell - 1, cell - cols, cell + 1)):
        if grid[near] in ".B" and near not in (taken if sys.argv[2] == "again" else paths):
            paths.setdefault(near, paths[cell] + letter)
            queue.append(near)
path = paths.get(grid.find("B"))
print(f"YES\\n{len(path)}\\n{path}" if path else "NO")
"""


def cses_bfs(gridbench, *arguments):
    source = gridbench.write("bfs.py", CSES_BFS)
    return "--program", shlex.join([sys.executable, "-S", str(source), *arguments])


def slow_starter(seconds):
    return "--program", shlex.join(["sh", "-c", f"sleep {seconds}; exec {shlex.quote(str(PROGRAM[1]))}"])


def astar_that_claims(gridbench, features):
    """The faulty A*, which claims these features too, and knows nothing of them."""
    folder = ROOT / "tests" / "faults"
    gridbench.write("fault.h", (folder / "fault.h").read_text())
    source = (folder / "astar.c").read_text().replace(".features =", f".features = {features} |")
    return "--solver", gridbench.write("claims.c", source)


def test_the_core_runs_whole_when_the_time_is_up(gridbench):
    options = "check", *ASTAR, "--max-cells", 9, "--depth", "standard"
    (usual,), (hurried,) = (gridbench.json(*options, *more)["solvers"] for more in ((), NO_TIME))
    assert hurried["whole_core"] and hurried["cases"] == hurried["core_cases"] == usual["core_cases"] > 1000


def test_the_largest_maps_are_in_the_core(gridbench):
    options = "check", *PROGRAM, *NO_TIME, "--no-shrink"
    (failure,) = gridbench.json(*options, env={"FAULT": "one-row-short"}, status=1)["failures"]
    assert len(failure["map"]) == 1000


@waits
def test_a_small_queue_fails_in_the_core(gridbench):
    options = "check", *cses_bfs(gridbench, "100", "once"), *NO_TIME, "--no-shrink"
    (failure,) = gridbench.json(*options, status=1)["failures"]
    assert failure["kind"] in ("missed-route", "too-long") and cells_of(failure) > 1000


@waits
def test_time_that_explodes_in_an_open_room_fails_in_the_core(gridbench):
    options = "check", *cses_bfs(gridbench, "1000000000", "again"), *NO_TIME, "--no-shrink", "--jobs", 1
    (failure,) = gridbench.json(*options, "--time-limit", 1, status=1)["failures"]
    assert failure["kind"] == "hang"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_quick_fails_a_diagonal_of_1_4(gridbench, seed):
    options = "check", *ASTAR, "--quick", "--without", "costs,torus", "--seed", seed, "--no-shrink"
    (failure,) = gridbench.json(*options, env={"FAULT": "diagonal-is-1.4"}, status=1)["failures"]
    assert failure["kind"] == "too-long"


@pytest.mark.parametrize("cost", [1.41, 1.414, 1.415, 1.42])
def test_quick_tells_nearly_equal_diagonals_apart(gridbench, cost):
    options = "check", *ASTAR, "--quick", "--without", "costs,torus", "--diagonal-cost", cost, "--no-shrink"
    (failure,) = gridbench.json(*options, status=1)["failures"]
    assert failure["kind"] == "too-long"


@waits
def test_a_slow_start_is_not_counted_against_the_time_limit(gridbench):
    options = "check", gridbench.map("S#G"), *slow_starter(0.6), "--queries", 0, "--time-limit", "500ms"
    (entry,) = gridbench.json(*options)["solvers"]
    assert entry["answers"] == 1 and "to start" in entry["notes"][0]
    result = gridbench.json(*options, "--no-shrink", env={"FAULT": "hangs-without-a-route"}, status=1)
    assert result["failures"][0]["kind"] == "hang"


def test_a_terminal_shows_the_progress_of_the_core(gridbench):
    ours, theirs = pty.openpty()
    command = BINARY, "check", *ASTAR, "--quick", "--max-cells", "9"
    subprocess.run(command, stderr=theirs, env={**os.environ, "TERM": "xterm"}, check=True)
    os.close(theirs)
    shown = os.read(ours, 1000).decode()
    os.close(ours)
    assert "%] faulty-astar: core, " in shown


def test_claimed_price_rules_are_tried_and_only_needed_ones_are_kept(gridbench):
    options = "check", *astar_that_claims(gridbench, "GB_PRICE_RULES"), "--quick", "--max-cells", 25
    failures = gridbench.json(*options, "--keep-going", status=1)["failures"]
    needed = [sorted({"diagonal-cost", "pricing"} & set(failure["rules"])) for failure in failures]
    assert sorted(needed) == [["diagonal-cost"], ["pricing"]]


def test_many_teleporters_shrink_to_one(gridbench):
    gridbench("gen", "open", "--size", 40, "--teleporters", 5000, "-o", "many.grid")
    solver = astar_that_claims(gridbench, "GB_TELEPORTERS")
    (failure,) = gridbench.json("check", "many.grid", *solver, "--shrink-time", "1h", status=1)["failures"]
    assert len(failure["rules"]["teleport"]) == 1 and cells_of(failure) <= 4
