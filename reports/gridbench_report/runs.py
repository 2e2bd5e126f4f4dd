"""Runs, and the verdicts on them, as objects.

docs/run-file.md describes the keys of a run, and bench/measure/verdicts.h those of the verdicts.
This package looks verdicts up, and makes none.
"""
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional, Sequence

Json = dict[str, Any]

TIMINGS = ("prepare", "first_query", "query", "unreachable", "edit", "process")
CLOCK_MARKS = {"program": "self-timed", "outside": "from outside"}
MIN_SAMPLES = 6  # for any verdict, as in bench/measure/ranking.c
REPRESENTATIONS = ("hash", "adjacency", "csr", "compact", "contracted", "offsets", "flat")


@dataclass(frozen=True)
class Timing:
    median: float
    low: float
    high: float


@dataclass(eq=False)
class Result:
    json: Json
    workload: "Workload"
    has_tuned_name: bool

    def __post_init__(self) -> None:
        self.solver: str = self.json["solver"]
        self.representation: Optional[str] = self.json.get("representation")
        self.search: Optional[str] = self.json.get("search")
        self.exact = bool(self.json.get("exact"))
        self.clock: Optional[str] = self.json.get("clock")
        self.peer = bool(self.json.get("peer"))
        self.side: Optional[str] = self.workload.verdicts["sides"].get(self.solver)  # "graph" or "grid"
        self.textbook = self.solver in self.workload.verdicts["textbook"]
        self.tuned = self.has_tuned_name and not self.side  # a plug-in may borrow the name
        # A contracted graph's nodes are junctions, and other solvers count nodes in ways of their own.
        self.expands_cells = self.textbook and self.representation != "contracted"
        self.timings: dict[str, Timing] = {}
        self._slower_solvers: dict[str, list[str]] = {}
        for name, ranking in self.workload.verdicts["rankings"].items():
            for entry in ranking:
                if entry["solver"] == self.solver:
                    timing = self.json[name]
                    self.timings[name] = Timing(timing["median_ns"], timing["low_ns"], timing["high_ns"])
                    self._slower_solvers[name] = entry["clearly_faster_than"]

    def clearly_faster_than(self, other: "Result", timing: str = "query") -> bool:
        """The verdict on two results of one workload."""
        return other.solver in self._slower_solvers[timing]

    def median(self, timing: str) -> Optional[float]:
        return self.timings[timing].median if timing in self.timings else None

    @property
    def query(self) -> Timing:
        return self.timings["query"]

    @property
    def samples(self) -> int:
        return len(self.json["query"]["samples_ns"])

    @property
    def per_node(self) -> Optional[Timing]:
        """A query's time for each node that it expanded."""
        recorded = self.workload.verdicts["node_times"].get(self.solver)
        return Timing(*recorded) if recorded else None

    @property
    def preprocess(self) -> Optional[Timing]:
        """What a GPPC entry does once for a map, before it is prepared."""
        recorded = self.json.get("preprocess")
        return Timing(recorded["median_ns"], recorded["low_ns"], recorded["high_ns"]) if recorded else None

    @property
    def expanded(self) -> Optional[float]:
        """The nodes that a query expands, on average."""
        counters = self.json.get("counters")
        if not counters or not counters["expanded"] or not self.workload.json["queries"]:
            return None
        return float(counters["expanded"] / self.workload.json["queries"])


@dataclass(eq=False)
class Workload:
    json: Json
    verdicts: Json
    source: str = ""  # the names of its pool's runs, if the report has several pools
    results: dict[str, Result] = field(default_factory=dict)  # by solver, in the order of the file

    def __post_init__(self) -> None:
        suffix = f" [{self.source}]" if self.source else ""
        self.name: str = self.json["name"] + suffix
        self.task: str = self.json["task"]
        self.family: Optional[str] = self.json["family"]
        self.density: Optional[float] = self.json["density"]
        self.rows: int = self.json["rows"]
        self.cols: int = self.json["cols"]
        self.cells = self.rows * self.cols
        self.bulk: int = self.cells if self.family else self.json["open_cells"]  # a file may be mostly wall
        self.covers: str = self.json.get("timing", {}).get("covers", "older")
        self.size = f"{self.rows}²" if self.rows == self.cols else f"{self.rows}×{self.cols}"
        self.plain = not self.json["variant"]
        # The name that it shares with the workloads that differ from it only in size and density.
        self.series = (
            ", ".join(filter(None, (self.family or self.json["name"], self.json["variant"]))) + suffix
        )

    def ranked(self, timing: str = "query") -> list[Result]:
        """The results with this timing, fastest first."""
        return [self.results[entry["solver"]] for entry in self.verdicts["rankings"][timing]]

    def ranked_exact(self) -> list[Result]:
        return [result for result in self.ranked() if result.exact]


@dataclass
class Run:
    name: str
    json: Json
    pool: int  # runs that may be treated as one have the same number


@dataclass
class Study:
    """All that one report is about."""

    runs: list[Run]
    workloads: list[Workload]
    notes: list[str]

    @property
    def coverage(self) -> list[str]:
        """What the workloads' intervals cover; "older" for a run file that does not say."""
        return sorted({workload.covers for workload in self.workloads})

    @property
    def results(self) -> list[Result]:
        return [result for workload in self.workloads for result in workload.results.values()]

    def baseline(self, result: Result, key: str) -> Optional[Result]:
        """The same solver's timed result "on_one_thread", or "without_teleporters"."""
        wanted = result.workload.source, result.workload.verdicts[key]
        for workload in self.workloads:
            if (workload.source, workload.json["name"]) == wanted:
                return next((other for other in workload.ranked() if other.solver == result.solver), None)
        return None

    def series(self) -> dict[str, list[Workload]]:
        by_name: dict[str, list[Workload]] = {}
        for workload in self.workloads:
            if workload.ranked():
                by_name.setdefault(workload.series, []).append(workload)
        return by_name


def _run_names(paths: list[Path]) -> list[str]:
    for names in ([path.name for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path.name} ({number})" for number, path in enumerate(paths, 1)]


def _clock_notes(results: list[Result]) -> list[str]:
    sentences = {
        "program": "Timed by the program's own clock, but for preparing and edits: {}.",
        "outside": "Timed from outside, with the pipes and any start of a process: {}.",
    }
    notes = []
    for clock, sentence in sentences.items():
        solvers = sorted({result.solver for result in results if result.clock == clock})
        if solvers:
            notes.append(sentence.format(", ".join(solvers)))
    if len({result.clock for result in results if result.clock}) > 1:
        notes.append("Times from different clocks are drawn together, but neither is called faster.")
    return [" ".join(notes)] if notes else []


def _file_notes(study: Study) -> list[str]:
    skipped = {entry["file"]: None for run in study.runs for entry in run.json.get("skipped_files", [])}
    doubted = sorted({one.json.get("scenario", one.name) for one in study.workloads if "doubt" in one.json})
    notes = [f"Not read, and so left out: {', '.join(skipped)}."] if skipped else []
    if doubted:
        files = doubted[0] + (f" and {len(doubted) - 1} more" if len(doubted) > 1 else "")
        notes.append(f"Optima recorded in {files} disagree with the reference, by which solvers were judged.")
    return notes


def load_study(given_runs: list[Json], verdicts_by_pool: list[Json], tuned: Sequence[str]) -> Study:
    names = _run_names([Path(run["path"]) for run in given_runs])
    runs = [Run(name, run["content"], run["pool"]) for name, run in zip(names, given_runs)]
    pools = [[run for run in runs if run.pool == number] for number in range(len(verdicts_by_pool))]
    workloads: dict[tuple[str, str], Workload] = {}
    for pool, verdicts in zip(pools, verdicts_by_pool):
        source = " + ".join(run.name for run in pool) if len(pools) > 1 else ""
        for run in pool:
            for entry in run.json["workloads"]:
                name = entry["name"]
                workloads.setdefault((source, name), Workload(entry, verdicts[name], source))
            for entry in run.json["results"]:
                workload = workloads[source, entry["workload"]]
                workload.results[entry["solver"]] = Result(entry, workload, entry["solver"] in tuned)

    notes = []
    if len(pools) > 1:
        notes.append(
            "These runs differ in machine, build, workload or timing method, or repeat one another, "
            "so they are kept apart: "
            "each workload has its file's name in brackets. To judge one against another, use gridbench "
            "compare."
        )
    if any(len(pool) > 1 for pool in pools):
        notes.append(
            "Runs from one machine and build are pooled. Solvers from different files were not timed turn "
            "about, so a small gap between them may be the machine's doing."
        )
    study = Study(runs, list(workloads.values()), notes)
    notes += _clock_notes(study.results)
    notes += _file_notes(study)
    return study
