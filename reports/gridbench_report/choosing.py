"""Which workloads a figure shows, when a run has more than fit. The tables have them all."""
import math
from typing import Callable, Hashable, Iterable, Optional, Sequence, TypeVar

from . import words
from .runs import Result, Study, Workload
from .styles import kind_of

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

MAX_LINES = 7


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def evenly(items: Sequence[Item], limit: int) -> list[Item]:
    """At most `limit` of the items, evenly spaced from the first to the last."""
    if len(items) <= limit:
        return list(items)
    return [items[round(place * (len(items) - 1) / (limit - 1))] for place in range(limit)]


def split_evenly(items: Sequence[Item], limit: int) -> list[Sequence[Item]]:
    """Into the fewest parts of at most `limit`."""
    size = math.ceil(len(items) / math.ceil(len(items) / limit))
    return [items[start:start + size] for start in range(0, len(items), size)]


def headline_workload(study: Study, score: Callable[[Workload], int]) -> Optional[Workload]:
    """The workload with the highest score. Ties go to a plain one, a large one, and 20% walls."""

    def rank(workload: Workload) -> tuple[int, bool, int, float]:
        return score(workload), workload.plain, workload.bulk, -abs((workload.density or 0) - 0.2)

    candidates = [workload for workload in study.workloads if score(workload) > 0]
    return max(candidates, key=rank) if candidates else None


def legible_groups(results: Sequence[Result]) -> dict[str, list[Result]]:
    """Splits results into panels that each have few enough solvers to tell apart."""
    if len({result.solver for result in results}) <= MAX_LINES:
        return {"": list(results)}

    def group_name(result: Result) -> str:
        if result.textbook:
            return words.SEARCH_NAMES[str(result.search)]
        return {"tuned": "tuned solvers", "peer": "other libraries"}.get(kind_of(result), "plug-ins")

    groups = {}
    by_name = grouped(results, group_name)
    order = [*words.SEARCH_NAMES.values(), "tuned solvers", "other libraries", "plug-ins"]
    for name, members in sorted(by_name.items(), key=lambda item: order.index(item[0])):
        solvers = sorted({result.solver for result in members})
        for number, part in enumerate(split_evenly(solvers, MAX_LINES), 1):
            title = name if number == 1 else f"{name} ({number})"
            groups[title] = [result for result in members if result.solver in part]
    return groups


def curves_of(workloads: Iterable[Workload]) -> list[Result]:
    """The results of the solvers that were timed on at least two of these workloads, to make a line."""
    results = (result for workload in workloads for result in workload.results.values())
    by_solver = grouped((result for result in results if "query" in result.timings), lambda one: one.solver)
    return [result for curve in by_solver.values() for result in curve if len(curve) >= 2]
