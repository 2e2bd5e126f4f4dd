"""Solvers ranked on one workload at a time."""
import collections
import statistics
from typing import Optional

from .. import words
from ..choosing import grouped, headline_workload
from ..content import Finding, Picture, Section
from ..plots import MAX_ROWS, RANKING_CAPTION, Painter, Strip, add_strips
from ..runs import Result, Study, Workload
from ..scales import log_axis
from ..sheet import Sheet
from ..styles import kind_of
from ..tables import Column, Table, ratio_column, solver_column, time_column, workload_column

KINDS = {
    "textbook": "textbook solver",
    "tuned": "tuned solver",
    "peer": "other library",
    "plug-in": "plug-in",
}
MAX_RANKINGS = 6
MAX_LEADERS = 10


def _best_of_each_kind(workload: Workload) -> dict[str, Result]:
    return {kind: results[0] for kind, results in grouped(workload.ranked_exact(), kind_of).items()}


def _mixed_workloads(study: Study) -> list[Workload]:
    """From each series, the workload with the most results among those with several kinds of solver."""
    mixed = (workload for workload in study.workloads if len(_best_of_each_kind(workload)) > 1)
    fullest = [
        max(workloads, key=lambda workload: (len(workload.ranked()), workload.cells))
        for workloads in grouped(mixed, lambda workload: workload.series).values()
    ]
    return sorted(fullest, key=lambda workload: -len(workload.ranked()))[:MAX_RANKINGS]


def _lead_finding(workload: Workload) -> Optional[Finding]:
    (own_kind, winner), *others = _best_of_each_kind(workload).items()
    leads = [
        f"{words.times(other.query.median / winner.query.median)} as fast as the best {KINDS[kind]} "
        f"({other.solver})"
        for kind, other in others
        if winner.clearly_faster_than(other)
    ]
    if not leads:
        return None
    exact = workload.ranked_exact()
    text = (
        f"Among {len(exact)} exact solvers on {workload.name}, the best {KINDS[own_kind]} ({winner.solver}) "
        f"was {words.listing(leads)}."
    )
    return Finding("lead", text, "results", exact)


def _pictures(name: str, workloads: list[Workload], painter: Painter) -> list[Picture]:
    # A row of panels is as tall as its tallest, so long and short lists get separate figures.
    batches = grouped(workloads, lambda workload: len(workload.ranked()) > MAX_ROWS)
    return [
        Picture(name, RANKING_CAPTION, painter.rankings([workload.ranked() for workload in batch], "query"))
        for batch in batches.values()
    ]


def tuned_and_peers(study: Study, painter: Painter) -> Section:
    section = Section(
        "Distance to the tuned solvers and the peers",
        "How far each solver is from the fastest one here. Preparation is not included.",
    )
    workloads = _mixed_workloads(study)
    section.pictures = _pictures("ranking", workloads, painter)
    section.findings = list(filter(None, map(_lead_finding, workloads)))[:3]
    return section


def leaders(study: Study, painter: Painter) -> Optional[Picture]:
    """The first screen's figure, for a run that has no graph against a grid."""
    workload = headline_workload(study, lambda workload: len(workload.ranked()))
    if not workload:
        return None
    ranked = workload.ranked()
    caption = f"The fastest {MAX_LEADERS} of {len(ranked)} solvers. " if len(ranked) > MAX_LEADERS else ""
    return Picture("leaders", caption + RANKING_CAPTION, painter.rankings([ranked[:MAX_LEADERS]], "query"))


def _clear_winner(workload: Workload) -> Optional[str]:
    fastest, *others = workload.ranked_exact()
    return fastest.solver if all(map(fastest.clearly_faster_than, others)) else None


def _fastest_table(contested: list[Workload]) -> Table:
    solvers = map(solver_column, ("fastest", "next"))
    columns = [workload_column(), *solvers, time_column("query"), ratio_column("lead"), Column("clear")]
    table = Table("fastest", "The fastest exact solver on each workload", columns)
    for workload in contested:
        fastest, second, *_ = workload.ranked_exact()
        lead = second.query.median / fastest.query.median if second.clock == fastest.clock else None
        clear = "yes" if _clear_winner(workload) else "no"
        table.add(
            workload.name, fastest.solver, second.solver, fastest.query.median, lead, clear, key=workload
        )
    return table


def _fastest_finding(contested: list[Workload]) -> Finding:
    wins = collections.Counter(filter(None, map(_clear_winner, contested)))
    if len(contested) == 1:
        solvers = len(contested[0].ranked_exact())
        winner = next(iter(wins), "none")
        text = f"Of {solvers} exact solvers on {contested[0].name}, {winner} was clearly the fastest."
    else:
        counts = [f"{solver} on {amount}" for solver, amount in wins.most_common()]
        text = (
            f"Of {len(contested)} workloads with two exact solvers or more, {wins.total() or 'none'} had one "
            "clearly faster than all the others"
        )
        text += f": {words.some(counts, 4)}." if wins else "."
    return Finding("fastest", text, "fastest", contested)


def _spread(workloads: list[Workload], painter: Painter) -> list[Picture]:
    """For too many workloads to rank each: a row for each solver, and a dot for each workload."""
    strips: dict[str, Strip] = {}
    for workload in workloads:
        best, *others = workload.ranked_exact() or workload.ranked()
        for result in (one for one in (best, *others) if others and one.clock == best.clock):
            dot = result.query.median / best.query.median, painter.styles[result.solver]
            strips.setdefault(result.solver, []).append(dot)
    if not strips:
        return []
    in_order = sorted(strips, key=lambda solver: statistics.median(ratio for ratio, _ in strips[solver]))
    sheet = Sheet()
    shown = {solver: strips[solver] for solver in in_order[: 2 * MAX_ROWS]}
    axes = add_strips(sheet, f"{len(workloads)} workloads", shown, {})
    axes.set_xlabel("time over the fastest's")
    log_axis([axes], "x", lambda ratio: f"{words.number(ratio)}×", most=4)
    return [Picture("workloads", "Each dot is one exact solver on one workload.", sheet)]


def each_workload(study: Study, painter: Painter) -> Section:
    section = Section("Workload by workload", "Not every solver need have run on every workload.")
    drawn = _mixed_workloads(study)
    single = [
        workloads[0]
        for workloads in study.series().values()
        if len(workloads) == 1
        and workloads[0].task != "edits"
        and not workloads[0].json["teleporters"]
        and workloads[0].json["threads"] == 1
    ]
    left = [workload for workload in single if workload not in drawn]
    if len(left) > MAX_RANKINGS:
        section.pictures = _spread(single, painter)
    else:
        section.pictures = _pictures("workloads", left, painter)
    if section.pictures:
        section.introduction += " What is drawn here was not swept over size or density."
    if contested := [workload for workload in study.workloads if len(workload.ranked_exact()) > 1]:
        section.add_table(_fastest_table(contested))
        section.add_finding(_fastest_finding(contested))
    return section
