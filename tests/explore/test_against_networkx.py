"""Seeded random worlds, with NetworkX and SciPy as the oracle."""
import copy
import json
import math
from random import Random

import networkx as nx
import pytest
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import dijkstra

from explore.oracle import SHAPES, address, random_world

UNIVERSAL = ["auto", "auto-indexed", "flat-dijkstra", "flat-astar"]
WIDER = SHAPES + [(9, 14), (3, 70), (66, 3)]


def close_to(cost):
    return None if cost is None else pytest.approx(cost, rel=1e-9, abs=1e-9)


def worlds(count):
    """So many seeds, and half as many negative ones, which give worlds with other prices than the usual."""
    sampled = pytest.mark.sanitized_every(15)  # an odd number, to get layered worlds and plain ones
    return lambda test: sampled(pytest.mark.parametrize("seed", range(-count // 2, count))(test))


def draw_world(seed, purpose):
    """Every other world is layered."""
    random = Random(f"{purpose} {seed}")
    layered = seed % 2 == 1
    return random, random_world(random, layered, SHAPES if layered else WIDER, priced=seed < 0)


def steps_with_answers(random, original):
    world, steps, answers = copy.deepcopy(original), [], []
    cells, palette = list(world.tiles), list(world.costs.values())
    for _ in range(4):
        start = random.choice(cells)
        best = world.costs_from(start)
        for goal in random.choices(cells, k=6):
            steps.append(f"query {address(start)} {address(goal)}")
            answers.append(best.get(goal))
        for cell in random.choices(cells, k=2):
            world.tiles[cell] = random.choice("#.")
            world.costs[cell] = random.choice(palette if random.random() < 0.9 else [0, 0.5, 3])
            steps.append(f"edit {address(cell)} {world.spell(cell)}")
    return steps, answers


@worlds(120)
def test_costs_with_edits_between_queries(gridbench, seed):
    random, world = draw_world(seed, "costs")
    steps, expected = steps_with_answers(random, world)
    gridbench.write("world.grid", world.native(steps))
    others = [solver["name"] for solver in gridbench.json("list") if solver["exact"]]
    for solver in UNIVERSAL + random.sample(others, 2):
        done = gridbench("solve", "world.grid", "--steps", "--solver", solver, "--json", status=None)
        if solver not in UNIVERSAL and done.returncode == 2 and "does not support" in done.stderr:
            continue
        assert done.returncode == 0, done.stderr
        costs = [json.loads(line)["cost"] for line in done.stdout.splitlines()]
        assert costs == [close_to(cost) for cost in expected], solver


@worlds(60)
def test_a_path_is_legal_and_costs_the_optimum(gridbench, seed):
    random, world = draw_world(seed, "paths")
    start = random.choice(list(world.tiles))
    world.tiles[start] = "."
    best = world.costs_from(start)
    goal = max(best, key=best.get)
    gridbench.write("world.grid", world.native())
    answer = gridbench.json("solve", "world.grid", "--from", address(start), "--to", address(goal),
                            "--solver", random.choice(UNIVERSAL))
    path = [tuple(cell) for cell in answer["path"]]
    assert (path[0], path[-1]) == (start, goal)
    assert world.cost_of_path(path) == close_to(best[goal])


def follow(links, cell):
    path = [cell]
    while links[path[-1][0]][path[-1][1]] is not None:
        path.append(tuple(links[path[-1][0]][path[-1][1]]))
        assert len(path) <= len(links) * len(links[0]), "the links go round in a circle"
    return path


def expected_fields(world, sources):
    outward, inward = {}, {}
    for start in world.open_cells():
        best = world.costs_from(start)
        if arrivals := [best[source] for source in sources if source in best]:
            inward[start] = min(arrivals)
        for cell in best if start in sources else []:
            outward[cell] = min(best[cell], outward.get(cell, math.inf))
    return {"from": outward, "to": inward}


@worlds(80)
def test_fields_in_both_directions(gridbench, seed):
    random, layered = Random(f"fields {seed}"), seed % 3 == 0
    world = random_world(random, layered, SHAPES[:-1] if layered else SHAPES, priced=seed < 0)
    sources = random.choices(list(world.tiles), k=random.randint(1, 3))
    expected = expected_fields(world, sources)
    gridbench.write("world.grid", world.native())
    options = [f"--source={address(source)}" for source in sources] + ["--flow", "--tree"] * (not layered)
    for direction, distances in expected.items():
        found = gridbench.json("field", "world.grid", "--direction", direction, *options)
        assert found["distance"] == [[close_to(distances.get((row, col))) for col in range(world.cols)]
                                     for row in range(world.rows)]
        for cell in [] if layered else distances:
            flow, ancestors = follow(found["flow"], cell), follow(found["parent"], cell)
            assert flow[-1] in sources and ancestors[-1] in sources
            assert world.cost_of_path(flow) == close_to(expected["to"][cell])
            assert world.cost_of_path(ancestors[::-1]) == close_to(expected["from"][cell])


def cell_set(cells):
    assert len({tuple(cell) for cell in cells}) == len(cells)
    return {tuple(cell) for cell in cells}


@worlds(100)
def test_the_graph_and_its_bottlenecks(gridbench, seed):
    random, world = draw_world(seed, "graph")
    cell = random.choice(list(world.tiles))
    gridbench.write("world.grid", world.native())
    found = gridbench.json("info", "world.grid", "--cell", address(cell), "--from", address(cell),
                           "--components")
    graph = world.cell_graph()
    components = sorted(nx.connected_components(graph), key=min)
    assert (found["nodes"], found["edges"]) == (graph.number_of_nodes(), graph.number_of_edges())
    assert found["components"] == len(components)
    assert found["component_sizes"] == [len(component) for component in components]
    for label, component in enumerate(components):
        assert {found["component"][row][col] for row, col in component} == {label}
    assert cell_set(found["cut_cells"]) == set(nx.articulation_points(graph))
    assert cell_set(found["neighbors"]) == set(graph.adj.get(cell, []))
    assert cell_set(found["reachable_cells"]) == set(world.costs_from(cell))


@worlds(20)
def test_exported_graphs_have_the_worlds_distances(gridbench, seed):
    random = Random(f"export {seed}")
    world = random_world(random, priced=seed < 0)
    start = random.choice(list(world.tiles))
    world.tiles[start] = "."
    expected = {cell: close_to(cost) for cell, cost in world.costs_from(start).items()}
    gridbench.write("world.grid", world.native())

    lines = gridbench("info", "world.grid", "--export", "edges").stdout.splitlines()
    graph = nx.parse_edgelist(lines, create_using=nx.Graph if "undirected" in lines[0] else nx.DiGraph,
                              nodetype=lambda name: tuple(map(int, name.split(","))),
                              data=[("weight", float)])
    graph.add_node(start)
    assert nx.single_source_dijkstra_path_length(graph, start) == expected

    dimacs = gridbench("info", "world.grid", "--export", "dimacs").stdout
    lines = [line.split() for line in dimacs.splitlines()]
    cells = [(int(line[3]), int(line[4])) for line in lines if line[:2] == ["c", "node"]]
    arcs = [line[1:] for line in lines if line[0] == "a"]
    assert ["p", "sp", str(len(cells)), str(len(arcs))] in lines
    ends = [[int(arc[end]) - 1 for arc in arcs] for end in (0, 1)]
    matrix = coo_matrix(([float(arc[2]) for arc in arcs], ends), shape=(len(cells), len(cells)))
    distances = dijkstra(matrix.tocsr(), indices=cells.index(start))
    assert {cell: cost for cell, cost in zip(cells, distances) if cost < math.inf} == expected
