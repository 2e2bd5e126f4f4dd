"""Whole processes, and several threads."""
from .. import words
from ..choosing import evenly
from ..content import Finding, Picture, Section
from ..plots import RANKING_CAPTION, Painter
from ..runs import Study
from ..tables import Table, ratio_column, solver_column, time_column, workload_column


def whole_process(study: Study, painter: Painter) -> Section:
    section = Section(
        "The whole process",
        "Timed by hyperfine: start, read the map, prepare, answer one query, and exit. "
        "This is what a contest judge or a one-off script pays.",
    )
    timed = sorted(
        (workload for workload in study.workloads if workload.ranked("process")),
        key=lambda workload: workload.cells,
    )
    if not timed:
        return section
    groups = [workload.ranked("process") for workload in evenly(timed, 3)]
    section.pictures.append(Picture("whole-process", RANKING_CAPTION, painter.rankings(groups, "process")))
    fastest, slowest = groups[-1][0], groups[-1][-1]
    if fastest.clearly_faster_than(slowest, "process"):
        least, most = (
            f"{words.duration(result.timings['process'].median)} ({result.solver})"
            for result in (fastest, slowest)
        )
        text = (
            f"As whole processes that answer one query on {timed[-1].name}, {len(groups[-1])} solvers took "
            f"from {least} to {most}."
        )
        section.add_finding(Finding("process", text, "results", groups[-1]))
    return section


def threads(study: Study, painter: Painter) -> Section:
    section = Section("Threads", "A batch of queries shared among threads, over one prepared map.")
    times = map(time_column, ("one thread", "all threads"))
    columns = [workload_column(), solver_column(), *times, ratio_column("speed-up")]
    table = Table("threads", "The time for a query", columns)
    for workload in (workload for workload in study.workloads if workload.json["threads"] > 1):
        for result in workload.ranked():
            single = study.baseline(result, "on_one_thread")
            alone = single.query.median if single else None
            speedup = alone and alone / result.query.median
            table.add(workload.name, result.solver, alone, result.query.median, speedup)
    section.add_table(table)
    return section
