"""The verdicts on a stored graph against a grid, as objects."""
from dataclasses import dataclass
from typing import Optional

from . import words
from .runs import Json, Result, Study, Workload


@dataclass(eq=False)
class Comparison:
    graph: Result
    grid: Result
    faster: Optional[str]  # the side that is clearly faster at queries
    search: Optional[str]  # None if each side was free to choose

    @staticmethod
    def of(workload: Workload, verdict: Json) -> "Comparison":
        graph, grid = workload.results[verdict["graph"]], workload.results[verdict["grid"]]
        return Comparison(graph, grid, verdict["winner"], words.SEARCH_NAMES.get(verdict["search"]))

    @property
    def workload(self) -> Workload:
        return self.graph.workload

    @property
    def results(self) -> tuple[Result, Result]:
        return self.graph, self.grid

    @property
    def ratio(self) -> float:
        """Above 1, the grid has the lower median."""
        return self.graph.query.median / self.grid.query.median

    @property
    def lead(self) -> float:
        return max(self.ratio, 1 / self.ratio)

    @property
    def first(self) -> Result:
        return self.grid if self.ratio > 1 else self.graph

    @property
    def second(self) -> Result:
        return self.graph if self.ratio > 1 else self.grid

    @property
    def payback(self) -> Optional[Json]:
        paybacks = {(each["graph"], each["grid"]): each for each in self.workload.verdicts["payback"]}
        return paybacks.get((self.graph.solver, self.grid.solver))

    @property
    def edits_may_undo(self) -> bool:
        """Whether the side with the faster queries may lose that lead in the edits between them."""
        if not self.faster or not self.workload.json["edits"]:
            return False
        if self.faster == "graph":
            return not self.payback or self.payback["verdict"] != "repaid"
        return "edit" in self.graph.timings and self.graph.clearly_faster_than(self.grid, "edit")

    @property
    def winner(self) -> Optional[str]:
        return None if self.edits_may_undo else self.faster


def _at_each_search(workload: Workload) -> list[Comparison]:
    return [Comparison.of(workload, verdict) for verdict in workload.verdicts["graph_or_grid"]]


def same_search_comparisons(study: Study) -> list[Comparison]:
    return [each for workload in study.workloads for each in _at_each_search(workload)]


def deciding_comparisons(study: Study) -> list[Comparison]:
    """One for each workload that has both sides: at any exact search, or else at the only one they share."""
    deciding = []
    for workload in study.workloads:
        if verdict := workload.verdicts["best_graph_or_grid"]:
            deciding.append(Comparison.of(workload, verdict))
        elif shared := _at_each_search(workload):
            deciding.append(max(shared, key=lambda each: each.graph.exact))
    return deciding
