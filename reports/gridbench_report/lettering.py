"""Users' text in a figure: fitted to a width, and escaped so that matplotlib reads no formula in it."""
import functools
import unicodedata

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

FONT = "DejaVu Sans"  # it comes with matplotlib, and a browser that lacks it takes a narrower one
FONT_SIZE = 8.5  # points
MAX_LETTERS = 160  # more never fit


@functools.cache
def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return FONT_SIZE / 72  # the font lacks these, but a browser draws them
    font = FontProperties(family=FONT, size=FONT_SIZE)
    between, alone = (
        TextToPath().get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return float(between - alone) / 72


def text_width(text: str) -> float:
    """In inches."""
    return sum(map(_letter_width, text))


def _cut(line: str, inches: float, keeps_end: bool) -> str:
    if text_width(line) <= inches:
        return line
    lengths = range(min(len(line), MAX_LETTERS) // 2, 0, -1)
    shorter = (f"{line[:half]}…{line[-half:]}" if keeps_end else f"{line[:2 * half]}…" for half in lengths)
    return next((each for each in shorter if text_width(each) <= inches), "…")


def fitted(text: str, inches: float, max_lines: int = 1, keeps_end: bool = True) -> str:
    """Names often differ only at their end, so as a rule it is the middle that is cut."""
    lines: list[str] = []
    for word in "".join(letter if letter.isprintable() else " " for letter in text).split():
        if lines and (len(lines) == max_lines or text_width(f"{lines[-1]} {word}") <= inches):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(_cut(line, inches, keeps_end) for line in lines).replace("$", r"\$")
