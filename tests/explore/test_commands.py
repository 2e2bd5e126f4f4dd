"""list, solve, field and info, as a user meets them."""
import json
import xml.etree.ElementTree as ElementTree

import matplotlib.image
import pytest

from program import ROOT

ZORB = ROOT / "fixtures" / "maps" / "zorb.txt"
CROSSING = ["--from", "1,2", "--to", "4,3"]

PLUGIN = """
#include <gridbench/solver.h>
static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    (void)context;
    return gb_path_append(path, query.start) && gb_path_append(path, query.goal) ? GB_OK : GB_NO_MEMORY;
}
GB_PLUGIN(.name = "leaper", .features = GB_FOUR_MOVES, .solve = solve)
"""


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def write_scenario(gridbench, *queries):
    gridbench.write("tiny.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n")
    lines = ["version 1", *("0 tiny.map 4 2 " + query for query in queries)]
    gridbench.write("tiny.scen", "\n".join(lines) + "\n")
    return ["solve", "tiny.map", "--scen", "tiny.scen"]


def test_list_describes_every_solver_and_family(gridbench):
    solvers = {solver["name"]: solver for solver in gridbench.json("list")}
    assert (solvers["csr-astar"]["representation"], solvers["csr-astar"]["search"]) == ("csr", "astar")
    assert solvers["flat-bfs"]["exact"] is True and solvers["flat-dfs"]["exact"] is False
    assert "torus" in solvers["auto"]["features"]
    assert set(solvers) <= set(gridbench("list").stdout.split())
    densities = {family["name"]: family["density"] for family in gridbench.json("list", "--families")}
    assert (densities["random"], densities["maze"]) == (0.2, None)


def test_solve_draws_the_path(gridbench):
    printed = gridbench("solve", ZORB, *CROSSING, "--solver", "flat-bfs").stdout
    assert printed.startswith(".....\n.*S#.\n.*#..\n#*...\n.**G#\n\n1,2 to 4,3: cost 6, in 6 moves\n")


def test_the_drawing_shows_what_explains_a_path(gridbench):
    printed = gridbench("solve", gridbench.map("SKD#..#.G"), "--breaks", 1, "--teleport", "0,5:0,7").stdout
    assert printed.startswith("SKD!*T#TG\n")


def test_a_large_map_is_cropped_or_scaled(gridbench):
    gridbench("gen", "open", "--size", 400, "-o", "big.txt")
    cropped = gridbench("solve", "big.txt", "--from", "200,200", "--to", "200,203").stdout
    assert "....S**G....\n" in cropped and "rows 196 to 204" in cropped
    scaled = gridbench("solve", "big.txt").stdout
    assert "a character stands for 8 x 4 cells" in scaled
    assert [len(line) for line in scaled.split("\n(scaled")[0].splitlines()] == [100] * 50
    heat_map = gridbench("field", "big.txt").stdout
    assert "a digit stands for 5 x 5 cells" in heat_map
    assert [len(line) for line in heat_map.split("\n\n")[0].splitlines()] == [160] * 80
    assert len(gridbench("solve", "big.txt", "--full").stdout.splitlines()) > 400


@pytest.mark.parametrize("start, goal, reason", [
    ("0,1", "0,0", "the start is a wall"), ("0,0", "0,1", "the goal is a wall"),
    ("0,1", "0,1", "the start is a wall"), ("0,0", "0,2", "no route")])
def test_unreachable_is_an_answer_with_a_reason(gridbench, start, goal, reason):
    question = ["solve", gridbench.map(".#."), "--from", start, "--to", goal]
    answer = gridbench.json(*question)
    assert (answer["reachable"], answer["cost"], answer["path"]) == (False, None, [])
    assert reason in answer["reason"] and reason in gridbench(*question).stdout


def test_addresses_wrap_only_on_a_torus(gridbench):
    question = ["solve", ZORB, "--from", "5,5", "--to=-5,-1"]
    assert gridbench.json(*question, "--torus")["path"] == [[0, 0], [0, 4]]
    assert "5,5" in gridbench.refusal(*question)


def test_an_inadmissible_heuristic_is_not_called_exact(gridbench):
    question = ["solve", ZORB, *CROSSING, "--moves", 8, "--solver", "flat-astar"]
    assert gridbench.json(*question)["exact"]
    assert not gridbench.json(*question, "--heuristic", "manhattan")["exact"]


def test_a_search_past_the_memory_limit_is_refused(gridbench):
    gridbench("gen", "open", "--size", 200, "-o", "map.txt")
    assert "budget is 4" in gridbench.refusal("solve", "map.txt", "--energy", 50000, "--solver", "flat-astar")
    assert gridbench.json("solve", "map.txt", "--energy", 50000, "--memory", "2M")["cost"] == 398
    for command in ("solve", "field", "info"):
        assert "--memory" in gridbench.refusal(command, "map.txt", "--memory", "1K")


@pytest.mark.parametrize("threads", [1, 3])
def test_a_scenario_gives_a_line_for_each_query(gridbench, threads):
    solve = write_scenario(gridbench, *["0 0 1 1 1.41421356", "1 0 3 1 0"] * 300)
    lines = json_lines(gridbench(*solve, "--repeat", 2, "--threads", threads, "--json"))
    assert [(line["from"], line["to"], line["reachable"], line["cost"]) for line in lines] == [
        ([0, 0], [1, 1], True, pytest.approx(2 ** 0.5)), ([0, 1], [1, 3], False, None)] * 300
    assert all(isinstance(line["ns"], int) for line in lines)


def test_a_wrong_optimum_is_a_finding_only_under_its_own_rules(gridbench):
    solve = write_scenario(gridbench, "0 0 1 0 1.00", "0 0 1 1 2.50")
    done = gridbench(*solve, status=1)
    assert "1 of 2" in done.stderr and "disagrees" in done.stdout
    assert "no optimum is on record" in gridbench(*solve, "--moves", 4).stdout


def test_each_pass_over_edits_starts_from_the_same_world(gridbench):
    gridbench.write("edits.grid", "gridbench map 1\ncells 1x3\n...\nquery 0,0 0,2 costs 2\nedit 0,1 #\n"
                                  "query 0,0 0,2 unreachable\nend\n")
    lines = json_lines(gridbench("solve", "edits.grid", "--repeat", 3, "--threads", 2, "--json"))
    assert [line["cost"] for line in lines] == [2, None]


def test_a_plugins_path_is_checked(gridbench):
    solve = ["solve", ZORB, "--solver", gridbench.write("leaper.c", PLUGIN), "--from", "0,0"]
    assert gridbench.json(*solve, "--to", "0,1")["cost"] == 1
    assert "illegal path" in gridbench(*solve, "--to", "0,4", status=1).stderr


def test_a_program_is_not_asked_what_its_input_cannot_express(gridbench):
    solve = ["solve", ZORB, "--program", "false", "--from", "0,0"]
    assert gridbench.json(*solve, "--to", "0,0")["path"] == [[0, 0]]
    assert gridbench.json(*solve, "--to", "1,3")["reason"] == "the goal is a wall"
    assert "status 1" in gridbench(*solve, "--to", "0,1", status=1).stderr


def test_field_as_a_table_and_as_csv(gridbench):
    field = ["field", gridbench.map("511#."), "--source", "0,0"]
    assert gridbench(*field).stdout.startswith("0 1 2 # -\n")
    assert "* ← ← # -\n" in gridbench(*field, "--flow").stdout
    assert gridbench(*field, "--heat").stdout.startswith("0*5→9→##- \n")
    assert gridbench(*field, "--direction", "to", "--csv").stdout == "0,5,6,inf,inf\n"
    assert gridbench(*field, "--flow", "--csv").stdout.splitlines() == [
        "row,col,distance,next_row,next_col", "0,0,0,,", "0,1,1,0,0", "0,2,2,0,1"]


def test_field_as_pictures(gridbench, tmp_path):
    gridbench("field", ZORB, "--source", "0,0", "-o", "heat.svg")
    marks = ElementTree.parse(tmp_path / "heat.svg").iter("{http://www.w3.org/2000/svg}use")
    assert sorted(mark.get("href") for mark in marks) == ["#arrow"] * 20 + ["#source"]

    done = gridbench("field", ZORB, "--source", "0,0", "-o", "heat.png", status=None)
    if "libpng" in done.stderr:
        pytest.skip("built without libpng")
    pixels = matplotlib.image.imread(tmp_path / "heat.png")
    near, far, wall = (pixels[14 + 28 * row, 14 + 28 * col].sum() for row, col in [(0, 1), (4, 3), (1, 3)])
    assert near > far > wall


def test_blocking_changes_a_field(gridbench):
    found = gridbench.json("field", gridbench.map("..../.#.#/...#"), "--source", "0,0", "--block", "0,2")
    assert found["distance"][1][2] == 5
    assert found["blocked"] == {"cut_off": 1, "farther": 1, "greatest_increase": 2}


def test_a_layered_world_has_distances_but_no_flow(gridbench):
    puzzle = gridbench.map("S.DG/.###/K###")
    assert gridbench.json("field", puzzle)["distance"][0] == [0, 1, 6, 7]
    assert "depends on more than the cell" in gridbench.refusal("field", puzzle, "--flow")


def test_blocking_changes_a_route(gridbench):
    question = ["info", ZORB, *CROSSING, "--block", "3,2", "--block", "4,2"]
    found = gridbench.json(*question)
    assert (found["route_before"]["cost"], found["route"]["cost"], found["nodes"]) == (6, 8, 19)
    assert "Before" in gridbench(*question).stdout


def test_exports(gridbench):
    assert gridbench("info", gridbench.map(".."), "--export", "dot").stdout == (
        'graph grid {\n  "0,0" [pos="0,0!"];\n  "0,1" [pos="1,0!"];\n  "0,0" -- "0,1" [cost="1"];\n}\n')
    diagonal = ["info", gridbench.map("../.."), "--moves", 8, "--export", "dimacs"]
    assert "--scale" in gridbench(*diagonal).stderr
    assert "a 1 4 1414\n" in gridbench(*diagonal, "--scale", 1000).stdout


def test_info_survives_one_long_corridor(gridbench):
    gridbench("gen", "serpentine", "--size", 701, "-o", "snake.txt")
    found = gridbench.json("info", "snake.txt")
    assert found["nodes"] == found["edges"] + 1 == len(found["cut_cells"]) + 2 == 351 * 701 + 350


@pytest.mark.parametrize("arguments, cause", [
    (["solve", "--steps"], "no queries"),
    (["solve", *CROSSING, "--block", "9,9"], "--block"),
    (["solve", *CROSSING, "--solver", "nonesuch"], "nonesuch"),
    (["info", "--memory", "0"], "--memory"),
    (["field"], "--source"),
    (["field", "--source", "9,9"], "9,9"),
    (["field", "--source", "0,0", "--json", "--csv"], "more than one form"),
    (["field", "--source", "0,0", "-o", "heat.gif"], ".png"),
    (["info", "--cell", "9,9"], "--cell"),
    (["info", "--export", "gml", "-o", "graph.gml"], "dimacs")])
def test_bad_usage_names_its_cause_and_writes_nothing(gridbench, tmp_path, arguments, cause):
    assert cause in gridbench.refusal(arguments[0], ZORB, *arguments[1:])
    assert not list(tmp_path.iterdir())


def test_one_source_option_takes_several_cells(gridbench):
    done = gridbench("field", ZORB, "--source", "0,0", "4,3", "--source", "0,4", "--json")
    assert sorted(json.loads(done.stdout)["sources"]) == [[0, 0], [0, 4], [4, 3]]
    assert "unexpected argument '4,3'" in gridbench.refusal("field", ZORB, "4,3")
    assert "unexpected argument 'more.txt'" in gridbench.refusal("field", ZORB, "more.txt", "--source", "0,0")
