"""A solver's colour and marker, and what becomes of a colour in the dark theme."""
import colorsys
import zlib
from dataclasses import dataclass
from typing import Any, Iterable, Sequence

from matplotlib.colors import to_hex, to_rgb

from .runs import Result

# The palette of Okabe and Ito, which stays distinct under the common kinds of colour blindness, and two
# darker colours. Stored graphs are warm, and grids are cool.
COLOURS = {
    "hash": "#CC79A7",
    "adjacency": "#D55E00",
    "csr": "#E69F00",
    "compact": "#997700",
    "contracted": "#882255",
    "offsets": "#56B4E9",
    "flat": "#0072B2",
}
SIDE_COLOURS = {"graph": COLOURS["adjacency"], "grid": COLOURS["flat"]}

SEARCH_MARKERS = {"bfs": "o", "dfs": "v", "dijkstra": "s", "astar": "^"}
TUNED_MARKERS = "DP<*Xp>"  # none is a search's, and those that look alike are far apart
OUTSIDE_MARKERS = "osD^vPp"
OUTSIDE_COLOURS = 24


@dataclass(frozen=True)
class Style:
    colour: str
    marker: str
    hollow: bool = False

    @property
    def line(self) -> dict[str, Any]:
        """Keywords for matplotlib's plot and errorbar."""
        return {
            "color": self.colour,
            "marker": self.marker,
            "markersize": {"*": 8, "D": 4.5}.get(self.marker, 5.5),
            "markerfacecolor": "white" if self.hollow else self.colour,
        }

    @property
    def dot(self) -> dict[str, Any]:
        return {**self.line, "linestyle": "none"}


def _numbered_colour(number: int, saturation: float) -> str:
    """Steps of the golden angle keep hues apart. Those that come nearest differ in lightness."""
    hue = (0.42 + 0.381966 * number) % 1
    return str(to_hex(colorsys.hls_to_rgb(hue, (0.33, 0.52, 0.42)[number % 3], saturation)))


def _outside_style(name: str, is_peer: bool, taken: Iterable[Style]) -> Style:
    """It goes by the name, and so is the same in every report, unless another solver has it."""
    first = zlib.crc32(name.encode()) % OUTSIDE_COLOURS
    numbers = range(first, first + OUTSIDE_COLOURS * len(OUTSIDE_MARKERS))
    choices = [
        Style(
            _numbered_colour(number % OUTSIDE_COLOURS, 0.3 if is_peer else 0.85),
            OUTSIDE_MARKERS[number % len(OUTSIDE_MARKERS)],
            hollow=True,
        )
        for number in numbers
    ]
    styles = set(taken)
    colours = {style.colour for style in styles}
    return min(choices, key=lambda style: (style.colour in colours, style in styles))


def assign_styles(names: Iterable[str], tuned: Sequence[str], peers: Sequence[str] = ()) -> dict[str, Style]:
    """`tuned` has all of this build's tuned solvers, so that each looks the same whichever others ran."""
    styles: dict[str, Style] = {}
    for name in sorted(set(names)):
        representation, _, search = name.partition("-")
        if representation in COLOURS and search in SEARCH_MARKERS:
            styles[name] = Style(COLOURS[representation], SEARCH_MARKERS[search])
        elif name in tuned:
            number = tuned.index(name)
            styles[name] = Style(_numbered_colour(number, 0.7), TUNED_MARKERS[number % len(TUNED_MARKERS)])
        else:
            styles[name] = _outside_style(name, name in peers, styles.values())
    return styles


def kind_of(result: Result) -> str:
    if result.textbook:
        return "textbook"
    return "peer" if result.peer else "tuned" if result.tuned else "plug-in"


def _luminance(channels: Sequence[float]) -> float:
    return float(sum(weight * channel**2.2 for weight, channel in zip((0.2126, 0.7152, 0.0722), channels)))


def in_the_dark(colour: str) -> str:
    """A grey is turned over, so that white is the page. A colour is made light enough to show on that."""
    channels = list(to_rgb(colour))
    if min(channels) == max(channels):
        return str(to_hex([0.92 - 0.83 * channels[0]] * 3))
    while _luminance(channels) < 0.18:
        channels = [min(1, 1.04 * channel + 0.01) for channel in channels]
    return str(to_hex(channels))
