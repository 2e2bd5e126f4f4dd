"""A solver's own habits: how its answers are read, what it is not asked, and the rules it is judged by."""
import json
import subprocess
from pathlib import Path

import pytest

from program import ROOT

PATH_HABITS = ["reversed", "no-start", "waypoints", "xy", "float32"]
QUERY_HABITS = ["open-endpoints", "distinct-endpoints", "reachable-only"]
EVERY_HABIT = ",".join(PATH_HABITS + QUERY_HABITS)
SOME_HABITS = [*PATH_HABITS, *QUERY_HABITS, "reversed,no-start,waypoints"]
TRIED = [EVERY_HABIT, *SOME_HABITS]
SMALL = ("--quick", "--max-cells", 40, "--no-shrink", "--jobs", 1)


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    library = tmp_path_factory.mktemp("habits") / "habits.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-I", ROOT / "algorithms" / "include",
                    Path(__file__).parent / "plugins" / "habits.c", "-o", library], check=True)
    return library


@pytest.fixture
def check(gridbench, plugin):
    def run(habits, *options, status=0):
        return gridbench("check", "--solver", plugin, *SMALL, *options, env={"HABITS": habits}, status=status)
    return run


def scripted(gridbench, answer, introduction="features four-moves eight-moves costs torus teleporters"):
    """The options for a program that gives one answer to every query, and logs what it is sent."""
    gridbench.write("program.sh", f"""while read -r line; do
        echo "$line" >> heard.txt
        case $line in
            gridbench*) printf 'protocol 1\\n{introduction}\\nready\\n' ;;
            prepare) echo ready ;;
            query*) echo '{answer}' ;;
        esac
    done""")
    return "--protocol", "sh program.sh"


@pytest.mark.sanitized_every(len(TRIED))
@pytest.mark.parametrize("habits", TRIED)
def test_a_habit_passes_only_when_it_is_named_and_hides_no_bug(check, habits):
    check(habits, status=1)
    check(habits, "--conventions", habits)
    check(habits + ",blind", "--conventions", habits, status=1)


@pytest.mark.parametrize("convention", ["reversed", "no-start", "xy"])
def test_a_usual_solver_fails_when_it_is_read_in_another_way(check, convention):
    check("", "--conventions", convention, status=1)


def test_a_plugin_declares_its_conventions_and_its_one_corner_rule(gridbench, check):
    check("reversed,squeeze", "--conventions", "reversed", status=1)
    check("declare,reversed,squeeze")
    check("declare,reversed,squeeze,xy", "--conventions", "xy")
    refused = check("declare,squeeze", gridbench.map("S./.G"), "--moves", 8, status=2)
    assert "corner rule is 'never'" in refused.stderr + refused.stdout


@pytest.mark.parametrize("habit, rule", [("leave", ("--pricing", "leave")),
                                         ("short-diagonal", ("--diagonal-cost", 1.25))])
def test_a_plugin_is_judged_by_a_rule_that_it_does_not_claim(gridbench, plugin, check, habit, rule):
    check(habit, *rule)
    check("", *rule, "--save", "saved", status=1)
    saved = list((gridbench.folder / "saved").glob("*.grid"))
    gridbench("check", *saved, "--solver", plugin, env={"HABITS": ""}, status=1)
    gridbench("check", *saved, "--solver", plugin, env={"HABITS": habit})


@pytest.mark.parametrize("in_a_file", [False, True])
def test_the_check_before_timing_follows_the_prices_of_the_workload(gridbench, plugin, in_a_file):
    workload = ("--moves", 8, "--pricing", "leave", "--diagonal-cost", 1.25)
    gridbench("gen", "weighted", "--size", 6, *workload, "--queries", 2, "-o", "a.grid")
    bench = ("bench", "--solver", plugin, *(["a.grid"] if in_a_file else ["--sizes", 6, *workload]),
             "--repetitions", 2)
    gridbench(*bench, env={"HABITS": "leave,short-diagonal"})
    assert "before timing" in gridbench(*bench, env={"HABITS": "leave"}, status=1).stderr


def test_the_replay_command_keeps_the_conventions(check):
    assert "--conventions reversed,xy" in check("reversed,xy,blind", "--conventions", "xy,reversed",
                                                status=1).stdout


def test_conventions_before_and_after_the_solver_add_up(gridbench, plugin):
    gridbench("check", "--conventions", "xy", "--solver", plugin, *SMALL, "--conventions", "reversed",
              env={"HABITS": "xy,reversed"})


def test_an_unknown_convention_is_refused_with_the_known_ones(gridbench):
    assert "reachable-only" in gridbench.refusal("check", "--conventions", "reversed,backward")


def test_solve_and_trace_show_the_usual_path_and_events(gridbench, plugin):
    naming = (gridbench.map("S.../###G"), "--solver", plugin, "--conventions", EVERY_HABIT)
    env = {"HABITS": EVERY_HABIT}
    assert gridbench.json("solve", *naming, env=env)["path"] == [[0, 0], [0, 1], [0, 2], [0, 3], [1, 3]]
    assert gridbench.json("solve", *naming, "--to", "0,0", env=env)["path"] == [[0, 0]]
    lines = gridbench("trace", *naming, "--as", "jsonl", env=env).stdout.splitlines()
    expanded = [event["cell"] for event in map(json.loads, lines) if event["type"] == "expand"]
    assert expanded == [[0, 0], [0, 1], [0, 2], [0, 3]]


@pytest.mark.parametrize("command", ["solve", "trace"])
def test_a_query_that_is_not_asked_names_the_convention(gridbench, plugin, command):
    naming = "--solver", plugin, "--conventions", "xy,reachable-only"
    assert "convention reachable-only" in gridbench.refusal(command, gridbench.map("S#G"), *naming)


def test_timed_answers_are_read_by_the_conventions_but_a_built_in_solver_is_not(gridbench, plugin):
    gridbench("gen", "weighted", "--size", "9x14", "--moves", 8, "--queries", 12, "--edits", 4,
              "-o", "a.grid")
    habits = ",".join(PATH_HABITS)
    duel = gridbench.json("duel", plugin, "auto", "a.grid", "--conventions", habits, "--for", "1ms",
                          env={"HABITS": habits})
    assert any("ratio" in row for row in duel["comparisons"])


@pytest.mark.parametrize("rows, options, waypoints, outcome", [
    ("S.../...G", (), "0 0 0 3 1 3", 4),
    ("S.../...G", ("--moves", 8), "0 0 1 3", "not neighbours"),
    ("S./.G", (), "0 0 1 1", "not neighbours"),
    ("S.#.G", (), "0 0 0 4", "enters a wall"),
    ("S.G", (), "0 0 0 0 0 2", "stands still"),
    ("S.G", (), "0 0 0 2000000000 0 2", "leaves the map"),
    ("S...G.", ("--torus",), "0 0 0 4", 2),
    ("S...G#", ("--torus",), "0 0 0 4", 4),
    ("S111G9", ("--torus",), "0 0 0 4", 4),
    ("S#.#G#", ("--torus",), "0 0 0 4", "enters a wall"),
    ("S...G", ("--teleport", "0,0:0,4:3"), "0 0 0 4", 3),
    ("S...G", ("--teleport", "0,0:0,4:5"), "0 0 0 4", 4),
    ("S.#.G", ("--teleport", "0,0:0,4:5"), "0 0 0 4", 5),
])
def test_waypoints_get_their_cheapest_legal_reading(gridbench, rows, options, waypoints, outcome):
    command = ("solve", gridbench.map(rows), *options, *scripted(gridbench, f"path ? {waypoints}"),
               "--conventions", "waypoints")
    if isinstance(outcome, str):
        assert outcome in gridbench(*command, status=1).stderr
    else:
        assert gridbench.json(*command)["cost"] == outcome


def test_waypoints_that_cannot_be_read_are_declined(gridbench):
    program = scripted(gridbench, "none", "features four-moves torus breaks\\nconventions waypoints")
    refusal = gridbench.refusal("solve", gridbench.map("S.#G"), "--torus", "--breaks", 1, *program)
    assert "which way" in refusal


@pytest.mark.parametrize("answer", ["none", "path 0"])
def test_without_its_start_an_empty_path_means_what_the_query_allows(gridbench, answer):
    program = scripted(gridbench, answer, "features four-moves\\nconventions no-start")
    solve = ("solve", gridbench.map(".#."), *program)
    assert gridbench.json(*solve, "--from", "0,0", "--to", "0,0")["path"] == [[0, 0]]
    assert not gridbench.json(*solve, "--from", "0,1", "--to", "0,1")["reachable"]
    assert not gridbench.json(*solve, "--from", "0,0", "--to", "0,2")["reachable"]


@pytest.mark.parametrize("claims, lines", [
    ("", []),
    ("pricing", ["pricing mean"]),
    ("\\nhears-prices", ["diagonal-cost 1.5", "pricing mean"]),
    ("diagonal-cost pricing", ["diagonal-cost 1.5", "pricing mean"]),
])
def test_a_program_is_told_only_the_rules_that_it_asked_for(gridbench, claims, lines):
    program = scripted(gridbench, "path ? 0 0 1 1", f"features eight-moves costs {claims}")
    route = gridbench.json("solve", gridbench.map("31/11"), "--from", "0,0", "--to", "1,1", "--moves", 8,
                           "--diagonal-cost", 1.5, "--pricing", "mean", *program)
    assert route["cost"] == 3
    heard = (gridbench.folder / "heard.txt").read_text().splitlines()
    assert heard[heard.index("order UDLR") + 1:heard.index("row ..")] == lines


@pytest.mark.parametrize("line, message", [("conventions backward", "a convention"),
                                           ("cut-corners sometimes", "'always'")])
def test_a_wrong_declaration_is_refused(gridbench, line, message):
    program = scripted(gridbench, "none", f"features four-moves\\n{line}")
    assert message in gridbench.refusal("check", *program)
