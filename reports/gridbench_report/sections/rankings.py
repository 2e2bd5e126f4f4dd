"""Solvers ranked on one workload at a time."""
from typing import Optional

from .. import words
from ..choosing import evenly, grouped
from ..content import Picture, Section
from ..plots import Painter
from ..runs import Result, Study, Workload
from ..styles import kind_of

KINDS = {
    "textbook": "the best textbook solver",
    "tuned": "the best tuned solver",
    "peer": "the best other library",
    "plug-in": "the best plug-in",
}


def _best_of_each_kind(workload: Workload) -> dict[str, Result]:
    exact = (result for result in workload.ranked() if result.exact)
    return {kind: results[0] for kind, results in grouped(exact, kind_of).items()}


def _mixed_workloads(study: Study) -> list[Workload]:
    """From each series, the workload with the most results among those with several kinds of solver."""
    mixed = (workload for workload in study.workloads if len(_best_of_each_kind(workload)) > 1)
    fullest = [
        max(workloads, key=lambda workload: (len(workload.ranked()), workload.cells))
        for workloads in grouped(mixed, lambda workload: workload.series).values()
    ]
    return sorted(fullest, key=lambda workload: -len(workload.ranked()))


def _lead_finding(workload: Workload) -> Optional[str]:
    (_, winner), *others = _best_of_each_kind(workload).items()
    leads = [
        f"{words.times(other.query.median / winner.query.median)} as fast as {KINDS[kind]} ({other.solver})"
        for kind, other in others
        if winner.clearly_faster_than(other)
    ]
    return f"On {workload.name}, {winner.solver} is {words.listing(leads)}." if leads else None


def _pictures(name: str, workloads: list[Workload], painter: Painter) -> list[Picture]:
    # Panels side by side are equally tall, so long and short lists get separate figures.
    batches = grouped(workloads, lambda workload: (len(workload.ranked()) > 20, len(workload.ranked()) > 8))
    return [
        Picture(
            name,
            "",
            painter.rankings(
                [workload.ranked() for workload in batch[first:first + 6]],
                "query",
                "time for an answer",
                relative=True,
            ),
        )
        for batch in batches.values()
        for first in range(0, len(batch), 6)
    ]


def tuned_and_peers(study: Study, painter: Painter) -> Section:
    section = Section(
        "Distance to the tuned solvers and the peers",
        "How far each solver is from the fastest one here. Preparation is not included.",
    )
    workloads = _mixed_workloads(study)[:12]
    section.pictures = _pictures("ranking", workloads, painter)
    section.findings = list(filter(None, map(_lead_finding, workloads)))[:3]
    return section


def other_workloads(study: Study, painter: Painter) -> Section:
    section = Section("Single workloads", "Maps and rules that were not swept over size or density.")
    drawn = _mixed_workloads(study)[:12]
    single = [
        workloads[0]
        for workloads in study.series().values()
        if len(workloads) == 1
        and workloads[0] not in drawn
        and workloads[0].task != "edits"
        and not workloads[0].json["teleporters"]
        and workloads[0].json["threads"] == 1
    ]
    section.pictures = _pictures("workloads", evenly(single, 18), painter)
    return section
