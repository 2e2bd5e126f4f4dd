"""What it costs when the world is not a fixed, plain grid."""
from typing import Optional

from .. import words
from ..choosing import evenly
from ..content import Finding, Picture, Section
from ..plots import RANKING_CAPTION, Painter
from ..runs import Result, Study, Workload
from ..tables import Table, ratio_column, solver_column, time_column, workload_column

MAX_PANELS = 4


def _edit_finding(workload: Workload) -> Optional[Finding]:
    verdict = workload.verdicts["graph_or_grid_at_edits"]
    if not verdict or not verdict["winner"]:
        return None
    grid, graph = (
        f"{words.duration(workload.results[verdict[side]].timings['edit'].median)} ({verdict[side]})"
        for side in ("grid", "graph")
    )
    text = (
        f"On the workload “{workload.name}”, the quickest grid took in a changed cell in {grid}, and the "
        f"quickest stored graph in {graph}."
    )
    return Finding("edits", text, "results", workload.ranked("edit"))


def edits(study: Study, painter: Painter) -> Section:
    section = Section("The cost of edits", "The time to bring a solver up to date after one cell changes.")
    edited = sorted(
        (workload for workload in study.workloads if workload.ranked("edit")),
        key=lambda workload: workload.cells,
    )
    if edited:
        groups = [workload.ranked("edit") for workload in evenly(edited, MAX_PANELS)]
        section.pictures.append(Picture("edits", RANKING_CAPTION, painter.rankings(groups, "edit")))
        section.add_finding(_edit_finding(edited[-1]))
    return section


def _teleporter_finding(changes: dict[Result, float]) -> Optional[Finding]:
    """About the last workload on which any solver was slowed."""
    slowed = [one for one in changes if one.solver in one.workload.verdicts["slowed_by_teleporters"]]
    if not slowed:
        return None
    workload = slowed[-1].workload
    there = [result for result in slowed if result.workload is workload]
    compared = [result for result in changes if result.workload is workload]
    worst = max(there, key=lambda result: changes[result])
    text = (
        f"On {workload.name}, a node clearly takes longer than without teleporters for {len(there)} of "
        f"{words.count(len(compared), 'solver')}: up to {words.times(changes[worst])} as long, for "
        f"{worst.solver}."
    )
    return Finding("teleporters", text, "teleporters", compared)


def teleporters(study: Study, painter: Painter) -> Section:
    section = Section(
        "The cost of teleporters",
        "A teleporter joins two distant cells. On a graph or a grid, only its cells take a textbook search "
        "off its plain loop, but A* allows for teleporters in every estimate. "
        "Teleporters also shorten routes, so the fair measure is the time for each node expanded.",
    )
    with_teleporters = sorted(
        (workload for workload in study.workloads if workload.json["teleporters"] and workload.ranked()),
        key=lambda workload: (workload.cells, workload.json["teleporters"]),
    )
    times = map(time_column, ("a node, without", "a node, with"))
    columns = [workload_column(), solver_column(), *times, ratio_column("change")]
    table = Table("teleporters", "The time for a node", columns)
    changes = {}
    for result in (result for workload in with_teleporters for result in workload.ranked()):
        before = study.baseline(result, "without_teleporters")
        # A solver such as auto may choose another search, whose nodes are of another kind.
        if before and before.per_node and result.per_node and "chosen" not in result.json:
            without, with_them = before.per_node.median, result.per_node.median
            changes[result] = with_them / without
            table.add(result.workload.name, result.solver, without, with_them, changes[result], key=result)
    if with_teleporters:
        groups = [workload.ranked() for workload in evenly(with_teleporters, MAX_PANELS)]
        section.pictures.append(Picture("teleporters", RANKING_CAPTION, painter.rankings(groups, "query")))
    section.add_table(table)
    section.add_finding(_teleporter_finding(changes))
    return section
