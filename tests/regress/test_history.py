import random
import subprocess

from measure.runs import BRIEF
from program import ROOT
from regress.stored_runs import FROZEN, frozen_run, save, set_time, timed_result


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

    history = gridbench.json("history", ".")
    assert [run["commit"] for run in history["runs"]] == commits
    assert {(shift["commit"], shift["previous_commit"]) for shift in history["shifts"]} == {
        (commits[2], commits[1])
    }
    expanded, = (shift for shift in history["shifts"] if shift["metric"] == "expanded")
    assert expanded["after"] > expanded["before"]
    assert "Step 2" in gridbench("history", ".").stdout


def write_history(gridbench, folder, times, change=lambda run, number: None):
    for number, time in enumerate(times):
        run = frozen_run()
        run["repository"] = {
            "commit": f"{number:040}",
            "order": number + 1,
            "date": "2026-01-01T00:00:00Z",
            "subject": "",
            "dirty": False,
        }
        set_time(timed_result(run), time)
        change(run, number)
        save(gridbench, f"{folder}/{number}.json", run)
    return gridbench.json("history", folder)


def test_a_step_in_time_is_found_under_noise_and_spikes_are_not(gridbench):
    noise = random.Random(1)
    for trial in range(10):
        times = [1000 * noise.lognormvariate(0, 0.076) for _ in range(30)]
        times[7] *= 3
        assert write_history(gridbench, f"level-{trial}", times)["shifts"] == []
        stepped = times[:18] + [time * 2 for time in times[18:]]
        assert [shift["run"] for shift in write_history(gridbench, f"step-{trial}", stepped)["shifts"]] == [
            18
        ]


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
