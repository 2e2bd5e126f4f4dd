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
        **(result.get(timing) or {}),
        "median_ns": nanoseconds,
        "low_ns": samples[0],
        "high_ns": samples[-1],
        "samples_ns": samples,
    }


def save(gridbench, name, run):
    return gridbench.write(name, json.dumps(run))


def set_method(run, method="fresh", covers="maps", queries=64):
    for workload in run["workloads"]:
        workload["timing"] = {"method": method, "covers": covers, "maps": 9, "queries": queries}


def set_estimate(result, estimate):
    result.update(bytes_held=None, bytes_peak=None, estimated_bytes_peak=estimate)


def save_history(gridbench, folder, times, change=lambda run, number: None):
    """A run with one result for each of as many commits, which are named by their numbers."""
    for number, time in enumerate(times):
        run = frozen_run()
        run["results"] = [timed_result(run)]
        run["repository"] = {
            "commit": f"{number:02}".ljust(40, "a"),
            "order": number + 1,
            "date": "2026-01-01T00:00:00Z",
            "subject": "",
            "dirty": False,
        }
        set_time(timed_result(run), time)
        change(run, number)
        save(gridbench, f"{folder}/{number}.json", run)
