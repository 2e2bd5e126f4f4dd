"""A history, as `gridbench history --json` gives it: each series, with its shifts marked."""
import math
from typing import Any

from .. import words
from ..choosing import grouped
from ..content import Cell, Picture, Section, Table
from ..plots import Axes, Painter, literal, panels
from ..runs import Json, Timing

MOST_FIGURES = 12
MOST_SOLVERS = 7
ALWAYS_SHOWN = ("query", "expanded", "bytes_peak")


def _value(kind: str, value: float) -> str:
    return (
        words.duration(value)
        if kind == "time"
        else words.memory(value)
        if kind == "bytes"
        else words.figure(value)
    )


def _key(series: Json) -> tuple[str, str, str]:
    return series["solver"], series["workload"], series["metric"]


def _draw_series(axes: Axes, series: Json, shifts: list[Json], painter: Painter) -> None:
    stretches: list[list[Json]] = []
    for point in series["points"]:
        if not point["follows_on"]:
            stretches.append([])
        stretches[-1].append(point)
    for points in stretches:
        painter.curve(
            axes,
            series["solver"],
            [
                (
                    point["run"],
                    Timing(
                        point["value"], point["low"] or point["value"], point["high"] or point["value"], 0
                    ),
                )
                for point in points
            ],
        )
    for shift in shifts:
        axes.axvline(shift["run"] - 0.5, color="#333333", linestyle="--", linewidth=1)


def _draw(
    workload: str,
    members: list[Json],
    history: Json,
    shifts: dict[tuple[str, str, str], list[Json]],
    painter: Painter,
) -> Any:
    def shifted(series: Json) -> bool:
        return _key(series) in shifts

    solvers = list(dict.fromkeys(series["solver"] for series in sorted(members, key=shifted, reverse=True)))[
        :MOST_SOLVERS
    ]
    by_metric = grouped(
        (series for series in members if series["solver"] in solvers), lambda series: str(series["metric"])
    )
    metrics = (
        sorted(
            (name for name, found in by_metric.items() if name in ALWAYS_SHOWN or any(map(shifted, found))),
            key=lambda name: name not in ALWAYS_SHOWN,
        )[:6]
        or list(by_metric)[:1]
    )
    runs = history["runs"]
    ticks = range(0, len(runs), math.ceil(len(runs) / 10))
    figure, grid = panels(len(metrics), 3.2)
    for axes, metric in zip(grid, metrics):
        for series in by_metric[metric]:
            _draw_series(axes, series, shifts.get(_key(series), []), painter)
        axes.set_xticks(
            ticks, [literal(runs[tick]["label"][:10]) for tick in ticks], rotation=60, ha="right", fontsize=8
        )
        axes.yaxis.set_major_formatter(
            lambda value, _, kind=by_metric[metric][0]["kind"]: _value(kind, value)
        )
        axes.set(title=metric.replace("_", " "), ylim=(0, 1.08 * axes.get_ylim()[1]))
    painter.legend(grid[grid[0].get_gridspec().ncols - 1], solvers, beside=True)
    figure.suptitle(literal(workload, 90))
    return figure


def trends(history: Json, painter: Painter) -> Section:
    section = Section(
        "Trends",
        "Runs in the order of their commits. A dashed line marks a shift, and a series is broken "
        "where the workload, the machine or the compiler changed.",
    )
    runs = history["runs"]
    shifts = grouped(history["shifts"], _key)
    shifted_workloads = {shift["workload"] for shift in history["shifts"]}
    by_workload = grouped(history["series"], lambda series: str(series["workload"]))
    for workload in sorted(by_workload, key=lambda name: name not in shifted_workloads)[:MOST_FIGURES]:
        section.pictures.append(
            Picture("trend", "", _draw(workload, by_workload[workload], history, shifts, painter))
        )

    for run, found in list(grouped(history["shifts"], lambda shift: int(shift["run"])).items())[-5:]:
        largest = max(found, key=lambda shift: abs(math.log((shift["after"] + 1) / (shift["before"] + 1))))
        subject = f" ({runs[run]['subject']})" if runs[run]["subject"] else ""
        section.findings.append(
            f"At {runs[run]['label']}{subject}, {len(found)} series shifted; the most, {largest['metric']} "
            f"of {largest['solver']} on "
            f"{largest['workload']}, from {_value(largest['kind'], largest['before'])} to "
            f"{_value(largest['kind'], largest['after'])}."
        )
    if not shifts:
        section.findings.append(f"Nothing shifted over these {len(runs)} runs.")

    rows: list[list[Cell]] = [
        [
            runs[shift["run"]]["label"],
            runs[shift["run"]]["subject"],
            shift["solver"],
            shift["workload"],
            shift["metric"],
            round(shift["before"], 1),
            round(shift["after"], 1),
        ]
        for shift in history["shifts"]
    ]
    if rows:
        section.tables.append(
            Table("shifts", ["at", "subject", "solver", "workload", "figure", "before", "after"], rows)
        )
    section.tables.append(
        Table(
            "trends",
            ["file", "commit", "date", "solver", "workload", "figure", "value"],
            [
                [
                    *(runs[point["run"]][key] for key in ("file", "commit", "date")),
                    *_key(series),
                    point["value"],
                ]
                for series in history["series"]
                for point in series["points"]
            ],
            shown=False,
        )
    )
    return section
