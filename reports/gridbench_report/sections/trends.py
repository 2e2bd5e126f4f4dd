"""A history, as `gridbench history --json` gives it: each series, with its shifts marked."""
import math
from typing import Any

from matplotlib.figure import Figure

from .. import words
from ..choosing import grouped
from ..content import Cell, Picture, Section, Table
from ..plots import WIDTH, Axes, Painter, plain_text
from ..runs import Json, Timing

MAX_FIGURES = 12
MAX_SOLVERS = 7
MAX_PANELS = 7
MAX_LARGE_MARKERS = 50
MAX_LABELS = 24
MAX_FINDINGS = 5
ALWAYS_SHOWN = ("query", "expanded", "bytes_peak", "estimated_bytes_peak")


def _value_text(kind: str, value: float) -> str:
    in_words = {"time": words.duration, "bytes": words.memory, "estimate": words.memory}
    return in_words.get(kind, words.number)(value)


def _key(series: Json) -> tuple[str, str, str]:
    return series["solver"], series["workload"], series["metric"]


def _size(shift: Json) -> float:
    return abs(math.log((shift["after"] + 1) / (shift["before"] + 1)))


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
    for points in stretches[1:]:
        axes.axvline(points[0]["run"] - 0.5, color="#999999", linestyle=":", linewidth=1)
    for shift in shifts:
        if shift["blamed"]:
            axes.axvline(shift["run"] - 0.5, color="#333333", linestyle="--", linewidth=1)
        else:
            axes.axvspan(shift["previous_run"], shift["run"], color="#f3e3b5", linewidth=0, zorder=0)


def _shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _run_label(run: Json) -> str:
    """Two lines: the commit with its tags, and its subject."""
    name = _shorten(" ".join([run["label"][:11], *(f"[{tag}]" for tag in run["tags"])]), 34)
    lines = [name, _shorten(run["subject"] or "", 34)]
    return "\n".join(plain_text(line) for line in lines if line)


def _labelled_runs(runs: list[Json], shifts: list[Json]) -> list[int]:
    """As many as fit: first those where a shift ends, then the tagged ones, then the rest, newest first."""
    newest_first = range(len(runs) - 1, -1, -1)
    wanted = [shift["run"] for shift in sorted(shifts, key=_size, reverse=True)]
    wanted += [index for index in newest_first if runs[index]["tags"]]
    chosen: list[int] = []
    for index in [*wanted, *newest_first]:
        if all(abs(index - other) >= len(runs) / MAX_LABELS for other in chosen):
            chosen.append(index)
    return sorted(chosen)


def _label_runs(axes: Axes, runs: list[Json], shifts: list[Json]) -> None:
    ticks = _labelled_runs(runs, shifts)
    axes.set_xticks(ticks, [_run_label(runs[tick]) for tick in ticks], rotation=90, fontsize=7.5)
    shifted = {shift["run"] for shift in shifts}
    for tick, label in zip(ticks, axes.get_xticklabels()):
        label.set_multialignment("right")
        if tick in shifted:
            label.set_fontweight("bold")
        if runs[tick]["tags"]:
            label.set_color("#1a5fb4")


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
    metrics = metrics[:MAX_PANELS] or list(by_metric)[:1]
    # One panel above another, so that they share the long labels of the commits.
    figure = Figure(figsize=(WIDTH, 2.4 + 1.8 * len(metrics)), constrained_layout=True)
    grid = list(figure.subplots(len(metrics), squeeze=False, sharex=True).flat)
    drawn = []
    for axes, metric in zip(grid, metrics):
        for series in by_metric[metric]:
            _draw_series(axes, series, shifts.get(_key(series), []), painter)
            drawn += shifts.get(_key(series), [])
        if len(history["runs"]) > MAX_LARGE_MARKERS:
            for line in axes.lines:
                line.set_markersize(2.5)
        axes.yaxis.set_major_formatter(
            lambda value, _, kind=by_metric[metric][0]["kind"]: _value_text(kind, value)
        )
        axes.set(title=metric.replace("_", " "), ylim=(0, 1.08 * axes.get_ylim()[1]))
    _label_runs(grid[-1], history["runs"], drawn)
    painter.legend(grid[0], solvers, beside=True)
    figure.suptitle(plain_text(workload, 90))
    return figure


def _finding(alike: list[Json], verb: str) -> str:
    largest = max(alike, key=_size)
    finding = (
        f"{largest['place']}, {len(alike)} series {verb}; the most, {largest['metric']} "
        f"of {largest['solver']} on {largest['workload']}, "
        f"from {_value_text(largest['kind'], largest['before'])} to "
        f"{_value_text(largest['kind'], largest['after'])}."
    )
    if largest["doubt"]:
        finding += f" {largest['doubt']}"
    if largest["doubt"] and largest["duel"]:
        finding += " The table of shifts has the duel that would settle it."
    return finding


def _findings(history: Json) -> list[str]:
    findings = []
    for key, verb in (("shifts", "shifted"), ("jumps", "jumped")):
        groups = grouped(history[key], lambda shift: (shift["previous_run"], shift["run"], shift["doubt"]))
        findings += [_finding(alike, verb) for alike in list(groups.values())[-MAX_FINDINGS:]]
    if not findings:
        findings.append(f"No shift shows in these {len(history['runs'])} runs.")
    return findings + [f"{note[0].upper()}{note[1:]}." for note in history["notes"][-MAX_FINDINGS:]]


def _shifts_table(runs: list[Json], shifts: list[Json]) -> Table:
    rows: list[list[Cell]] = [
        [
            runs[shift["run"]]["label"],
            runs[shift["run"]]["subject"],
            *_key(shift),
            round(shift["before"], 1),
            round(shift["after"], 1),
            ", ".join(runs[shift["run"]]["tags"]),
            runs[shift["previous_run"]]["label"],
            shift["doubt"],
            shift["duel"],
        ]
        for shift in shifts
    ]
    headings = ["at", "subject", "solver", "workload", "figure", "before", "after"]
    return Table("shifts", [*headings, "tags", "since", "doubt", "duel"], rows)


def _points_table(history: Json) -> Table:
    rows: list[list[Cell]] = []
    for series in history["series"]:
        for point in series["points"]:
            run = history["runs"][point["run"]]
            measured = [run["file"], run["commit"], run["date"], *_key(series), point["value"]]
            rows.append([*measured, ", ".join(run["tags"]), run["subject"]])
    headings = ["file", "commit", "date", "solver", "workload", "figure", "value", "tags", "subject"]
    return Table("trends", headings, rows, shown=False)


def trends(history: Json, painter: Painter) -> Section:
    section = Section(
        "Trends",
        "Runs in the order of their commits. A dashed line marks a shift that one commit is blamed for, and "
        "a band one that may lie anywhere within it, or that needs more runs. A series is broken, at a "
        "dotted line, where the workload, the timing method, the machine or the compiler changed.",
        _findings(history),
    )
    every_shift = history["shifts"] + history["jumps"]
    shifts = grouped(every_shift, _key)
    shifted_workloads = {shift["workload"] for shift in every_shift}
    by_workload = grouped(history["series"], lambda series: str(series["workload"]))
    for workload in sorted(by_workload, key=lambda name: name not in shifted_workloads)[:MAX_FIGURES]:
        section.pictures.append(
            Picture("trend", "", _draw(workload, by_workload[workload], history, shifts, painter))
        )
    if every_shift:
        section.tables.append(_shifts_table(history["runs"], every_shift))
    section.tables.append(_points_table(history))
    return section
