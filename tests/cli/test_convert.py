import pytest

WALLED = "#####\n#S..#\n#.#G#\n#####\n"


@pytest.mark.parametrize("form, keeps_markers", [
    ("plain", True), ("cses", True), ("cs50", True), ("cs188", True), ("native", True),
    ("table", False), ("movingai", False), ("png", False), ("pgm", False)])
def test_a_map_comes_back_from_each_format(gridbench, form, keeps_markers):
    done = gridbench("convert", gridbench.write("in", WALLED), "out", "--as", form)
    assert ("start and goal" in done.stderr) != keeps_markers
    expected = WALLED if keeps_markers else WALLED.replace("S", ".").replace("G", ".")
    assert gridbench("convert", "out", "--moves", 4).stdout == expected


@pytest.mark.parametrize("name, content", [
    ("m.csv", "1,inf\n1,1\n"), ("m.TSV", "1\tinf\n1\t1\n"), ("m.maze", "-@\n--\n"), ("m.txt", ".#\n..\n"),
    ("m.map", "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n"),
    ("m.grid", "gridbench map 1\ncells 2x2\n.#\n..\nend\n")])
def test_the_extension_chooses_the_format(gridbench, name, content):
    gridbench("convert", gridbench.map(".#/.."), "-o", name)
    assert (gridbench.folder / name).read_text() == content


@pytest.mark.parametrize("rows, form, lost", [("S5G", "movingai", "costs"), ("1,2.5", "plain", "costs"),
                                              ("SKDG", "table", "keys"), ("S#./G#.", "cs50", "edge")])
def test_changing_a_cell_is_refused_and_leaves_the_old_file(gridbench, rows, form, lost):
    old = gridbench.write("out", "precious")
    assert lost in gridbench.refusal("convert", gridbench.map(rows), "out", "--as", form)
    assert old.read_text() == "precious"
    assert lost in gridbench("convert", "map.txt", "out", "--as", form, "--lossy").stderr
    assert old.read_text() != "precious"


def test_rules_and_endpoints_are_stored_and_addresses_wrap(gridbench):
    gridbench.map(".../...")
    gridbench("convert", "map.txt", "m.grid", "--teleport", "0,-1:2,3:0.1", "--torus", "--to=-1,-1")
    lines = gridbench("convert", "m.grid", "--no-torus", "--energy", 3).stdout.splitlines()
    assert lines[1:] == ["energy 3", "teleport 0,2:0,0:0.1", "cells 2x3", "...", "...", "goal 1,2", "end"]
    assert "off the map" in gridbench.refusal("convert", "map.txt", "--teleport", "0,0:2,3")


def test_a_scenario_is_written_with_its_optima(gridbench):
    gridbench.map("gridbench map 1/moves 8/cells 2x4/..#./..#./query 0,0 1,1/query 0,0 0,3/end", "m.grid")
    assert "queries" in gridbench("convert", "m.grid", "m.map").stderr
    assert gridbench("convert", "m.grid", "m.map.scen").stderr == ""
    assert (gridbench.folder / "m.map.scen").read_text().splitlines() == [
        "version 1", "0\tm.map\t4\t2\t0\t0\t1\t1\t1.41421356", "0\tm.map\t4\t2\t0\t0\t3\t0\t0.00000000"]
    assert "no queries" in gridbench.refusal("convert", "m.map", "empty.scen")
    assert not (gridbench.folder / "empty.scen").exists()


def test_a_table_that_needs_an_option_to_be_read_says_so(gridbench):
    gridbench.write("m.grid", "gridbench map 1\ncells 1x2\n0.\nend\n")
    assert "--wall none" in gridbench("convert", "m.grid", "m.csv").stderr
