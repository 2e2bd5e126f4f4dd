"""Each lab gives the model full marks and no work next to nothing, and ranks what lies between."""
import json

import pytest

from grading import LABS, feedback, grade, losses
from program import SANITIZED
from typical_work import SUBMISSIONS, WRONG_IDEA, faults_of_ranking, write_submission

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
        category["cases"] = [{**category["cases"][0], "fixed": 1, "count": 0}]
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


# A cheap part of typical_work.py, which grades all of them on ten seeds.
SOME_SUBMISSIONS = {
    "adjacency": ["stride", "counts not set", "one way"],
    "neighbors": ["order", "right border", "ignores walls"],
    "bfs": ["no early stop", "backwards", "start twice", "depth first", "crash"],
    "labyrinth": ["backwards", "half-size buffer", "row wrap", "depth first"],
    "dijkstra": ["no early stop", "last child", "never relaxed", "ignores costs"],
    "astar": ["no estimate", "manhattan", "a shade too high", "half too high"],
    "keys": ["key at the start", "backwards", "visited by cell"],
    "measure": ["minus two", "left column", "depth first"],
}


@pytest.mark.sanitized_every(6)  # the judges of lists and of states
@pytest.mark.parametrize("lab, names", SOME_SUBMISSIONS.items())
def test_typical_work_ranks_in_order_and_its_mistake_is_named(gridbench, lab, names):
    scores = {}
    for name in names[:1] if SANITIZED else names:
        kind, named = SUBMISSIONS[lab][name][:2]
        work = write_submission(lab, name, gridbench.folder / name)
        seeds = [1, 2] if kind == WRONG_IDEA and lab in ("bfs", "astar") else [1]
        results = [grade(gridbench, lab, work, "--shrink-time", 0, "--seed", seed) for seed in seeds]
        assert named in feedback(results[0]), name
        scores[name] = [each["score"] for each in results]
    assert not faults_of_ranking(lab, scores), scores
