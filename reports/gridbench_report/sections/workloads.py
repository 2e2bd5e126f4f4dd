"""The maps themselves, and everything that was measured on them."""
from typing import Any, Optional

from matplotlib.colors import ListedColormap

from .. import words
from ..choosing import evenly, grouped
from ..content import Cell, Picture, Section, Table
from ..plots import Painter, plain_text, panels
from ..runs import TIMINGS, Result, Study, Workload

# Site percolation on a square lattice: open cells connect across the map above a share of 0.5927.
COLLAPSE_DENSITY = 0.4073
SIZE_LINES = (":", "-.", "--", "-")


def _collapse_finding(sweep: list[Workload]) -> Optional[str]:
    connected = [workload for workload in sweep if workload.json["reachable_share"] >= 0.5]
    broken = [workload for workload in sweep if workload.json["reachable_share"] < 0.1]
    if not connected or not broken or sweep.index(connected[-1]) > sweep.index(broken[0]):
        return None
    before, after = (
        f"{words.percent(round(workload.json['reachable_share'], 3))} at "
        f"{words.percent(workload.density or 0)} walls"
        for workload in (connected[-1], broken[0])
    )
    return (
        f"At {sweep[0].size} ({sweep[0].series}), the share of pairs of cells that have a route falls from "
        f"{before} to {after}. Past that, the queries with a route are short ones."
    )


def _draw_collapse(sweeps: list[list[Workload]]) -> Any:
    figure, (shares, lengths) = panels(2)
    first = sweeps[0][0]
    for sweep, line in zip(sweeps, SIZE_LINES[-len(sweeps):]):
        walls = [100 * (workload.density or 0) for workload in sweep]
        style = {"linestyle": line, "color": "#333333", "marker": ".", "label": sweep[0].size}
        shares.plot(walls, [100 * workload.json["reachable_share"] for workload in sweep], **style)
        moves = [workload.json["mean_path_length"] or float("nan") for workload in sweep]
        lengths.plot(walls, moves, **style)
    shares.set(xlabel="walls, %", ylabel="pairs of open cells with a route, %", ylim=(0, 103))
    lengths.set(xlabel="walls, %", ylabel="moves in a shortest route", ylim=(0, None))
    rules = first.json["rules"]
    if first.family == "random" and (rules["moves"] == 4 or rules["cut_corners"] != "always"):
        for axes in (shares, lengths):
            axes.axvline(100 * COLLAPSE_DENSITY, color="#999999", linewidth=1)
        shares.annotate(" 40.7%", (100 * COLLAPSE_DENSITY, 1), xycoords=("data", "axes fraction"), va="top")
    shares.legend(loc="lower left")
    figure.suptitle(plain_text(first.series, 90))
    return figure


def reachability(study: Study, painter: Painter) -> Section:
    section = Section(
        "The collapse of reachability",
        "A large random grid with 4 moves falls into islands when about 41% of its cells are walls. "
        "Routes are longest just before that.",
    )
    known = [
        workload
        for workload in study.workloads
        if workload.density is not None and workload.json["reachable_share"] is not None
    ]
    by_series = [
        [
            sorted(sweep, key=lambda workload: workload.density or 0)
            for _, sweep in sorted(
                grouped(workloads, lambda workload: (workload.cells, workload.size)).items()
            )
            if len(sweep) >= 3
        ]
        for workloads in grouped(known, lambda workload: workload.series).values()
    ]
    sweeps: list[list[Workload]] = max(by_series, key=lambda series: sum(map(len, series)), default=[])
    if sweeps:
        section.pictures.append(Picture("reachability", "", _draw_collapse(evenly(sweeps, len(SIZE_LINES)))))
        section.findings = list(filter(None, map(_collapse_finding, reversed(sweeps))))[:1]
    return section


def thumbnails(study: Study, painter: Painter) -> Section:
    section = Section(
        "The workloads",
        "The top left corner of each generated map, or the whole of a map from a file. "
        "Walls are black, and darker ground is dearer.",
    )
    kinds = grouped(
        (workload for workload in study.workloads if workload.json.get("thumbnail")),
        lambda workload: (
            workload.family or workload.json["map"],
            workload.density,
            workload.json["weighted"],
        ),
    )
    largest = (max(workloads, key=lambda workload: workload.cells) for workloads in kinds.values())
    shown = evenly(sorted(largest, key=lambda workload: (workload.family or "", workload.density or 0)), 24)
    if not shown:
        return section
    figure, grid = panels(len(shown), 1.9, across=6)
    figure.set_figwidth(1.67 * grid[0].get_gridspec().ncols)
    shades = ListedColormap(
        [(1 - cost * 0.05, 1 - cost * 0.065, 1 - cost * 0.1) for cost in range(9)] + ["black"]
    )
    for axes, workload in zip(grid, shown):
        levels = [
            [9 if char == "#" else int(char) - 1 if char in "123456789" else 0 for char in row]
            for row in workload.json["thumbnail"]["rows"]
        ]
        axes.imshow(levels, cmap=shades, vmin=-0.5, vmax=9.5, interpolation="none")
        walls = "" if workload.density is None else f", {words.percent(workload.density)}"
        axes.set_title(plain_text(f"{workload.family or workload.json['name']}{walls}", 20), fontsize=9)
        axes.set(xticks=[], yticks=[])
        for spine in axes.spines.values():
            spine.set(visible=True, color="#999999")
    section.pictures.append(Picture("maps", "", figure))
    return section


WORKLOAD_KEYS = (
    "fingerprint",
    "task",
    "family",
    "map",
    "rows",
    "cols",
    "density",
    "variant",
    "threads",
    "queries",
    "unreachable_queries",
    "reachable_share",
    "mean_path_length",
)
RESULT_KEYS = (
    "status",
    "reason",
    "representation",
    "search",
    "exact",
    "cells_reached",
    "instructions",
    "bytes_held",
    "bytes_peak",
)


def _row(result: Result) -> list[Cell]:
    timings = [
        (timing.median, timing.low, timing.high)
        if (timing := result.timings.get(name))
        else (None, None, None)
        for name in TIMINGS
    ]
    preprocess = result.preprocess
    return [
        result.solver,
        result.workload.name,
        *map(result.workload.json.get, WORKLOAD_KEYS),
        *map(result.json.get, RESULT_KEYS),
        result.expanded,
        *(value for timing in timings for value in timing),
        *((preprocess.median, preprocess.low, preprocess.high) if preprocess else (None, None, None)),
        result.json.get("disk_bytes"),
        result.clock,
    ]


def all_results(study: Study, painter: Painter) -> Section:
    section = Section(
        "Every result",
        "results.csv has a row for each solver on each workload. "
        "Any that went past a limit of time or memory are listed here.",
    )
    headings = [
        "solver",
        "workload",
        *WORKLOAD_KEYS,
        *RESULT_KEYS,
        "expanded_a_query",
        *(f"{name}_{part}_ns" for name in TIMINGS for part in ("median", "low", "high")),
        *(f"preprocess_{part}_ns" for part in ("median", "low", "high")),
        "disk_bytes",
        "clock",
    ]
    if study.results:
        section.tables.append(Table("results", headings, list(map(_row, study.results)), shown=False))
    stopped: list[list[Cell]] = [
        [result.solver, result.workload.name, result.json["status"], result.json.get("reason")]
        for result in study.results
        if result.json["status"] not in ("ok", "skipped")
    ]
    if stopped:
        section.tables.append(Table("limits", ["solver", "workload", "status", "reason"], stopped))
    return section
