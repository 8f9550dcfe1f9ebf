"""How a scenario's text becomes JSON, and how it is compared with JSON.

YAML's own rules would make `on` true and `007` seven, so a value has a type only if JSON would give it one.
"""

import json
import re
from typing import Any

_LITERAL = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,29})(\.[0-9]+)?")


class Quoted(str):
    """A value that was written in quotes, and so is text whatever it looks like."""


def typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: typed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [typed(each) for each in value]
    if isinstance(value, Quoted):
        return str(value)
    if isinstance(value, str) and _LITERAL.fullmatch(value.lower()):
        return json.loads(value.lower())
    return value


def is_part(expected: Any, actual: Any) -> bool:
    """Keys may be left out, but not all of them, or the expectation could never be missed."""
    if isinstance(expected, dict) and expected and isinstance(actual, dict):
        return all(key in actual and is_part(each, actual[key]) for key, each in expected.items())
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(is_part, expected, actual))
    if isinstance(actual, str):  # A child may be called 123.
        return bool(expected == actual)
    wanted = typed(expected)
    return bool(wanted == actual) and isinstance(wanted, bool) == isinstance(actual, bool)


def side_by_side(expected: Any, actual: Any) -> tuple[Any, Any]:
    """The two as a miss shows them: of what came, only the keys that were asked about, if it has them."""
    if (
        isinstance(expected, dict)
        and expected
        and isinstance(actual, dict)
        and expected.keys() <= set(actual)
    ):
        pairs = {key: side_by_side(each, actual[key]) for key, each in expected.items()}
        return {key: each[0] for key, each in pairs.items()}, {key: each[1] for key, each in pairs.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        items = list(map(side_by_side, expected, actual))
        return [each[0] for each in items], [each[1] for each in items]
    return expected if isinstance(actual, str) else typed(expected), actual
