"""A history, as `gridbench history --json` gives it: each series, with its shifts marked."""
import math
from typing import Any

from .. import words
from ..choosing import grouped
from ..content import Cell, Picture, Section, Table
from ..plots import Axes, Painter, plain_text, panels
from ..runs import Json, Timing

MAX_FIGURES = 12
MAX_SOLVERS = 7
ALWAYS_SHOWN = ("query", "expanded", "bytes_peak")


def _value_text(kind: str, value: float) -> str:
    return {"time": words.duration, "bytes": words.memory}.get(kind, words.number)(value)


def _key(series: Json) -> tuple[str, str, str]:
    return series["solver"], series["workload"], series["metric"]


def _as_timing(point: Json) -> Timing:
    """A point that is not a time has no interval."""
    return Timing(point["value"], point["low"] or point["value"], point["high"] or point["value"])


def _draw_series(axes: Axes, series: Json, shifts: list[Json], painter: Painter) -> None:
    stretches: list[list[Json]] = []
    for point in series["points"]:
        if not point["follows_on"]:
            stretches.append([])
        stretches[-1].append(point)
    for points in stretches:
        painter.curve(axes, series["solver"], [(point["run"], _as_timing(point)) for point in points])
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

    shifted_first = sorted(members, key=shifted, reverse=True)
    solvers = list(dict.fromkeys(series["solver"] for series in shifted_first))[:MAX_SOLVERS]
    by_metric = grouped(
        (series for series in members if series["solver"] in solvers), lambda series: str(series["metric"])
    )
    metrics = [name for name in by_metric if name in ALWAYS_SHOWN]
    metrics += [name for name in by_metric if name not in metrics and any(map(shifted, by_metric[name]))]
    metrics = metrics[:6] or list(by_metric)[:1]
    runs = history["runs"]
    ticks = range(0, len(runs), math.ceil(len(runs) / 10))
    labels = [plain_text(runs[tick]["label"][:10]) for tick in ticks]
    figure, grid = panels(len(metrics), 3.2)
    for axes, metric in zip(grid, metrics):
        for series in by_metric[metric]:
            _draw_series(axes, series, shifts.get(_key(series), []), painter)
        axes.set_xticks(ticks, labels, rotation=60, ha="right", fontsize=8)
        axes.yaxis.set_major_formatter(
            lambda value, _, kind=by_metric[metric][0]["kind"]: _value_text(kind, value)
        )
        axes.set(title=metric.replace("_", " "), ylim=(0, 1.08 * axes.get_ylim()[1]))
    painter.legend(grid[grid[0].get_gridspec().ncols - 1], solvers, beside=True)
    figure.suptitle(plain_text(workload, 90))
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
    for workload in sorted(by_workload, key=lambda name: name not in shifted_workloads)[:MAX_FIGURES]:
        section.pictures.append(
            Picture("trend", "", _draw(workload, by_workload[workload], history, shifts, painter))
        )

    for run, at_run in list(grouped(history["shifts"], lambda shift: int(shift["run"])).items())[-5:]:
        largest = max(at_run, key=lambda shift: abs(math.log((shift["after"] + 1) / (shift["before"] + 1))))
        subject = f" ({runs[run]['subject']})" if runs[run]["subject"] else ""
        section.findings.append(
            f"At {runs[run]['label']}{subject}, {len(at_run)} series shifted; the most, {largest['metric']} "
            f"of {largest['solver']} on {largest['workload']}, "
            f"from {_value_text(largest['kind'], largest['before'])} to "
            f"{_value_text(largest['kind'], largest['after'])}."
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
