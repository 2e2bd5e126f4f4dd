"""Time against size and against density."""
import math
import statistics
from typing import Any, Callable, Optional

from .. import words
from ..choosing import curves_of, evenly, grouped, legible_groups
from ..content import Picture, Section, Table
from ..plots import Axes, Painter, plain_text, log_axis, panels, size_axis
from ..runs import Result, Study, Workload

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
) -> Any:
    figure, grid = panels(len(shown), 3.7, sharey=True)
    solvers = [list(dict.fromkeys(result.solver for result in results)) for results in shown.values()]
    all_solvers = list(dict.fromkeys(name for names in solvers for name in names))
    one_legend = len(legible_groups([result for results in shown.values() for result in results])) == 1
    for axes, (title, results), names in zip(grid, shown.items(), solvers):
        for solver, own in grouped(results, lambda result: result.solver).items():
            painter.curve(axes, solver, [(position(result.workload), result.query) for result in own])
        axes.set_title(plain_text(title))
        label_axis(axes)
        if axes.get_subplotspec().is_first_col():
            axes.set_ylabel(
                "time for a field" if results[0].workload.task == "fields" else "time for a query"
            )
        if not one_legend:
            painter.legend(axes, names)
    if one_legend:
        painter.legend(grid[grid[0].get_gridspec().ncols - 1], all_solvers, beside=True)
    log_axis(grid[0], "y", words.duration)
    figure.suptitle(plain_text(series, 90))
    return figure


def against_size(study: Study, painter: Painter) -> Section:
    section = Section(
        "Time against size",
        "Queries that have a route, with their paths. Bars are 95% intervals of the median.",
    )
    for series, workloads in study.series().items():
        slices = _slices(workloads, _walls)
        if slices and len(section.pictures) < MAX_FIGURES:
            sizes = {workload.cells: workload.size for workload in workloads}
            figure = _draw(
                series,
                _panels_for(slices),
                painter,
                lambda workload: workload.cells,
                lambda axes: size_axis(axes, sizes),
            )
            section.pictures.append(Picture("time-against-size", "", figure))
    return section


def against_density(study: Study, painter: Painter) -> Section:
    section = Section(
        "Time against density",
        "Walls change the question as well as the answer: routes get longer, and then the map falls apart "
        "and only short ones are left. Queries without a route are timed apart, in results.csv.",
    )
    for series, workloads in study.series().items():
        dense = sorted(
            (workload for workload in workloads if workload.density is not None),
            key=lambda workload: workload.cells,
        )
        slices = _slices(dense, lambda workload: workload.size)
        if slices and len(section.pictures) < MAX_FIGURES:
            figure = _draw(
                series,
                _panels_for(slices),
                painter,
                lambda workload: 100 * (workload.density or 0),
                lambda axes: axes.set_xlabel("walls, %"),
            )
            section.pictures.append(Picture("time-against-density", "", figure))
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
    table = Table("growth", ["solver", "workloads", "sizes", "exponent", "95% interval"], [])
    superlinear = []
    for series, workloads in study.series().items():
        slices = _slices(workloads, _walls)
        walls = max(slices, key=lambda name: len(slices[name]), default="")
        for solver, results in grouped(slices.get(walls, []), lambda result: result.solver).items():
            cells = [result.workload.cells for result in results]
            if fit := fit_exponent(cells, [result.query.median for result in results]):
                slope, margin = fit
                where = ", ".join(filter(None, (series, walls)))
                table.rows.append(
                    [
                        solver,
                        where,
                        len(results),
                        round(slope, 2),
                        f"{slope - margin:.2f} to {slope + margin:.2f}",
                    ]
                )
                if slope - margin > 1:
                    superlinear.append((slope, solver, where))
    if table.rows:
        section.tables.append(table)
    if superlinear:
        slope, solver, where = max(superlinear)
        section.findings.append(
            f"Time clearly grows faster than the number of cells in {len(superlinear)} of "
            f"{len(table.rows)} fits; most steeply for {solver} on {where}, as cells to the power "
            f"{slope:.2f}."
        )
    return section
