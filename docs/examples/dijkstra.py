"""Dijkstra's algorithm as a long-lived program that speaks gridbench's line protocol.

    gridbench check --protocol 'python3 dijkstra.py'
"""
import heapq
import math
import sys
from collections import defaultdict
from collections.abc import Iterator

Cell = tuple[int, int]

INTRODUCTION = """\
protocol 1
name python-dijkstra
representation offsets
search dijkstra
features four-moves eight-moves cut-one-corner cut-all-corners
features costs fractional-costs zero-costs torus teleporters
max-cells 70000
edits
observes
ready"""

STRAIGHT = [(-1, 0), (1, 0), (0, -1), (0, 1)]
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
WALLS_ALLOWED = {"never": 0, "one": 1, "always": 2}


class World:
    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.rules: dict[str, str] = {}
        self.tiles: list[list[str]] = []
        self.costs: list[list[float]] = []
        self.teleporters: dict[Cell, list[tuple[Cell, float]]] = defaultdict(list)

    def read(self, keyword: str, words: list[str]) -> None:
        """Takes one of the lines between `world` and `prepare`, or an edit."""
        if keyword == "row":
            self.tiles.append(list(words[0]))
        elif keyword == "costs":
            self.costs.append([float(word) for word in words])
        elif keyword == "teleporter":
            one, other = read_cells(words)
            self.teleporters[one].append((other, float(words[4])))
            self.teleporters[other].append((one, float(words[4])))
        elif keyword == "edit":
            row, col = int(words[0]), int(words[1])
            self.costs = self.costs or [[1.0] * self.cols for _ in range(self.rows)]
            self.tiles[row][col], self.costs[row][col] = words[2], float(words[3])
        else:
            self.rules[keyword] = words[0]

    def open_cell(self, row: int, col: int) -> Cell | None:
        if self.rules["torus"] == "yes":
            row, col = row % self.rows, col % self.cols
        is_open = 0 <= row < self.rows and 0 <= col < self.cols and self.tiles[row][col] != "#"
        return (row, col) if is_open else None

    def moves(self, row: int, col: int) -> Iterator[tuple[Cell, float]]:
        for down, right in STRAIGHT + DIAGONAL if self.rules["moves"] == "8" else STRAIGHT:
            target = self.open_cell(row + down, col + right)
            if not target:
                continue
            price = self.costs[target[0]][target[1]] if self.costs else 1.0
            if down and right:
                shoulders = [self.open_cell(row + down, col), self.open_cell(row, col + right)]
                if shoulders.count(None) > WALLS_ALLOWED[self.rules["cut-corners"]]:
                    continue
                price *= math.sqrt(2)
            yield target, price
        yield from (link for link in self.teleporters.get((row, col), []) if self.open_cell(*link[0]))


def read_cells(words: list[str]) -> tuple[Cell, Cell]:
    return (int(words[0]), int(words[1])), (int(words[2]), int(words[3]))


def search(world: World, start: Cell, goal: Cell, trace: bool) -> tuple[str, int]:
    """The line that answers the query, and how many cells were expanded."""
    if not world.open_cell(*start) or not world.open_cell(*goal):
        return "none", 0
    costs, parents, frontier, expanded = {start: 0.0}, {start: start}, [(0.0, start)], 0
    if trace:
        print("reach", *start, *start, 0, 0)
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cost > costs[cell]:
            continue
        expanded += 1
        if trace:
            print("expand", *cell, cost, cost)
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return f"path {cost} " + " ".join(f"{row} {col}" for row, col in reversed(path)), expanded
        for target, price in world.moves(*cell):
            if cost + price < costs.get(target, math.inf):
                costs[target], parents[target] = cost + price, cell
                heapq.heappush(frontier, (cost + price, target))
                if trace:
                    print("reach", *target, *cell, cost + price, cost + price)
    return "none", expanded


def main() -> None:
    world = World(0, 0)
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "gridbench":
            print(INTRODUCTION, flush=True)
        elif keyword == "world":
            world = World(int(words[0]), int(words[1]))
        elif keyword in ("query", "count", "trace"):
            answer, expanded = search(world, *read_cells(words), trace=keyword == "trace")
            if keyword != "query":
                print("counters expanded", expanded)
            print(answer, flush=True)
        elif keyword != "prepare":
            world.read(keyword, words)
        if keyword in ("prepare", "edit"):
            print("ready", flush=True)


if __name__ == "__main__":
    main()
