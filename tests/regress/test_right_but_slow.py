"""Three classic ways to be right but slow. Their work shows it, however busy the machine is."""
import shutil
from pathlib import Path

import pytest

from measure.runs import bench
from program import SANITIZED

PLUGINS = Path(__file__).parent / "plugins"


@pytest.mark.skipif(SANITIZED or not shutil.which("valgrind"),
                    reason="needs Valgrind, and a build that it can run")
@pytest.mark.parametrize("flaw, workload", [
    ("whole_grid_reset", ("--sizes", 128, "--query-kind", "short")),
    ("linear_decrease_key", ("--sizes", 128)),
    ("ties_toward_start", ("--sizes", 64)),
])
def test_the_flaw_shows_in_the_instructions(gridbench, flaw, workload):
    solvers = f"{PLUGINS / 'no_flaw.c'},{PLUGINS / flaw}.c"
    run = bench(gridbench, "--solvers", solvers, *workload, "--instructions", "--no-precheck")
    sound, flawed = run["results"]
    assert flawed["answers"] == sound["answers"]
    assert flawed["instructions"] > 1.05 * sound["instructions"]
