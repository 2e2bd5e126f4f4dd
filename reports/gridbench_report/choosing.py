"""Which workloads a figure shows, when a run has more than fit. The tables have them all."""
from typing import Callable, Hashable, Iterable, Optional, Sequence, TypeVar

from . import words
from .runs import Result, Study, Workload
from .styles import kind_of

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

MOST_LINES = 7


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def evenly(items: Sequence[Item], most: int) -> list[Item]:
    if len(items) <= most:
        return list(items)
    return [items[round(place * (len(items) - 1) / (most - 1))] for place in range(most)]


def headline_workload(study: Study, worth: Callable[[Workload], int]) -> Optional[Workload]:
    """Of those worth most, the plainest and largest, with the density nearest to a fifth."""

    def rank(workload: Workload) -> tuple[int, bool, int, float]:
        return worth(workload), workload.plain, workload.cells, -abs((workload.density or 0) - 0.2)

    worthy = [workload for workload in study.workloads if worth(workload) > 0]
    return max(worthy, key=rank) if worthy else None


def legible_groups(results: Sequence[Result]) -> dict[str, list[Result]]:
    """Splits results into panels that each have few enough solvers to tell apart."""
    if len({result.solver for result in results}) <= MOST_LINES:
        return {"": list(results)}

    def family(result: Result) -> str:
        if result.textbook:
            return words.SEARCH_NAMES[str(result.search)]
        return {"tuned": "tuned solvers", "peer": "other libraries"}.get(kind_of(result), "plug-ins")

    groups = {}
    order = [*words.SEARCH_NAMES.values(), "tuned solvers", "other libraries", "plug-ins"]
    for name, members in sorted(grouped(results, family).items(), key=lambda item: order.index(item[0])):
        solvers = sorted({result.solver for result in members})
        for first in range(0, len(solvers), MOST_LINES):
            title = name if first == 0 else f"{name} ({first // MOST_LINES + 1})"
            groups[title] = [
                result for result in members if result.solver in solvers[first:first + MOST_LINES]
            ]
    return groups


def curves_of(workloads: Iterable[Workload], least_points: int = 2, timing: str = "query") -> list[Result]:
    """The results of the solvers that ran on enough of these workloads to make a line."""
    by_solver = grouped(
        (result for workload in workloads for result in workload.all_results if timing in result.timings),
        lambda result: result.solver,
    )
    return [result for results in by_solver.values() if len(results) >= least_points for result in results]
