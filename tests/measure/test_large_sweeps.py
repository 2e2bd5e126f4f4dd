"""Stopping and resuming, shards, and experiments."""
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time

import pytest

from program import BINARY, ROOT
from measure.folders import QUICK, two_sets
from measure.runs import BRIEF, load, plugin, without_timings

SWEEP = ("bench", *BRIEF, "--sizes", "8,10,12,14", "--densities", "0.1,0.4", "--solvers", "csr-bfs,flat-bfs")


@pytest.fixture
def unbroken(gridbench):
    return without_timings(gridbench.json(*SWEEP))


def saved_lines(gridbench):
    try:
        return (gridbench.folder / "run.json.partial").read_bytes().split(b"\n")[1:-1]
    except FileNotFoundError:  # a sweep that is running may finish, and remove it, at any moment
        return []


def start(gridbench, *options):
    return subprocess.Popen([BINARY, *map(str, SWEEP), "-o", "run.json", *options], cwd=gridbench.folder,
                            stdout=subprocess.DEVNULL)


def fill_disk(gridbench, room, *arguments):
    """The message of a command when no file can grow past `room` bytes."""
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    return gridbench.refusal(*arguments, preexec_fn=limit)


def test_a_run_is_never_replaced_by_accident(gridbench):
    precious = gridbench.write("run.json", "precious")
    assert "--force" in gridbench.refusal(*SWEEP, "-o", "run.json")
    assert "run.json" in gridbench.refusal(*SWEEP, "-o", "run.json", "--resume")
    assert precious.read_text() == "precious"
    gridbench(*SWEEP, "-o", "run.json", "--force")
    finished = precious.read_text()
    gridbench(*SWEEP, "-o", "run.json", "--resume")
    assert "another plan" in gridbench.refusal(*SWEEP, "--seed", 2, "-o", "run.json", "--resume")
    assert precious.read_text() == finished and os.listdir(gridbench.folder) == ["run.json"]


def test_a_sweep_killed_at_random_moments_loses_nothing(gridbench, unbroken):
    moments, kept, kills = random.Random(1), [], 0
    while True:
        sweep = start(gridbench, "--resume")
        # Each try may get a little further than the last, however slow the machine is.
        while len(saved_lines(gridbench)) < min(len(kept) + 1, kills) and sweep.poll() is None:
            time.sleep(0.001)
        time.sleep(moments.uniform(0, 0.01))
        sweep.kill()
        assert sweep.wait() in (0, -signal.SIGKILL)
        if (gridbench.folder / "run.json").exists():
            break
        kills += 1
        assert saved_lines(gridbench)[:len(kept)] == kept
        kept = saved_lines(gridbench)
    gridbench(*SWEEP, "-o", "run.json", "--resume")
    run = load(gridbench, "run.json")
    assert kills > 0 and without_timings(run) == unbroken
    saved = [result for line in kept for result in json.loads(line)["results"]]
    assert saved == run["results"][:len(saved)]


def test_a_sweep_stopped_by_a_full_disk_resumes(gridbench):
    # The memory shared with a worker counts as a file of 64 KiB, so the run has to be larger.
    sweep = ("bench", *BRIEF, "--sizes", ",".join(map(str, range(48, 72))), "--solvers", "flat-bfs")
    unbroken = gridbench(*sweep, "--json").stdout
    sweep += ("-o", "run.json")
    assert "cannot write" in fill_disk(gridbench, 100, *sweep)
    assert not os.listdir(gridbench.folder)

    assert "--resume" in fill_disk(gridbench, 70000, *sweep)
    assert 0 < len(saved_lines(gridbench)) < 24
    assert "unfinished" in gridbench.refusal(*sweep)
    for change in (("--seed", 2), ("--solvers", "flat-astar"), ("--repetitions", 3), ("--shard", "1/2")):
        assert "another plan" in gridbench.refusal(*sweep, *change, "--resume")

    # Room for the side file, which is more compact, but not for the run file.
    assert "cannot write run.json:" in fill_disk(gridbench, len(unbroken) - 2000, *sweep, "--resume")
    assert len(saved_lines(gridbench)) == 24 and os.listdir(gridbench.folder) == ["run.json.partial"]
    gridbench(*sweep, "--resume")
    assert without_timings(load(gridbench, "run.json")) == without_timings(json.loads(unbroken))
    assert os.listdir(gridbench.folder) == ["run.json"]


def test_two_sweeps_cannot_write_one_run(gridbench):
    first = start(gridbench, "--min-time", "10s")
    side = gridbench.folder / "run.json.partial"
    try:
        while not (side.exists() and side.stat().st_size) and first.poll() is None:
            time.sleep(0.005)
        assert "another gridbench" in gridbench.refusal(*SWEEP, "-o", "run.json", "--force")
    finally:
        first.kill()
        first.wait()


def test_merged_shards_equal_the_unsplit_sweep(gridbench, unbroken):
    for index in (1, 2, 3):
        gridbench(*SWEEP, "--shard", f"{index}/3", "-o", f"{index}.json")
        shard = load(gridbench, f"{index}.json")
        assert len(shard["results"]) == 2 * len(shard["workloads"]) >= 4
    gridbench("merge", "3.json", "1.json", "2.json", "-o", "run.json")
    assert without_timings(load(gridbench, "run.json")) == unbroken

    assert "shard 2/3 is missing" in gridbench.refusal("merge", "1.json", "3.json")
    shutil.copy(gridbench.folder / "1.json", gridbench.folder / "again.json")
    refusal = gridbench.refusal("merge", "1.json", "again.json")
    assert "shard 1/3 is doubled (1.json and again.json)" in refusal and "2/3 and 3/3 are missing" in refusal
    assert "--force" in gridbench.refusal("merge", "1.json", "2.json", "3.json", "-o", "run.json")
    assert "not a shard" in gridbench.refusal("merge", "run.json")
    gridbench(*SWEEP, "--shard", "2/3", "--seed", 2, "-o", "other.json")
    assert "different sweeps" in gridbench.refusal("merge", "1.json", "other.json", "3.json")


def test_a_shard_may_be_empty(gridbench):
    for index in (1, 2):
        gridbench("bench", *BRIEF, "--sizes", 8, "--solvers", "flat-bfs", "--shard", f"{index}/2", "-o",
                  index)
    assert len(gridbench.json("merge", 1, 2)["results"]) == 1


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is not installed")
def test_the_gnu_parallel_recipe(gridbench, unbroken):
    environment = {**os.environ, "PATH": f"{BINARY.parent}:{os.environ['PATH']}", "JOBS": "2",
                   "HOME": str(gridbench.folder)}
    subprocess.run([ROOT / "docs/examples/gnu-parallel.sh", "3", "my results", *map(str, SWEEP[1:])],
                   cwd=gridbench.folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    assert without_timings(load(gridbench, "my results/run.json")) == unbroken


# Stands in for Slurm: runs a job at once, and each task of an array in turn.
SBATCH = """#!/bin/bash
tasks=1
while [[ $1 == --* ]]; do [[ $1 != --array=* ]] || tasks=${1##*-}; shift; done
job=$(cat "$1")
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task bash -c "$job" job "${@:2}" >&2; done
echo 7
"""


@pytest.mark.parametrize("script, status", [("gnu-parallel.sh", 2), ("slurm-array.sh", 0)])
def test_a_recipe_goes_on_past_a_skipped_file_but_not_past_a_mistake(gridbench, script, status):
    if script == "gnu-parallel.sh" and not shutil.which("parallel"):
        pytest.skip("GNU parallel is not installed")
    two_sets(gridbench)
    gridbench.write("all/scenarios/dao/b.map.scen", "")
    gridbench.write("bin/sbatch", SBATCH).chmod(0o755)
    environment = {**os.environ, "PATH": f"{gridbench.folder}/bin:{BINARY.parent}:{os.environ['PATH']}",
                   "HOME": str(gridbench.folder)}

    def sweep(solver):
        command = ROOT / "docs/examples" / script, 2, solver, "all", *QUICK, "--solvers", solver
        return subprocess.run(list(map(str, command)), cwd=gridbench.folder, env=environment,
                              capture_output=True).returncode

    assert sweep("flat-astar") == status
    run = load(gridbench, "flat-astar/run.json")
    assert (len(run["workloads"]), len(run["skipped_files"])) == (3, 1)
    assert sweep("misspelt") == 2
    assert not (gridbench.folder / "misspelt/run.json").exists()


def test_an_experiment_from_the_first_release(gridbench):
    path = ROOT / "tests/measure/stored/experiment-1.json"
    run = gridbench.json("bench", "--experiment", path)
    assert run["experiment"] == json.loads(path.read_text())
    assert [(workload["name"], workload["sweeps"]) for workload in run["workloads"]] == [
        ("random 8x8 30% walls", ["sizes", "tuned"]), ("random 6x12 30% walls", ["sizes"]),
        ("maze 8x8, corridor 2, 8 moves, torus, edits", ["rules"]), ("room.txt", ["files"])]
    assert [result["solver"] for result in run["results"][:3]] == ["csr-bfs", "flat-bfs", "flat-astar"]

    # Old runs stay comparable only while a plan gives the same workloads and answers.
    stored = json.loads((path.parent / "run-1.json").read_text())
    for entries, key in (("workloads", "fingerprint"), ("results", "answers")):
        assert [one.get(key) for one in run[entries]] == [one.get(key) for one in stored[entries]]


@pytest.mark.parametrize("name, largest", [("quick", "1024x1024"), ("full", "4096x4096")])
def test_the_shipped_experiments_are_found_by_name(gridbench, name, largest):
    names = gridbench("bench", "--experiment", name, "--dry-run").stdout
    for part in (largest, "41% walls", "edits", "teleporters", "8 moves", "fields", "2 threads"):
        assert part in names


@pytest.mark.parametrize("change, cause", [
    ({"schema": 2}, "newer"), ({"kind": "shopping list"}, "not an experiment"),
    ({"sweeps": []}, "at least one"),
    ({"sweep": []}, '"sweep"'), ({"sweeps": [{}, {"size": 8}]}, 'sweep 2: "size"'),
    ({"sweeps": [{"moves": [4, 8]}]}, "one value"), ({"sweeps": [{"queries": -1}]}, '"queries"'),
    ({"sweeps": [{"sizes": [None]}]}, '"sizes"'), ({"sweeps": [{"solvers": ["nope"]}]}, "nope")])
def test_a_bad_experiment_is_refused_with_the_place(gridbench, change, cause):
    gridbench.write("bad.json",
                    json.dumps({"schema": 1, "kind": "gridbench-experiment", "sweeps": [{}], **change}))
    refusal = gridbench.refusal("bench", "--experiment", "bad.json")
    assert "bad.json" in refusal and cause in refusal


@pytest.mark.parametrize("spoil, cause", [
    (lambda text: text[:len(text) // 2], "truncated"), (lambda text: "", "empty"),
    (lambda text: '{"benchmarks": []}', "not a gridbench run"), (lambda text: "[1]", "not a gridbench run"),
    (lambda text: text.replace('"schema": 1', '"schema": 2', 1), "newer"),
    (lambda text: text.replace('"samples_ns": [', '"samples_ns": ["fast", ', 1), "expected a number"),
    (lambda text: text.replace('"workload": "room', '"workload": "hall'), "is not in the file"),
    (lambda text: text.replace('"solver": "csr-bfs"', '"solver": "flat-bfs"'), "twice")])
def test_a_damaged_run_file_is_refused_by_name(gridbench, spoil, cause):
    gridbench.write("bad.json", spoil((ROOT / "tests/measure/stored/run-1.json").read_text()))
    refusal = gridbench.refusal("merge", "bad.json")
    assert "bad.json" in refusal and cause in refusal


def test_a_refused_resume_says_what_differs(gridbench):
    gridbench.map("S../..G")
    sweep = ["bench", "map.txt", "--solver", plugin(gridbench), *BRIEF, "--no-precheck", "-o", "run.json"]
    gridbench(*sweep, "--seed", 3)
    assert "it had --seed 3; this command has --seed 4" in gridbench.refusal(*sweep, "--seed", 4, "--resume")
    again = [*sweep, "--seed", 3, "--resume"]
    message = gridbench.refusal(*again, "--shard", "1/2")
    assert "it had no --shard, and this command has --shard 1/2" in message
    gridbench.map("S.#/..G")
    plugin(gridbench, before="calls++;")
    assert "the solver mine has changed; the map map.txt has changed" in gridbench.refusal(*again)
