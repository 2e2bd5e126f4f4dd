"""`--pricing mean` is the rule of scikit-image's MCP_Geometric, which also cuts every corner."""
from random import Random

import numpy as np
import pytest

skimage_graph = pytest.importorskip("skimage.graph")


@pytest.mark.parametrize("seed", range(8))
def test_mean_pricing_gives_the_same_field_and_route(gridbench, seed):
    random, moves = Random(seed), 8 if seed % 4 else 4
    rows, cols = random.randint(10, 40), random.randint(10, 40)
    costs = np.array([[np.inf if random.random() < 0.2 else random.uniform(0.1, 9) for _ in range(cols)]
                      for _ in range(rows)])
    start = rows // 2, cols // 2
    costs[start] = 4
    expected, _ = skimage_graph.MCP_Geometric(costs, fully_connected=moves == 8).find_costs([start])
    reached = np.isfinite(expected)
    assert reached.sum() > costs.size / 2
    goal = np.unravel_index(np.where(reached, expected, 0).argmax(), costs.shape)

    cells = [" ".join("#" if cost == np.inf else str(cost) for cost in row) for row in costs.tolist()]
    gridbench.write("terrain.grid", "\n".join(["gridbench map 1", f"cells {rows}x{cols}", *cells, "end\n"]))
    world = ["terrain.grid", "--pricing", "mean", "--moves", str(moves), "--cut-corners", "always"]
    for solver in "auto", "csr-astar":
        field = gridbench.json("field", *world, "--source", "%d,%d" % start, "--solver", solver)
        distances = [[np.inf if cost is None else cost for cost in row] for row in field["distance"]]
        np.testing.assert_allclose(distances, expected, rtol=1e-9)
        route = gridbench.json("solve", *world, "--from", "%d,%d" % start, "--to", "%d,%d" % goal,
                               "--solver", solver)
        assert route["cost"] == pytest.approx(expected[goal], rel=1e-9)
