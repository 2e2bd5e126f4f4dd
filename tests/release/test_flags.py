"""Every command of a release still takes its flags, with the values that they took."""
import pytest

from release.frozen import RELEASES, load

pytestmark = pytest.mark.parametrize("command, flags", [
    pytest.param(command.split(), flags, id=f"{release.name}:{command}")
    for release in RELEASES for command, flags in load(release / "flags.json").items()
])


def assert_parses(gridbench, command, words):
    """Flags are read in order, so help is printed only if all those before it were understood."""
    assert f"gridbench {' '.join(command)}" in gridbench(*command, *words, "--help").stdout


def test_flags_take_their_values(gridbench, command, flags):
    gridbench.write("file", "7\n")  # --seed-file is read at once
    pairs = [(flag, value) for flag, values in flags["values"].items() for value in values]
    assert_parses(gridbench, command, [word for pair in pairs for word in pair])
    assert_parses(gridbench, command, [f"{flag}={value}" for flag, value in pairs])


def test_switches_take_no_value(gridbench, command, flags):
    # One at a time, since a switch that took a value would swallow the word after it.
    for switch in flags["switches"]:
        assert_parses(gridbench, command, [switch])


def test_letters_stand_for_the_same_flags(gridbench, command, flags):
    assert gridbench(*command, "-h").stdout == gridbench(*command, "--help").stdout
    for letter, flag in flags["letters"].items():
        assert gridbench.refusal(*command, letter) == gridbench.refusal(*command, flag)
        assert_parses(gridbench, command, [letter, flags["values"][flag][0]])
