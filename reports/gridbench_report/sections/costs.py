"""Whole processes, and several threads."""
from .. import words
from ..choosing import evenly
from ..content import Picture, Section, Table
from ..plots import Painter
from ..runs import Study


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
    groups = [workload.ranked("process") for workload in evenly(timed, 4 if len(timed) > 3 else 2)]
    section.pictures.append(
        Picture("whole-process", "", painter.rankings(groups, "process", "time for the process"))
    )
    fastest, slowest = groups[-1][0], groups[-1][-1]
    if fastest.clearly_faster_than(slowest, "process"):
        section.findings.append(
            f"As a whole process that answers one query on {timed[-1].name}, {fastest.solver} takes "
            f"{words.duration(fastest.timings['process'].median)} and {slowest.solver} "
            f"{words.duration(slowest.timings['process'].median)}."
        )
    return section


def threads(study: Study, painter: Painter) -> Section:
    section = Section("Threads", "A batch of queries shared among threads, over one prepared map.")
    table = Table("threads", ["workload", "solver", "one thread", "all threads", "speed-up"], [])
    for workload in (workload for workload in study.workloads if workload.json["threads"] > 1):
        for result in workload.ranked():
            single = study.baseline(result, "on_one_thread")
            table.rows.append(
                [
                    workload.name,
                    result.solver,
                    words.duration(single.query.median) if single else None,
                    words.duration(result.query.median),
                    words.times(single.query.median / result.query.median) if single else None,
                ]
            )
    if table.rows:
        section.tables.append(table)
    return section
