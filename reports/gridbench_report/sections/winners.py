"""The fastest solver at each size and density."""
from typing import Any, Optional

from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle

from .. import words
from ..content import Picture, Section, Table
from ..plots import Painter, literal, panels
from ..runs import Result, Study, Workload

MOST_FIGURES = 4


def _entrants(workloads: list[Workload]) -> tuple[set[str], list[Workload]]:
    """Exact solvers that ran everywhere: one that was left out somewhere must not seem to lose there."""
    asked = [
        {
            result.solver
            for result in workload.all_results
            if result.exact and result.json["status"] != "skipped"
        }
        for workload in workloads
    ]
    common = set.intersection(*asked)
    contested = [workload for workload in workloads if len(common & set(workload.by_solver())) > 1]
    return common, contested


def _shade(colour: str, strength: float) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - channel) for channel in to_rgb(colour))


def _is_clear(ranked: list[Result]) -> bool:
    return all(ranked[0].query.clearly_below(other.query) for other in ranked[1:])


def _draw(series: str, podiums: dict[Workload, list[Result]], painter: Painter) -> Any:
    sizes = sorted({(workload.cells, workload.size) for workload in podiums})
    densities = sorted({workload.density or 0 for workload in podiums})
    figure, (axes,) = panels(1, 1.2 + 0.62 * len(sizes))
    figure.set_figwidth(max(5, 1 + 1.05 * len(densities)))
    for workload, ranked in podiums.items():
        x, y = densities.index(workload.density or 0), sizes.index((workload.cells, workload.size))
        clear = _is_clear(ranked)
        fill = _shade(painter.styles[ranked[0].solver].colour, 0.45 if clear else 0.12)
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=fill, edgecolor="white", linewidth=2))
        lead = words.times(ranked[1].query.median / ranked[0].query.median) if clear else "not clear"
        axes.text(x, y, f"{literal(ranked[0].solver, 15)}\n{lead}", ha="center", va="center", fontsize=8.5)
    axes.set(
        xlim=(-0.5, len(densities) - 0.5),
        ylim=(-0.5, len(sizes) - 0.5),
        xlabel="walls",
        ylabel="cells",
        title=literal(series),
    )
    axes.set_xticks(range(len(densities)), map(words.percent, densities))
    axes.set_yticks(range(len(sizes)), [label for _, label in sizes])
    axes.grid(False)
    return figure


def _finding(series: str, podiums: dict[Workload, list[Result]]) -> Optional[str]:
    winners = [ranked[0].solver for ranked in podiums.values() if _is_clear(ranked)]
    counts = [
        f"{name} in {winners.count(name)}"
        for name in sorted(set(winners), key=lambda name: (-winners.count(name), name))
    ]
    if not counts:
        return None
    where = f"{len(podiums)} pairs of size and density ({series})"
    return f"Over {where}, the clear winner was {words.listing(counts)}."


def heat_map(study: Study, painter: Painter) -> Section:
    section = Section(
        "The winner over size and density",
        "The fastest exact solver among those that ran everywhere, and its lead over the next. "
        "A pale cell is too close to call.",
    )
    table = Table("winners", ["workload", "fastest", "next", "lead", "clear"], [], shown=False)
    for series, workloads in study.series().items():
        dense = [workload for workload in workloads if workload.density is not None]
        if len(dense) < 2 or len(section.pictures) == MOST_FIGURES:
            continue
        entrants, contested = _entrants(dense)
        if (
            len({workload.cells for workload in contested}) < 2
            or len({workload.density for workload in contested}) < 2
        ):
            continue
        podiums = {
            workload: [result for result in workload.having() if result.solver in entrants]
            for workload in contested
        }
        section.pictures.append(
            Picture("winners", f"Among {words.listing(sorted(entrants))}.", _draw(series, podiums, painter))
        )
        if not section.findings and (finding := _finding(series, podiums)):
            section.findings.append(finding)
        table.rows += [
            [
                workload.name,
                ranked[0].solver,
                ranked[1].solver,
                ranked[1].query.median / ranked[0].query.median,
                "yes" if _is_clear(ranked) else "no",
            ]
            for workload, ranked in podiums.items()
        ]
    if table.rows:
        section.tables.append(table)
    return section
