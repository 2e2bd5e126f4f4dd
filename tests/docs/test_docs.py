"""The manual's commands run, and its links lead somewhere."""
import os
import re
import subprocess

import pytest

from program import BINARY, ROOT, SANITIZED

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A command that is meant to find a fault must exit with 1: not with 0, and not with 2.
MUST_EXIT_1 = r"status=0; \1 || status=$?; [ $status = 1 ]"


def blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.skipif(SANITIZED, reason="the commands have tests of their own")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_order(page, tmp_path):
    environment = {
        **os.environ,
        "PATH": f"{BINARY.parent}:{os.environ['PATH']}",
        "GRIDBENCH_SOURCE": str(ROOT),
        "GRIDBENCH_CACHE": str(tmp_path / "cache"),
    }
    script = re.sub(r"^(.*?) +# exits 1$", MUST_EXIT_1, "\n".join(blocks(page)), flags=re.MULTILINE)
    assert "|| true" not in script
    done = subprocess.run(
        ["bash", "-exo", "pipefail", "-c", script],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
