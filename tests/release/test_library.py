"""A program written against a release prints the same with today's library."""
import os
import subprocess

import pytest

from program import BINARY, ROOT, SANITIZED
from release.frozen import RELEASES

STRICT = ["-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types",
          "-Werror=int-conversion"]
SANITIZERS = [f"-fsanitize={os.environ['GRIDBENCH_SANITIZE']}"] if SANITIZED else []


@pytest.mark.parametrize("headers", ["today", "frozen"])  # source compatibility, and binary compatibility
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_program_prints_what_it_did(release, headers, tmp_path):
    include = ROOT / "algorithms" / "include" if headers == "today" else release / "include"
    library = BINARY.parent / "algorithms"
    subprocess.run(["cc", "-std=c11", *STRICT, *SANITIZERS, f"-I{include}", release / "library.c",
                    f"-L{library}", f"-Wl,-rpath,{library}", "-lgridbench", "-lm", "-pthread",
                    "-o", tmp_path / "program"], check=True)
    printed = subprocess.run([tmp_path / "program"], stdout=subprocess.PIPE, text=True, check=True).stdout
    assert printed.splitlines() == (release / "library.txt").read_text().splitlines()
