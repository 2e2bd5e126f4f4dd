"""The default check catches every faulty solver, on five seeds, and shows it on a small map."""
import re
import resource
import subprocess

import pytest

from faults.catalogue import DESCRIBED_BY, FAULTS, PARTLY_DESCRIBED, cells_of, naming
from program import ROOT, SANITIZED

SEEDS = [2] if SANITIZED else [2, 3, 4, 5]
# Large maps and long sequences take too long to shrink under the sanitizers.
LARGE = [fault for fault in FAULTS if fault.cells > 300 or fault.name == "16-bit-stamps"]


def fix_stack_size():
    """The size of map at which a recursion overflows must not depend on the shell's limit."""
    resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, resource.getrlimit(resource.RLIMIT_STACK)[1]))


def find(gridbench, fault, *options):
    result = gridbench.json("check", *naming(fault.solver), *options, status=1, env={"FAULT": fault.name},
                            preexec_fn=fix_stack_size)
    assert result["passed"] is False
    (failure,) = result["failures"]
    assert failure["suggested_options"] == DESCRIBED_BY.get(fault.name, "").split()
    assert "With --" not in (failure["cause"] or "") or fault.name in PARTLY_DESCRIBED
    return failure


def for_each_fault(test):
    """The sanitizers watch gridbench's own code, which is much the same whatever the fault."""
    test = pytest.mark.sanitized_every(24)(test)
    return pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault.solver}:{fault.name}")(test)


def test_every_mistake_in_the_sources_is_listed():
    written = {(source.stem, name) for source in (ROOT / "tests" / "faults").glob("*.c")
               for name in re.findall(r'has_fault\(\s*"([^"]+)"', source.read_text())
               if not name.startswith(("right-", "hangs-"))}
    assert written == {(fault.solver, fault.name) for fault in FAULTS}


@for_each_fault
def test_shrinks_to_a_small_map_that_replays_from_any_folder(gridbench, fault, monkeypatch):
    if SANITIZED and fault in LARGE:
        pytest.skip("too slow to shrink under the sanitizers")
    # Shrinking is given time to run to its end, so the size does not depend on the machine's load.
    failure = find(gridbench, fault, "--shrink-time", "1h")
    assert failure["kind"] in fault.kinds.split()
    assert cells_of(failure) <= fault.cells
    elsewhere = gridbench.folder / "elsewhere"
    elsewhere.mkdir()
    monkeypatch.setenv("FAULT", fault.name)
    replay = subprocess.run(failure["replay"], shell=True, cwd=elsewhere, capture_output=True, text=True,
                            preexec_fn=fix_stack_size)
    assert replay.returncode == 1, replay.stderr
    if fault.name == "fixed-size-arrays":
        # An overrun reads what happens to lie there, so another process may see another kind, and save it.
        assert any(f"FAILED   {kind}\n" in replay.stdout for kind in fault.kinds.split())
        return
    assert f"FAILED   {failure['kind']}\n" in replay.stdout
    assert not list(elsewhere.iterdir())


@for_each_fault
def test_is_caught_on_other_seeds(gridbench, fault):
    for seed in SEEDS:
        assert find(gridbench, fault, "--seed", seed, "--no-shrink")["kind"] in fault.kinds.split(), seed
