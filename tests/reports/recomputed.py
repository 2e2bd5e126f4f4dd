"""Each kind of finding, worked out again from results.csv and with none of the report's code."""
import math
import re
from collections import Counter, defaultdict
from itertools import permutations
from types import SimpleNamespace

import numpy as np
from scipy import stats

GRAPHS, GRIDS = {"hash", "adjacency", "csr", "compact", "contracted"}, {"offsets", "flat"}
SEARCHES = {"bfs": "BFS", "dfs": "DFS", "astar": "A*"}
UNITS = {
    "": 1,
    "×": 1,
    "%": 0.01,
    " ns": 1,
    " µs": 1e3,
    " ms": 1e6,
    " B": 1,
    " KiB": 2**10,
    " MiB": 2**20,
}
NUMBER = rf"(none|\d[\d,]*(?:\.\d+)?)({'|'.join(sorted(UNITS, key=len, reverse=True))})"
FULLEST = "random 32x32 20% walls"


def as_number(text):
    return float(text) if re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", text) else text


def read_results(report):
    """The rows of results.csv for each workload, fastest first."""
    by_workload = defaultdict(list)
    for row in report.table("results"):
        by_workload[row["workload"]].append(SimpleNamespace(**{key: as_number(row[key]) for key in row}))
    return {name: sorted(rows, key=time) for name, rows in by_workload.items()}


def time(row, timing="query", part="median"):
    return getattr(row, f"{timing}_{part}_ns")


def beats(row, other, timing="query"):
    return 1.03 * time(row, timing, "high") < time(other, timing, "low")


def exact(rows):
    return [row for row in rows if row.exact == "True"]


def on_side(rows, side):
    return [row for row in rows if row.solver.split("-")[0] in side]


def named(rows, solver):
    return next(row for row in rows if row.solver == solver)


def pairs(results, keep=exact):
    """The fastest graph and the fastest grid of each workload."""
    sides = ((on_side(keep(rows), GRAPHS), on_side(keep(rows), GRIDS)) for rows in results.values())
    return [(graphs[0], grids[0]) for graphs, grids in sides if graphs and grids]


def wins(compared):
    """The grid's and the graph's, each as (winner, loser)."""
    return (
        [(grid, graph) for graph, grid in compared if beats(grid, graph)],
        [(graph, grid) for graph, grid in compared if beats(graph, grid)],
    )


def lead(pair):
    return max(map(time, pair)) / min(map(time, pair))


def queries_to_repay(graph, grid):
    return math.ceil((time(graph, "prepare") - time(grid, "prepare")) / (time(grid) - time(graph)))


def claims(report, kind):
    """A finding of the first screen is in its section too."""
    return list({claim.text: claim for claim in report.claims if claim.kind == kind}.values())


def assert_says(claim, wording, *values):
    """Each {} is a name, or a number that must be right to the digits that are shown."""
    pattern, *rest = map(re.escape, wording.split("{}"))
    for value, after in zip(values, rest, strict=True):
        pattern += (re.escape(value) if isinstance(value, str) else NUMBER) + after
    found = re.fullmatch(pattern, claim.text)
    assert found, f"{claim.text!r} is not {wording.format(*values)!r}"
    numbers = [value for value in values if not isinstance(value, str)]
    for value, digits, unit in zip(numbers, found.groups()[::2], found.groups()[1::2]):
        shown = float(digits.replace("none", "0").replace(",", ""))
        assert abs(value / UNITS[unit] - shown) <= 0.51 * 10 ** -len(digits.partition(".")[2]), claim.text


def assert_links_to(report, claim, expected):
    """`expected` has the first few cells of each row."""
    expected = sorted(map(list, expected))
    assert sorted(cells[: len(expected[0])] for cells in report.rows_behind(claim)) == expected


def result_rows(rows):
    return [(row.workload, row.solver) for row in rows]


def check_tally(report, results, claim):
    compared = pairs(results)
    grid, graph = map(len, wins(compared))
    assert_says(
        claim,
        "Of {} workloads with both, the grid won {} and the stored graph {}; {} was too close " "to call.",
        len(compared),
        grid,
        graph,
        len(compared) - grid - graph,
    )
    assert_links_to(report, claim, [(graph.workload, graph.solver, grid.solver) for graph, grid in compared])


def check_wins(report, results, of_grid, of_graph):
    grid, ((winner, loser),) = wins(pairs(results))
    widest = max(grid, key=lead)
    assert_says(
        of_grid,
        "The grid's {} wins were by {} to {}. The widest was on {}, where {} was {} as fast as {}.",
        len(grid),
        min(map(lead, grid)),
        lead(widest),
        widest[0].workload,
        widest[0].solver,
        lead(widest),
        widest[1].solver,
    )
    assert_links_to(report, of_grid, [[row.workload] for row, _ in grid])
    assert_says(
        of_graph,
        "The stored graph won on {}, where {} was {} as fast as {}. There it makes up for the time to build "
        "it after {} queries.",
        winner.workload,
        winner.solver,
        lead((winner, loser)),
        loser.solver,
        queries_to_repay(winner, loser),
    )
    assert_links_to(report, of_graph, [[winner.workload]])


def check_undecided(report, results, claim):
    (pair,) = (pair for pair in pairs(results) if not beats(*pair) and not beats(*reversed(pair)))
    first, second = sorted(pair, key=time)
    assert_says(
        claim,
        "Too close to call does not mean equal: on {}, {} took {} as long as {}, but the samples do not "
        "settle it.",
        first.workload,
        second.solver,
        lead(pair),
        first.solver,
    )
    assert_links_to(report, claim, [[first.workload]])


def check_cost(report, results, claim):
    ((graph, grid),) = pairs({FULLEST: results[FULLEST]})
    assert_says(
        claim,
        "On {}, the best stored graph ({}) took {} to build before any query, and the best grid ({}) {}. "
        "They needed {} and {}.",
        FULLEST,
        graph.solver,
        time(graph, "prepare"),
        grid.solver,
        time(grid, "prepare"),
        graph.bytes_peak,
        grid.bytes_peak,
    )
    assert_links_to(report, claim, result_rows([graph, grid]))


def check_same_search(report, results, *found):
    for claim, (search, name) in zip(found, SEARCHES.items(), strict=True):
        compared = pairs(results, lambda rows: [row for row in rows if row.search == search])
        grid, graph = map(len, wins(compared))
        close = len(compared) - grid - graph
        assert_says(
            claim,
            "With {} on both sides, over {} workload{}, the grid had the faster queries on {} and the "
            "stored graph on {}{}.",
            name,
            len(compared),
            "s" * (len(compared) > 1),
            grid,
            graph,
            f", with {close} too close to call" if close else "",
        )
        assert_links_to(report, claim, result_rows(graph for graph, _ in compared))


def check_effects(report, results, claim):
    rows = on_side(exact(results[FULLEST]), GRAPHS | GRIDS)
    clear = [pair for pair in permutations(rows, 2) if beats(*pair)]
    values = []
    for fixed in "representation", "search":
        fast, slow = max((pair for pair in clear if len({vars(row)[fixed] for row in pair}) == 1), key=lead)
        values += [lead((fast, slow)), slow.solver, fast.solver]
    assert_says(
        claim,
        "Among {} exact textbook solvers on {}, the widest clear gain was {} from changing only the search "
        "({} to {}), and {} from changing only the representation ({} to {}).",
        len(rows),
        FULLEST,
        *values,
    )
    assert_links_to(report, claim, result_rows(rows))


def check_why(report, results, claim):
    fast, slow = results["maze 32x32"]
    assert_says(
        claim,
        "On {} (counts: simulated), {} beats {} by {}. For each node, {} has more instructions (250 against "
        "50.0).",
        fast.workload,
        fast.solver,
        slow.solver,
        lead((fast, slow)),
        slow.solver,
    )
    assert_links_to(report, claim, [(fast.workload, fast.solver, slow.solver)])


def random_series(results):
    return {
        name: rows for name, rows in results.items() if (rows[0].family, rows[0].variant) == ("random", "")
    }


def check_winner(report, results, claim):
    series = random_series(results)
    everywhere = set.intersection(*({row.solver for row in exact(rows)} for rows in series.values()))
    fields = [[row for row in rows if row.solver in everywhere] for rows in series.values()]
    ((winner, amount),) = Counter(best.solver for best, other in fields if beats(best, other)).items()
    assert_says(
        claim,
        "Among {} and {}, which ran on all {} pairs of size and density (random), the clear winner was {} "
        "in {}.",
        *sorted(everywhere),
        len(series),
        winner,
        amount,
    )
    assert_links_to(report, claim, result_rows(rows[0] for rows in fields))


def check_payback(report, results, claim):
    ((graph, grid),) = pairs({FULLEST: results[FULLEST]})
    assert beats(grid, graph) and beats(grid, graph, "prepare")
    assert_says(
        claim,
        "On {}, the stored graph {} takes {} to prepare: against {} it never repays that.",
        FULLEST,
        graph.solver,
        time(graph, "prepare"),
        grid.solver,
    )
    assert_links_to(report, claim, [(FULLEST, graph.solver, grid.solver)])


def check_memory(report, results, claim):
    search = "bfs" if "BFS" in claim.text else "astar"
    rows = [row for row in on_side(results[FULLEST], GRAPHS | GRIDS) if row.search == search]
    rows.sort(key=lambda row: row.bytes_peak)
    wording = ", ".join(["{} for {}"] * (len(rows) - 1)) + " and {} for {}."
    values = (value for row in rows for value in (row.bytes_peak / row.rows / row.cols, row.solver))
    assert_says(
        claim, "With {} on {}, the peak in bytes a cell was " + wording, SEARCHES[search], FULLEST, *values
    )
    assert_links_to(report, claim, result_rows(rows))


def check_growth(report, results, claim):
    steep = {}
    for solver in "csr-bfs", "flat-bfs":
        rows = [named(rows, solver) for rows in random_series(results).values() if rows[0].density == 0.2]
        fit = stats.linregress(np.log([row.rows * row.cols for row in rows]), np.log(list(map(time, rows))))
        if fit.slope - fit.stderr * stats.t.ppf(0.975, len(rows) - 2) > 1:
            steep[solver] = fit.slope
    assert_says(
        claim,
        "In {} of 2 fits, each of one solver over three sizes or more, time clearly grows faster than the "
        "number of cells. The steepest of those is {} on random, 20% walls, as cells to the power {}.",
        len(steep),
        max(steep, key=steep.get),
        max(steep.values()),
    )
    assert_links_to(report, claim, [[solver] for solver in steep])


def check_collapse(report, results, claim):
    sweep = [rows[0] for rows in random_series(results).values() if rows[0].rows == 32]
    before = max((row for row in sweep if row.reachable_share >= 0.5), key=lambda row: row.density)
    after = min((row for row in sweep if row.reachable_share < 0.1), key=lambda row: row.density)
    assert_says(
        claim,
        "At 32² (random), the share of pairs of open cells that have a route falls from {} at {} walls to "
        "{} at {} walls.",
        before.reachable_share,
        before.density,
        after.reachable_share,
        after.density,
    )
    assert_links_to(report, claim, [[before.workload], [after.workload]])


def check_edits(report, results, claim):
    rows = results[f"{FULLEST}, edits"]
    (grid,), (graph,) = on_side(rows, GRIDS), on_side(rows, GRAPHS)
    assert_says(
        claim,
        "On the workload “{}”, the quickest grid took in a changed cell in {} ({}), and the quickest stored "
        "graph in {} ({}).",
        grid.workload,
        time(grid, "edit"),
        grid.solver,
        time(graph, "edit"),
        graph.solver,
    )
    assert_links_to(report, claim, result_rows(rows))


def check_teleporters(report, results, claim):
    def for_a_node(row, part="median"):
        return time(row, part=part) / row.expanded_a_query

    rows = results[f"{FULLEST}, teleporters 4"]
    both = [(row, named(results[FULLEST], row.solver)) for row in rows]
    slowed = {
        row.solver: for_a_node(row) / for_a_node(plain)
        for row, plain in both
        if 1.03 * for_a_node(plain, "high") < for_a_node(row, "low")
    }
    assert_says(
        claim,
        "On {}, a node clearly takes longer than without teleporters for {} of {} solvers: up to {} as "
        "long, for {}.",
        rows[0].workload,
        len(slowed),
        len(rows),
        max(slowed.values()),
        max(slowed, key=slowed.get),
    )
    assert_links_to(report, claim, result_rows(rows))


def check_lead(report, results, claim):
    rows = exact(results[FULLEST])
    textbook = on_side(rows, GRAPHS | GRIDS)[0]
    assert_says(
        claim,
        "Among {} exact solvers on {}, the best tuned solver ({}) was {} as fast as the best textbook "
        "solver ({}).",
        len(rows),
        FULLEST,
        rows[0].solver,
        lead((rows[0], textbook)),
        textbook.solver,
    )
    assert_links_to(report, claim, result_rows(rows))


def check_choice(report, results, claim):
    rival, auto = exact(results[FULLEST])[0], named(results[FULLEST], "auto")
    assert_says(
        claim,
        "On {} of 1 workload, auto was clearly beaten by the fastest other exact solver that builds no "
        "index. At worst it took {} as long as {}, on {}.",
        beats(rival, auto),
        lead((rival, auto)),
        rival.solver,
        FULLEST,
    )
    assert_links_to(report, claim, result_rows([auto]))


def check_fastest(report, results, claim):
    fields = list(map(exact, results.values()))
    won = Counter(best.solver for best, *others in fields if all(beats(best, other) for other in others))
    assert_says(
        claim,
        "Of {} workloads with two exact solvers or more, {} had one clearly faster than all the others: {} "
        "on {}, {} on {} and {} on {}.",
        len(fields),
        won.total(),
        *(value for pair in won.most_common() for value in pair),
    )
    assert_links_to(report, claim, result_rows(rows[0] for rows in fields))


def check_process(report, results, claim):
    rows = sorted(
        (row for row in results[FULLEST] if time(row, "process")), key=lambda row: time(row, "process")
    )
    assert_says(
        claim,
        "As whole processes that answer one query on {}, {} solvers took from {} ({}) to {} ({}).",
        FULLEST,
        len(rows),
        time(rows[0], "process"),
        rows[0].solver,
        time(rows[-1], "process"),
        rows[-1].solver,
    )
    assert_links_to(report, claim, result_rows(rows))


def check_set(report, results, claim):
    speedups = {
        name: time(named(rows, "csr-bfs")) / time(named(rows, "flat-bfs"))
        for name, rows in random_series(results).items()
    }
    logs = np.log(list(speedups.values()))
    interval = np.exp(stats.t.interval(0.95, len(logs) - 1, logs.mean(), stats.sem(logs)))
    assert_says(
        claim,
        "Over the {} maps of random, flat-bfs is {} as fast as csr-bfs (95% interval: {} to {}), and {} on "
        "{}, its worst. That is the most of the exact solvers that ran on all of them and are clearly "
        "faster.",
        len(logs),
        np.exp(logs.mean()),
        *interval,
        min(speedups.values()),
        min(speedups, key=speedups.get),
    )
    assert ["random", "flat-bfs"] in [cells[:2] for cells in report.rows_behind(claim)]


CHECKS = {
    name.removeprefix("check_").replace("_", " "): check
    for name, check in list(globals().items())
    if name.startswith("check_")
}
