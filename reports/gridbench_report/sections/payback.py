"""Preparation against query cost, and when the one repays the other."""
import math
from typing import Any, Optional

from .. import words
from ..choosing import headline_workload, legible_groups
from ..content import Cell, Picture, Section, Table
from ..plots import Painter, literal, log_axis, panels
from ..runs import COMPUTED, STORED, Result, Study, Workload

NEVER, UNCLEAR = "never", "not clear"


def _prepared(workload: Workload) -> list[Result]:
    return [result for result in workload.having() if "prepare" in result.timings]


def queries_to_repay(built: Result, plain: Result) -> str:
    """After how many queries `built` has made up for its longer preparation."""
    building, skipping = built.timings["prepare"], plain.timings["prepare"]
    if plain.query.clearly_below(built.query) and skipping.clearly_below(building):
        return NEVER
    if not built.query.clearly_below(plain.query):
        return UNCLEAR

    def count(extra: float, saved: float) -> str:
        return f"{max(1, math.ceil(extra / saved)):,}"

    middle = count(building.median - skipping.median, plain.query.median - built.query.median)
    least = count(building.low - skipping.high, plain.query.high - built.query.low)
    most = count(building.high - skipping.low, plain.query.low - built.query.high)
    return middle if least == most else f"{middle} ({least} to {most})"


def _pairs(workload: Workload) -> list[tuple[Result, Result]]:
    textbook = [result for result in _prepared(workload) if result.textbook]
    return [
        (graph, grid)
        for graph in textbook
        for grid in textbook
        if graph.representation in STORED and grid.representation in COMPUTED and graph.search == grid.search
    ]


def _finding(workload: Workload) -> Optional[str]:
    search = min(
        (str(graph.search) for graph, _ in _pairs(workload)), key=lambda name: name != "bfs", default=None
    )
    pairs = [pair for pair in _pairs(workload) if pair[0].search == search]
    parts = []
    for graph, grid in pairs:
        answer = queries_to_repay(graph, grid)
        if graph is pairs[0][0] and answer != UNCLEAR:
            parts.append(
                f"against {grid.solver} "
                + ("it never repays that" if answer == NEVER else f"it repays that by query {answer}")
            )
    if not parts:
        return None
    graph = pairs[0][0]
    return (
        f"On {workload.name}, the fastest stored graph, {graph.solver}, takes "
        f"{words.duration(graph.timings['prepare'].median)} to build: {', and '.join(parts)}."
    )


def _draw(workload: Workload, painter: Painter) -> Any:
    results = _prepared(workload)
    totalled = next(iter(legible_groups(results).values()))
    figure, (scatter, totals) = panels(2, max(3.8, 0.6 + 0.19 * min(len(results), 24)))
    for result in results:
        painter.curve(scatter, result.solver, [(result.timings["prepare"].median, result.query)])
    counts = [2**power for power in range(11)]
    for result in totalled:
        totals.plot(
            counts,
            [result.timings["prepare"].median / count + result.query.median for count in counts],
            markevery=2,
            **painter.styles[result.solver].line,
        )
    scatter.set(xlabel="time to prepare", ylabel="time for a query")
    totals.set(xlabel="queries asked", ylabel="time for each, preparation included")
    log_axis(scatter, "x", words.duration)
    log_axis(totals, "x", words.figure)
    for axes in (scatter, totals):
        log_axis(axes, "y", words.duration)
    painter.legend(totals, sorted(result.solver for result in results), beside=True)
    figure.suptitle(literal(workload.name, 90))
    return figure


def preparation(study: Study, painter: Painter) -> Section:
    section = Section(
        "Preparation against query cost",
        "A stored graph or an index pays first, to save later. The table gives the number of queries after "
        "which a stored graph is ahead of a grid with the same search, and the range that the intervals "
        "allow.",
    )
    workload = headline_workload(study, lambda workload: len(_prepared(workload)))
    if not workload:
        return section
    section.pictures.append(Picture("preparation", "", _draw(workload, painter)))
    section.findings = list(filter(None, [_finding(workload)]))

    grids = [name for name in COMPUTED if any(grid.representation == name for _, grid in _pairs(workload))]
    answers = {
        (graph, grid.representation): queries_to_repay(graph, grid) for graph, grid in _pairs(workload)
    }
    rows: list[list[Cell]] = [
        [
            graph.solver,
            words.duration(graph.timings["prepare"].median),
            *(answers.get((graph, name)) for name in grids),
        ]
        for graph in sorted({graph for graph, _ in answers}, key=lambda result: result.solver)
    ]
    if rows:
        section.tables.append(
            Table("payback", ["stored graph", "built in", *(f"against {name}" for name in grids)], rows)
        )
        section.tables.append(
            Table(
                "payback-everywhere",
                ["workload", "stored graph", "grid", "queries to repay"],
                [
                    [other.name, graph.solver, grid.solver, queries_to_repay(graph, grid)]
                    for other in study.workloads
                    for graph, grid in _pairs(other)
                ],
                shown=False,
            )
        )
    return section
