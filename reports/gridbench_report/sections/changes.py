"""What it costs when the world is not a fixed, plain grid."""
from typing import Optional

from .. import words
from ..choosing import evenly
from ..content import Cell, Picture, Section, Table
from ..plots import Painter
from ..runs import COMPUTED, STORED, Result, Study, Workload


def _edit_finding(results: list[Result]) -> Optional[str]:
    grid = next((result for result in results if result.textbook and result.representation in COMPUTED), None)
    graph = next((result for result in results if result.textbook and result.representation in STORED), None)
    if not grid or not graph or not grid.timings["edit"].clearly_below(graph.timings["edit"]):
        return None
    return (
        f"On {grid.workload.name}, an edit costs the best grid "
        f"{words.duration(grid.timings['edit'].median)} ({grid.solver}), "
        f"and the best stored graph {words.duration(graph.timings['edit'].median)} ({graph.solver})."
    )


def edits(study: Study, painter: Painter) -> Section:
    section = Section("The cost of edits", "The time to bring a solver up to date after one cell changes.")
    edited = sorted(
        (workload for workload in study.workloads if workload.having("edit")),
        key=lambda workload: workload.cells,
    )
    if edited:
        groups = [workload.having("edit") for workload in evenly(edited, 4)]
        section.pictures.append(Picture("edits", "", painter.rankings(groups, "edit", "time for an edit")))
        section.findings = list(filter(None, [_edit_finding(groups[-1])]))
    return section


def teleporters(study: Study, painter: Painter) -> Section:
    section = Section(
        "The cost of teleporters",
        "To a stored graph a teleporter is one more edge; a grid has to look for it at every cell. "
        "Teleporters "
        "also shorten routes, so the fair measure is the time for each node expanded.",
    )
    linked = sorted(
        (workload for workload in study.workloads if workload.json["teleporters"] and workload.having()),
        key=lambda workload: (workload.cells, workload.json["teleporters"]),
    )
    rows: list[list[Cell]] = []
    dearer: dict[Workload, list[str]] = {}
    for workload in linked:
        plain = study.twin_of(workload, "teleporters", 0)
        for solver, result in workload.by_solver().items():
            before = plain.by_solver().get(solver) if plain else None
            if not before or not before.expanded or not result.expanded:
                continue
            without, with_them = before.query.per(before.expanded), result.query.per(result.expanded)
            change = words.times(with_them.median / without.median)
            rows.append(
                [
                    workload.name,
                    solver,
                    words.duration(without.median),
                    words.duration(with_them.median),
                    change,
                ]
            )
            if without.clearly_below(with_them):
                dearer.setdefault(workload, []).append(f"{change} for {solver}")
    if linked:
        groups = [workload.having() for workload in evenly(linked, 4)]
        section.pictures.append(
            Picture("teleporters", "", painter.rankings(groups, "query", "time for a query"))
        )
    if rows:
        section.tables.append(
            Table("teleporters", ["workload", "solver", "a node, without", "a node, with", "change"], rows)
        )
    if dearer:
        workload, changes = list(dearer.items())[-1]
        section.findings.append(
            f"On {workload.name}, the teleporters raise the time for a node by {words.listing(changes[:4])}."
        )
    return section
