"""Programs that time themselves, and what may be said of times from different clocks."""
import csv
import json
import shutil
import sys

import pytest

from measure.runs import BRIEF, bench, by_solver, load
from regress.stored_runs import frozen_run, save, save_history, set_time, timed_result

# These take only two open cells, so the endpoints are the whole path.
PROGRAM = """while read -r word a b c d; do
    case $word in
        gridbench) printf 'protocol 1\\nname {name}\\nfeatures four-moves\\nmax-cells 2\\n'
                   printf 'conventions open-endpoints distinct-endpoints\\n{declares}\\nready\\n' ;;
        prepare) echo ready ;;
        query) printf '{took}\\n'; echo "path 1 $a $b $c $d" ;;
    esac
done
"""
# Each takes 3 ms for a query in its first 0.2 s, as if it were not yet compiled.
PYTHON = """import gridbench, time
began = []
def solve(grid, start, goal):
    began.append(time.monotonic())
    if began[-1] - began[0] < 0.2:
        time.sleep(0.003)
    yield from (start, goal)
gridbench.serve(solve, name="slow-starter", warm_up={warm_up}, max_cells=2,
                conventions="open-endpoints,distinct-endpoints")
"""
JAVASCRIPT = """let began;
function* solve(grid, start, goal) {{
  began ??= Date.now();
  if (Date.now() - began < 200) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
  yield* [start, goal];
}}
require("gridbench").serve(solve, {{ name: "slow-starter", warmUp: {warm_up}, maxCells: 2,
                                    conventions: "open-endpoints,distinct-endpoints" }});
"""


def program(gridbench, name="own", declares="self-timed 0", took="took 7"):
    gridbench.write(f"{name}.sh", PROGRAM.format(name=name, declares=declares, took=took))
    return "--protocol", f"sh {name}.sh"


def plain_program(gridbench):
    return program(gridbench, "plain", declares="", took="")


@pytest.fixture
def pair(gridbench):
    """A file with a query of its own, between its two cells."""
    gridbench.write("pair.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
    gridbench.write("pair.map.scen", "version 1\n0\tpair.map\t2\t1\t0\t0\t1\t0\t1\n")
    return "pair.map.scen", "--moves", 4


def test_each_result_says_whose_clock_it_was_and_none_is_compared_with_another(gridbench, pair):
    solvers = (*program(gridbench), *plain_program(gridbench), "--solvers", "flat-bfs")
    gridbench.write("pair.txt", "..\n")
    shown = gridbench("bench", "pair.txt", *solvers, *BRIEF, "--repetitions", 6, "-o", "run.json").stdout
    results = by_solver(load(gridbench, "run.json"))
    clocks = {"own": "program", "plain": "outside", "flat-bfs": "harness"}
    assert {name: result["clock"] for name, result in results.items()} == clocks
    assert results["own"]["query"]["samples_ns"] == [7] * 6
    assert "own (self-timed)" in shown and "plain (from outside)" in shown and "not compared" in shown
    assert [line.split()[0] for line in shown.splitlines() if "x  " in line] == ["own"]

    gridbench("report", "run.json", "-o", "report")
    page = (gridbench.folder / "report" / "index.html").read_text()
    assert "own clock, but for preparing and edits: own." in page and "as fast as" not in page
    with open(gridbench.folder / "report" / "results.csv") as table:
        assert {row["solver"]: row["clock"] for row in csv.DictReader(table)} == clocks


@pytest.mark.parametrize("took, finding", [
    ("took 3600000000000", "false-time"),
    ("", "where 'took' should be"),
    ("took -1", "nanoseconds"),
    ("took 5 ms", "end of the line"),
])
def test_a_time_that_cannot_be_true_is_a_finding(gridbench, pair, took, finding):
    naming = program(gridbench, took=took)
    assert finding in gridbench("bench", *pair, *naming, *BRIEF, status=1).stderr
    assert finding in gridbench("check", *pair, *naming, "--no-shrink", status=1).stdout


@pytest.mark.parametrize("command, source", [
    (f"'{sys.executable}'", PYTHON),
    pytest.param("node", JAVASCRIPT, marks=pytest.mark.skipif(not shutil.which("node"), reason="needs Node")),
], ids=["python", "node"])
def test_a_helper_times_its_function_after_the_warm_up(gridbench, pair, command, source):
    def least_time(warm_up, source):
        gridbench.write("adapter", source.format(warm_up=warm_up))
        result = by_solver(bench(gridbench, *pair, "--protocol", f"{command} adapter"))["slow-starter"]
        assert result["clock"] == "program"
        return min(result["query"]["samples_ns"])

    always_slow = source.replace("< 0.2", "< 1e9").replace("< 200", "< 1e9")
    assert least_time(0, always_slow) > 2e6
    assert least_time(0.25, source) < 2e6


@pytest.mark.parametrize("old, new, compared", [(None, "harness", True), ("program", "program", True),
                                                (None, "program", False), ("program", "outside", False)])
def test_compare_leaves_out_a_time_whose_clock_changed(gridbench, old, new, compared):
    for name, clock, time in ("old.json", old, 1e4), ("new.json", new, 1e6):
        run = frozen_run()
        set_time(timed_result(run), time)
        if clock:
            timed_result(run)["clock"] = clock
        save(gridbench, name, run)
    shown = gridbench("compare", "old.json", "new.json", status=1 if compared else 0).stdout
    assert ("another clock" in shown) != compared


def test_a_history_blames_no_commit_for_a_change_of_clock(gridbench):
    def set_clock(run, number):
        timed_result(run)["clock"] = "program" if number < 6 else "outside"

    save_history(gridbench, "same", [1e4] * 6 + [1e6] * 6)
    save_history(gridbench, "changed", [1e4] * 6 + [1e6] * 6, set_clock)
    assert "Shifts: 1" in gridbench("history", "same").stdout
    shown = gridbench("history", "changed").stdout
    assert "another clock" in shown and "Shifts: 0" in shown


def test_a_duel_uses_the_programs_clocks_only_if_both_have_one(gridbench, pair):
    def duel(*sides):
        return gridbench("duel", *sides, *pair, "--metrics", "query", "--for", "1ms").stdout

    own, slower = program(gridbench, took="took 700"), program(gridbench, "slower", took="took 900")
    (row,) = json.loads(duel(*own, *slower, "--json"))["comparisons"]
    assert (row["old_clock"], row["new_clock"]) == ("program", "program")
    assert (row["old_ns"], row["new_ns"]) == (700, 900)
    (row,) = json.loads(duel(*own, *plain_program(gridbench), "--json"))["comparisons"]
    assert (row["old_clock"], row["new_clock"]) == ("outside", "outside")
    assert row["old_ns"] > 700
    assert "The clocks differ" in duel("flat-bfs", *own)
