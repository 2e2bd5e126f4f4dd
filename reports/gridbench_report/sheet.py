"""A figure made of panels that each fit a phone.

A file has the panels in rows. The page takes them apart (inline_svg.py), and has as many in a row as fit.
So a panel has its own title, labels and legend, all of which belong to its axes.
"""
from dataclasses import dataclass, field, replace
from typing import Any, Optional

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .lettering import FONT, FONT_SIZE, fitted, text_width

Axes = Any
Legend = dict[str, dict[str, Any]]  # for each label, the keywords of its line

# Lengths are in inches. At this width, a screen of 360 pixels still shows the text at 10.
PANEL_WIDTH = 3.9
MARGIN = 0.06
GUTTER = 0.3
LINE_HEIGHT = 0.15
LEGEND_KEY_WIDTH = 0.36
MAX_COLUMNS = 3
DOTS_AN_INCH = 150
GREY = "#666666"

matplotlib.rcParams.update(
    {
        "font.sans-serif": [FONT],
        "font.size": FONT_SIZE,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.titley": 1,  # or every drawing would measure the axes, to place a title that they lack
        "grid.color": "#e6e6e6",
        "lines.linewidth": 1.3,
        "pdf.fonttype": 42,  # publishers refuse the default, Type 3
        "svg.fonttype": "none",  # text stays text
        "svg.hashsalt": "gridbench",
        "text.usetex": False,
    }
)


@dataclass
class Panel:
    axes: Axes
    title: str
    plot_height: float
    legend: Legend = field(default_factory=dict)
    box: tuple[float, float, float, float] = (0, 0, 0, 0)  # left, top, width and height, once laid out


@dataclass
class _Margins:
    """Around a plot: what its title, its labels and its legend need."""

    left: float
    right: float
    top: float
    labels: float
    legend: float


class Sheet:
    def __init__(self, title: str = "") -> None:
        self.title = title
        self.panels: list[Panel] = []
        self.figure = Figure(figsize=(PANEL_WIDTH, 1), dpi=DOTS_AN_INCH)
        self._canvas = FigureCanvasAgg(self.figure)

    @property
    def grid(self) -> list[Axes]:
        return [panel.axes for panel in self.panels]

    @property
    def columns(self) -> int:
        return 2 if len(self.panels) == 4 else min(len(self.panels), MAX_COLUMNS)

    def add_panel(self, title: str, plot_height: float = 2.0, legend: Optional[Legend] = None) -> Axes:
        axes = self.figure.add_axes((0.15, 0, 0.8, plot_height), gid=f"panel-{len(self.panels)}")
        self.panels.append(Panel(axes, title, plot_height, legend or {}))
        return axes

    def _add_legend(self, panel: Panel) -> float:
        """Returns its height."""
        if not panel.legend:
            return 0
        room = PANEL_WIDTH - 2 * MARGIN
        # matplotlib drops a label that starts with an underscore.
        labels = [" " + fitted(label, room - 2 * LEGEND_KEY_WIDTH) for label in panel.legend]
        legend = panel.axes.legend(
            [Line2D([], [], **line) for line in panel.legend.values()],
            labels,
            loc="upper center",
            ncol=max(1, int(room / (max(map(text_width, labels)) + LEGEND_KEY_WIDTH))),
            frameon=False,
            borderaxespad=0,
            borderpad=0.3,
            columnspacing=0.9,
            handlelength=1.3,
            handletextpad=0.4,
            labelspacing=0.35,
        )
        return float(legend.get_window_extent(self._canvas.get_renderer()).height) / DOTS_AN_INCH

    def _measure(self, panel: Panel) -> _Margins:
        plot = panel.axes.bbox
        whole = panel.axes.get_tightbbox(self._canvas.get_renderer(), bbox_extra_artists=panel.axes.texts)
        title_lines = len(self._title_of(panel).splitlines())
        return _Margins(
            left=(plot.x0 - whole.x0) / DOTS_AN_INCH + MARGIN,
            right=max((whole.x1 - plot.x1) / DOTS_AN_INCH + MARGIN, 0.2),
            top=(whole.y1 - plot.y1) / DOTS_AN_INCH + title_lines * LINE_HEIGHT + 2 * MARGIN,
            labels=(plot.y0 - whole.y0) / DOTS_AN_INCH + MARGIN,
            legend=self._add_legend(panel),
        )

    @staticmethod
    def _title_of(panel: Panel) -> str:
        return fitted(panel.title, 0.85 * PANEL_WIDTH, max_lines=2)  # bold letters are wider

    def _place(self, panel: Panel, margins: _Margins) -> None:
        width, height = self.figure.get_size_inches()
        inches = self.figure.dpi_scale_trans
        left, top = panel.box[0], height - panel.box[1]
        bottom = top - margins.top - panel.plot_height
        plot_width = PANEL_WIDTH - margins.left - margins.right
        panel.axes.set_position(
            ((left + margins.left) / width, bottom / height, plot_width / width, panel.plot_height / height)
        )
        panel.axes.text(
            left + MARGIN, top - MARGIN, self._title_of(panel), transform=inches, va="top", weight="bold"
        )
        if panel.legend:
            anchor = left + PANEL_WIDTH / 2, bottom - margins.labels
            panel.axes.get_legend().set_bbox_to_anchor(anchor, transform=inches)

    def lay_out(self) -> None:
        """Call it once, when all is drawn."""
        width = self.columns * (PANEL_WIDTH + GUTTER) - GUTTER
        title = fitted(self.title, 0.85 * width, max_lines=2)
        margins = [self._measure(panel) for panel in self.panels]
        left, right = max(each.left for each in margins), max(each.right for each in margins)
        margins = [replace(each, left=left, right=right) for each in margins]  # a shared scale must look so
        row_top = height = len(title.splitlines()) * (LINE_HEIGHT + 2 * MARGIN)
        for number, (panel, around) in enumerate(zip(self.panels, margins)):
            if number % self.columns == 0:
                row_top = height
            panel_height = around.top + panel.plot_height + around.labels + around.legend + MARGIN
            panel.box = number % self.columns * (PANEL_WIDTH + GUTTER), row_top, PANEL_WIDTH, panel_height
            height = max(height, row_top + panel_height)
        self.figure.set_size_inches(width, height)
        self.figure.text(0.5, 1 - MARGIN / height, title, ha="center", va="top", size=1.15 * FONT_SIZE)
        for panel, around in zip(self.panels, margins):
            self._place(panel, around)
