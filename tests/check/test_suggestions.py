"""A failure names the options that account for it, and gives only a cause that was tested."""
import json
import subprocess

import pytest

from program import ROOT

SMALL = "--max-cells", 400

# The words of $DIFFERENCES, and the options that describe them.
DIFFERENCES = [
    *((name, f"--conventions {name}") for name in (
        "reversed", "no-start", "waypoints", "xy", "float32", "open-endpoints", "distinct-endpoints",
        "reachable-only")),
    *((name, f"--pricing {name}") for name in ("leave", "mean", "area")),
    *((f"diagonal={length}", f"--diagonal-cost {length}") for length in ("1", "1.41", "2")),
    ("diagonal=1.41421356 reports-cost", "--diagonal-cost 1.41421356"),
    ("diagonal=1.5 unweighted", "--diagonal-cost 1.5"),
    *((f"corners={walls}", f"--cut-corners {rule}") for walls, rule in enumerate(("never", "one", "always"))),
    ("reversed no-start", "--conventions reversed,no-start"),
    ("xy diagonal=1.5", "--diagonal-cost 1.5 --conventions xy"),
    ("diagonal=1.414 mean float32 reports-cost",
     "--diagonal-cost 1.414 --pricing mean --conventions float32"),
    ("corners=2 area diagonal=1.5 waypoints open-endpoints",
     "--cut-corners always --diagonal-cost 1.5 --pricing area --conventions waypoints,open-endpoints"),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    built = tmp_path_factory.mktemp("unconventional") / "unconventional.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-I", ROOT / "algorithms" / "include",
                    ROOT / "tests" / "check" / "unconventional.c", "-o", built, "-lm"], check=True)
    return built


@pytest.fixture
def check(gridbench, library):
    def run(differences, *options, status=1):
        return gridbench("check", "--solver", library, "--quick", *options, env={"DIFFERENCES": differences},
                         status=status).stdout
    return run


@pytest.fixture
def failure(gridbench, library):
    def run(differences, *options):
        result = gridbench.json("check", "--solver", library, *options, env={"DIFFERENCES": differences},
                                status=1)
        return result["failures"][0]
    return run


@pytest.mark.sanitized_every(len(DIFFERENCES) - 1)
@pytest.mark.parametrize("differences, options", DIFFERENCES)
def test_a_convention_is_named_and_excuses_no_bug(check, failure, differences, options):
    words = options.split()
    assert failure(differences, *SMALL, "--no-shrink")["suggested_options"] == words
    check(differences, "--max-cells", 100, *words, status=0)

    buggy = f"{differences} bug-tenth-column"
    assert failure(buggy, *SMALL, *words, "--no-shrink")["suggested_options"] == []


@pytest.mark.sanitized_every(4)
@pytest.mark.parametrize("differences, options", DIFFERENCES[::4])
def test_a_convention_beside_a_bug_is_named_but_not_suggested(failure, differences, options):
    found = failure(f"{differences} bug-tenth-column", *SMALL, "--no-shrink")
    assert found["suggested_options"] == [] and options in found["cause"]


def test_keep_going_lists_a_bug_apart_from_a_convention_of_the_same_kind(check):
    text = check("distinct-endpoints bug-tenth-column", *SMALL, "--keep-going", "--no-shrink", "--json")
    odd_query, *bugs = json.loads(text)["failures"]
    assert odd_query["kind"] == "missed-route" and odd_query["from"] == odd_query["to"]
    assert any(len(bug["map"]) > 9 for bug in bugs)


def test_the_words_are_printed_for_a_shrunk_failure(check):
    text = check("reversed")
    assert "from the goal to the start" in text and "add --conventions reversed\n" in text


def test_only_what_is_missing_is_suggested(check, failure):
    differences = "reversed xy mean diagonal=1.5"
    given = *SMALL, "--conventions", "xy", "--moves", 4
    words = failure(differences + " reports-cost", *given)["suggested_options"]
    assert words == ["--pricing", "mean", "--conventions", "reversed"]
    check(differences + " reports-cost", *given, *words, status=0)


def test_an_option_that_was_wrongly_given_is_put_right(check, failure):
    given = *SMALL, "--diagonal-cost", 1.5
    words = failure("", *given)["suggested_options"]
    assert words == ["--diagonal-cost", "sqrt2"]
    check("", *given, *words, status=0)


@pytest.mark.sanitized_every(3)
@pytest.mark.parametrize("length", ["1.4", "1.2", "1.414"])
def test_a_diagonal_is_fitted_finely_from_choices_alone(failure, length):
    found = failure(f"diagonal={length} unweighted", "--max-cells", 20_000, "--no-shrink")
    assert found["suggested_options"] == ["--diagonal-cost", length]


def test_an_inexact_search_is_given_no_false_price(failure):
    found = failure("diagonal=1.4 unweighted bug-overestimates reversed", "--max-cells", 2000, "--no-shrink")
    assert "--conventions reversed" in found["cause"] and "diagonal" not in found["cause"]


@pytest.mark.parametrize("differences", ["bug-overestimates reports-cost unweighted", "bug-ignores-costs"])
def test_a_true_price_is_named_beside_a_mistake_in_the_search(failure, differences):
    found = failure(f"diagonal=1.4 {differences}", "--max-cells", 20_000, "--no-shrink")
    assert found["suggested_options"] == [] and "--diagonal-cost 1.4 " in found["cause"]


def test_a_hang_without_a_route_is_not_blamed_on_earlier_queries(failure):
    found = failure("hangs", *SMALL, "--time-limit", "500ms", "--no-shrink", "--jobs", 1)
    assert found["suggested_options"] == ["--conventions", "reachable-only"]
    assert "earlier" not in found["cause"]


def test_state_that_survives_a_query_without_a_route_is_no_convention(failure):
    found = failure("bug-remembers-no-route", *SMALL)
    assert found["suggested_options"] == []
    assert "survives from an earlier" in found["cause"] and "--conventions" not in found["cause"]


def test_a_corner_rule_that_is_not_claimed_is_told_in_words(failure):
    found = failure("corners=2 claims-no-corners reversed", *SMALL)
    assert found["suggested_options"] == []
    assert "GB_CORNER_RULE_ALWAYS" in found["cause"] and "--conventions reversed" in found["cause"]


def test_a_convention_is_told_under_a_small_limit_on_size(failure):
    found = failure("reversed reachable-only", "--max-cells", 9)
    assert found["suggested_options"] == ["--conventions", "reversed,reachable-only"]


def test_a_solver_without_diagonal_steps_does_not_price_them_at_2(failure):
    found = failure("bug-no-diagonals unweighted", *SMALL)
    assert found["suggested_options"] == [] and found["cause"].startswith("It takes no diagonal steps")


@pytest.mark.parametrize("bug, shown", [
    ("bug-ignores-costs", "ignores the costs"), ("bug-transposed-map", "swaps rows and columns")])
def test_a_misreading_of_the_map_is_named(failure, bug, shown):
    found = failure(bug, *SMALL)
    assert found["suggested_options"] == [] and found["cause"].startswith(f"It {shown}")


def test_nothing_is_said_where_no_guess_holds(check, failure):
    options = *SMALL, "--no-shrink"
    assert failure("bug-tenth-column", *options)["cause"] is None
    assert "Likely cause" not in check("bug-tenth-column", *options)


def test_a_wall_under_an_endpoint_is_drawn(check):
    text = check("open-endpoints", *SMALL)
    assert "(s: the start is a wall)" in text
    assert "s" in text.split("there is no route\n")[1].split("(s:")[0]
