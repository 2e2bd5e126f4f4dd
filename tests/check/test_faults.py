"""The default check catches every faulty solver, on five seeds, and shows it on a small map."""
import re
import subprocess

import pytest

from faults.catalogue import FAULTS, cells_of, naming
from program import ROOT, SANITIZED

# Shrinking these takes seconds, so only the test that is about large cases does it.
LARGE = [fault for fault in FAULTS if fault.cells > 300 or fault.name == "16-bit-stamps"]
SEEDS = [2] if SANITIZED else [2, 3, 4, 5]
# The sanitizers watch gridbench's own code, which is much the same whatever the fault.
TRIED = FAULTS[::6] if SANITIZED else FAULTS


def find(gridbench, fault, *options):
    result = gridbench.json("check", *naming(fault.solver), *options, status=1, env={"FAULT": fault.name})
    assert result["passed"] is False
    (failure,) = result["failures"]
    return failure


def named(faults):
    return pytest.mark.parametrize("fault", faults, ids=lambda fault: f"{fault.solver}:{fault.name}")


def test_every_mistake_in_the_sources_is_listed():
    written = {(source.stem, name) for source in (ROOT / "tests" / "faults").glob("*.c")
               for name in re.findall(r'has_fault\(\s*"([^"]+)"', source.read_text())
               if not name.startswith(("right-", "hangs-"))}
    assert written == {(fault.solver, fault.name) for fault in FAULTS}


@named([fault for fault in TRIED if fault not in LARGE])
def test_shrinks_to_a_small_map_that_replays_from_any_folder(gridbench, fault, monkeypatch):
    failure = find(gridbench, fault, "--shrink-time", 60 if fault.cells <= 16 else 1)
    assert failure["kind"] in fault.kinds.split()
    assert cells_of(failure) <= (fault.cells if fault.cells <= 16 else 1000)
    elsewhere = gridbench.folder / "elsewhere"
    elsewhere.mkdir()
    monkeypatch.setenv("FAULT", fault.name)
    replay = subprocess.run(failure["replay"], shell=True, cwd=elsewhere, capture_output=True, text=True)
    assert replay.returncode == 1, replay.stderr
    assert failure["kind"] in replay.stdout
    assert not list(elsewhere.iterdir())


@named(TRIED)
def test_is_caught_on_other_seeds(gridbench, fault):
    for seed in SEEDS + [1] * (fault in LARGE and not SANITIZED):
        assert find(gridbench, fault, "--seed", seed, "--no-shrink")["replay"]


@pytest.mark.skipif(SANITIZED, reason="large maps are slow under the sanitizers")
@named([fault for fault in FAULTS if fault.name in ("8-bit-coordinates", "16-bit-steps")])
def test_a_fault_of_size_shrinks_to_about_that_size(gridbench, fault):
    assert cells_of(find(gridbench, fault, "--shrink-time", 60)) <= fault.cells
