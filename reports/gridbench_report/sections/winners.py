"""The fastest solver at each size and density."""
import collections
from typing import Optional

from .. import words
from ..choosing import split_evenly
from ..content import Finding, Picture, Section
from ..plots import Painter
from ..runs import Study, Workload
from ..sheet import Axes, Sheet
from ..tables import Column, Table, ratio_column, solver_column, workload_column

MAX_FIGURES = 4
SIZES_IN_A_PANEL = 4


def _lead(workload: Workload) -> float:
    winner = workload.verdicts["series_winner"]
    return workload.results[winner["next"]].query.median / workload.results[winner["fastest"]].query.median


def _draw_cell(axes: Axes, x: int, y: int, workload: Workload, painter: Painter) -> None:
    winner = workload.verdicts["series_winner"]
    style = painter.styles[winner["fastest"]]
    if winner["clear"]:
        axes.barh(y, 0.96, height=0.9, left=x - 0.48, color=style.colour, alpha=0.3, linewidth=0)
    axes.plot(x - 0.33, y, **style.dot)
    lead = words.times(_lead(workload)) if winner["clear"] else "unclear"
    axes.text(x - 0.2, y, lead, va="center_baseline")


def _draw(series: str, workloads: list[Workload], painter: Painter) -> Sheet:
    all_sizes = sorted({(workload.cells, workload.size) for workload in workloads})
    sheet = Sheet()
    for sizes in split_evenly([size for _, size in all_sizes], SIZES_IN_A_PANEL):
        members = [workload for workload in workloads if workload.size in sizes]
        densities = sorted({workload.density or 0 for workload in members})
        winners = sorted({workload.verdicts["series_winner"]["fastest"] for workload in members})
        axes = sheet.add_panel(
            series, 0.25 * max(2, len(densities)), painter.legend(winners, linestyle="none")
        )
        for workload in members:
            x, y = sizes.index(workload.size), densities.index(workload.density or 0)
            _draw_cell(axes, x, y, workload, painter)
        axes.set(xlim=(-0.5, len(sizes) - 0.5), ylim=(-0.5, len(densities) - 0.5))
        axes.set(xlabel="cells", ylabel="walls")
        axes.set_xticks(range(len(sizes)), sizes)
        axes.set_yticks(range(len(densities)), map(words.percent, densities))
        axes.grid(False)
    return sheet


def _finding(series: str, workloads: list[Workload]) -> Optional[Finding]:
    verdicts = [workload.verdicts["series_winner"] for workload in workloads]
    wins = collections.Counter(verdict["fastest"] for verdict in verdicts if verdict["clear"])
    if not wins:
        return None
    counts = words.listing([f"{name} in {amount}" for name, amount in wins.most_common()])
    text = (
        f"Among {_competitors(workloads)}, which ran on all {len(workloads)} pairs of size and density "
        f"({series}), the clear winner was {counts}."
    )
    return Finding("winner", text, "winners", workloads)


def _competitors(workloads: list[Workload]) -> str:
    return words.listing(sorted(workloads[0].verdicts["series_competitors"]))


def heat_map(study: Study, painter: Painter) -> Section:
    section = Section(
        "The winner over size and density",
        "The fastest exact solver among those that ran everywhere, and its lead over the next. "
        "An unclear cell is too close to call, or was timed by different clocks.",
    )
    columns = [
        workload_column(),
        *map(solver_column, ("fastest", "next")),
        ratio_column("lead"),
        Column("clear"),
    ]
    table = Table("winners", "The winners", columns)
    for series, members in study.series().items():
        workloads = [one for one in members if one.density is not None and one.verdicts["series_winner"]]
        sizes = {workload.cells for workload in workloads}
        densities = {workload.density for workload in workloads}
        if len(sizes) < 2 or len(densities) < 2 or len(section.pictures) == MAX_FIGURES:
            continue
        caption = f"Among {_competitors(workloads)}."
        section.pictures.append(Picture("winners", caption, _draw(series, workloads, painter)))
        section.add_finding(_finding(series, workloads))
        for workload in workloads:
            winner = workload.verdicts["series_winner"]
            clear = "yes" if winner["clear"] else "no"
            table.add(workload.name, winner["fastest"], winner["next"], _lead(workload), clear, key=workload)
    section.add_table(table)
    return section
