"""A duel's statistics, held to SciPy's on fixed samples and to their promises on simulated ones."""
import ctypes
import subprocess

import numpy as np
import pytest
from scipy import stats

from program import ROOT

SAME, INCONCLUSIVE, FASTER, SLOWER = range(4)
LOOKS = 8
SOURCES = ["regress/duel/paired.c", "measure/statistics.c", "support/memory.c"]


class Rule(ctypes.Structure):
    _fields_ = [("threshold", ctypes.c_double), ("comparisons", ctypes.c_size_t)]


class Result(ctypes.Structure):
    _fields_ = [("verdict", ctypes.c_int), ("ratio", ctypes.c_double), ("low", ctypes.c_double),
                ("high", ctypes.c_double), ("rounds", ctypes.c_size_t)]


@pytest.fixture(scope="module")
def paired(tmp_path_factory):
    """Calls paired_judge or paired_replay."""
    path = tmp_path_factory.mktemp("paired") / "paired.so"
    subprocess.run(["cc", "-O1", "-shared", "-fPIC", "-D_GNU_SOURCE", "-I.", "-I../algorithms/include",
                    *SOURCES, "-lm", "-o", path], cwd=ROOT / "bench", check=True)
    library = ctypes.CDLL(str(path))

    def call(name, ratios, threshold=0.02, comparisons=1):
        function = getattr(library, f"paired_{name}")
        function.restype = Result
        values = (ctypes.c_double * len(ratios))(*ratios)
        return function(values, ctypes.c_size_t(len(ratios)), Rule(threshold, comparisons))
    return call


def noisy(ratio, count, seed, spread=0.01):
    """With tails as long as timings have."""
    return ratio * np.exp(spread * np.random.RandomState(seed).standard_t(2, count))


@pytest.mark.parametrize("comparisons", [1, 3, 40])
@pytest.mark.parametrize("count", [16, 17, 54, 181, 1000])
def test_the_interval_is_the_narrowest_that_the_sign_test_allows(paired, count, comparisons):
    ratios = noisy(1.03, count, seed=count)
    result = paired("judge", ratios, comparisons=comparisons)
    risk = 0.05 / LOOKS / comparisons

    def is_rejected(median):
        return stats.binomtest(int(np.sum(ratios > median)), count).pvalue <= risk

    assert result.ratio == pytest.approx(np.median(ratios), rel=1e-12)
    assert is_rejected(result.low - 1e-9) and not is_rejected(result.low + 1e-9)
    assert is_rejected(result.high + 1e-9) and not is_rejected(result.high - 1e-9)


def test_too_few_rounds_settle_nothing(paired):
    assert paired("judge", [9.0] * 8).verdict == INCONCLUSIVE
    assert paired("judge", [9.0] * 9).verdict == SLOWER
    assert paired("judge", [9.0] * 9, comparisons=2).verdict == INCONCLUSIVE


@pytest.mark.parametrize("ratio, verdict", [(1, SAME), (1.05, SLOWER), (0.95, FASTER), (1.02, INCONCLUSIVE)])
def test_it_stops_once_it_is_sure(paired, ratio, verdict):
    result = paired("replay", noisy(ratio, 300, seed=1))
    assert result.verdict == verdict
    assert result.rounds == 300 if verdict == INCONCLUSIVE else result.rounds <= 54


def test_looking_again_and_again_keeps_within_the_risk(paired):
    """The hardest case for false alarms: the true ratio stands exactly on the threshold."""
    trials = 1000
    alarms = sum(paired("replay", noisy(1.02, 200, seed)).verdict == SLOWER for seed in range(trials))
    assert alarms <= 0.025 * trials
