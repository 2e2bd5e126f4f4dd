"""Every command that a release recorded still gives its exit status and its output."""
import csv
import hashlib
import json
import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from release.frozen import RELEASES, differences, load


def read_csv(text):
    rows = csv.DictReader(text.splitlines())
    return {"columns": rows.fieldnames, "rows": [{key: read_cell(row[key]) for key in row} for row in rows]}


def read_cell(text):
    """A number as a number, so that 5 and 5.0 are the same."""
    return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else text


def read_element(element):
    return {"tag": element.tag, **element.attrib, "children": [read_element(child) for child in element]}


READERS = {
    "json": json.loads,
    "json-lines": lambda text: [json.loads(line) for line in text.splitlines()],
    "lines": str.splitlines,
    "sha256": lambda text: hashlib.sha256(text.encode()).hexdigest(),
    "csv": read_csv,
    "xml": lambda text: read_element(ElementTree.fromstring(text)),
}


@pytest.fixture(scope="module")
def plugins(tmp_path_factory):
    """Each release's plug-in, built against that release's header."""
    folder = tmp_path_factory.mktemp("plugins")
    for release in RELEASES:
        subprocess.run(["cc", "-shared", "-fPIC", f"-I{release / 'include'}", release / "files" / "plugin.c",
                        "-o", folder / f"{release.name}.so"], check=True)
    return folder


@pytest.mark.parametrize("release, case", [
    pytest.param(release, case, id=f"{release.name}:{path.stem}:{name}")
    for release in RELEASES for path in sorted(release.glob("outputs/*.json"))
    for name, case in load(path).items()
])
def test_the_command_gives_what_it_did(gridbench, plugins, release, case):
    if "needs" in case and not shutil.which(case["needs"]):
        pytest.skip(f"needs {case['needs']}")
    shutil.copytree(release / "files", gridbench.folder, dirs_exist_ok=True)
    shutil.copy(plugins / f"{release.name}.so", gridbench.folder / "plugin.so")
    for command in case.get("before", []):
        gridbench(*shlex.split(command))

    done = gridbench(*shlex.split(case["command"]), status=None, env=case.get("env"))
    assert done.returncode in case["statuses"], f"{case['command']}\n{done.stdout}\n{done.stderr}"
    if "read" in case:
        text = (gridbench.folder / case["file"]).read_text() if "file" in case else done.stdout
        found = list(differences(case["output"], READERS[case["read"]](text)))
        assert not found, "\n".join([case["command"], *found])


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_trace_has_every_line_that_it_had(gridbench, release):
    shutil.copytree(release / "files" / "maps", gridbench.folder / "maps")
    stored = READERS["json-lines"]((release / "trace.jsonl").read_text())
    solvers = ",".join(solver["name"] for solver in stored[0]["solvers"])
    printed = gridbench("trace", stored[0]["source"], "--solvers", solvers, "--as", "jsonl").stdout
    known_types = {line["type"] for line in stored}
    lines = [line for line in READERS["json-lines"](printed) if line["type"] in known_types]
    assert not list(differences(stored, lines))
