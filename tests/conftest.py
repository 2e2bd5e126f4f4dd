"""Fixtures for running the program as a user does."""
import collections
import os
import shutil
from pathlib import Path

import pytest

from browser import CHROMIUM, DRIVER, start_browser
from program import SANITIZED, Program
from teams import Team


@pytest.fixture
def gridbench(tmp_path):
    """The program, working in this test's own empty folder."""
    return Program(tmp_path)


@pytest.fixture
def team(tmp_path, monkeypatch):
    """An empty git repository, with a cache of builds of its own."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    monkeypatch.setenv("GRIDBENCH_CACHE", str(tmp_path / "the cache"))
    monkeypatch.setenv("BUILD_LOG", str(tmp_path / "builds.txt"))
    return Team.create(tmp_path / "our repository")


@pytest.fixture
def movingai():
    folder = os.environ.get("GRIDBENCH_MOVINGAI")
    if not folder:
        pytest.skip("configure with -DGRIDBENCH_MOVINGAI=DIR to test against real maps")
    return Path(folder)


@pytest.fixture(scope="session")
def browser():
    """One Chromium for all the tests of a run. See browser.Page."""
    pytest.importorskip("selenium")
    if SANITIZED or not (CHROMIUM and DRIVER):
        pytest.skip("needs Chromium, unsanitized")
    with start_browser() as started:
        yield started


def pytest_collection_modifyitems(items):
    """A sanitized program is slow to start, and one test's cases reach much the same code.

    So under the sanitizers a test runs its first two cases, and then every fourth. A test that is marked
    `sanitized_every(n)` runs its first case and every nth instead.
    """
    if not SANITIZED:
        return
    seen = collections.Counter()
    kept = []
    for item in items:
        number = seen[item.function]
        seen[item.function] += 1
        marker = item.get_closest_marker("sanitized_every")
        is_kept = number % marker.args[0] == 0 if marker else number < 2 or number % 4 == 0
        if is_kept:
            kept.append(item)
    items[:] = kept
