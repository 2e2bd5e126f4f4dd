"""Axes with few enough ticks for a narrow panel."""
import math
from typing import Callable, Sequence

from matplotlib.ticker import MaxNLocator, NullLocator

from .sheet import GREY, Axes

Describe = Callable[[float], str]


def _thinned(ticks: list[float], most: int) -> list[float]:
    return ticks[:: math.ceil(len(ticks) / most) or 1]


def _log_ticks(low: float, high: float, most: int, base: int) -> list[float]:
    """The finest round steps of which at most `most` are in the range, and two if that can be."""
    powers = range(math.floor(math.log(low, base)), math.ceil(math.log(high, base)) + 1)
    ticks: list[float] = []
    for steps in ((1, 2, 5), (1, 3), (1,)) if base == 10 else ((1,),):
        every = (step * float(base) ** power for power in powers for step in steps)
        coarser = [tick for tick in every if low <= tick <= high]
        if not ticks or (len(ticks) > most and len(coarser) >= 2):
            ticks = coarser
    return _thinned(ticks, most)


def _linear_ticks(low: float, high: float, most: int, base: int) -> list[float]:
    unit = 1024 ** (int(high).bit_length() // 11) if base == 2 else 1
    ticks = MaxNLocator(most + 1, steps=[1, 2, 5, 10]).tick_values(low / unit, high / unit)
    return _thinned([float(tick) * unit for tick in ticks if low <= tick * unit <= high], most)


def log_axis(grid: Sequence[Axes], which: str, describe: Describe, most: int = 5, base: int = 10) -> None:
    """Gives the panels one scale. Call it after plotting: a narrow range gets a linear one."""
    limits = [getattr(axes.dataLim, f"interval{which}") for axes in grid]
    lows = [getattr(axes.dataLim, f"minpos{which}") for axes in grid]
    high = max(max(limit[1] for limit in limits), 1e-9)
    low = min(*lows, high)
    margin = max(high / low, 1.5) ** 0.07
    low, high = low / margin, high * margin
    is_wide = high / low >= 6
    ticks = (_log_ticks if is_wide else _linear_ticks)(low, high, most, base)
    for axes in grid:
        axes.set(**{f"{which}lim": (low, high)})
        axes.set(**{f"{which}scale": "log" if is_wide else "linear"})
        axis = getattr(axes, f"{which}axis")
        axis.set_minor_locator(NullLocator())
        axis.set_ticks(ticks, [describe(tick) for tick in ticks])


def axis_from_zero(axes: Axes, describe: Describe, base: int = 10) -> None:
    high = 1.08 * max(axes.dataLim.y1, 1)
    ticks = _linear_ticks(0, high, 4, base)
    axes.set_yticks(ticks, [describe(tick) for tick in ticks])
    axes.set_ylim(0, high)


def size_axis(axes: Axes, sizes: dict[int, str]) -> None:
    """Labels as many of the sizes as have room."""
    axes.set_xscale("log")
    span = math.log(max(sizes) / min(sizes))
    room = span * (max(map(len, sizes.values())) + 1) / 36
    shown: list[int] = []
    for cells in sorted(sizes, reverse=True):
        if not shown or math.log(shown[-1] / cells) >= room:
            shown.append(cells)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xticks(shown, [sizes[cells] for cells in shown])
    axes.set_xlabel("cells")


def lead_axis(axes: Axes, ratios: Sequence[float], left: str, right: str) -> None:
    """For ratios of two times: level in the middle, and a lead of either to its own side."""
    reach = max(max(ratios), 1 / min(ratios))
    power = 10.0 ** max(1, math.ceil(math.log10(reach) / 2))
    pairs = (1.1, 1.2), (1.2, 1.5), (1.4, 2), (2, 4), (3, 10), (power, power**2)
    inner, outer = next((pair for pair in pairs if pair[1] >= reach), pairs[-1])
    axes.set(xscale="log", xlim=(outer**-1.12, outer**1.12))
    axes.xaxis.set_minor_locator(NullLocator())
    labels = [f"{inner:g}×", f"{outer:g}×"]
    axes.set_xticks([1 / outer, 1 / inner, 1, inner, outer], [*reversed(labels), "level", *labels])
    axes.axvline(1, color=GREY, linewidth=0.8, zorder=1)
    for x, text, side in ((0, f"← {left}", "left"), (1, f"{right} →", "right")):
        axes.annotate(text, (x, 0), (0, -27), "axes fraction", "offset points", ha=side)
