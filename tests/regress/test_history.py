import json
import shlex
import subprocess

import pytest

from measure.runs import BRIEF, PLUGIN, by_solver, plugin
from program import ROOT
from regress.stored_runs import (
    FROZEN, frozen_run, save, save_history, set_estimate, set_method, set_time, timed_result)


def git(gridbench, *arguments):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments]
    return subprocess.run(
        command, cwd=gridbench.folder, check=True, capture_output=True, text=True
    ).stdout.strip()


def test_the_commit_that_added_work_is_found_from_counters(gridbench):
    source = (ROOT / "docs" / "examples" / "astar.c").read_text()
    blind = source.replace("distance * world->least_cost", "distance * 0")
    assert blind != source
    git(gridbench, "init", "-q")
    commits = []
    for number, text in enumerate([source, source, blind, blind]):
        gridbench.write("solver.c", f"{text}/* {number} */\n")
        git(gridbench, "add", "solver.c")
        git(gridbench, "commit", "-qm", f"Step {number}")
        commits.append(git(gridbench, "rev-parse", "HEAD"))
        if number == 1:
            git(gridbench, "tag", "-am", "A release", "v1")
        # Named so that their order in the folder is the wrong one.
        gridbench(
            "bench",
            *BRIEF,
            "--solvers",
            "solver.c",
            "--sizes",
            32,
            "--densities",
            0.2,
            "-o",
            f"{9 - number}.json",
        )

    git(gridbench, "tag", "-d", "v1")  # its run has recorded it
    git(gridbench, "tag", "v2", commits[2])
    history = gridbench.json("history", ".")
    assert [run["tags"] for run in history["runs"]] == [[], ["v1"], ["v2"], []]
    assert [run["commit"] for run in history["runs"]] == commits
    assert {(shift["commit"], shift["previous_commit"]) for shift in history["shifts"]} == {
        (commits[2], commits[1])
    }
    expanded, = (shift for shift in history["shifts"] if shift["metric"] == "expanded")
    assert expanded["after"] > expanded["before"]
    assert expanded["blamed"]
    assert f"At {commits[2][:10]} [v2] (Step 2):" in gridbench("history", ".").stdout


def write_history(gridbench, folder, times, change=lambda run, number: None):
    save_history(gridbench, folder, times, change)
    return gridbench.json("history", folder)


def blames(shifts):
    return [(shift["previous_run"], shift["run"], shift["blamed"]) for shift in shifts]


@pytest.mark.parametrize("times, expected", [
    ([1000] * 5 + [3000] * 5, (4, 5, True)),
    ([1000] * 5 + [1300] * 5, (4, 5, False)),
    ([1000, 1070] * 4 + [1700] + [2000, 2140] * 4, (7, 9, False)),
])
def test_time_blames_a_commit_only_for_a_large_and_clear_step(gridbench, times, expected):
    assert blames(write_history(gridbench, "runs", times)["shifts"]) == [expected]


@pytest.mark.parametrize("times", [[1000, 10000], [1000, 1020] * 10 + [10000], [1000] + [10000] * 8])
def test_a_jump_is_shown_with_too_few_runs_to_be_sure(gridbench, times):
    history = write_history(gridbench, "runs", times)
    first_slow = times.index(10000)
    assert (history["shifts"], blames(history["jumps"])) == ([], [(first_slow - 1, first_slow, False)])
    text = gridbench("history", "runs").stdout
    assert "too few runs to be sure" in text and "10.0 µs" in text


@pytest.mark.parametrize("times", [[1000, 1200], [1000, 9000, 1000], [1000] * 6 + [9000] + [1000] * 6])
def test_noise_and_a_spike_that_passed_are_no_jumps(gridbench, times):
    history = write_history(gridbench, "runs", times)
    assert history["shifts"] + history["jumps"] == []


@pytest.mark.parametrize("repository, commits, doubt", [
    ({}, 1, None), ({"order": 5}, 4, "not measured"), ({"order": None}, None, "do not say"),
    ({"dirty": True}, 1, "uncommitted"), ({"commit": "00".ljust(40, "a"), "order": 1}, 0, "one commit")])
def test_a_counter_blames_a_commit_only_if_no_other_may_be_the_cause(gridbench, repository, commits, doubt):
    def change(run, number):
        run["created"] = f"2026-01-0{number + 1}T00:00:00Z"
        if number == 1:
            run["repository"].update(repository, date="2026-01-02T00:00:00Z")
            timed_result(run)["counters"]["expanded"] += 1

    shift, = write_history(gridbench, "runs", [1000, 1000], change)["shifts"]
    assert (shift["commits"], shift["blamed"]) == (commits, doubt is None)
    assert doubt is None or doubt in shift["doubt"]


def test_a_new_timing_method_breaks_only_the_series_of_times(gridbench):
    def change(run, number):
        if number >= 5:
            set_method(run)
            timed_result(run)["counters"]["expanded"] += 1

    history = write_history(gridbench, "runs", [1000] * 5 + [3000] * 5, change)
    assert [shift["metric"] for shift in history["shifts"] + history["jumps"]] == ["expanded"]
    for series in history["series"]:
        assert series["points"][5]["follows_on"] == (series["kind"] != "time")
    note, = history["notes"]
    assert "timing method changed" in note


def test_an_estimate_shifts_only_beyond_its_tolerance(gridbench):
    estimates = [2.0e6, 2.1e6, 1.9e6, 8e6, 10e6, 12.5e6]
    history = write_history(
        gridbench, "runs", [1000] * 6, lambda run, number: set_estimate(timed_result(run), estimates[number]))
    assert {shift["kind"] for shift in history["shifts"]} == {"estimate"}
    assert blames(history["shifts"]) == [(2, 3, True), (3, 5, False)]


def test_tags_and_subjects_stay_text(gridbench):
    def change(run, number):
        run["repository"].update(subject="<b>|@all \x1b[2J" + "é" * 80, tags=["v_1"])

    assert write_history(gridbench, "runs", [1000, 9000], change)["runs"][0]["tags"] == ["v_1"]
    text, markdown = gridbench("history", "runs").stdout, gridbench("history", "runs", "--markdown").stdout
    assert "[v_1] (<b>|@all" in text and "\x1b" not in text + markdown and "é..." in text
    assert r"| v\_1 | \<b\>\|\@all" in markdown and "<b>" not in markdown


EXPERIMENT = {
    "schema": 1, "kind": "gridbench-experiment", "defaults": {"seed": 9, "torus": False},
    "sweeps": [
        {"name": "other", "sizes": 8, "solvers": "flat-bfs"},
        {"families": "maze", "sizes": 11, "loops": 0.2, "solvers": ["flat-bfs", "../it's mine.c"]},
    ],
}


@pytest.mark.parametrize("options", [
    ["--solvers", "flat-bfs,other.c", "--solver=it's mine.c", "--sizes", "9x14", "--densities=0.15",
     "--seed", 4, "--corridor", 2, "--families", "rooms", "--query-kind", "reachable"],
    ["--experiment", "sweeps/all.json"],
    ["--solver", "{folder}/it's mine.c", "room.txt", "--queries", 3],
    ["--solver", "it's mine.c", "yard.map.scen", "--moves", 4],
])
def test_the_duel_for_a_range_runs_as_it_is_printed(gridbench, options):
    gridbench.write("sweeps/all.json", json.dumps(EXPERIMENT))
    gridbench.map("..../.#../....", "room.txt")
    gridbench.write("yard.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
    gridbench.write("yard.map.scen", "version 1\n0\tyard.map\t3\t2\t0\t0\t2\t0\t2\n")
    gridbench.write("other.c", PLUGIN.replace("BEFORE", "").replace("AFTER", "").replace("mine", "other"))
    git(gridbench, "init", "-q")
    for number in range(3):
        plugin(gridbench, "it's mine.c", after=f"/* {number} */")
        git(gridbench, "add", ".")
        git(gridbench, "commit", "-qm", f"Step {number}")
    words = [str(word).format(folder=gridbench.folder) for word in options]
    run = gridbench.json("bench", "--repetitions", 2, "--min-time", "0.01ms", "--no-precheck", *words)
    result = by_solver(run)["mine"]
    set_time(result, 9000)
    save(gridbench, "runs/new.json", run)
    run["repository"].update(commit=git(gridbench, "rev-parse", "HEAD~2"), order=1)
    set_time(result, 1000)
    save(gridbench, "runs/old.json", run)

    jump, = gridbench.json("history", "runs")["jumps"]
    assert jump["commits"] == 2 and f"    {jump['duel']}\n" in gridbench("history", "runs").stdout
    _, *arguments = shlex.split(jump["duel"])
    assert all(side.endswith("it's mine.c") for side in arguments[1:3])
    duel = gridbench.json(*arguments, "--for", "0.05s", status=None)
    workload, = (workload for workload in run["workloads"] if workload["name"] == result["workload"])
    assert workload["fingerprint"] in {row["fingerprint"] for row in duel["comparisons"]}


def test_a_solver_that_no_commit_holds_gets_no_duel_of_commits(gridbench):
    jump, = write_history(gridbench, "runs", [1000, 9000])["jumps"]
    assert jump["duel"] is None
    assert "gridbench duel OLD NEW --families random --sizes 8x8" in gridbench("history", "runs").stdout


def test_a_built_in_solver_is_duelled_in_the_repository_that_it_was_built_from(gridbench):
    def change(run, number):
        run["build"]["commit"] = run["repository"]["commit"]

    jump, = write_history(gridbench, "runs", [1000, 9000], change)["jumps"]
    assert jump["duel"].startswith("gridbench duel 00aaaaaaaaaa:csr-bfs 01aaaaaaaaaa:csr-bfs --")


def test_a_new_machine_is_named_and_is_no_shift(gridbench):
    history = write_history(
        gridbench,
        "runs",
        [1000] * 5 + [3000] * 5,
        lambda run, number: run["machine"].update(cpu=f"model {number // 5}"),
    )
    assert history["shifts"] == []
    assert len(history["notes"]) == 1 and "model 1" in history["notes"][0]


def test_files_that_are_no_runs_are_named_and_skipped(gridbench):
    gridbench.write("runs/cut.json", FROZEN.read_text()[:500])
    gridbench.write("runs/foreign.json", "[1]")
    save(gridbench, "runs/newer.json", {**frozen_run(), "schema": 99})
    assert "no run file" in gridbench.refusal("history", "runs")
    save(gridbench, "runs/good.json", frozen_run())
    warnings = gridbench("history", "runs").stderr
    assert all(name in warnings for name in ("cut.json", "foreign.json", "newer.json"))


def test_adding_never_overwrites_and_never_doubles(gridbench):
    save(gridbench, "again.json", {**frozen_run(), "seconds": 12345})
    history = gridbench.json("history", "runs", "--add", FROZEN, "--add", "again.json", "--add", FROZEN)
    assert len(history["runs"]) == 2
