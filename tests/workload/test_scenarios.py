"""Moving AI scenarios, seen through the native format."""
import pytest

MAP = "type octile\nheight 3\nwidth 4\nmap\n...@\n.T..\n....\n"


def queries(gridbench, *arguments):
    lines = gridbench("convert", *arguments, "--as", "native").stdout.splitlines()
    return [line.split()[1:] for line in lines if line.startswith("query")]


@pytest.fixture(autouse=True)
def small_map(gridbench):
    gridbench.write("set/small.map", MAP)


@pytest.mark.parametrize("text", [
    "version 1\n1\tsmall.map\t4\t3\t0\t0\t3\t2\t4.41\n",
    "version 1.0\r\n\r\n1 maps/dao/small.map 4 3 0 0 3 2 4.41",
    "1 small.map 0 0 3 2 4.41\n",
    "version 1\n1\tC:\\My maps\\SMALL.MAP\t4\t3\t0\t0\t3\t2\t4,41\n",
    'My queries\nVersion 1\n1;"small.map";4;3;0;0;3;2;4,41\n'.encode("utf-16"),
])
def test_the_map_is_found_beside_the_scenario_and_x_is_the_column(gridbench, text):
    gridbench.write("set/q.scen", text)
    assert [query[:4] for query in queries(gridbench, "set/q.scen")] == [["0,0", "2,3", "costs", "4.41"]]


@pytest.mark.parametrize("printed, allowed", [
    ("4", 0.005), ("4.41", 0.005), ("4.41421", 5e-6), ("4.41421356", 5e-9), ("4.41421e+02", 5e-4)])
def test_the_tolerance_follows_the_printed_digits(gridbench, printed, allowed):
    gridbench.write("q", f"version 1\n1 small.map 4 3 0 0 3 2 {printed}\n")
    (query,) = queries(gridbench, "set/small.map", "--scen", "q")
    assert float(query[-1]) == pytest.approx(allowed + 1e-6 * float(printed), rel=1e-9)


def test_an_optimum_of_zero_means_unreachable_unless_the_ends_meet(gridbench):
    gridbench.write("set/q", "version 1\n0 small.map 4 3 0 0 3 0 0\n0 small.map 4 3 2 2 2 2 0\n")
    assert [query[2] for query in queries(gridbench, "set/q")] == ["unreachable", "costs"]


@pytest.mark.parametrize("rules, kept", [
    ("--moves 4", False), ("--cut-corners one", False), ("--torus", False), ("--teleport 0,0:2,2", False),
    ("--diagonal-cost 1.5", False), ("--pricing area", True), ("--moves 8 --order URDL", True)])
def test_optima_are_kept_only_under_their_own_rules(gridbench, rules, kept):
    gridbench.write("set/q", "version 1\n1 small.map 4 3 0 0 3 2 4.41\n")
    for files in ["set/q"], ["set/small.map", "--scen", "set/q"]:
        assert ("costs" in queries(gridbench, *files, *rules.split())[0]) == kept


def test_a_scenario_for_several_maps(gridbench):
    gridbench.write("set/other.map", MAP)
    gridbench.write("set/q", "version 1\n0 other.map 4 3 0 0 1 0 1\n0 small.map 4 3 0 0 2 0 2\n")
    assert [query[1] for query in queries(gridbench, "set/small.map", "--scen", "set/q")] == ["0,2"]
    assert "2 maps" in gridbench.refusal("convert", "set/q")
    gridbench.write("third.map", MAP)
    assert "several maps" in gridbench.refusal("convert", "third.map", "--scen", "set/q")


@pytest.mark.parametrize("text, place, cause", [
    ("version 1\n0 small.map 5 3 0 0 1 0 1\n", "2:1", "another size"),
    ("version 1\n0 small.map 4 3 4 0 1 0 1\n", "2:17", "off the map"),
    ("version 1\n0 small.map 4 3 0 -1 1 0 1\n", "2:19", "'-1'"),
    ("version 1\n0 small.map 4 3 0 0 1 0 nan\n", "2:25", "'nan'"),
    ("version 1\n0 small.map 4 3 0 0 1 0 1\n0 small.map 4 3 0 0 1\n", "3:1", "9 fields"),
    ("0 small.map 0 O 1 0 1\n0 small.map 0 0 1 0 1\n", "1:1", "0 O 1"),
    ("version 1\n0 lost.map 4 3 0 0 1 0 1\n", "2:3", "lost.map"),
    ("version 2\n0 small.map 4 3 0 0 1 0 1\n", "1:9", "version"),
    ("version 1\n", "2:1", "no queries"),
])
def test_refusals(gridbench, text, place, cause):
    gridbench.write("set/q", text)
    message = gridbench.refusal("convert", "set/q")
    assert f"set/q:{place}: " in message and cause in message


def test_every_real_scenario_is_read_whole(gridbench, movingai):
    scenarios = sorted(movingai.rglob("*.scen"))
    assert scenarios
    for scenario in scenarios:
        lines = [line.split() for line in scenario.read_text().splitlines()]
        expected = [[f"{f[-4]},{f[-5]}", f"{f[-2]},{f[-3]}"] for f in lines if len(f) > 2]
        assert [query[:2] for query in queries(gridbench, scenario)] == expected, scenario


@pytest.mark.parametrize("saved", [
    "version 1;;;;;;;;\n0;a.map;3;1;0;0;2;0;2,00\n;;;;;;;;\n",
    '"version 1",,,,,,,,\n0,"a.map",3,1,0,0,2,0,2\n',
])
def test_a_scenario_that_went_through_a_spreadsheet(gridbench, saved):
    gridbench.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n")
    done = gridbench("solve", "a.map", "--scen", gridbench.write("a.scen", saved))
    assert "1 of 1 recorded optima met" in done.stdout and done.stderr == ""
