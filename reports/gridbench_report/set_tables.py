"""The table of sets, three times: for the page, for a spreadsheet and for a paper."""
from typing import Any, Callable, Optional

from . import latex, words
from .runs import Json
from .sets import MapSet
from .tables import (
    Cell,
    Column,
    Table,
    memory_column,
    ratio_column,
    solver_column,
    time_column,
    workload_column,
)

SUBOPTIMALITY = "Subopt. is the mean excess over the optimal cost"


def _rounded(value: Any) -> Cell:
    """Nine digits keep a slight suboptimality, and drop the noise of floating point."""
    return float(f"{value:.9g}") if isinstance(value, float) else value


def _covers(row: Json) -> Optional[str]:
    return {0: None, 1: "one map"}.get(row["compared_maps"], "maps")


def _columns(each: MapSet, row: Json, baseline: str) -> dict[str, Cell]:
    def flag(key: str) -> str:
        return "true" if row[key] else "false"

    figures = ("query_ns", "prepare_ns", "index_bytes", "peak_bytes", "suboptimality", "worst_suboptimality")
    return {
        "set": each.name,
        "solver": row["solver"],
        "baseline": baseline,
        "maps": row["maps"],
        "queries": row["queries"],
        **dict(zip(("speedup", "speedup_low", "speedup_high"), map(_rounded, row["speedup"]))),
        "worst_speedup": _rounded(row["worst_speedup"]),
        "worst_map": row["worst_map"],
        **{key: _rounded(row[key]) for key in figures},
        "exact": flag("exact"),
        "clock": row["clock"],
        "maps_in_set": each.maps,
        "compared_maps": row["compared_maps"],
        "interval_covers": _covers(row),
        "on_prepare_front": flag("on_prepare_front"),
        "on_memory_front": flag("on_memory_front"),
    }


def spreadsheet(sets: list[MapSet], baseline: str) -> Table:
    rows = [_columns(each, row, baseline) for each in sets for row in each.rows]
    table = Table("sets", "", list(map(Column, rows[0])))
    for cells in rows:
        table.add(*cells.values())
    return table


def _figure(value: Optional[float], describe: Callable[[float], str] = words.digits) -> str:
    return "" if value is None else describe(value)


def _excess(ratio: float) -> str:
    return "0%" if ratio < 1 + 1e-9 else f"{words.digits(100 * (ratio - 1))}%"


def _solver(each: MapSet, row: Json) -> str:
    counted = row["compared_maps"] or row["maps"]
    return str(row["solver"]) + (f" ({counted} of {each.maps})" if counted < each.maps else "")


def _is_compared(row: Json, baseline: str) -> bool:
    return bool(row["compared_maps"] > 0 and row["solver"] != baseline)


def _cells(each: MapSet, row: Json, baseline: str) -> list[str]:
    """For a paper. An empty one is not known."""
    mean, low, high = row["speedup"]
    compares = _is_compared(row, baseline)
    return [
        _solver(each, row),
        _figure(row["query_ns"], words.duration),
        _figure(mean),
        f"{_figure(low)} to {_figure(high)}" if compares and high is not None else "",
        f"{_figure(row['worst_speedup'])} ({row['worst_map'].removesuffix('.map')})" if compares else "",
        _figure(row["prepare_ns"], words.duration),
        _figure(row["index_bytes"], words.memory),
        _figure(row["suboptimality"], _excess),
    ]


def _size(each: MapSet) -> str:
    queries = max(row["queries"] for row in each.rows)
    maps = "1 map" if each.maps == 1 else f"{each.maps:,} maps"
    return f"{maps}, {queries:,} {'query' if queries == 1 else 'queries'}"


def for_the_page(sets: list[MapSet], baseline: str) -> Table:
    columns = [
        workload_column("set"),
        solver_column(),
        time_column("query"),
        *map(ratio_column, ("speed-up", "low", "high", "worst")),
        Column("worst map"),
        time_column("prepare"),
        memory_column("index"),
        Column("subopt.", _excess),
    ]
    table = Table("sets", f"Each set against {baseline}", columns, saved=False)
    for each in sets:
        for row in each.rows:
            mean, *interval = row["speedup"]
            spread = [*interval, row["worst_speedup"], row["worst_map"]]
            table.add(
                each.name,
                _solver(each, row),
                row["query_ns"],
                mean,
                *(spread if _is_compared(row, baseline) else [None] * len(spread)),
                *(row[key] for key in ("prepare_ns", "index_bytes", "suboptimality")),
                key=(each.name, row["solver"]),
            )
    return table


def _latex_row(cells: list[str]) -> str:
    solver, query, speedup, interval, worst, prepare, index, excess = map(latex.text, cells)
    query, prepare = (time.replace(latex.text("µ"), r"$\mu$") for time in (query, prepare))
    interval = interval.replace(" to ", "--")
    escaped = solver, query, speedup, interval, worst, prepare, index, excess
    return " & ".join(cell or "--" for cell in escaped)


def for_a_paper(sets: list[MapSet], baseline: str) -> str:
    lines = [
        r"% Needs \usepackage{booktabs}. Put \input{sets} in a table environment.",
        "% Speed-ups are geometric means over maps. " + SUBOPTIMALITY + ".",
        r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}%",
        r"\begin{tabular}{@{}lrrrlrrr@{}}",
        r"\toprule",
        r" & & \multicolumn{3}{c}{Speed-up over " + latex.text(baseline) + r"} & & & \\",
        r"\cmidrule(lr){3-5}",
        r"Solver & Query & Mean & 95\% CI & Worst map & Prepare & Index & Subopt. \\",
    ]
    for each in sets:
        title = rf"\textbf{{{latex.text(each.name)}}} ({_size(each)})"
        lines += [r"\midrule", rf"\multicolumn{{8}}{{@{{}}l}}{{{title}}} \\"]
        lines += [_latex_row(_cells(each, row, baseline)) + r" \\" for row in each.rows]
    lines.append(r"\bottomrule")
    if any(row["compared_maps"] == 1 for each in sets for row in each.rows):
        lines.append(r"\multicolumn{8}{@{}l}{On one map, an interval covers only that map's samples.} \\")
    return "\n".join([*lines, r"\end{tabular}%", r"\endgroup", ""])
