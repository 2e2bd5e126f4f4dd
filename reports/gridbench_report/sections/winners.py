"""The fastest solver at each size and density."""
from typing import Any, Optional

from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle

from .. import words
from ..content import Picture, Section, Table
from ..plots import Painter, plain_text, panels
from ..runs import Study, Workload

MAX_FIGURES = 4


def _shade(colour: str, strength: float) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - channel) for channel in to_rgb(colour))


def _lead(workload: Workload) -> float:
    winner = workload.verdicts["series_winner"]
    return workload.results[winner["next"]].query.median / workload.results[winner["fastest"]].query.median


def _draw(series: str, workloads: list[Workload], painter: Painter) -> Any:
    sizes = sorted({(workload.cells, workload.size) for workload in workloads})
    densities = sorted({workload.density or 0 for workload in workloads})
    figure, (axes,) = panels(1, 1.2 + 0.62 * len(sizes))
    figure.set_figwidth(max(5, 1 + 1.05 * len(densities)))
    for workload in workloads:
        x, y = densities.index(workload.density or 0), sizes.index((workload.cells, workload.size))
        winner = workload.verdicts["series_winner"]
        fastest, clear = winner["fastest"], winner["clear"]
        fill = _shade(painter.styles[fastest].colour, 0.45 if clear else 0.12)
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=fill, edgecolor="white", linewidth=2))
        lead = words.times(_lead(workload)) if clear else "not clear"
        axes.text(x, y, f"{plain_text(fastest, 15)}\n{lead}", ha="center", va="center", fontsize=8.5)
    axes.set(
        xlim=(-0.5, len(densities) - 0.5),
        ylim=(-0.5, len(sizes) - 0.5),
        xlabel="walls",
        ylabel="cells",
        title=plain_text(series),
    )
    axes.set_xticks(range(len(densities)), map(words.percent, densities))
    axes.set_yticks(range(len(sizes)), [label for _, label in sizes])
    axes.grid(False)
    return figure


def _finding(series: str, workloads: list[Workload]) -> Optional[str]:
    verdicts = [workload.verdicts["series_winner"] for workload in workloads]
    winners = [verdict["fastest"] for verdict in verdicts if verdict["clear"]]
    counts = [
        f"{name} in {winners.count(name)}"
        for name in sorted(set(winners), key=lambda name: (-winners.count(name), name))
    ]
    if not counts:
        return None
    where = f"{len(workloads)} pairs of size and density ({series})"
    among = f"That is among {_competitors(workloads)}, which ran on all of them."
    return f"Over {where}, the clear winner was {words.listing(counts)}. {among}"


def _competitors(workloads: list[Workload]) -> str:
    return words.listing(sorted(workloads[0].verdicts["series_competitors"]))


def heat_map(study: Study, painter: Painter) -> Section:
    section = Section(
        "The winner over size and density",
        "The fastest exact solver among those that ran everywhere, and its lead over the next. "
        "A pale cell is too close to call, or was timed by different clocks.",
    )
    table = Table("winners", ["workload", "fastest", "next", "lead", "clear"], [], shown=False)
    for series, members in study.series().items():
        workloads = [one for one in members if one.density is not None and one.verdicts["series_winner"]]
        sizes = {workload.cells for workload in workloads}
        densities = {workload.density for workload in workloads}
        if len(sizes) < 2 or len(densities) < 2 or len(section.pictures) == MAX_FIGURES:
            continue
        caption = f"Among {_competitors(workloads)}."
        section.pictures.append(Picture("winners", caption, _draw(series, workloads, painter)))
        if not section.findings and (finding := _finding(series, workloads)):
            section.findings.append(finding)
        for workload in workloads:
            winner = workload.verdicts["series_winner"]
            clear = "yes" if winner["clear"] else "no"
            table.rows.append([workload.name, winner["fastest"], winner["next"], _lead(workload), clear])
    if table.rows:
        section.tables.append(table)
    return section
