"""The plug-in that solver.h opens with is whole and right."""
import textwrap

from program import ROOT


def example_in_header():
    header = (ROOT / "algorithms" / "include" / "gridbench" / "solver.h").read_text()
    lines = [line[2:] for line in header[:header.index("*/")].splitlines()]
    code = [line for line in lines if not line or line.startswith("     ")]
    return textwrap.dedent("\n".join(code)).strip() + "\n"


def test_the_example_compiles_without_warnings_and_passes_the_check(gridbench):
    gridbench.write("tiny.c", example_in_header())
    gridbench("check", "--solver", "tiny.c", "--cflags", "-Wall -Wextra -Werror")


def test_the_check_runs_the_example_rather_than_skipping_it(gridbench):
    example = example_in_header()
    assert example.count("i < 4") == 1
    gridbench.write("tiny.c", example.replace("i < 4", "i < 3"))
    gridbench("check", "--solver", "tiny.c", "--quick", status=1)
