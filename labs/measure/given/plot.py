"""Draws timings.csv as plot.svg: nanoseconds for each cell against the side of the grid."""
import csv
import math
import statistics
from collections import defaultdict
from html import escape

LEFT, RIGHT, TOP, BOTTOM = 70, 560, 20, 340
STYLES = [("#0072b2", "none"), ("#d55e00", "7 4"), ("#009e73", "2 3")]

Samples = dict[str, dict[int, list[float]]]


def read_samples() -> Samples:
    samples: Samples = defaultdict(lambda: defaultdict(list))
    with open("timings.csv", newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            side = int(row["side"])
            samples[row["representation"]][side].append(float(row["seconds"]) * 1e9 / side**2)
    return samples


def label(x: float, y: float, text: object, more: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {more}>{escape(str(text))}</text>'


def draw(samples: Samples) -> list[str]:
    sides = sorted({side for line in samples.values() for side in line})
    tick = math.ceil(max(max(times) for line in samples.values() for times in line.values()) / 5)

    def x(side: int) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(side / sides[0]) / math.log(sides[-1] / sides[0])

    def y(time: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * time / (5 * tick)

    parts = [label(x(side), BOTTOM + 20, side) for side in sides]
    parts.append(label((LEFT + RIGHT) / 2, BOTTOM + 45, "side of the grid"))
    parts.append(label(-(TOP + BOTTOM) / 2, 22, "ns per cell (line: median)",
                       'text-anchor="middle" transform="rotate(-90)"'))
    for time in range(0, 6 * tick, tick):
        parts.append(f'<path d="M{LEFT} {y(time):.1f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(label(LEFT - 10, y(time) + 4, time, 'text-anchor="end"'))
    for (name, line), (colour, dashes) in zip(samples.items(), STYLES):
        medians = [(x(side), y(statistics.median(line[side]))) for side in sorted(line)]
        points = " ".join(f"{across:.1f},{down:.1f}" for across, down in medians)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2" '
                     f'stroke-dasharray="{dashes}"/>')
        parts.append(label(RIGHT + 10, medians[-1][1] + 4, name, f'fill="{colour}"'))
        parts += [f'<circle cx="{x(side):.1f}" cy="{y(time):.1f}" r="2.5" fill="{colour}" opacity="0.5"/>'
                  for side in line for time in line[side]]
    return parts


if __name__ == "__main__":
    picture = "\n".join(draw(read_samples()))
    with open("plot.svg", "w", encoding="utf-8") as out:
        out.write('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" font-family="sans-serif" '
                  f'font-size="14">\n<rect width="640" height="400" fill="white"/>\n{picture}\n</svg>\n')
