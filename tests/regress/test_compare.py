import pytest

from regress.stored_runs import FROZEN, frozen_run, save, set_time, timed_result


def compare(gridbench, change, *options, status=0):
    old, new = frozen_run(), frozen_run()
    for run in (old, new):
        set_time(timed_result(run), 1000.0)
    change(new, timed_result(new))
    return gridbench.json(
        "compare", save(gridbench, "old.json", old), save(gridbench, "new.json", new), *options, status=status
    )


def add_work(run, result, amount=1):
    result["counters"]["expanded"] += amount


def test_a_run_is_the_same_as_itself(gridbench):
    found = gridbench.json("compare", FROZEN, FROZEN, "--strict")
    assert (found["verdict"], found["differences"], found["notes"]) == ("same", [], [])
    assert found["compared"] > 0


def test_one_more_expansion_is_a_regression_and_one_fewer_a_gain(gridbench):
    found = compare(gridbench, add_work, status=1)
    assert found["verdict"] == "slower"
    assert [(seen["metric"], seen["new"] - seen["old"]) for seen in found["differences"]] == [("expanded", 1)]
    assert compare(gridbench, lambda run, result: add_work(run, result, -1))["verdict"] == "faster"
    compare(gridbench, lambda run, result: add_work(run, result, -1), "--strict", status=1)


def test_one_more_byte_is_a_regression(gridbench):
    found = compare(
        gridbench, lambda run, result: result.update(bytes_peak=result["bytes_peak"] + 1), status=1
    )
    assert found["differences"][0]["metric"] == "bytes_peak"


@pytest.mark.parametrize(
    "time, verdict", [(1150, "same"), (1400, "inconclusive"), (2000, "slower"), (400, "faster")]
)
def test_times_count_only_beyond_the_noise_between_runs(gridbench, time, verdict):
    found = compare(gridbench, lambda run, result: set_time(result, time), status=int(verdict == "slower"))
    assert found["verdict"] == verdict


@pytest.mark.parametrize("part, key, word", [
    ("machine", "cpu", "processor"), ("machine", "architecture", "architecture"),
    ("machine", "cores", "cores"), ("build", "compiler", "compiler"),
    ("build", "flags", "flags"), ("build", "build_type", "build type")])
def test_another_machine_or_compiler_is_named_and_is_no_regression(gridbench, part, key, word):
    def change(run, result):
        run[part][key] *= 2
        set_time(result, 9000.0)

    found = compare(gridbench, change)
    assert found["verdict"] == "inconclusive"
    assert word in found["notes"][0]


def test_another_commit_is_compared_in_full(gridbench):
    def change(run, result):
        run["build"].update(commit="other", version="9.9.9")
        set_time(result, 9000.0)

    found = compare(gridbench, change, status=1)
    assert (found["verdict"], found["notes"]) == ("slower", [])


def test_a_changed_workload_is_named_and_is_no_regression(gridbench):
    def change(run, result):
        workload = next(workload for workload in run["workloads"] if workload["name"] == result["workload"])
        workload["fingerprint"] = "0" * 16
        add_work(run, result, 1000)

    found = compare(gridbench, change)
    assert found["verdict"] == "inconclusive"
    assert "fingerprint" in found["notes"][0]


def test_changed_answers_of_an_exact_solver_are_a_finding(gridbench):
    assert compare(gridbench, lambda run, result: result.update(answers="0" * 16), status=1)["answers_differ"]


def test_names_stay_text_in_markdown(gridbench):
    old, new = frozen_run(), frozen_run()
    for run in (old, new):
        timed_result(run)["solver"] = "<b>|@all"
    add_work(new, timed_result(new))
    text = gridbench(
        "compare", save(gridbench, "a.json", old), save(gridbench, "b.json", new), "--markdown", status=1
    ).stdout
    assert r"| \<b\>\|\@all |" in text


def test_bad_files_are_refused_by_name(gridbench):
    gridbench.write("cut.json", FROZEN.read_text()[:500])
    save(gridbench, "newer.json", {**frozen_run(), "schema": 99})
    assert "cut.json" in gridbench.refusal("compare", FROZEN, "cut.json")
    assert "schema 99" in gridbench.refusal("compare", "newer.json", FROZEN)
