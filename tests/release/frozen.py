"""Finds the frozen releases, and compares what a build gives with what they recorded."""
import json
import math
from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/flags.json"))
assert RELEASES, "no frozen release was found"

TYPES = {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string", list: "list",
         dict: "object"}


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def differences(expected, actual, place="output"):
    """Where `actual` breaks the pattern `expected`. README.md describes patterns."""
    if isinstance(expected, str) and expected.startswith("<") and expected.endswith(">"):
        if not has_type(actual, expected[1:-1].split("|")):
            yield f"{place}: {actual!r} is not {expected}"
    elif isinstance(expected, dict) and expected.keys() & {"<each>", "<includes>", "<starts>"}:
        yield from list_differences(expected, actual, place)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            if key in actual:
                yield from differences(value, actual[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is missing"
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual)):
            yield from differences(*pair, f"{place}[{index}]")
    elif not is_same_value(expected, actual):
        yield f"{place}: {actual!r} was {expected!r}"


def list_differences(expected, actual, place):
    ((rule, wanted),) = expected.items()
    if not isinstance(actual, list) or not actual:
        yield f"{place}: {actual!r} is not a list with something in it"
    elif rule == "<starts>":
        yield from differences(wanted, actual[:len(wanted)], place)
    elif rule == "<each>":
        yield from differences([wanted] * len(actual), actual, place)
    else:
        for item in wanted:
            if all(any(differences(item, candidate)) for candidate in actual):
                attempts = (list(differences(item, candidate, f"{place}[{index}]"))
                            for index, candidate in enumerate(actual))
                yield f"{place} lacks {item!r:.100}; the nearest has {min(attempts, key=len)}"


def has_type(value, names):
    name = TYPES[type(value)]
    return name in names or (name == "integer" and "number" in names)


def is_same_value(expected, actual):
    if type(expected) is float and type(actual) in (int, float):
        return math.isclose(expected, actual, rel_tol=1e-9)
    return type(expected) is type(actual) and expected == actual
