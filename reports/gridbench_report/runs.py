"""Run files as objects. docs/run-file.md describes the keys."""
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

Json = dict[str, Any]

TIMINGS = ("prepare", "first_query", "query", "unreachable", "edit", "process")
STORED = ("hash", "adjacency", "csr")
COMPUTED = ("offsets", "flat")
SEARCHES = ("bfs", "dfs", "dijkstra", "astar")

# With fewer samples, their whole range is less sure than 95% to hold the median.
FEWEST_SAMPLES = 6
# Where code happens to lie in memory can move a time this much, and no interval shows it.
SMALLEST_CLAIM = 1.03


@dataclass(frozen=True)
class Timing:
    median: float
    low: float
    high: float
    samples: int

    def clearly_below(self, other: "Timing") -> bool:
        """The one test behind every claim that something is faster."""
        return min(self.samples, other.samples) >= FEWEST_SAMPLES and self.high * SMALLEST_CLAIM < other.low

    def per(self, count: float) -> "Timing":
        return Timing(self.median / count, self.low / count, self.high / count, self.samples)


@dataclass(eq=False)
class Result:
    json: Json
    workload: "Workload"

    def __post_init__(self) -> None:
        self.solver: str = self.json["solver"]
        self.representation: Optional[str] = self.json.get("representation")
        self.search: Optional[str] = self.json.get("search")
        self.exact = bool(self.json.get("exact"))
        self.peer = bool(self.json.get("peer"))
        self.textbook = (
            self.representation in STORED + COMPUTED
            and self.search in SEARCHES
            and self.solver == f"{self.representation}-{self.search}"
        )
        self.timings = {
            name: Timing(timing["median_ns"], timing["low_ns"], timing["high_ns"], len(timing["samples_ns"]))
            for name in TIMINGS
            if (timing := self.json.get(name)) and timing["median_ns"] > 0
        }

    @property
    def query(self) -> Timing:
        return self.timings["query"]

    @property
    def expanded(self) -> Optional[float]:
        """Nodes for each query."""
        counters = self.json.get("counters")
        if not counters or not counters["expanded"] or not self.workload.json["queries"]:
            return None
        return float(counters["expanded"] / self.workload.json["queries"])


@dataclass(eq=False)
class Workload:
    json: Json
    source: str = ""  # tells apart runs that must not be pooled
    all_results: list[Result] = field(default_factory=list)

    def __post_init__(self) -> None:
        suffix = f" [{self.source}]" if self.source else ""
        self.name: str = self.json["name"] + suffix
        self.task: str = self.json["task"]
        self.family: Optional[str] = self.json["family"]
        self.density: Optional[float] = self.json["density"]
        self.rows: int = self.json["rows"]
        self.cols: int = self.json["cols"]
        self.cells = self.rows * self.cols
        self.size = f"{self.rows}²" if self.rows == self.cols else f"{self.rows}×{self.cols}"
        self.plain = not self.json["variant"]
        # Workloads that differ only in size and density.
        self.series = (
            ", ".join(filter(None, (self.family or self.json["name"], self.json["variant"]))) + suffix
        )

    def having(self, timing: str = "query") -> list[Result]:
        """The results with this timing, fastest first."""
        found = [result for result in self.all_results if timing in result.timings]
        return sorted(found, key=lambda result: result.timings[timing].median)

    def by_solver(self, timing: str = "query") -> dict[str, Result]:
        return {result.solver: result for result in self.having(timing)}


@dataclass
class Run:
    name: str
    json: Json

    @property
    def setting(self) -> tuple[object, ...]:
        machine, build = self.json["machine"], self.json["build"]
        return machine["cpu"], machine["cores"], build["compiler"], build["flags"], build["commit"]

    def clashes_with(self, other: "Run") -> bool:
        fingerprints = {workload["name"]: workload["fingerprint"] for workload in other.json["workloads"]}
        pairs = {(result["solver"], result["workload"]) for result in other.json["results"]}
        return (
            self.setting != other.setting
            or any(
                fingerprints.get(workload["name"], workload["fingerprint"]) != workload["fingerprint"]
                for workload in self.json["workloads"]
            )
            or any((result["solver"], result["workload"]) in pairs for result in self.json["results"])
        )


@dataclass
class Study:
    """All that one report is about."""

    runs: list[Run]
    workloads: list[Workload]
    notes: list[str]

    @property
    def results(self) -> list[Result]:
        return [result for workload in self.workloads for result in workload.all_results]

    def twin_of(self, workload: Workload, key: str, value: int) -> Optional[Workload]:
        """The workload that is the same but for this one key."""
        same = (
            "family",
            "map",
            "density",
            "seed",
            "rows",
            "cols",
            "rules",
            "task",
            "weighted",
            "threads",
            "teleporters",
        )
        wanted = {**{name: workload.json[name] for name in same}, key: value}
        return next(
            (
                other
                for other in self.workloads
                if other.source == workload.source and all(other.json[name] == wanted[name] for name in same)
            ),
            None,
        )

    def series(self) -> dict[str, list[Workload]]:
        found: dict[str, list[Workload]] = {}
        for workload in self.workloads:
            if workload.having():
                found.setdefault(workload.series, []).append(workload)
        return found


def _pool(runs: list[Run]) -> list[list[Run]]:
    pools: list[list[Run]] = []
    for run in runs:
        home = next((pool for pool in pools if not any(map(run.clashes_with, pool))), None)
        if home is None:
            pools.append([run])
        else:
            home.append(run)
    return pools


def _run_names(paths: list[Path]) -> list[str]:
    for names in ([path.name for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path.name} ({number})" for number, path in enumerate(paths, 1)]


def load_study(paths: list[Path]) -> Study:
    runs = [
        Run(name, json.loads(path.read_text(encoding="utf-8-sig")))
        for name, path in zip(_run_names(paths), paths)
    ]
    pools = _pool(runs)
    workloads: dict[tuple[str, str], Workload] = {}
    for pool in pools:
        source = " + ".join(run.name for run in pool) if len(pools) > 1 else ""
        for run in pool:
            for described in run.json["workloads"]:
                workloads.setdefault((source, described["name"]), Workload(described, source))
            for result in run.json["results"]:
                workload = workloads[source, result["workload"]]
                workload.all_results.append(Result(result, workload))

    notes = []
    if len(pools) > 1:
        notes.append(
            "These runs differ in machine, build or workload, or repeat one another, so they are kept apart: "
            "each workload has its file's name in brackets. To judge one against another, use gridbench "
            "compare."
        )
    if any(len(pool) > 1 for pool in pools):
        notes.append(
            "Runs from one machine and build are pooled. Solvers from different files were not timed turn "
            "about, so a small gap between them may be the machine's doing."
        )
    return Study(runs, list(workloads.values()), notes)
