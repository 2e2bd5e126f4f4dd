"""Numbers and names, for people to read."""
import math
from typing import Sequence

SEARCH_NAMES = {"bfs": "BFS", "dfs": "DFS", "dijkstra": "Dijkstra", "astar": "A*"}


def number(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def digits(value: float) -> str:
    """Three significant digits, with their last zeros, for a column of a table."""
    if value >= 99.95 or value <= 0:
        return f"{value:,.0f}"
    return f"{value:.{2 - math.floor(math.log10(value * 1.0005))}f}"


def _scaled(value: float, base: int, units: Sequence[str]) -> str:
    for unit in units[:-1]:
        if abs(value) < base - 0.5:
            return f"{number(value)} {unit}"
        value /= base
    return f"{number(value)} {units[-1]}"


def duration(nanoseconds: float) -> str:
    return _scaled(nanoseconds, 1000, ("ns", "µs", "ms", "s"))


def memory(size: float) -> str:
    return _scaled(size, 1024, ("B", "KiB", "MiB", "GiB"))


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×" if ratio >= 1.95 else f"{ratio:.2f}×"


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def listing(names: Sequence[str]) -> str:
    if len(names) > 2 and any(", " in name for name in names):  # as a workload's name may have
        return f"{'; '.join(names[:-1])}; and {names[-1]}"
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def some(names: Sequence[str], most: int) -> str:
    """A listing that names at most `most`, and counts the rest."""
    if len(names) <= most:
        return listing(names)
    return listing([*names[:most], f"{len(names) - most} more"])


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if amount == 1 else f"{amount:,} {plural or noun + 's'}"


def span(ratios: Sequence[float]) -> str:
    least, most = times(min(ratios)), times(max(ratios))
    return least if least == most else f"{least} to {most}"
