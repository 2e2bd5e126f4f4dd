"""The few kinds of plot that the sections are drawn with."""
from typing import Any, Iterable, Sequence

from matplotlib.transforms import ScaledTranslation

from . import words
from .choosing import grouped, split_evenly
from .lettering import fitted, text_width
from .runs import CLOCK_MARKS, Result, Timing
from .scales import log_axis
from .sheet import Axes, Legend, Sheet
from .styles import Style

Point = tuple[float, Timing]
Strip = list[tuple[float, Style]]

TIME_LABELS = {"query": "time for a query", "edit": "time for an edit", "process": "time for the process"}
RANKING_CAPTION = "A bar is the time's 95% interval. The last column is the time over the fastest's."
MAX_ROWS = 20
# In inches.
ROW_HEIGHT = 0.19
LABEL_WIDTH = 1.4
GAP = 0.08


def _row_text(axes: Axes, row: int, text: str, edge: int, offset: float) -> None:
    """Text that ends `offset` inches from the plot's left edge (0) or right edge (1)."""
    place = axes.get_yaxis_transform() + ScaledTranslation(offset, 0, axes.figure.dpi_scale_trans)
    axes.text(edge, row, text, transform=place, ha="right", va="center_baseline")


def add_rows(sheet: Sheet, title: str, labels: Sequence[str], height: float = ROW_HEIGHT) -> Axes:
    """A panel with a row for each label, which must be fitted."""
    axes = sheet.add_panel(title, height * (len(labels) + 0.2))
    axes.set(yticks=[], ylim=(len(labels) - 0.4, -0.6))
    for row, label in enumerate(labels):
        _row_text(axes, row, label, 0, -GAP)
    return axes


def add_columns(axes: Axes, *columns: Sequence[str]) -> None:
    """Figures to the right of the rows."""
    offset = 0.0
    for texts in columns:
        offset += GAP + max(map(text_width, texts))
        for row, text in enumerate(texts):
            _row_text(axes, row, text, 1, offset)


def add_strips(sheet: Sheet, title: str, strips: dict[str, Strip], legend: Legend) -> Axes:
    """A row of dots for each label."""
    labels = [fitted(label, LABEL_WIDTH, max_lines=2) for label in strips]
    axes = add_rows(sheet, title, labels, 0.33 if len(labels) < 5 or "\n" in "".join(labels) else 0.22)
    sheet.panels[-1].legend = legend
    axes.hlines(range(len(labels)), 0, 1, "#e6e6e6", transform=axes.get_yaxis_transform(), lw=0.8, zorder=0)
    for row, strip in enumerate(strips.values()):
        # Dots take turns above and below the line, so that few hide one another.
        spread = 0.15 if len(strip) > 3 else 0
        dots = [(x, row + spread * (2 * number % 5 - 2), style) for number, (x, style) in enumerate(strip)]
        for style, alike in grouped(dots, lambda dot: dot[2]).items():
            size = style.dot["markersize"] * (0.7 if len(strip) > 12 else 1)
            xs, ys, _ = zip(*alike)
            axes.plot(xs, ys, **{**style.dot, "markersize": size})
    return axes


def in_parts(title: str, results: Sequence[Result]) -> list[tuple[str, Sequence[Result]]]:
    """Splits a long list evenly between panels, and gives each its title."""
    parts = enumerate(split_evenly(results, MAX_ROWS))
    return [(f"{title}, continued" if number else title, part) for number, part in parts]


def _label(result: Result, timing: str) -> str:
    if result.clock not in CLOCK_MARKS or timing != "query":
        return fitted(result.solver, LABEL_WIDTH)
    return f"{fitted(result.solver, LABEL_WIDTH - 0.7)} ({CLOCK_MARKS[str(result.clock)]})"


def _over(best: Result, result: Result, timing: str) -> str:
    ratio = result.timings[timing].median / best.timings[timing].median
    return words.times(ratio) if result.clock == best.clock else ""


class Painter:
    """Draws solvers, each always in its own style."""

    def __init__(self, styles: dict[str, Style]) -> None:
        self.styles = styles

    def legend(self, solvers: Iterable[str], **options: Any) -> Legend:
        return {solver: {**self.styles[solver].line, **options} for solver in solvers}

    def curve(self, axes: Axes, solver: str, points: Iterable[Point]) -> None:
        ordered = sorted(points, key=lambda point: point[0])
        timings = [timing for _, timing in ordered]
        axes.errorbar(
            [x for x, _ in ordered],
            [timing.median for timing in timings],
            yerr=[
                [max(0.0, timing.median - timing.low) for timing in timings],
                [max(0.0, timing.high - timing.median) for timing in timings],
            ],
            elinewidth=0.9,
            **self.styles[solver].line,
        )

    def ranking(self, sheet: Sheet, title: str, results: Sequence[Result], timing: str) -> list[Axes]:
        """A row for each result: its interval, its time, and that over the best. The caller scales it."""
        best = min(results, key=lambda result: result.timings[timing].median)
        grid = []
        for part_title, part in in_parts(title, results):
            axes = add_rows(sheet, part_title, [_label(result, timing) for result in part])
            for row, result in enumerate(part):
                each = result.timings[timing]
                low = max(each.low, each.median / 100)  # a log axis has no 0
                style = self.styles[result.solver].line
                axes.plot([low, each.median, each.high], [row] * 3, markevery=[1], **style)
            times = [words.duration(result.timings[timing].median) for result in part]
            add_columns(axes, times, [_over(best, result, timing) for result in part])
            axes.set_xlabel("time for a field" if best.workload.task == "fields" else TIME_LABELS[timing])
            grid.append(axes)
        return grid

    def rankings(self, groups: Sequence[Sequence[Result]], timing: str) -> Sheet:
        """Each group is of one workload, and has a scale of its own."""
        sheet = Sheet()
        for results in groups:
            grid = self.ranking(sheet, results[0].workload.name, results, timing)
            log_axis(grid, "x", words.duration, most=2)
        return sheet
