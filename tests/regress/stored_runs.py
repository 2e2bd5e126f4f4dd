"""Run files for tests, made by editing a copy of the frozen one."""
import json

from program import ROOT

FROZEN = ROOT / "tests" / "measure" / "stored" / "run-1.json"


def frozen_run():
    return json.loads(FROZEN.read_text())


def timed_result(run):
    return next(result for result in run["results"] if result["status"] == "ok" and result["counters"])


def set_time(result, nanoseconds, timing="query"):
    samples = [nanoseconds * share for share in (0.98, 0.99, 1, 1, 1.01, 1.02)]
    result[timing] = {
        "median_ns": nanoseconds,
        "low_ns": samples[0],
        "high_ns": samples[-1],
        "samples_ns": samples,
    }


def save(gridbench, name, run):
    return gridbench.write(name, json.dumps(run))
