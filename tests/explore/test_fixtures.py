"""The worked examples, through every solver."""
import json
from random import Random

import pytest

from program import ROOT, SANITIZED

FIXTURES = ROOT / "fixtures"
EXAMPLES = json.loads((FIXTURES / "worked-examples.json").read_text())
UNIVERSAL = {"flat-dijkstra", "flat-astar", "auto", "auto-indexed"}


def examples(kind):
    return pytest.mark.parametrize("example", EXAMPLES[kind], ids=lambda example: example["name"])


def arguments(example):
    return [FIXTURES / "maps" / example["map"], *example["options"].split()]


def answers(gridbench, command, example, must_answer):
    """Yields each solver that does not decline, with its answer."""
    solvers = gridbench.json("list")
    assert must_answer <= {solver["name"] for solver in solvers}
    if SANITIZED:  # starting the program is slow there, so each example takes a share of the others
        others = Random(example["name"]).sample(solvers, 4)
        solvers = [solver for solver in solvers if solver["name"] in must_answer or solver in others]
    for solver in solvers:
        done = gridbench(command, *arguments(example), "--solver", solver["name"], "--json", status=None)
        if done.returncode == 2 and solver["name"] not in must_answer:
            assert "does not support" in done.stderr
        else:
            assert done.returncode == 0, done.stderr
            yield solver, json.loads(done.stdout)


@examples("routes")
def test_route(gridbench, example):
    for solver, answer in answers(gridbench, "solve", example, UNIVERSAL):
        name = solver["name"]
        assert answer["reachable"] == (example["cost"] is not None), name
        if not answer["reachable"]:
            assert (answer["cost"], answer["path"]) == (None, []), name
            continue
        assert (answer["path"][0], answer["path"][-1]) == (answer["from"], answer["to"]), name
        if not solver["exact"]:
            assert answer["cost"] >= example["cost"] - 1e-9, name
            continue
        assert answer["cost"] == pytest.approx(example["cost"], rel=1e-9), name
        assert answer["path"] == example.get("only_path", answer["path"]), name


@pytest.mark.parametrize("representation", ["hash", "adjacency", "csr", "offsets", "flat"])
def test_bfs_walks_the_same_path_on_every_representation(gridbench, representation):
    zorb = EXAMPLES["routes"][0]
    answer = gridbench.json("solve", *arguments(zorb), "--solver", f"{representation}-bfs")
    assert answer["path"] == zorb["bfs_path"]


@examples("graphs")
def test_graph(gridbench, example):
    found = gridbench.json("info", *arguments(example))
    assert {key: found[key] for key in example["facts"]} == example["facts"]


@examples("fields")
def test_field(gridbench, example):
    for solver, answer in answers(gridbench, "field", example, {"auto", "auto-indexed"}):
        for known in example["distances"]:
            row, col = known["cell"]
            assert answer["distance"][row][col] == known["distance"], solver["name"]


@pytest.mark.parametrize("solver", ["flat-astar", "auto"])
def test_a_sample_of_recorded_optima_is_met(gridbench, movingai, solver):
    tried = 0
    for scenario in sorted(movingai.rglob("*.scen")):
        header, *lines = [line for line in scenario.read_text().splitlines() if line.strip()]
        map_file = scenario.parent / lines[0].split()[1].split("/")[-1]
        if not map_file.exists():
            continue
        sample = lines[::max(1, len(lines) // 8)]
        sampled = gridbench.write("sample.scen", "\n".join([header, *sample]) + "\n")
        printed = gridbench("solve", map_file, "--scen", sampled, "--solver", solver, "--json").stdout
        agreements = [json.loads(line)["agrees"] for line in printed.splitlines()]
        assert all(agreements) and len(agreements) >= len(sample), scenario
        tried += 1
    assert tried > 0
