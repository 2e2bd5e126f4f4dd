"""Why one solver beat another: the counts of `bench --explain`, and the verdicts on them."""
from typing import Optional

from .. import words
from ..choosing import evenly, grouped
from ..content import Finding, Picture, Section
from ..plots import Painter
from ..runs import Json, Result, Study, Workload
from ..scales import log_axis, size_axis
from ..sheet import GREY, Axes, Sheet
from ..tables import Column, Table, number_column, ratio_column, solver_column, workload_column

EVENTS = {
    "instructions": "instructions",
    "l1_misses": "L1 misses",
    "l2_misses": "L2 misses",
    "l3_misses": "L3 misses",
    "mispredicts": "mispredicts",
}
CACHE_EVENTS = ("l1_misses", "l2_misses", "l3_misses")
GAP_KEYS = ("faster", "slower", "lead", "expected_lead", "verdict", "reason")
MAX_FIGURES, MAX_FINDINGS = 4, 6


def _rates(result: Result) -> Json:
    return dict(result.workload.verdicts["event_rates"].get(result.solver, {}))


def _source(result: Result) -> str:
    return "simulated" if result.json["explain"]["simulated"] else "processor's counters"


def _curves(study: Study) -> list[list[Result]]:
    """For each series, density and search: the results whose counts for a node make a line over the sizes."""
    counted = (
        result
        for result in study.results
        if _rates(result).get("unit") == "node" and (result.expands_cells or not result.textbook)
    )
    groups = grouped(
        counted, lambda one: (one.workload.series, one.workload.density, one.search, _source(one))
    )
    curves = [
        [result for own in grouped(group, lambda one: one.solver).values() if len(own) > 1 for result in own]
        for group in groups.values()
    ]
    return sorted(filter(None, curves), key=len, reverse=True)


def _mark_outgrowing(axes: Axes, own: list[Result], event: str) -> None:
    """Rings the first size at which a solver's memory is more than the cache, if a smaller one fits."""
    level = CACHE_EVENTS.index(event)
    caches = own[0].json["explain"]["cache_bytes"]
    for before, result in zip(own, own[1:]):
        sizes = before.json["bytes_peak"], result.json["bytes_peak"]
        if level < len(caches) and None not in sizes and sizes[0] <= caches[level] < sizes[1]:
            point = [result.workload.cells], [_rates(result)[event]]
            axes.plot(*point, marker="o", markersize=13, markerfacecolor="none", color=GREY)


def _draw_event(axes: Axes, results: list[Result], event: str, painter: Painter) -> None:
    counted = sorted(
        (result for result in results if _rates(result)[event] is not None),
        key=lambda result: result.workload.cells,
    )
    for solver, own in grouped(counted, lambda result: result.solver).items():
        cells = [result.workload.cells for result in own]
        axes.plot(cells, [_rates(result)[event] for result in own], **painter.styles[solver].line)
        if event in CACHE_EVENTS:
            _mark_outgrowing(axes, own, event)
    if not counted:
        axes.text(0.5, 0.5, "not counted", ha="center", transform=axes.transAxes)
    # A scale of its own would make a few first touches look like a trend.
    highest = max((_rates(result)[event] for result in counted), default=0)
    axes.set_ylim(0, 1.1 * max(highest, 0.1))


def _title(result: Result, event: str) -> str:
    caches = dict(zip(CACHE_EVENTS, result.json["explain"]["cache_bytes"]))
    return f"{EVENTS[event]} ({words.memory(caches[event])})" if event in caches else EVENTS[event]


def _draw(results: list[Result], painter: Painter) -> Sheet:
    first = results[0].workload
    walls = "" if first.density is None else f", {words.percent(first.density)} walls"
    sheet = Sheet(f"{first.series}{walls} (counts: {_source(results[0])})")
    legend = painter.legend(result.solver for result in results)
    times = sheet.add_panel("time, as measured", 1.5, legend)
    for solver, own in grouped(results, lambda result: result.solver).items():
        points = [(result.workload.cells, result.per_node) for result in own if result.per_node]
        painter.curve(times, solver, points)
    if any(result.per_node for result in results):
        log_axis([times], "y", words.duration)
    for event in ("instructions", "mispredicts", *CACHE_EVENTS):
        _draw_event(sheet.add_panel(_title(results[0], event), 1.5, legend), results, event, painter)
    for axes in sheet.grid:
        size_axis(axes, {result.workload.cells: result.workload.size for result in results})
        axes.set_ylabel("for each node")
    return sheet


def _headline_gap(workload: Workload) -> Optional[Json]:
    """A clear lead if there is one: best graph against best grid, or else the first, of the fastest."""
    verdicts = [workload.verdicts["best_graph_or_grid"], *workload.verdicts["graph_or_grid"]]
    pairs = [{verdict["graph"], verdict["grid"]} for verdict in verdicts if verdict]

    def preference(gap: Json) -> tuple[bool, int]:
        pair = {gap["faster"], gap["slower"]}
        return gap["verdict"] == "too close", pairs.index(pair) if pair in pairs else len(pairs)

    gaps: list[Json] = workload.verdicts["gaps"]
    return min(gaps, key=preference) if gaps else None


def _key(workload: Workload, gap: Json) -> tuple[Workload, str, str]:
    return workload, gap["faster"], gap["slower"]


def _finding(workload: Workload, gap: Json) -> Finding:
    if gap["verdict"] == "too close":
        outcome = f"{gap['faster']} and {gap['slower']} are too close to call."
    else:
        outcome = f"{gap['faster']} beats {gap['slower']} by {words.times(gap['lead'])}. {gap['reason']}"
    text = f"On {workload.name} (counts: {_source(workload.results[gap['faster']])}), {outcome}"
    return Finding("no lead" if gap["verdict"] == "too close" else "why", text, "why", [_key(workload, gap)])


def _gap_table(study: Study) -> Table:
    columns = [
        workload_column(),
        *map(solver_column, ("faster", "slower")),
        *map(ratio_column, ("lead", "by the counts")),
        *map(Column, ("verdict", "reason")),
    ]
    table = Table("why", "Each lead and its cause", columns)
    for workload in study.workloads:
        for gap in workload.verdicts["gaps"]:
            table.add(workload.name, *(gap[key] or None for key in GAP_KEYS), key=_key(workload, gap))
    return table


def _count_table(results: list[Result]) -> Table:
    columns = [workload_column(), solver_column(), Column("counts"), Column("for each")]
    table = Table("counts", "The counts", columns + list(map(number_column, EVENTS.values())))
    for result in results:
        rates = (_rates(result)[key] for key in ("unit", *EVENTS))
        table.add(result.workload.name, result.solver, _source(result), *rates)
    return table


def why(study: Study, painter: Painter) -> Section:
    section = Section(
        "Why",
        "What the processor did within the queries. A miss is a read that a cache (L1, L2 or L3) could not "
        "serve, and a mispredict is a branch that the processor guessed wrong. A cause is named only if the "
        "lead is clear, the counts at their usual prices account for it, and that kind of event is a large "
        "part of the difference.",
    )
    counted = [result for result in study.results if _rates(result)]
    if not counted:
        return section
    if any(result.json["explain"]["simulated"] for result in counted):
        section.introduction += (
            " Simulated counts are Valgrind's. It does not prefetch, and its branch predictor is a simple "
            "one, so it counts misses that a processor would avoid."
        )
    caption = "A ring marks the first size at which a solver's memory is more than that cache."
    for results in _curves(study)[:MAX_FIGURES]:
        section.pictures.append(Picture("why", caption, _draw(results, painter)))
    headlines = [(workload, gap) for workload in study.workloads if (gap := _headline_gap(workload))]
    section.findings = [_finding(workload, gap) for workload, gap in evenly(headlines, MAX_FINDINGS)]
    section.add_table(_gap_table(study))
    section.add_table(_count_table(counted))
    return section
