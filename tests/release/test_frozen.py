"""The comparison with a frozen release allows additions, and nothing else."""
import pytest

from release.frozen import differences


@pytest.mark.parametrize("pattern, allowed, broken", [
    ({"cost": 5}, {"cost": 5, "new": 1}, {"price": 5}),
    ({"cost": None}, {"cost": None}, {}),
    (1, 1, True),
    (1, 1, 1.0),
    ("1", "1", 1),
    (2.0, 2, 2.0001),
    ([1, 2], [1, 2], [1, 2, 3]),
    ([{"a": 1}], [{"a": 1, "b": 2}], [{"a": 2}]),
    ("<number>", 3, "3"),
    ("<number>", 3.5, True),
    ("<integer>", 3, 3.5),
    ("<string|null>", None, 0),
    ({"<each>": "<number>"}, [1, 2.5], [1, None]),
    ({"<each>": "<number>"}, [1], []),
    ({"<starts>": ["a", "b"]}, ["a", "b", "c"], ["a", "c", "b"]),
    ({"<includes>": [{"a": 1}, {"a": 2}]}, [{"a": 2}, {"a": 3}, {"a": 1}], [{"a": 1}, {"a": 3}]),
])
def test_a_pattern_tells_an_addition_from_a_break(pattern, allowed, broken):
    assert not list(differences(pattern, allowed))
    assert list(differences(pattern, broken))
