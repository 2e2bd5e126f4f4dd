"""Time against size and against density."""
import math
import statistics
from typing import Callable, Optional

from .. import words
from ..choosing import curves_of, evenly, grouped, legible_groups
from ..content import Finding, Picture, Section
from ..plots import Painter
from ..runs import Result, Study, Workload
from ..scales import log_axis, size_axis
from ..sheet import Axes, Sheet
from ..tables import Column, Table, number_column, solver_column, workload_column

MAX_FIGURES = 6
# Student's t for 95%, by degrees of freedom. With more, the last is used, and the interval is too wide.
T_QUANTILES = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31)


def _walls(workload: Workload) -> str:
    return "" if workload.density is None else f"{words.percent(workload.density)} walls"


def _slices(workloads: list[Workload], held_fixed: Callable[[Workload], str]) -> dict[str, list[Result]]:
    """A slice is the results on those workloads that agree in what is held fixed: size, or density."""
    curves = {name: curves_of(members) for name, members in grouped(workloads, held_fixed).items()}
    return {name: results for name, results in curves.items() if results}


def _panels_for(slices: dict[str, list[Result]]) -> dict[str, list[Result]]:
    """A panel for each slice, or with many solvers, one for each group of them in the fullest slice."""
    fullest = max(reversed(slices), key=lambda name: len(slices[name]))
    groups = legible_groups(slices[fullest])
    if len(groups) == 1:
        return {name: slices[name] for name in evenly(list(slices), 6)}
    return {", ".join(filter(None, (group, fullest))): results for group, results in groups.items()}


def _draw(
    series: str,
    shown: dict[str, list[Result]],
    painter: Painter,
    position: Callable[[Workload], float],
    label_axis: Callable[[Axes], object],
) -> Sheet:
    sheet = Sheet(series)
    for title, results in shown.items():
        axes = sheet.add_panel(title, legend=painter.legend(result.solver for result in results))
        for solver, own in grouped(results, lambda result: result.solver).items():
            painter.curve(axes, solver, [(position(result.workload), result.query) for result in own])
        label_axis(axes)
        axes.set_ylabel("time for a field" if results[0].workload.task == "fields" else "time for a query")
    log_axis(sheet.grid, "y", words.duration, most=6)
    return sheet


def against_size(study: Study, painter: Painter) -> Section:
    section = Section(
        "Time against size",
        "Queries that have a route, with their paths. Bars are 95% intervals of the median.",
    )
    for series, workloads in study.series().items():
        slices = _slices(workloads, _walls)
        if slices and len(section.pictures) < MAX_FIGURES:
            sizes = {workload.cells: workload.size for workload in workloads}
            sheet = _draw(
                series,
                _panels_for(slices),
                painter,
                lambda workload: workload.cells,
                lambda axes: size_axis(axes, sizes),
            )
            section.pictures.append(Picture("time-against-size", "", sheet))
    return section


def against_density(study: Study, painter: Painter) -> Section:
    section = Section(
        "Time against density",
        "Walls change the question as well as the answer: routes get longer, and then the map falls apart "
        "and only short ones are left. Queries without a route are timed apart, and are not drawn.",
    )
    for series, workloads in study.series().items():
        dense = sorted(
            (workload for workload in workloads if workload.density is not None),
            key=lambda workload: workload.cells,
        )
        slices = _slices(dense, lambda workload: workload.size)
        if slices and len(section.pictures) < MAX_FIGURES:
            sheet = _draw(
                series,
                _panels_for(slices),
                painter,
                lambda workload: 100 * (workload.density or 0),
                lambda axes: axes.set_xlabel("walls, %"),
            )
            section.pictures.append(Picture("time-against-density", "", sheet))
    return section


def fit_exponent(cells: list[int], times: list[float]) -> Optional[tuple[float, float]]:
    """The slope of log time on log cells, and half the width of its 95% interval."""
    xs = [math.log(count) for count in cells]
    ys = [math.log(time) for time in times]
    if len(set(xs)) < 3:
        return None
    slope, intercept = statistics.linear_regression(xs, ys)
    freedom = len(xs) - 2
    residual = sum((y - intercept - slope * x) ** 2 for x, y in zip(xs, ys)) / freedom
    error = math.sqrt(residual / (statistics.pvariance(xs) * len(xs)))
    return slope, error * T_QUANTILES[min(freedom, len(T_QUANTILES)) - 1]


def fitted(study: Study, painter: Painter) -> Section:
    section = Section(
        "Fitted growth",
        "The power of the number of cells that a query's time follows, by least squares on the logarithms. "
        "At 1, time is in proportion to the cells; above it, each cell is getting dearer.",
    )
    exponents = [Column(heading, "{:.2f}".format) for heading in ("exponent", "95% low", "95% high")]
    columns = [solver_column(), workload_column("workloads"), number_column("sizes"), *exponents]
    table = Table("growth", "The fits", columns)
    superlinear = []
    for series, workloads in study.series().items():
        slices = _slices(workloads, _walls)
        walls = max(slices, key=lambda name: len(slices[name]), default="")
        for solver, results in grouped(slices.get(walls, []), lambda result: result.solver).items():
            cells = [result.workload.cells for result in results]
            if fit := fit_exponent(cells, [result.query.median for result in results]):
                slope, margin = fit
                where = ", ".join(filter(None, (series, walls)))
                figures = (round(power, 4) for power in (slope, slope - margin, slope + margin))
                table.add(solver, where, len(results), *figures, key=(slope, solver, where))
                if slope - margin > 1:
                    superlinear.append((slope, solver, where))
    section.add_table(table)
    if superlinear:
        slope, solver, where = max(superlinear)
        text = (
            f"In {len(superlinear)} of {words.count(len(table.rows), 'fit')}, each of one solver over three "
            "sizes or more, time clearly grows faster than the number of cells. The steepest of those is "
            f"{solver} on {where}, as cells to the power {slope:.2f}."
        )
        section.add_finding(Finding("growth", text, table.name, superlinear))
    return section
