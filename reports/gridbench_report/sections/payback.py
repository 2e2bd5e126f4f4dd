"""Preparation against query cost, and when the one repays the other."""
from typing import Optional

from .. import words
from ..choosing import headline_workload, legible_groups
from ..content import Finding, Picture, Section
from ..plots import Painter
from ..runs import Json, Result, Study, Workload
from ..scales import log_axis
from ..sheet import Sheet
from ..tables import Column, Table, memory_column, number_column, solver_column, time_column, workload_column

RANGE_KEYS = ("queries", "fewest_queries", "most_queries")
VERDICTS = {"repaid": "repaid", "never": "never", "unclear": "not clear"}
QUERY_COUNTS = [2**power for power in range(11)]


def _prepared(workload: Workload) -> list[Result]:
    return [result for result in workload.ranked() if "prepare" in result.timings]


def _outcome(payback: Json) -> str:
    if payback["verdict"] == "never":
        return "it never repays that"
    if payback["verdict"] == "unclear":
        return "it is not clear that it repays that"
    middle, fewest, most = (f"{payback[key]:,.0f}" for key in RANGE_KEYS)
    return f"it repays that by query {middle}" + ("" if fewest == most else f" ({fewest} to {most})")


def _finding(workload: Workload) -> Optional[Finding]:
    """Of the graphs with a clear verdict, about the best; or else the fastest, with BFS if there is one."""
    paybacks = workload.verdicts["payback"]
    graphs = [workload.results[payback["graph"]] for payback in paybacks if payback["verdict"] != "unclear"]
    if not graphs:
        return None
    best = (workload.verdicts["best_graph_or_grid"] or {}).get("graph")
    graph = min(graphs, key=lambda result: (result.solver != best, result.search != "bfs"))
    own = [payback for payback in paybacks if payback["graph"] == graph.solver]
    outcomes = "; ".join(f"against {payback['grid']} {_outcome(payback)}" for payback in own)
    text = (
        f"On {workload.name}, the stored graph {graph.solver} takes "
        f"{words.duration(graph.timings['prepare'].median)} to prepare: {outcomes}."
    )
    return Finding("payback", text, "payback-everywhere", [graph])


def _draw(workload: Workload, painter: Painter) -> Sheet:
    groups = legible_groups(_prepared(workload))
    sheet = Sheet(workload.name)
    for name, results in groups.items():
        legend = painter.legend((result.solver for result in results), linestyle="none")
        axes = sheet.add_panel(name or "Each solver's two costs", 1.7, legend)
        for result in results:
            painter.curve(axes, result.solver, [(result.timings["prepare"].median, result.query)])
        axes.set(xlabel="time to prepare", ylabel="time for a query")
    log_axis(sheet.grid, "x", words.duration, most=4)
    log_axis(sheet.grid, "y", words.duration)

    name, results = next(iter(groups.items()))
    title = f"{name}, with preparation shared out" if name else "Preparation shared out"
    totals = sheet.add_panel(title, 1.7, painter.legend(result.solver for result in results))
    for result in results:
        shares = [result.timings["prepare"].median / count + result.query.median for count in QUERY_COUNTS]
        totals.plot(QUERY_COUNTS, shares, markevery=2, **painter.styles[result.solver].line)
    totals.set(xlabel="queries asked", ylabel="time for each")
    log_axis([totals], "x", words.number)
    log_axis([totals], "y", words.duration)
    return sheet


def _table(name: str, caption: str, workloads: list[Workload]) -> Table:
    columns = [
        workload_column(),
        *map(solver_column, ("stored graph", "grid")),
        *map(number_column, ("queries to repay", "fewest queries", "most queries")),
        Column("verdict"),
        time_column("built in"),
    ]
    table = Table(name, caption, columns)
    for workload in workloads:
        for payback in workload.verdicts["payback"]:
            graph = workload.results[payback["graph"]]
            table.add(
                workload.name,
                graph.solver,
                payback["grid"],
                *(round(payback[key]) if payback["verdict"] == "repaid" else None for key in RANGE_KEYS),
                VERDICTS[payback["verdict"]],
                graph.timings["prepare"].median,
                key=graph,
            )
    return table


def preparation(study: Study, painter: Painter) -> Section:
    section = Section(
        "Preparation against query cost",
        "To prepare is to build the representation and any index, before any query is known. A stored graph "
        "or an index pays first, to save later. The table gives the number of queries after which a stored "
        "graph is ahead of a grid with the same search, or the best graph of the best grid, and the range "
        "that the intervals allow. Where there are edits, their time counts too.",
    )
    workload = headline_workload(study, lambda workload: len(_prepared(workload)))
    if workload:
        section.pictures.append(Picture("preparation", "", _draw(workload, painter)))
        section.add_finding(_finding(workload))
        section.add_table(_table("payback-everywhere", "When a stored graph repays", study.workloads))
        section.add_table(_table("payback", "", [workload]))
    return section


def preprocessing(study: Study, painter: Painter) -> Section:
    section = Section(
        "Preprocessing",
        "A GPPC entry preprocesses each map once, in a process of its own, and leaves files. Preparing is "
        "then only loading them. No other time in this report includes preprocessing.",
    )
    columns = [solver_column(), workload_column(), time_column("preprocess"), memory_column("on disk")]
    table = Table("preprocessing", "Each entry", columns + [time_column("prepare"), time_column("query")])
    for result in study.results:
        if result.preprocess:
            once = result.preprocess.median, result.json["disk_bytes"]
            table.add(result.solver, result.workload.name, *once, *map(result.median, ("prepare", "query")))
    section.add_table(table)
    return section
