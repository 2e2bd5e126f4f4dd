"""The packages, used as Gradescope and Kattis use them."""
import json
import os
import shutil
import subprocess
import zipfile

import pytest

from grading import changed, check_results, feedback, grade, model
from program import ROOT, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="the packages compile programs of their own")


def unpack(archive, folder):
    with zipfile.ZipFile(archive) as packed:
        assert packed.testzip() is None
        for entry in packed.infolist():
            os.chmod(packed.extract(entry, folder), entry.external_attr >> 16)
        return packed.namelist()


def test_the_gradescope_zip_builds_and_grades(gridbench):
    gridbench("lab", "package", "bfs", "--seed", 99)
    root = gridbench.folder / "autograder"
    names = unpack(gridbench.folder / "bfs-autograder.zip", root / "source")
    assert {"setup.sh", "run_autograder"} <= set(names)
    assert not [name for name in names if "solution" in name]
    subprocess.run(["bash", root / "source/setup.sh"], check=True, env={**os.environ, "CFLAGS": "-O0"})
    (root / "source/run_autograder").rename(root / "run_autograder")
    root = root.rename(gridbench.folder / "moved")

    gridbench.write("moved/submission/bfs.c", changed(model("bfs"), " && parent[goal] == NONE", ""))
    subprocess.run([root / "run_autograder"], check=True)
    results = check_results(json.loads((root / "results/results.json").read_text()))
    assert 80 < results["score"] < 100
    here = grade(gridbench, "bfs", root / "submission", "--seed", 99, "--shrink-time", 0)
    assert results["score"] == here["score"]
    assert "asked for neighbours" in feedback(results) and "gridbench trace -" in feedback(results)


def test_the_same_files_give_the_same_zip(gridbench):
    lab = shutil.copytree(ROOT / "labs" / "neighbors", gridbench.folder / "mine")
    script = lab / "starter" / "vérifier.sh"
    script.write_text("")
    script.chmod(0o700)
    gridbench("lab", "package", lab, "--seed", 1, "-o", "first.zip")
    os.utime(script, (1e9, 1e9))
    gridbench("lab", "package", lab, "--seed", 1, "-o", "second.zip", env={"TZ": "JST-9"})
    assert (gridbench.folder / "first.zip").read_bytes() == (gridbench.folder / "second.zip").read_bytes()

    with zipfile.ZipFile(gridbench.folder / "first.zip") as packed:
        assert {entry.date_time for entry in packed.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        for name, mode in [("setup.sh", 0o755), ("lab/starter/vérifier.sh", 0o755), ("seed", 0o644)]:
            assert packed.getinfo(name).external_attr >> 16 & 0o777 == mode


def test_each_zip_gets_a_secret_seed_unless_one_is_given(gridbench):
    seeds = [gridbench.json("lab", "package", "neighbors", "-o", "a.zip")["seed"] for _ in range(2)]
    assert seeds[0] != seeds[1]
    assert zipfile.ZipFile(gridbench.folder / "a.zip").read("seed").decode().strip() == seeds[1]
    assert "grades a function" in gridbench.refusal("lab", "package", "neighbors", "--kattis", "kattis")


def test_the_kattis_validator(gridbench):
    gridbench("lab", "package", "labyrinth", "--kattis", "kattis")
    folder, source = gridbench.folder, "output_validators/labyrinth/validate.c"
    assert source in zipfile.ZipFile(folder / "labyrinth-autograder.zip").namelist()
    subprocess.run(["cc", "-o", folder / "validate", folder / "kattis" / source], check=True)

    def validate(given, answer, output):
        command = [folder / "validate", given, answer, f"{folder}/"]
        return subprocess.run(command, input=output.encode()).returncode
    inputs = list(folder.glob("kattis/data/secret/*.in"))
    assert len(inputs) > 50
    for given in inputs:
        answer = given.with_suffix(".ans")
        assert validate(given, answer, answer.read_text()) == 42

    given, answer = gridbench.write("in", "2 3\nA.#\n.B.\n"), gridbench.write("ans", "YES\n2\nRD\n")
    assert validate(given, answer, "YES\r\n2\r\nDR") == 42
    for output, named in [("NO", "route of 2"), ("YES 4 DRRL", "shortest has 2"), ("YES 2 RR", "wall"),
                          ("YES 2 UD", "leaves"), ("YES 3 RD", "says 3"), ("YES 1 R", "not at B"),
                          ("YES 2 RX", "not L, R"), ("", "must begin")]:
        assert validate(given, answer, output) == 43
        assert named in (folder / "judgemessage.txt").read_text()
