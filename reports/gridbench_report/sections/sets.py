"""Whole sets of maps against a baseline: the table and the figures of a paper."""
from dataclasses import replace
from typing import Any, Callable, Optional

from .. import set_tables, words
from ..choosing import grouped
from ..content import Finding, Picture, Section
from ..plots import Painter
from ..runs import CLOCK_MARKS, Json
from ..scales import log_axis
from ..sets import MapSet
from ..sheet import GREY, Axes, Legend, Sheet

MAX_PANELS = 12
CURVE_COLOURS = ("#0072B2", "#009E73", "#D55E00", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#808080")
SAMPLED = "Of up to 100 evenly spaced queries of each scenario, each timed alone."


def _label(row: Json) -> str:
    marks = filter(None, ("" if row["exact"] else "inexact", CLOCK_MARKS.get(row["clock"])))
    return str(row["solver"]) + "".join(f" ({mark})" for mark in marks)


def _legend(rows: list[Json], painter: Painter, **options: Any) -> Legend:
    return {_label(row): {**painter.styles[row["solver"]].line, **options} for row in rows}


def _drawn_rows(total: MapSet, baseline: str) -> list[Json]:
    """The baseline and the fastest others."""
    ordered = sorted(total.rows, key=lambda row: (row["solver"] != baseline, row["query_ns"]))
    return ordered[: len(CURVE_COLOURS)]


def _in_distinct_colours(rows: list[Json], painter: Painter) -> Painter:
    """The searches on one representation share a colour, and their curves often cross."""
    styles = dict(painter.styles)
    taken: list[str] = []
    for solver in (row["solver"] for row in rows):
        colour = next(each for each in (styles[solver].colour, *CURVE_COLOURS) if each not in taken)
        styles[solver] = replace(styles[solver], colour=colour)
        taken.append(colour)
    return Painter(styles)


def _draw_lengths(axes: Axes, rows: list[Json], painter: Painter) -> None:
    for row in rows:
        lengths, lower, median, upper = zip(*row["time_by_length"])
        style = painter.styles[row["solver"]]
        axes.plot(lengths, median, **{**style.line, "markersize": 4.5})
        axes.fill_between(lengths, lower, upper, color=style.colour, alpha=0.13, linewidth=0)
    axes.set(xlabel="length of the optimal path", ylabel="time for a query")
    log_axis([axes], "x", words.number)
    log_axis([axes], "y", words.duration)


def _draw_speedups(axes: Axes, rows: list[Json], painter: Painter) -> None:
    for place, row in enumerate(rows):
        quantiles = row["speedup_quantiles"]
        shares = [step / (len(quantiles) - 1) for step in range(len(quantiles))]
        marked = (4 + 16 * place // len(rows), 20)  # staggered, so that close curves do not hide them
        axes.plot(quantiles, shares, markevery=marked, **painter.styles[row["solver"]].line)
    axes.axvline(1, color=GREY, linestyle=":", linewidth=1)
    axes.set(xlabel="speed-up of a query", ylabel="queries at or below it", ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(lambda share, _: words.percent(share))
    log_axis([axes], "x", lambda ratio: f"{words.number(ratio)}×")


def _panel_for_each(
    sets: list[MapSet],
    rows: list[Json],
    key: str,
    draw: Callable[[Axes, list[Json], Painter], None],
    painter: Painter,
) -> Optional[Sheet]:
    rows = [row for row in rows if row[key]]
    solvers = {row["solver"] for row in rows}
    drawn = [(each, [row for row in each.rows if row["solver"] in solvers and row[key]]) for each in sets]
    drawn = [(each, own) for each, own in drawn if own]
    if not drawn:
        return None
    sheet = Sheet()
    for each, own in drawn:
        draw(sheet.add_panel(each.name, legend=_legend(own, painter)), own, painter)
    return sheet


def _draw_front(axes: Axes, rows: list[Json], key: str, front_key: str, painter: Painter) -> None:
    for row in rows:
        axes.plot(row[key], row["query_ns"], linestyle="none", **painter.styles[row["solver"]].line)
    front = sorted((row[key], row["query_ns"]) for row in rows if row[front_key])
    if front:
        axes.step(*zip(*front), where="post", color=GREY, linewidth=1, zorder=1)
        axes.plot(*zip(*front), "o", markersize=13, fillstyle="none", color=GREY, markeredgewidth=0.8)


def _draw_fronts(total: MapSet, painter: Painter) -> Optional[Sheet]:
    costs = [
        ("prepare_ns", "on_prepare_front", "time to prepare", words.duration, 10),
        ("peak_bytes", "on_memory_front", "memory at the peak", words.memory, 2),
    ]
    whole = [row for row in total.rows if row["maps"] == total.maps]
    costs = [cost for cost in costs if any(row[cost[0]] for row in whole)]
    if not costs:
        return None
    sheet = Sheet()
    for key, front_key, label, describe, base in costs:
        rows = [row for row in whole if row[key]]
        axes = sheet.add_panel(total.name, 2.3, _legend(rows, painter, linestyle="none"))
        _draw_front(axes, rows, key, front_key, painter)
        axes.set(xlabel=label, ylabel="time for a query")
        log_axis([axes], "x", describe, most=4, base=base)
        log_axis([axes], "y", words.duration)
    return sheet


def _pictures(members: list[MapSet], total: MapSet, baseline: str, painter: Painter) -> list[Picture]:
    shown = members if len(members) <= MAX_PANELS else [total]
    rows = _drawn_rows(total, baseline)
    recoloured = _in_distinct_colours(rows, painter)
    for_all = recoloured if len(rows) == len(total.rows) else painter
    others = [row for row in rows if row["solver"] != baseline]
    note = SAMPLED + (" Only the fastest solvers are drawn." if len(rows) < len(total.rows) else "")
    figures = [
        (
            "time-against-length",
            f"The median time, and the quartiles around it. {note}",
            _panel_for_each(shown, rows, "time_by_length", _draw_lengths, recoloured),
        ),
        (
            "speedups",
            f"Speed-ups over {baseline}. Left of the dotted line, a query was slower. {note}",
            _panel_for_each(shown, others, "speedup_quantiles", _draw_speedups, recoloured),
        ),
        (
            "pareto",
            "Ringed: no other exact solver has both a lower mean time and a lower mean cost. "
            "Close points may change places in another run.",
            _draw_fronts(members[0] if len(members) == 1 else total, for_all),
        ),
    ]
    return [Picture(name, caption, figure, as_pdf=True) for name, caption, figure in figures if figure]


def _finding(each: MapSet, baseline: str) -> Optional[Finding]:
    faster = [
        row
        for row in each.rows
        if row["verdict"] == "faster" and row["exact"] and row["compared_maps"] == each.maps
    ]
    keys = [(each.name, row["solver"]) for row in each.rows]
    if not faster:
        text = f"Over all {each.maps} maps of {each.name}, no exact solver is clearly faster than {baseline}."
        is_compared = each.maps > 1 and sum(row["compared_maps"] == each.maps for row in each.rows) > 1
        return Finding("set", text, "sets", keys) if is_compared else None
    row = max(faster, key=lambda row: float(row["speedup"][0]))
    mean, low, high = map(words.times, row["speedup"])
    worst = words.times(row["worst_speedup"])
    text = (
        f"Over the {each.maps} maps of {each.name}, {row['solver']} is {mean} as fast as {baseline} (95% "
        f"interval: {low} to {high}), and {worst} on {row['worst_map']}, its worst. That is the most of the "
        "exact solvers that ran on all of them and are clearly faster."
    )
    return Finding("set", text, "sets", keys)


def whole_sets(sets: list[MapSet], baseline: str, painter: Painter) -> Section:
    section = Section(
        "Whole sets",
        f"Each solver against {baseline}. A speed-up is the geometric mean over a set's maps, and its "
        "interval, from low to high, covers other maps like them, if there are several. "
        f"{set_tables.SUBOPTIMALITY}.",
    )
    named = [each for each in sets if not each.is_total]
    if not named:
        return section
    totals = {each.group: each for each in sets if each.is_total}
    for group, members in grouped(named, lambda each: each.group).items():
        if group in totals:
            section.pictures += _pictures(members, totals[group], baseline, painter)
    if not any(row["time_by_length"] for each in named for row in each.rows):
        section.introduction += " Only a run on scenarios has the times of single queries to draw."
    section.tables = [set_tables.for_the_page(named, baseline), set_tables.spreadsheet(named, baseline)]
    section.files = {"sets.tex": set_tables.for_a_paper(named, baseline)}
    section.findings = list(filter(None, (_finding(each, baseline) for each in named)))[:MAX_PANELS]
    return section
