import pytest


def test_size_density_and_seed(gridbench):
    arguments = ["gen", "random", "--size", "40x100", "--density", 0.3]
    text = gridbench(*arguments, "--seed", 5).stdout
    assert [len(row) for row in text.splitlines()] == [100] * 40
    assert text.count("#") == pytest.approx(1200, abs=120)
    assert (text.count("S"), text.count("G")) == (1, 1)
    assert gridbench(*arguments, "--seed", 5).stdout == text != gridbench(*arguments, "--seed", 6).stdout


def test_every_family_is_in_the_help_and_reads_back_as_written(gridbench):
    families = gridbench.refusal("gen", "nonesuch").strip().split("families are ")[1].split(", ")
    manual = " ".join(gridbench("gen", "--help").stdout.split())
    assert f"{', '.join(families[:-1])} or {families[-1]}." in manual
    for family in families:
        for size in "1", "1x2", "17x23":
            made = gridbench("gen", family, "--size", size)
            read = gridbench("convert", "-", input=made.stdout)
            assert (read.stdout, read.stderr) == (made.stdout, ""), (family, size)


def test_a_weighted_map_is_plain_with_markers_that_hide_no_cost(gridbench):
    text = gridbench("gen", "weighted", "--size", 20).stdout
    assert (text.count("S"), text.count("G")) == (1, 1)
    table = gridbench("gen", "weighted", "--size", 20, "--as", "table").stdout
    assert gridbench("convert", "-", "--as", "table", input=text).stdout == table


def test_rules_and_queries_make_it_native(gridbench):
    text = gridbench("gen", "rooms", "--size", 16, "--moves", 8, "--queries", 3, "--edits", 2).stdout
    assert text.startswith("gridbench map 1\nmoves 8\n")
    assert (text.count("\nquery "), text.count("\nedit ")) == (3, 6)


@pytest.mark.parametrize("family, name", [("random", "m.map"), ("weighted", "m.map"), ("keys", "m.maze")])
def test_a_common_name_does_not_change_the_world(gridbench, family, name):
    assert "to insist, add --as" in gridbench("gen", family, "-o", name).stderr
    assert gridbench("convert", name).stdout == gridbench("gen", family).stdout


def test_a_map_with_8_moves_is_a_moving_ai_map(gridbench):
    assert gridbench("gen", "rooms", "--moves", 8, "-o", "m.map").stderr == ""
    assert "moves 8" in gridbench("convert", "m.map", "--format", "movingai").stdout


def test_bad_requests(gridbench):
    assert "limit" in gridbench.refusal("gen", "open", "--size", "60000x60000")
    assert "density" in gridbench.refusal("gen", "random", "--density", 1.5)
    assert "costs" in gridbench.refusal("gen", "weighted", "-o", "m.png")
    assert "does not use --corridor" in gridbench("gen", "open", "--corridor", 2).stderr
