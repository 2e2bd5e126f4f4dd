"""A history, as `gridbench history --json` gives it: each series, with its shifts marked."""
import math
from typing import Optional

from .. import words
from ..choosing import grouped
from ..content import Answer, Finding, Picture, Section
from ..lettering import fitted
from ..plots import Painter
from ..runs import Json, Timing
from ..scales import axis_from_zero
from ..sheet import Axes, Sheet
from ..tables import Column, Table, number_column, ratio_column, solver_column, workload_column

MAX_FIGURES = 12
MAX_SOLVERS = 7
MAX_PANELS = 7
MAX_LARGE_MARKERS = 20
MAX_LABELS = 8
LABEL_LENGTH = 1.3  # inches
MAX_FINDINGS = 10
MAX_LIMITS = 2
ALWAYS_SHOWN = ("query", "expanded", "bytes_peak", "estimated_bytes_peak")
FIGURE_NAMES = {
    "query": "time for a query",
    "expanded": "nodes expanded",
    "bytes_peak": "peak memory",
    "estimated_bytes_peak": "estimated peak memory",
}
UNITS = {"time": "ns", "bytes": "bytes", "estimate": "bytes"}

Key = tuple[str, str, str]


def _value_text(kind: str, value: float) -> str:
    in_words = {"time": words.duration, "bytes": words.memory, "estimate": words.memory}
    return in_words.get(kind, words.number)(value)


def _key(series: Json) -> Key:
    return series["solver"], series["workload"], series["metric"]


def _every_shift(history: Json) -> list[Json]:
    return [*history["shifts"], *history["jumps"]]


def _shift_key(shift: Json) -> tuple[int, Key]:
    return shift["run"], _key(shift)


def _figure_name(series: Json) -> str:
    metric = str(series["metric"])
    return FIGURE_NAMES.get(metric, metric.replace("_", " "))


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
            axes.axvspan(
                shift["previous_run"], shift["run"], color="#E69F00", alpha=0.25, linewidth=0, zorder=0
            )


def _run_label(run: Json) -> str:
    """Two lines: the commit with its tags, and the start of its subject."""
    name = " ".join([run["label"][:11], *(f"[{tag}]" for tag in run["tags"])])
    lines = [name, run["subject"] or ""]
    return "\n".join(fitted(line, LABEL_LENGTH, keeps_end=False) for line in lines if line)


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
    axes.set_xticks(ticks, [_run_label(runs[tick]) for tick in ticks], rotation=90)
    axes.set_xlim(-0.5, len(runs) - 0.5)
    shifted = {shift["run"] for shift in shifts}
    for tick, label in zip(ticks, axes.get_xticklabels()):
        label.set_multialignment("right")
        if tick in shifted:
            label.set_fontweight("bold")
        if runs[tick]["tags"]:
            label.set_color("#1a5fb4")


def _draw_panel(sheet: Sheet, title: str, members: list[Json], history: Json, painter: Painter) -> None:
    """`members` are series of one figure on one workload."""
    shifts = grouped(_every_shift(history), _key)
    axes = sheet.add_panel(title, 1.5, painter.legend(series["solver"] for series in members))
    for series in members:
        _draw_series(axes, series, shifts.get(_key(series), []), painter)
    if len(history["runs"]) > MAX_LARGE_MARKERS:
        for line in axes.lines:
            line.set_markersize(2.5)
    kind = members[0]["kind"]
    axis_from_zero(axes, lambda value: _value_text(kind, value), 2 if UNITS.get(kind) == "bytes" else 10)
    _label_runs(
        axes, history["runs"], [shift for series in members for shift in shifts.get(_key(series), [])]
    )


def _draw(workload: str, members: list[Json], history: Json, painter: Painter) -> Sheet:
    shifts = set(map(_key, _every_shift(history)))

    def shifted(series: Json) -> bool:
        return _key(series) in shifts

    shifted_first = sorted(members, key=shifted, reverse=True)
    solvers = list(dict.fromkeys(series["solver"] for series in shifted_first))[:MAX_SOLVERS]
    by_metric = grouped(
        (series for series in members if series["solver"] in solvers), lambda series: str(series["metric"])
    )
    metrics = [name for name in ALWAYS_SHOWN if name in by_metric]
    metrics += [name for name in by_metric if name not in metrics and any(map(shifted, by_metric[name]))]
    metrics = metrics[:MAX_PANELS] or list(by_metric)[:1]
    sheet = Sheet(workload)
    for metric in metrics:
        _draw_panel(sheet, _figure_name(by_metric[metric][0]), by_metric[metric], history, painter)
    return sheet


def _lead_picture(history: Json, painter: Painter) -> Optional[Picture]:
    """The series that shifted most, or else the first of the times."""
    times_first = sorted(history["series"], key=lambda series: str(series["metric"]) != "query")
    largest = max(_every_shift(history), key=_size, default=None)
    series = next((each for each in times_first if not largest or _key(each) == _key(largest)), None)
    if not series:
        return None
    sheet = Sheet()
    _draw_panel(sheet, f"{series['workload']}: {_figure_name(series)}", [series], history, painter)
    caption = "The series that changed most." if largest else "One of the series."
    return Picture("history", f"{caption} Each point is a run, oldest first.", sheet)


def _finding(alike: list[Json], verb: str) -> Finding:
    largest = max(alike, key=_size)
    before, after = (_value_text(largest["kind"], largest[key]) for key in ("before", "after"))
    text = (
        f"{largest['place']}, {len(alike)} series {verb}{'. The most' if len(alike) > 1 else ''}: "
        f"{_figure_name(largest)} of {largest['solver']} on {largest['workload']}, from {before} to {after}."
    )
    if largest["doubt"]:
        text += f" {largest['doubt']}"
    if largest["doubt"] and largest["duel"]:
        text += " The table of shifts has the duel that would settle it."
    return Finding("shift", text, "shifts", list(map(_shift_key, alike)))


def _findings(history: Json) -> list[Finding]:
    """The newest first."""
    groups = [
        (alike, verb)
        for key, verb in (("shifts", "shifted"), ("jumps", "jumped"))
        for alike in grouped(
            history[key], lambda one: (one["previous_run"], one["run"], one["doubt"])
        ).values()
    ]
    groups.sort(key=lambda group: -int(group[0][0]["run"]))
    return [_finding(alike, verb) for alike, verb in groups[:MAX_FINDINGS]]


def _answer(history: Json, painter: Painter) -> Answer:
    shifts = _every_shift(history)
    runs, series = words.count(len(history["runs"]), "run"), len(history["series"])
    limits = [
        "A series is one figure, such as a time, of one solver on one workload.",
        *(f"{note[0].upper()}{note[1:]}." for note in history["notes"][-MAX_LIMITS:]),
    ]
    picture = _lead_picture(history, painter)
    if not shifts:
        return Answer(f"No shift shows in {runs}, among {series} series.", None, limits, picture)
    changed = len(set(map(_key, shifts)))
    newest = history["runs"][max(shift["run"] for shift in shifts)]["label"]
    headline = f"Over {runs}, {changed} of {series} series changed, the latest by {newest}."
    blamed = sum(shift["blamed"] for shift in shifts)
    text = f"Of {words.count(len(shifts), 'change')}, {blamed or 'none'} can be put down to one commit."
    return Answer(headline, Finding("shifts", text, "shifts", list(map(_shift_key, shifts))), limits, picture)


def _series_columns() -> list[Column]:
    return [solver_column(), workload_column(), Column("figure")]


def _shifts_table(history: Json) -> Table:
    columns = [
        *map(Column, ("at", "subject")),
        *_series_columns(),
        *map(number_column, ("before", "after")),
        *map(Column, ("tags", "since", "doubt", "duel", "unit")),
        ratio_column("change"),
    ]
    table = Table("shifts", "The shifts", columns)
    for shift in _every_shift(history):
        run = history["runs"][shift["run"]]
        table.add(
            run["label"],
            run["subject"],
            *_key(shift),
            round(shift["before"], 1),
            round(shift["after"], 1),
            ", ".join(run["tags"]),
            history["runs"][shift["previous_run"]]["label"],
            shift["doubt"],
            shift["duel"],
            UNITS.get(shift["kind"], "count"),
            shift["after"] / shift["before"] if shift["before"] else None,
            key=_shift_key(shift),
        )
    return table


def _points_table(history: Json) -> Table:
    columns = [
        *map(Column, ("file", "commit", "date")),
        *_series_columns(),
        *map(Column, ("value", "tags", "subject", "unit")),
    ]
    table = Table("trends", "", columns)
    for series in history["series"]:
        for point in series["points"]:
            run = history["runs"][point["run"]]
            measured = [run["file"], run["commit"], run["date"], *_key(series), point["value"]]
            table.add(*measured, ", ".join(run["tags"]), run["subject"], UNITS.get(series["kind"], "count"))
    return table


def trends(history: Json, painter: Painter) -> Section:
    section = Section(
        "Trends",
        "Runs in the order of their commits. A dashed line marks a shift that one commit is blamed for, and "
        "a band one that may lie anywhere within it, or that needs more runs. A series is broken, at a "
        "dotted line, where the workload, the timing method, the machine or the compiler changed. The later "
        "sections are of the newest run.",
        _findings(history),
        answer=_answer(history, painter),
    )
    shifted_workloads = {shift["workload"] for shift in _every_shift(history)}
    by_workload = grouped(history["series"], lambda series: str(series["workload"]))
    for workload in sorted(by_workload, key=lambda name: name not in shifted_workloads)[:MAX_FIGURES]:
        section.pictures.append(
            Picture("trend", "", _draw(workload, by_workload[workload], history, painter))
        )
    section.add_table(_shifts_table(history))
    section.add_table(_points_table(history))
    return section
