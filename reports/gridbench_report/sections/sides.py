"""Graph or grid: the best stored graph against the best grid, on each workload."""
import collections
import math
from typing import Callable, Optional

from .. import words
from ..advice import SIDE_NAMES, advise
from ..choosing import grouped
from ..comparisons import Comparison, deciding_comparisons, same_search_comparisons
from ..content import Finding, Picture, Section
from ..plots import Painter, add_strips
from ..runs import Study, Workload
from ..scales import lead_axis
from ..sheet import GREY, Sheet
from ..styles import SIDE_COLOURS, Style
from ..tables import Column, Table, ratio_column, solver_column, time_column, workload_column

MAX_NAMED = 4
ANY_SEARCH, SAME_SEARCH = "graph-or-grid-any-search", "graph-or-grid-same-search"
STYLES = {
    "graph": Style(SIDE_COLOURS["graph"], "s"),
    "grid": Style(SIDE_COLOURS["grid"], "o"),
    None: Style(GREY, "o", hollow=True),
}


def _table(name: str, caption: str, comparisons: list[Comparison]) -> Table:
    columns = [
        workload_column(),
        solver_column("best stored graph"),
        solver_column("best grid"),
        Column("faster"),
        ratio_column("lead"),
        time_column("graph's query"),
        time_column("grid's query"),
    ]
    table = Table(name, caption, columns)
    for each in comparisons:
        faster = f"{each.faster}, edits aside" if each.edits_may_undo else each.faster or "too close to call"
        times = each.graph.query.median, each.grid.query.median
        table.add(
            each.workload.name, each.graph.solver, each.grid.solver, faster, each.lead, *times, key=each
        )
    return table


def _kind_of_map(workload: Workload) -> str:
    return str(workload.family or workload.json.get("set") or "maps from files")


def _rows(comparisons: list[Comparison]) -> dict[str, list[Comparison]]:
    """By the finest name that gives few enough."""
    names: list[tuple[Callable[[Workload], str], int]] = [
        (lambda workload: workload.name, 8),
        (lambda workload: ", ".join(filter(None, (_kind_of_map(workload), workload.json["variant"]))), 12),
        (_kind_of_map, 18),
    ]
    for name, most in names:
        rows = grouped(comparisons, lambda each: name(each.workload))
        if len(rows) <= most:
            return rows
    return {"all workloads": comparisons}


def _picture(comparisons: list[Comparison]) -> Picture:
    strips = {
        name: [(each.ratio, STYLES[each.winner]) for each in members]
        for name, members in _rows(comparisons).items()
    }
    labels = {"graph": "graph won", "grid": "grid won", None: "undecided"}
    sheet = Sheet()
    legend = {labels[side]: style.dot for side, style in STYLES.items()}
    axes = add_strips(sheet, "The best stored graph against the best grid", strips, legend)
    lead_axis(axes, [each.ratio for each in comparisons], "graph faster", "grid faster")
    return Picture(
        "graph-or-grid", "Each dot is one workload: the ratio of the two times for a query.", sheet
    )


def _repayment(win: Comparison) -> str:
    if win.winner != "graph" or not win.payback or win.payback["verdict"] != "repaid":
        return ""
    queries = words.count(math.ceil(win.payback["queries"]), "query", "queries")
    return f" There it makes up for the time to build it after {queries}."


def _wins_finding(side: str, wins: list[Comparison], are_exceptions: bool) -> Finding:
    widest = max(wins, key=lambda each: each.lead)
    lead = f"{widest.first.solver} was {words.times(widest.lead)} as fast as {widest.second.solver}"
    if len(wins) == 1:
        text = f"The {SIDE_NAMES[side]} won on {widest.workload.name}, where {lead}."
    else:
        text = (
            f"The {SIDE_NAMES[side]}'s {len(wins)} wins were by {words.span([each.lead for each in wins])}. "
            f"The widest was on {widest.workload.name}, where {lead}."
        )
    text += _repayment(widest)
    if are_exceptions and len(wins) > 1:
        others = sorted((each for each in wins if each is not widest), key=lambda each: -each.lead)
        text += f" It also won on {words.some([each.workload.name for each in others], MAX_NAMED)}."
    return Finding("wins", text, ANY_SEARCH, wins)


def _undecided_finding(comparisons: list[Comparison]) -> Optional[Finding]:
    undecided = [each for each in comparisons if not each.faster]
    if not undecided:
        return None
    widest = max(undecided, key=lambda each: each.lead)
    text = (
        f"Too close to call does not mean equal: on {widest.workload.name}, {widest.second.solver} took "
        f"{words.times(widest.lead)} as long as {widest.first.solver}, but the samples do not settle it."
    )
    is_usual = 2 * len(undecided) >= len(comparisons)
    return Finding("mostly undecided" if is_usual else "undecided", text, ANY_SEARCH, undecided)


def _cost_finding(comparisons: list[Comparison]) -> Optional[Finding]:
    """What else there is to choose by, on the largest of the workloads."""
    prepared = [each for each in comparisons if all("prepare" in one.timings for one in each.results)]
    if not prepared:
        return None
    largest = max(prepared, key=lambda each: (each.workload.plain, each.workload.bulk))
    graph, grid = largest.results
    times = [words.duration(result.timings["prepare"].median) for result in largest.results]
    text = (
        f"On {largest.workload.name}, the best stored graph ({graph.solver}) took {times[0]} to build before "
        f"any query, and the best grid ({grid.solver}) {times[1]}."
    )
    peaks = [result.json.get("bytes_peak") or 0 for result in largest.results]
    if all(peaks):
        text += f" They needed {words.memory(peaks[0])} and {words.memory(peaks[1])}."
    return Finding("cost", text, "results", largest.results)


def _search_finding(search: str, comparisons: list[Comparison]) -> Finding:
    faster = collections.Counter(each.faster for each in comparisons)
    text = (
        f"With {search} on both sides, over {words.count(len(comparisons), 'workload')}, the grid had the "
        f"faster queries on {faster['grid'] or 'none'} and the stored graph on {faster['graph'] or 'none'}"
    )
    text += f", with {faster[None]} too close to call." if faster[None] else "."
    return Finding("same search", text, SAME_SEARCH, comparisons)


def graph_or_grid(study: Study, painter: Painter) -> Section:
    section = Section(
        "Graph or grid?",
        "The fastest stored graph against the fastest grid: first each with whichever exact search suits it, "
        "which is what the answer rests on, and then with the same search. The tuned solvers are on neither "
        "side.",
    )
    deciding, same = deciding_comparisons(study), same_search_comparisons(study)
    if not deciding:
        return section
    section.answer = advise(deciding, ANY_SEARCH)
    section.answer.picture = _picture(deciding)
    by_winner = grouped((each for each in deciding if each.winner), lambda each: str(each.winner))
    for place, (side, wins) in enumerate(sorted(by_winner.items(), key=lambda item: -len(item[1]))):
        section.add_finding(_wins_finding(side, wins, are_exceptions=place > 0))
    section.add_finding(_undecided_finding(deciding))
    section.add_finding(_cost_finding(deciding))
    adds_nothing = [each.results for each in same] == [each.results for each in deciding]
    if not adds_nothing:
        by_search = grouped(same, lambda each: str(each.search))
        section.findings += [_search_finding(search, own) for search, own in by_search.items()]
    section.add_table(_table(ANY_SEARCH, "Each side with its fastest search", deciding))
    section.add_table(_table(SAME_SEARCH, "" if adds_nothing else "Both sides with the same search", same))
    return section
