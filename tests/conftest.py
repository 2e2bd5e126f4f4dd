"""Fixtures for running the program as a user does."""
import os
from pathlib import Path

import pytest

from program import Program


@pytest.fixture
def gridbench(tmp_path):
    """The program, working in this test's own empty folder."""
    return Program(tmp_path)


@pytest.fixture
def movingai():
    folder = os.environ.get("GRIDBENCH_MOVINGAI")
    if not folder:
        pytest.skip("configure with -DGRIDBENCH_MOVINGAI=DIR to test against real maps")
    return Path(folder)
