"""Which representation to pick and how sure that is, from the verdict on each workload."""
import collections
from typing import Optional

from . import words
from .choosing import grouped
from .comparisons import Comparison
from .content import Answer, Finding
from .runs import MIN_SAMPLES, Study

SIDE_NAMES = {"graph": "stored graph", "grid": "grid"}
# A side is the pick if it won most workloads, and this many times as often as the other.
WINS_FOR_EACH_LOSS = 3


def _usual_winner(wins: list[Comparison]) -> str:
    """A textbook solver goes by its representation."""
    names = (each.first.representation if each.first.textbook else each.first.solver for each in wins)
    return str(collections.Counter(names).most_common(1)[0][0])


def _side(wins: list[Comparison]) -> str:
    return f"a {SIDE_NAMES[str(wins[0].winner)]} ({_usual_winner(wins)})"


def _places(wins: list[Comparison]) -> str:
    if len(wins) > 2:
        return f"{len(wins)} of the workloads"
    return words.listing([each.workload.name for each in wins])


def _pick(most: list[Comparison], fewer: list[Comparison], total: int) -> str:
    these = "a workload like this one" if total == 1 else "workloads like these"
    pick = f"Pick {_side(most)} for {'most ' if fewer else ''}{these}"
    if most[0].winner == "graph":
        pick += ", if you ask enough queries to repay building it"
    if fewer:
        pick += f", but {_side(fewer)} for {_places(fewer)}"
    return pick + "."


def _headline(most: list[Comparison], fewer: list[Comparison], total: int) -> str:
    """`most` are the wins of the side that won more often."""
    if not most:
        return "No pick: this run does not show either a grid or a stored graph to be the faster."
    if 2 * len(most) > total and len(most) >= WINS_FOR_EACH_LOSS * len(fewer):
        return _pick(most, fewer, total)
    if not fewer:
        return f"No clear pick, but where either side won, it was {_side(most)}."
    if 2 * (len(most) + len(fewer)) < total:
        return "No clear pick: most workloads were undecided, and each side won some."
    return f"It depends: {_side(most)} for {_places(most)}, and {_side(fewer)} for {_places(fewer)}."


def _wins(comparisons: list[Comparison]) -> str:
    wins = collections.Counter(each.winner for each in comparisons)
    return f"the grid won {wins['grid'] or 'none'} and the stored graph {wins['graph'] or 'none'}"


def _tally(comparisons: list[Comparison]) -> str:
    close = sum(not each.faster for each in comparisons)
    undone = sum(each.edits_may_undo for each in comparisons)
    text = f"Of {words.count(len(comparisons), 'workload')} with both, {_wins(comparisons)}"
    text += f"; {close} {'was' if close == 1 else 'were'} too close to call." if close else "."
    if undone:
        text += f" On {undone}, one side had the faster queries, but its edits may undo that."
    return text


def _standard(comparisons: list[Comparison]) -> str:
    covered = {each.workload.covers for each in comparisons}
    where = " at these very queries" if covered & {"repeats", "older"} else " at queries"
    luck = "" if "older" in covered else "; under 1 win in 20 is expected to be luck"
    return f"A side wins if it is shown to be over 3% faster{where}, on this machine{luck}."


def _few_samples(comparisons: list[Comparison]) -> Optional[str]:
    few = sum(min(result.samples for result in each.results) < MIN_SAMPLES for each in comparisons)
    if not few:
        return None
    return f"On {few}, too few samples were taken: a win needs --repetitions {MIN_SAMPLES} or more."


def _searches_tried(comparisons: list[Comparison]) -> Optional[str]:
    """A win at one search says little of another, so the workloads that had a choice are counted apart."""
    counts = collections.Counter(each.search for each in comparisons if each.search)
    if not counts:
        return None
    if list(counts.values()) == [len(comparisons)]:
        return f"Only {comparisons[0].search} was tried on both, and another search may change the result."
    parts = words.listing([f"{search} on {amount}" for search, amount in counts.most_common()])
    text = f"Only one search was tried on some: {parts}."
    if free := [each for each in comparisons if not each.search]:
        text += f" Of the {len(free)} with a choice of search, {_wins(free)}."
    return text


def _own_word(comparisons: list[Comparison]) -> Optional[str]:
    compared = (result for each in comparisons for result in each.results)
    names = sorted({f"{result.solver} as a {result.side}" for result in compared if not result.textbook})
    if not names:
        return None
    return (
        f"That counts {words.some(names, 3)}, on the solver's own word. The code differs too, so a gap may "
        "not be the representation's doing."
    )


def advise(comparisons: list[Comparison], table: str) -> Answer:
    by_winner = grouped(comparisons, lambda each: each.winner)
    most, fewer = sorted((by_winner.get(side, []) for side in ("grid", "graph")), key=len, reverse=True)
    limits = (write(comparisons) for write in (_standard, _few_samples, _searches_tried, _own_word))
    return Answer(
        _headline(most, fewer, len(comparisons)),
        Finding("tally", _tally(comparisons), table, comparisons),
        list(filter(None, limits)),
        representations=[_usual_winner(wins) for wins in (most, fewer) if wins],
    )


def no_advice(study: Study) -> Answer:
    """For a run in which the two sides never met."""
    timed = {result.side for result in study.results if "query" in result.timings}
    missing = [f"no {name}" for side, name in SIDE_NAMES.items() if side not in timed]
    if not timed:
        reason = "it timed no query that has a route"
    elif any(result.textbook and not result.side for result in study.results):
        reason = "a sweep named cliffs has only the solvers that might beat auto"
    elif missing:
        reason = f"it timed {words.listing(missing)}"
    else:
        reason = "they were never timed at the same task on one clock"
    limits = ["To set a graph against a grid, run bench with --solvers textbook."]
    if any(result.tuned for result in study.results):
        limits.insert(0, "The tuned solvers are on neither side, since each has a search of its own.")
    return Answer(f"This run cannot choose between a graph and a grid: {reason}.", None, limits)
