"""The maps themselves."""
from pathlib import Path
from typing import Optional

from matplotlib.colors import ListedColormap
from matplotlib.patches import Rectangle

from .. import words
from ..choosing import evenly, grouped
from ..content import Finding, Picture, Section
from ..lettering import fitted
from ..plots import Painter
from ..runs import Study, Workload
from ..sheet import Axes, Sheet
from ..tables import Column, Table, number_column, workload_column

# Site percolation on a square lattice: open cells connect across the map above a share of 0.5927.
COLLAPSE_DENSITY = 0.4073
SIZE_LINES = (":", "-.", "--", "-")
MAX_THUMBNAILS, THUMBNAILS_IN_A_PANEL = 18, 3
SHADES = ListedColormap(
    [(1 - cost * 0.05, 1 - cost * 0.065, 1 - cost * 0.1) for cost in range(9)] + ["black"]
)


def _collapse_finding(sweep: list[Workload]) -> Optional[Finding]:
    connected = [workload for workload in sweep if workload.json["reachable_share"] >= 0.5]
    broken = [workload for workload in sweep if workload.json["reachable_share"] < 0.1]
    if not connected or not broken or sweep.index(connected[-1]) > sweep.index(broken[0]):
        return None
    before, after = (
        f"{words.percent(round(workload.json['reachable_share'], 3))} at "
        f"{words.percent(workload.density or 0)} walls"
        for workload in (connected[-1], broken[0])
    )
    text = (
        f"At {sweep[0].size} ({sweep[0].series}), the share of pairs of open cells that have a route falls "
        f"from {before} to {after}."
    )
    return Finding("collapse", text, "reachability", [connected[-1], broken[0]])


def _draw_collapse(sweeps: list[list[Workload]]) -> Sheet:
    first = sweeps[0][0]
    sheet = Sheet(first.series)
    lines = {
        sweep[0].size: {"linestyle": line, "color": "#333333", "marker": "."}
        for sweep, line in zip(reversed(sweeps), reversed(SIZE_LINES))
    }
    shares = sheet.add_panel("Pairs of open cells with a route", legend=lines)
    lengths = sheet.add_panel("The length of a shortest route", legend=lines)
    for sweep in sweeps:
        walls = [100 * (workload.density or 0) for workload in sweep]
        style = lines[sweep[0].size]
        shares.plot(walls, [100 * workload.json["reachable_share"] for workload in sweep], **style)
        moves = [workload.json["mean_path_length"] or float("nan") for workload in sweep]
        lengths.plot(walls, moves, **style)
    shares.set(xlabel="walls, %", ylabel="% of pairs", ylim=(0, 103))
    lengths.set(xlabel="walls, %", ylabel="moves, on average", ylim=(0, None))
    rules = first.json["rules"]
    if first.family == "random" and (rules["moves"] == 4 or rules["cut_corners"] != "always"):
        for axes in (shares, lengths):
            axes.axvline(100 * COLLAPSE_DENSITY, color="#999999", linewidth=1)
        shares.text(
            100 * COLLAPSE_DENSITY, 1.02, "40.7%", transform=shares.get_xaxis_transform(), ha="center"
        )
    return sheet


def _collapse_table(sweeps: list[list[Workload]]) -> Table:
    columns = [
        workload_column(),
        Column("share of pairs with a route", words.percent),
        number_column("moves"),
    ]
    table = Table("reachability", "Routes at each density", columns)
    for one in (workload for sweep in sweeps for workload in sweep):
        table.add(one.name, one.json["reachable_share"], one.json["mean_path_length"], key=one)
    return table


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
        section.add_table(_collapse_table(sweeps))
    return section


def _draw_thumbnail(axes: Axes, left: float, workload: Workload) -> None:
    """In a square of one unit, with its name below."""
    levels = [
        [9 if char == "#" else int(char) - 1 if char in "123456789" else 0 for char in row]
        for row in workload.json["thumbnail"]["rows"]
    ]
    width, height = (side / max(len(levels), len(levels[0])) for side in (len(levels[0]), len(levels)))
    left += (1 - width) / 2
    extent = left, left + width, 0, height
    axes.imshow(levels, cmap=SHADES, vmin=-0.5, vmax=9.5, interpolation="none", extent=extent, aspect="auto")
    axes.add_patch(Rectangle((left, 0), width, height, fill=False, edgecolor="#999999", clip_on=False))
    walls = "" if workload.density is None else f", {words.percent(workload.density)}"
    name = workload.family or Path(workload.json["map"] or workload.name).name
    axes.text(left + width / 2, -0.06, fitted(name + walls, 1.1, max_lines=2), ha="center", va="top")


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
    in_order = sorted(largest, key=lambda workload: (workload.family or "", workload.density or 0))
    shown = evenly(in_order, MAX_THUMBNAILS)
    if not shown:
        return section
    sheet = Sheet()
    for first in range(0, len(shown), THUMBNAILS_IN_A_PANEL):
        axes = sheet.add_panel("", 1.12)
        for place, workload in enumerate(shown[first:first + THUMBNAILS_IN_A_PANEL]):
            _draw_thumbnail(axes, 1.12 * place, workload)
        axes.set(xlim=(0, 1.12 * THUMBNAILS_IN_A_PANEL - 0.12), ylim=(0, 1))
        axes.set_axis_off()
    section.pictures.append(Picture("maps", "", sheet))
    return section
