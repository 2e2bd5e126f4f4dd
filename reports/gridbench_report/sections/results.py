"""Everything that was measured."""
from ..content import Section
from ..plots import Painter
from ..runs import TIMINGS, Result, Study
from ..tables import (
    Cell,
    Column,
    Table,
    memory_column,
    number_column,
    solver_column,
    time_column,
    workload_column,
)

OTHER_TIMINGS = {"unreachable": "no route", "prepare": "prepare", "edit": "edit", "process": "whole process"}
WORKLOAD_KEYS = (
    "fingerprint",
    "task",
    "family",
    "map",
    "rows",
    "cols",
    "density",
    "variant",
    "threads",
    "queries",
    "unreachable_queries",
    "reachable_share",
    "mean_path_length",
)
RESULT_KEYS = (
    "status",
    "reason",
    "representation",
    "search",
    "exact",
    "cells_reached",
    "instructions",
    "bytes_held",
    "bytes_peak",
)


def _row(result: Result) -> list[Cell]:
    timings = [
        (timing.median, timing.low, timing.high)
        if (timing := result.timings.get(name))
        else (None, None, None)
        for name in TIMINGS
    ]
    preprocess = result.preprocess
    return [
        result.solver,
        result.workload.name,
        *map(result.workload.json.get, WORKLOAD_KEYS),
        *map(result.json.get, RESULT_KEYS),
        result.expanded,
        *(value for timing in timings for value in timing),
        *((preprocess.median, preprocess.low, preprocess.high) if preprocess else (None, None, None)),
        result.json.get("disk_bytes"),
        result.clock,
    ]


def _spreadsheet(study: Study) -> Table:
    headings = [
        "solver",
        "workload",
        *WORKLOAD_KEYS,
        *RESULT_KEYS,
        "expanded_a_query",
        *(f"{name}_{part}_ns" for name in (*TIMINGS, "preprocess") for part in ("median", "low", "high")),
        "disk_bytes",
        "clock",
    ]
    table = Table("results", "", list(map(Column, headings)))
    for result in study.results:
        table.add(*_row(result))
    return table


def _for_the_page(study: Study) -> Table:
    columns = [
        workload_column(),
        solver_column(),
        *map(time_column, ("query", "low", "high", *OTHER_TIMINGS.values())),
        memory_column("peak memory"),
        number_column("bytes a cell"),
        number_column("nodes a query"),
        Column("exact"),
    ]
    table = Table("results", "Each solver on each workload", columns, saved=False)
    for result in (result for result in study.results if result.timings):
        query, peak = result.timings.get("query"), result.json.get("bytes_peak")
        table.add(
            result.workload.name,
            result.solver,
            *((query.median, query.low, query.high) if query else (None, None, None)),
            *map(result.median, OTHER_TIMINGS),
            peak,
            peak and peak / result.workload.cells,
            result.expanded,
            "yes" if result.exact else "no",
            key=result,
        )
    return table


def _limits(study: Study) -> Table:
    columns = [solver_column(), workload_column(), Column("status"), Column("reason")]
    table = Table("limits", "Stopped at a limit of time or memory", columns)
    for result in study.results:
        if result.json["status"] not in ("ok", "skipped"):
            table.add(result.solver, result.workload.name, result.json["status"], result.json.get("reason"))
    return table


def all_results(study: Study, painter: Painter) -> Section:
    section = Section(
        "Every result",
        "Low and high are the ends of a query's interval. results.csv has more columns, and also the solvers "
        "that were skipped.",
    )
    for table in _for_the_page(study), _spreadsheet(study), _limits(study):
        section.add_table(table)
    return section
