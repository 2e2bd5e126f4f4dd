"""`--diagonal-cost` and `--pricing` on the command line and in files."""
import pytest

QUERY = ["--from", "0,0", "--to", "1,1"]


@pytest.fixture(autouse=True)
def saddle(gridbench):
    gridbench.write("saddle.txt", "19\n93\n")


def test_a_native_map_holds_them_to_the_last_digit_and_options_override_it(gridbench):
    length = "1.2345678901234567"
    gridbench("convert", "saddle.txt", "--moves", "8", "--diagonal-cost", length, "--pricing", "mean",
              "-o", "saddle.grid")
    assert f"diagonal-cost {length}\npricing mean\n" in gridbench("convert", "saddle.grid").stdout
    assert gridbench.json("solve", "saddle.grid", *QUERY)["cost"] == 2 * float(length)
    assert gridbench.json("solve", "saddle.grid", *QUERY, "--pricing", "leave")["cost"] == float(length)


@pytest.mark.parametrize("usual", ["sqrt2", "1.4142135623730951"])
def test_the_defaults_are_not_written(gridbench, usual):
    native = ["convert", "saddle.txt", "--as", "native"]
    spelled_out = gridbench(*native, "--diagonal-cost", usual, "--pricing", "enter")
    assert spelled_out.stdout == gridbench(*native).stdout


@pytest.mark.parametrize("rule", ["diagonal-cost 1.5", "pricing leave"])
def test_a_generated_map_keeps_them(gridbench, rule):
    assert f"\n{rule}\n" in gridbench("gen", "open", "--size", "4", *f"--{rule}".split()).stdout


@pytest.mark.parametrize("value", ["0", "0.999", "2.001", "-1.5", "nan", "inf", "root", ""])
def test_a_diagonal_outside_1_to_2_is_refused(gridbench, value):
    assert "from 1 to 2" in gridbench.refusal("solve", "saddle.txt", *QUERY, f"--diagonal-cost={value}")


def test_an_unknown_pricing_is_refused(gridbench):
    assert "area" in gridbench.refusal("solve", "saddle.txt", *QUERY, "--pricing", "max")
