"""What every command has in common."""
import re
import shutil
import subprocess

import pytest

from program import BINARY


def commands(gridbench):
    listing = gridbench("--help").stdout.split("Commands:")[1].split("Example")[0]
    return [name.split() for name in re.findall(r"^  ((?:lab )?\w+)", listing, re.MULTILINE)]


def test_every_command_has_help_with_an_example(gridbench):
    found = commands(gridbench)
    assert ["solve"] in found and ["lab", "grade"] in found
    for words in found:
        text = gridbench(*words, "--help").stdout
        assert f"gridbench {' '.join(words)}" in text.split("Examples:")[1]
        assert "\033" not in text


@pytest.mark.parametrize(
    "words, cause",
    [
        (["slove"], "unknown command 'slove'"),
        (["lab"], "lab grade"),
        (["solve"], "too few arguments"),
        (["list", "extra"], "unexpected argument 'extra'"),
        (["gen", "open", "--siz", "4"], "did you mean --size?"),
        (["gen", "open", "--size"], "--size needs a value"),
        (["gen", "open", "--size", "big"], "--size: expected"),
        (["list", "--json=yes"], "takes no value"),
    ],
)
def test_bad_usage_exits_2_and_names_the_cause(gridbench, words, cause):
    assert cause in gridbench.refusal(*words)


def test_a_failed_write_to_standard_output_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([BINARY, "list"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "standard output" in done.stderr


@pytest.mark.skipif(not shutil.which("man"), reason="needs man")
def test_the_man_page_renders_cleanly_with_every_command(gridbench):
    gridbench("manual", "man", "-o", "gridbench.1")
    done = subprocess.run(
        ["man", "--warnings", "-l", "gridbench.1"], cwd=gridbench.folder, capture_output=True, text=True
    )
    if "minimized" in done.stdout:
        pytest.skip("this system has had its man command removed")
    assert done.stderr == ""
    assert all(f"gridbench {' '.join(words)}" in done.stdout for words in commands(gridbench))


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("sol", "solve"),
        ("lab gr", "grade"),
        ("solve map --cut", "--cut-corners"),
        ("check --solver flat-a", "flat-astar"),
    ],
)
def test_completion(gridbench, typed, offered):
    script = (
        f"{gridbench('manual', 'bash').stdout}\n"
        f"COMP_WORDS=(gridbench {typed}); COMP_CWORD={len(typed.split())}\n"
        '_gridbench; echo "${COMPREPLY[@]}"'
    )
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.split() == [offered]
