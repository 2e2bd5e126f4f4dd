"""The effect of the representation, and apart from it, that of the search."""
import itertools
from typing import Callable, Optional

from .. import words
from ..choosing import grouped, headline_workload
from ..content import Finding, Picture, Section
from ..plots import RANKING_CAPTION, Painter
from ..runs import REPRESENTATIONS, Result, Study, Workload
from ..scales import log_axis
from ..sheet import Sheet
from ..tables import Column, Table, time_column

Gap = tuple[Result, Result]  # the faster and the slower


def _textbook(workload: Workload) -> list[Result]:
    """By search, and then by representation."""
    searches = list(words.SEARCH_NAMES)
    return sorted(
        (result for result in workload.ranked() if result.textbook),
        key=lambda one: (searches.index(str(one.search)), REPRESENTATIONS.index(str(one.representation))),
    )


def _width(gap: Gap) -> float:
    return gap[1].query.median / gap[0].query.median


def _widest_clear_gap(results: list[Result], held_fixed: Callable[[Result], Optional[str]]) -> Optional[Gap]:
    gaps = [
        (fast, slow)
        for fast, slow in itertools.permutations(results, 2)
        if held_fixed(fast) == held_fixed(slow) and fast.clearly_faster_than(slow)
    ]
    return max(gaps, key=_width) if gaps else None


def _two_effects(workload: Workload) -> Optional[Finding]:
    exact = [result for result in _textbook(workload) if result.exact]
    gaps = {
        "search": _widest_clear_gap(exact, lambda result: result.representation),
        "representation": _widest_clear_gap(exact, lambda result: result.search),
    }
    parts = [
        f"{words.times(_width(gap))} from changing only the {what} ({gap[1].solver} to {gap[0].solver})"
        for what, gap in gaps.items()
        if gap
    ]
    if not parts:
        return None
    text = (
        f"Among {len(exact)} exact textbook solvers on {workload.name}, the widest clear gain was "
        f"{', and '.join(parts)}."
    )
    return Finding("effects" if gaps["search"] else "one effect", text, "results", exact)


def _picture(workload: Workload, painter: Painter) -> Picture:
    sheet = Sheet(workload.name)
    for search, results in grouped(_textbook(workload), lambda result: str(result.search)).items():
        title = words.SEARCH_NAMES[search] + (
            "" if results[0].exact else ", which may miss the shortest route"
        )
        painter.ranking(sheet, title, results, "query")
    log_axis(sheet.grid, "x", words.duration, most=2)
    caption = RANKING_CAPTION + (" The panels share one scale." if len(sheet.panels) > 1 else "")
    return Picture("representation-and-search", caption, sheet)


def _matrix(workload: Workload) -> Table:
    sides = {result.representation: result.side for result in _textbook(workload)}
    times = {(result.representation, result.search): result.query.median for result in _textbook(workload)}
    searches = list(dict.fromkeys(str(search) for _, search in times))
    columns = [Column("representation"), Column("neighbours")]
    columns += [time_column(words.SEARCH_NAMES[search]) for search in searches]
    table = Table("representation-and-search", f"A query on {workload.name}", columns)
    for kind in (kind for kind in REPRESENTATIONS if kind in sides):
        neighbours = "stored" if sides[kind] == "graph" else "computed"
        table.add(kind, neighbours, *(times.get((kind, search)) for search in searches))
    return table


def effects(study: Study, painter: Painter) -> Section:
    section = Section(
        "Representation and search",
        "A search is the same code on every representation, and but for ties it expands the same nodes. So "
        "the gap between two representations is the cost of finding neighbours. The exception is a "
        "contracted graph, which folds corridors away and so has fewer nodes.",
    )
    workload = headline_workload(study, lambda workload: max(0, len(_textbook(workload)) - 1))
    if workload:
        section.add_finding(_two_effects(workload))
        section.pictures.append(_picture(workload, painter))
        section.add_table(_matrix(workload))
    return section
