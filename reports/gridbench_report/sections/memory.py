"""Bytes a cell, and what outgrowing each cache does to the time for a node."""
from typing import Optional

from .. import words
from ..choosing import curves_of, grouped, headline_workload, legible_groups
from ..content import Finding, Picture, Section
from ..lettering import fitted
from ..plots import LABEL_WIDTH, Painter, add_columns, add_rows, in_parts
from ..runs import Result, Study, Workload
from ..scales import log_axis
from ..sheet import GREY, Sheet


def _by_peak_bytes(workload: Workload) -> list[Result]:
    return sorted(
        (result for result in workload.ranked() if result.json.get("bytes_peak")),
        key=lambda result: int(result.json["bytes_peak"]),
    )


def _draw_bytes(workload: Workload, painter: Painter) -> Sheet:
    results = _by_peak_bytes(workload)
    sheet = Sheet()
    for title, part in in_parts(workload.name, results):
        axes = add_rows(sheet, title, [fitted(result.solver, LABEL_WIDTH) for result in part])
        held, peak = (
            [one.json[key] / workload.cells for one in part] for key in ("bytes_held", "bytes_peak")
        )
        colours = [painter.styles[result.solver].colour for result in part]
        axes.barh(range(len(part)), peak, height=0.65, color="white", edgecolor=colours)
        axes.barh(range(len(part)), held, height=0.65, color=colours)
        add_columns(axes, list(map(words.number, peak)))
        axes.set(xlabel="bytes a cell", xlim=(0, 1.03 * results[-1].json["bytes_peak"] / workload.cells))
        axes.locator_params(axis="x", nbins=3)
    return sheet


def _draw_caches(study: Study, painter: Painter) -> Optional[Sheet]:
    slices = grouped(study.workloads, lambda workload: (workload.series, workload.density))
    candidates = [
        [
            result
            for result in curves_of(workloads)
            if result.expands_cells and result.per_node and result.json.get("bytes_peak")
        ]
        for workloads in slices.values()
    ]
    results: list[Result] = max(candidates, key=len, default=[])
    if not results:
        return None
    results = next(iter(legible_groups(results).values()))
    sheet = Sheet()
    axes = sheet.add_panel(results[0].workload.series, 2.4, painter.legend(one.solver for one in results))
    for solver, own in grouped(results, lambda result: result.solver).items():
        painter.curve(
            axes,
            solver,
            [(result.json["bytes_peak"], result.per_node) for result in own if result.per_node],
        )
    source = next(run for run in study.runs if results[0].workload.json in run.json["workloads"])
    for cache in source.json["machine"]["caches"]:
        axes.axvline(cache["bytes"], color=GREY, linestyle=":", linewidth=1)
        place = axes.get_xaxis_transform()
        axes.text(cache["bytes"], 1.02, f"L{cache['level']}", transform=place, ha="center")
    axes.set(xlabel="memory at the peak", ylabel="time for each node expanded")
    log_axis([axes], "x", words.memory, most=4, base=2)
    log_axis([axes], "y", words.duration)
    return sheet


def _finding(workload: Workload) -> Optional[Finding]:
    searches = grouped(
        (result for result in _by_peak_bytes(workload) if result.textbook), lambda result: result.search
    )
    results: list[Result] = max(searches.values(), key=len, default=[])
    if len(results) < 2:
        return None
    amounts = [
        f"{words.number(result.json['bytes_peak'] / workload.cells)} for {result.solver}"
        for result in results
    ]
    search = words.SEARCH_NAMES[str(results[0].search)]
    text = f"With {search} on {workload.name}, the peak in bytes a cell was {words.listing(amounts)}."
    return Finding("memory", text, "results", results)


def bytes_and_caches(study: Study, painter: Painter) -> Section:
    section = Section(
        "Memory", "What each solver asked its allocator for, without the map itself and the path."
    )
    workload = headline_workload(study, lambda workload: len(_by_peak_bytes(workload)))
    if workload:
        section.pictures.append(
            Picture(
                "bytes-a-cell",
                "Filled: held after preparing. Outlined: at the peak.",
                _draw_bytes(workload, painter),
            )
        )
        section.add_finding(_finding(workload))
    if sheet := _draw_caches(study, painter):
        caption = "One point for each size. The dotted lines are this machine's caches."
        section.pictures.append(Picture("time-a-node", caption, sheet))
    return section
