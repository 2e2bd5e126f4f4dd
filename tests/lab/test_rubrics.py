"""Each lab gives the model full marks, next to nothing for no work, and most for one narrow mistake."""
import json

import pytest

from grading import LABS, changed, feedback, grade, losses, model
from program import SANITIZED

NAMES = ["neighbors", "adjacency", "bfs", "labyrinth", "dijkstra", "astar", "keys", "measure"]
PATH_LABS = NAMES[2:7]

rubric_only = pytest.mark.skipif(SANITIZED, reason="tests the labs' data, with code that other tests reach")


def test_the_labs_are_listed_in_order_and_total_100(gridbench):
    assert [(lab["name"], lab["points"]) for lab in gridbench.json("lab", "list")] == [
        (name, 100) for name in NAMES]


@rubric_only
@pytest.mark.parametrize("lab", NAMES)
def test_the_model_gets_full_marks(gridbench, lab):
    results = grade(gridbench, lab, LABS / lab / "solution" / f"{lab}.c", "--seed", 2718)
    assert (results["score"], losses(results), results["output"]) == (100, {}, "")


@rubric_only
@pytest.mark.parametrize("lab", PATH_LABS)
def test_the_python_model_passes_a_case_of_each_kind(gridbench, lab):
    described = json.loads((LABS / lab / "lab.json").read_text())
    for category in described["categories"]:
        category["cases"] = [{**category["cases"][0], "count": 1}]
    gridbench.write("brief.json", json.dumps(described))
    assert losses(grade(gridbench, "brief.json", LABS / lab / "solution" / f"{lab}.py")) == {}


@rubric_only
@pytest.mark.parametrize("lab", NAMES)
def test_the_starter_compiles_cleanly_and_earns_nothing(gridbench, lab):
    gridbench("lab", "new", lab, "work")
    results = grade(gridbench, lab, "work", "--shrink-time", 0)
    assert (results["score"], results["output"]) == (0, "")


@rubric_only
def test_a_constant_answer_earns_at_most_a_tenth(gridbench):
    assert grade(gridbench, "labyrinth", "--program", "echo YES 1 R", "--shrink-time", 0)["score"] <= 10
    gridbench.write("bfs.py", "def find_path(graph, start, goal):\n    return [start, goal]\n")
    assert grade(gridbench, "bfs", "bfs.py", "--shrink-time", 0)["score"] <= 10


PRINT_BACKWARDS = "for (int k = length - 1; k >= 0; k--) putchar(moves[k]);"
MISTAKES = {
    "order": ("neighbors", "the order is up, down, left, right", "{-1, 0}, {1, 0}", "{1, 0}, {-1, 0}"),
    "right border": ("neighbors", "off the grid", "at.col >= map->cols", "at.col > map->cols"),
    "stride": ("adjacency", "Wide and tall", "cells[row * map->cols", "cells[row * map->rows"),
    "start twice": ("bfs", "in it once", "length = 1;", "length = 1 + (start == goal);"),
    "no early stop": ("bfs", "asked for neighbours", " && parent[goal] == NONE", ""),
    "half-size buffer": ("labyrinth", "The longest paths", "moves[length++] =", "moves[length++ % 510000] ="),
    "backwards": ("labyrinth", "backwards", PRINT_BACKWARDS, "fputs(moves, stdout);"),
    "row wrap": ("labyrinth", "leaves the map", "map[next] == '#') continue;",
                 "map[next] == '#' && k == 3 && here % STRIDE == width) next += STRIDE - width;"
                 "if (next >= CELLS || map[next] == '#') continue;",
                 "static int queue", "static int width, from[CELLS], queue", "arrived_by[next] = k;",
                 "arrived_by[next] = k, from[next] = here;", "at -= steps[arrived_by[at]]", "at = from[at]",
                 "memset(map,", "width = cols; memset(map,"),
    "last child": ("dijkstra", "The heap gives the cheapest first", "child + 1 < queue->count",
                   "child + 2 < queue->count"),
    "never relaxed": ("dijkstra", "A cheaper route", "cost >= best[edges[k].to]",
                      "best[edges[k].to] < INFINITY"),
    "manhattan": ("astar", "Manhattan", "graph_moves(g) == 8", "0"),
    "no estimate": ("astar", "asked for neighbours", "* graph_least_cost(g)", "* 0"),
    "visited by cell": ("keys", "another set of keys", "keys * node_count + next", "next"),
    "key at the start": ("keys", "at the start", "with_key_at(g, start, 0)", "0"),
    "left column": ("measure", "should be", "col > 0 &&", "col > 1 &&"),
}
# For the sanitizers: the judges of lists, of states and of distances.
FEW_MISTAKES = ["stride", "key at the start", "left column"]


@pytest.mark.parametrize("name", FEW_MISTAKES if SANITIZED else MISTAKES)
def test_one_narrow_mistake_keeps_many_points_and_is_named(gridbench, name):
    lab, named, *replacements = MISTAKES[name]
    gridbench.write(f"work/{lab}.c", changed(model(lab), *replacements))
    results = grade(gridbench, lab, "work", "--shrink-time", 0)
    assert 40 <= results["score"] < 100
    assert named in feedback(results)
