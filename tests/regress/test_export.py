import json
import subprocess
import sys
from pathlib import Path

import pytest

from measure.runs import TIMINGS
from regress.stored_runs import FROZEN, frozen_run, save, set_time, timed_result

COMPARE_PY = Path("/usr/share/benchmark/compare.py")


def stored(key):
    return {
        f"{result['solver']}/{result['workload']}/{name}": result[name][key]
        for result in frozen_run()["results"]
        for name in TIMINGS
        if result.get(name)
    }


def export(gridbench, *options):
    return json.loads(gridbench("export", FROZEN, *options).stdout)


def test_each_format_has_one_clean_row_for_each_timing(gridbench):
    google = export(gridbench)["benchmarks"]
    github = export(gridbench, "--format", "github-action-benchmark")
    bencher = export(gridbench, "--format", "bencher")
    assert len(google) == len(github) == len(stored("median_ns"))
    assert {row["name"]: row["real_time"] for row in google} == stored("median_ns")
    assert {row["name"]: row["value"] for row in github} == stored("median_ns")
    assert {name: row["latency"]["value"] for name, row in bencher.items()} == stored("median_ns")
    assert {name: row["latency"]["lower_value"] for name, row in bencher.items()} == stored("low_ns")
    assert {name: row["latency"]["upper_value"] for name, row in bencher.items()} == stored("high_ns")


def test_a_stored_run_is_not_overwritten(gridbench):
    path = save(gridbench, "run.json", frozen_run())
    assert "stored run" in gridbench.refusal("export", path, "-o", path)
    assert json.loads(path.read_text()) == frozen_run()


@pytest.mark.skipif(not COMPARE_PY.exists(), reason="needs libbenchmark-tools")
@pytest.mark.parametrize("options", [[], ["--samples"]])
def test_google_benchmarks_own_tool_reads_the_export(gridbench, options):
    for name, time in (("old", 1000.0), ("new", 1500.0)):
        run = frozen_run()
        set_time(timed_result(run), time)
        gridbench("export", save(gridbench, "run.json", run), "-o", f"{name}.json", *options)
    done = subprocess.run(
        [sys.executable, "-B", COMPARE_PY, "benchmarks", "old.json", "new.json"],
        cwd=gridbench.folder,
        check=True,
        capture_output=True,
        text=True,
    )
    assert "+0.5000" in done.stdout
    assert ("U Test" in done.stdout) == bool(options)
