"""A model of the rules that shares nothing with the C code. It lists states; NetworkX searches them."""
import itertools
import math
from dataclasses import dataclass, field
from statistics import fmean

import networkx as nx

STRAIGHT = [(-1, 0), (1, 0), (0, -1), (0, 1)]
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
WALL_SHOULDERS = {"never": 0, "one": 1, "always": 2}
SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 7), (6, 1), (2, 6), (5, 2), (3, 3), (4, 5), (6, 6)]
PALETTES = [[1], [1], [1, 2, 5, 9], [0, 0, 1, 3], [0.1, 0.25, 1, 2.7], [0], [0, 0.5, 1000]]


def address(cell):
    return f"{cell[0]},{cell[1]}"


@dataclass
class World:
    rows: int
    cols: int
    tiles: dict  # cell: ".", "#", "+", "K1", "D1"...
    costs: dict
    moves: int = 4
    corners: str = "never"
    torus: bool = False
    teleporters: list = field(default_factory=list)
    breaks: int = 0
    energy: int = None
    minimize: str = "cost"
    order: str = "UDLR"
    diagonal: float = math.sqrt(2)
    pricing: str = "enter"

    def is_wall(self, cell):
        return self.tiles[cell] == "#"

    def open_cells(self):
        return [cell for cell in self.tiles if not self.is_wall(cell)]

    def cost_paid(self, left, entered, shoulders):
        paid_for = {"enter": [entered], "leave": [left], "mean": [left, entered],
                    "area": [left, entered, *(cell for cell in shoulders if not self.is_wall(cell))]}
        return fmean(1 if self.is_wall(cell) else self.costs[cell] for cell in paid_for[self.pricing])

    def moves_from(self, cell):
        """Yields (cell, price, heading), into walls too. A teleporter has no heading."""
        for down, across in STRAIGHT + (DIAGONAL if self.moves == 8 else []):
            row, col = cell[0] + down, cell[1] + across
            if self.torus:
                row, col = row % self.rows, col % self.cols
            if (row, col) not in self.tiles or (row, col) == cell:
                continue
            shoulders = [(row, cell[1]), (cell[0], col)] if down and across else []
            if sum(map(self.is_wall, shoulders)) > WALL_SHOULDERS[self.corners]:
                continue
            length = self.diagonal if shoulders else 1
            yield (row, col), self.cost_paid(cell, (row, col), shoulders) * length, (down, across)
        for a, b, price in self.teleporters:
            if a != b and cell in (a, b) and not self.is_wall(a) and not self.is_wall(b):
                yield b if cell == a else a, price, None

    def keys_at(self, cell):
        return frozenset(self.tiles[cell][1:]) if self.tiles[cell][0] == "K" else frozenset()

    def first_state(self, cell):
        return cell, self.keys_at(cell), self.breaks, self.energy, None

    def successors(self, state):
        cell, keys, breaks, energy, heading = state
        for target, price, way in self.moves_from(cell):
            tile = self.tiles[target]
            if energy == 0 or (tile == "#" and breaks == 0) or (tile[0] == "D" and tile[1] not in keys):
                continue
            left = self.energy if energy is None or tile == "+" else energy - 1
            price = {"cost": price, "moves": 1, "turns": int(heading not in (None, way))}[self.minimize]
            facing = way if self.minimize == "turns" else None
            yield (target, keys | self.keys_at(target), breaks - (tile == "#"), left, facing), price

    def state_graph(self, starts):
        graph = nx.DiGraph()
        pending = [self.first_state(start) for start in starts]
        graph.add_nodes_from(pending)
        while pending:
            state = pending.pop()
            for successor, price in self.successors(state):
                if successor not in graph:
                    pending.append(successor)
                if price < graph.get_edge_data(state, successor, {"weight": math.inf})["weight"]:
                    graph.add_edge(state, successor, weight=price)
        return graph

    def costs_from(self, start):
        """The least cost of each open cell that can be reached."""
        if self.is_wall(start):
            return {}
        lengths = nx.single_source_dijkstra_path_length(self.state_graph([start]), self.first_state(start))
        best = {}
        for (cell, *_), cost in lengths.items():
            if not self.is_wall(cell):
                best[cell] = min(cost, best.get(cell, math.inf))
        return best

    def cost_of_path(self, path):
        """Its cheapest legal reading, or infinity."""
        readings = {self.first_state(path[0]): 0}
        for cell in path[1:]:
            before, readings = readings, {}
            for state, cost in before.items():
                for successor, price in self.successors(state):
                    if successor[0] == cell:
                        readings[successor] = min(cost + price, readings.get(successor, math.inf))
        return min(readings.values(), default=math.inf)

    def cell_graph(self):
        graph = nx.Graph()
        graph.add_nodes_from(self.open_cells())
        graph.add_edges_from((cell, target) for cell in self.open_cells()
                             for target, _, _ in self.moves_from(cell) if not self.is_wall(target))
        return graph

    def spell(self, cell):
        return "#" if self.is_wall(cell) else f"{self.tiles[cell]}:{self.costs[cell]}"

    def native(self, steps=()):
        """The text of a native map."""
        lines = ["gridbench map 1", f"cells {self.rows}x{self.cols}"]
        lines += [" ".join(self.spell((row, col)) for col in range(self.cols)) for row in range(self.rows)]
        lines += [f"moves {self.moves}", f"cut-corners {self.corners}", f"order {self.order}",
                  f"torus {'yes' if self.torus else 'no'}", f"breaks {self.breaks}",
                  f"energy {'unlimited' if self.energy is None else self.energy}",
                  f"minimize {self.minimize}", f"diagonal-cost {self.diagonal}", f"pricing {self.pricing}"]
        lines += [f"teleport {address(a)}:{address(b)}:{price}" for a, b, price in self.teleporters]
        return "\n".join([*lines, *steps, "end"]) + "\n"


def random_world(random, layered=False, shapes=SHAPES, priced=False):
    rows, cols = random.choice(shapes)
    cells = list(itertools.product(range(rows), range(cols)))
    density, palette = random.choice([0, 0.15, 0.3, 0.45]), random.choice(PALETTES)
    world = World(
        rows, cols,
        tiles={cell: "#" if random.random() < density else "." for cell in cells},
        costs={cell: random.choice(palette) for cell in cells},
        moves=random.choice([4, 8]), corners=random.choice(list(WALL_SHOULDERS)), torus=random.random() < 0.3,
        minimize=random.choice(["cost"] * 4 + ["moves"] + ["turns"] * 2 * layered),
        order="".join(random.sample("UDLR", 4)))
    if world.minimize != "turns" and random.random() < 0.3:
        world.teleporters = [(random.choice(cells), random.choice(cells), random.choice([0, 0.5, 1, 7]))
                             for _ in range(random.randint(1, 4))]
    if layered:
        world.breaks = random.choice([0, 0, 1, 2])
        world.energy = random.choice([None, None, None, 0, 1, 3, 5])
        for tile in random.choice([[], ["+", "+"], ["K1", "D1", "D1"], ["K1", "D1", "K8", "D8", "D3", "+"]]):
            world.tiles[random.choice(cells)] = tile
    if priced:
        world.moves, world.minimize = random.choice([4, 8, 8, 8]), "cost"
        world.diagonal = random.choice([1, 1.1, 1.4, math.sqrt(2), 1.5, 2])
        world.pricing = random.choice(["enter", "leave", "mean", "area", "area"])
    return world
