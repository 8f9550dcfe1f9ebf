"""Reads a scenario's file, and remembers the line of everything in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from parlor_tools.decoding import decode
from parlor_tools.scenario.models import (
    BOT,
    Expect,
    Result,
    Scenario,
    Standing,
    Step,
    Toast,
    Visitor,
    not_among,
    quoted,
)
from parlor_tools.scenario.values import Quoted

MAX_BYTES = 256 * 1024
MAX_NESTING = 16
MAX_VALUES = 100_000
"""With each alias counted as what it stands for."""

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_KINDS = {
    "bool": "true or false",
    "dict": "keys and values, such as {a: b}",
    "float": "a number",
    "int": "a whole number",
    "list": "a list",
    "model": "keys and values, such as {a: b}",
    "string": "text",
}
_INSIDE: dict[tuple[type, str | int], type] = {
    (Scenario, "visitors"): Visitor,
    (Scenario, "steps"): Step,
    (Step, "expect"): Expect,
    (Expect, "toast"): Toast,
    (Expect, "result"): Result,
    (Expect, "standings"): Standing,
}


class Invalid(Exception):
    """A file that is no scenario."""

    def __init__(self, line: int | None, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class ScenarioFile:
    scenario: Scenario
    lines: dict[Place, int]

    def line_of(self, *place: str | int) -> int:
        return _nearest_line(self.lines, place)


def read_scenario(path: Path) -> ScenarioFile:
    """Raises Invalid."""
    document = _Document()
    data = document.value(_compose(_text_of(path)), ())
    try:
        file = ScenarioFile(Scenario.model_validate(data), document.lines)
    except ValidationError as invalid:
        # A mistyped key also makes the right one seem missing, and is the better thing to be told.
        first = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        place = (*first["loc"], *getattr(first.get("ctx", {}).get("error"), "place", ()))
        raise Invalid(_nearest_line(document.lines, place), _explained(first)) from None
    _check_names(file)
    return file


def _check_names(file: ScenarioFile) -> None:
    visitors, boards = [*file.scenario.visitors], [*file.scenario.queries]
    for number, step in enumerate(file.scenario.steps):
        for place, name, choices in _names_in(step, visitors, boards):
            if name is not None and name not in choices:
                line = file.line_of("steps", number, *place, name)
                raise Invalid(line, f'"{place[-1]}" {not_among(name, choices)}.')
        if step.new_board in boards:
            line = file.line_of("steps", number, "as")
            raise Invalid(line, f"There is a board called {quoted(step.new_board)} already.")
        if step.new_board is not None:
            boards.append(step.new_board)


def _names_in(
    step: Step, visitors: list[str], boards: list[str]
) -> Iterator[tuple[Place, str | None, list[str]]]:
    """Each with its place in the step, and what it may be."""
    yield from (((key,), getattr(step, key), visitors) for key in ("who", "leave", "refresh"))
    yield ("at",), step.at, boards
    for number, each in enumerate(step.together):
        for place, name, choices in _names_in(each, visitors, boards):
            yield ("together", number, *place), name, choices
    expect = step.expect
    yield from ((("expect", "standings"), name, visitors) for name in expect.standings or ())
    yield from ((("expect", "badges"), name, visitors) for name in expect.badges or ())
    yield from ((("expect", "toast", "to"), toast.to, visitors) for toast in expect.toast or ())
    if expect.result:
        yield ("expect", "result", "winner"), expect.result.winner, [*visitors, BOT, "none"]


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Invalid(None, f"Cannot read it: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise Invalid(None, f"The file is too large: the limit is {MAX_BYTES // 1024} KB.")
    return decode(content).expandtabs(2).replace("\xa0", " ")  # These look like spaces, but not to YAML.


def _compose(text: str) -> yaml.Node:
    try:
        root: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is found lines later than where it was opened.
        began = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise Invalid(line, f"This is not valid YAML: {error.problem}{began}.") from None
    except yaml.reader.ReaderError as error:
        raise Invalid(text.count("\n", 0, error.position) + 1, "YAML allows no control character.") from None
    except (ValueError, OverflowError):
        raise Invalid(None, "This is not valid YAML: an escape in it names no character.") from None
    except RecursionError:
        raise Invalid(None, f"This is nested too deeply: the limit is {MAX_NESTING} levels.") from None
    if root is None:
        raise Invalid(1, f"The file is empty. A scenario has these keys: {', '.join(Scenario.keys())}.")
    return root


class _Document:
    """Turns YAML's nodes into dicts, lists and text."""

    def __init__(self) -> None:
        self.lines: dict[Place, int] = {}
        self._values = 0

    def value(self, node: yaml.Node, place: Place, depth: int = 0) -> Any:
        line = self.lines.setdefault(place, node.start_mark.line + 1)
        self._values += 1
        if depth > MAX_NESTING:
            raise Invalid(line, f"This is nested too deeply: the limit is {MAX_NESTING} levels.")
        if self._values > MAX_VALUES:
            raise Invalid(line, f"The file holds too much: the limit is {MAX_VALUES:,} values.")
        if isinstance(node, yaml.SequenceNode):
            return [self.value(each, (*place, index), depth + 1) for index, each in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place, depth + 1)
        return Quoted(node.value) if isinstance(node, yaml.ScalarNode) and node.style else node.value

    def _mapping(self, node: yaml.MappingNode, place: Place, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise Invalid(line, "A key must be text.")
            if key.value in own:
                raise Invalid(line, f'{quoted(key.value)} is given twice. Each step begins with "-".')
            self.lines[*place, key.value] = line
            own[key.value] = self.value(value, (*place, key.value), depth)
        if not isinstance(merged := own.pop("<<", {}), dict):
            raise Invalid(self.lines[*place, "<<"], '"<<" takes one alias, of keys and values.')
        return merged | own


def _nearest_line(lines: dict[Place, int], place: Place) -> int:
    return next(lines[place[:size]] for size in range(len(place), -1, -1) if place[:size] in lines)


def _explained(error: ErrorDetails) -> str:
    place, kind = tuple(each for each in error["loc"] if each != "[key]"), error["type"]
    if kind == "extra_forbidden":
        key = str(place[-1])
        comma = " Text that holds a comma needs quotes." if error["input"] == "" else ""
        return f"There is no key {quoted(key)}. Choose from: {', '.join(_keys_at(place))}.{comma}"
    subject = _subject(place[:-1] if error["loc"][-1:] == ("[key]",) else place)
    if kind == "value_error":
        return f"{subject} {error['ctx']['error']}."
    if kind in ("missing", "too_short"):
        return 'A scenario needs at least one step, under "steps".'
    if kind == "model_type":
        return f"{subject} must have keys and values. Choose from: {', '.join(_keys_at((*place, '')))}."
    wanted = _KINDS.get(kind.partition("_")[0]) or error["msg"].removeprefix("Input should be ")
    return f"{subject} must be {wanted}."


def _subject(place: Place) -> str:
    if place[-2:-1] in (("steps",), ("together",)):
        return "A step"
    return next((quoted(each) for each in reversed(place) if isinstance(each, str)), "A scenario")


def _keys_at(place: Place) -> list[str]:
    model: Any = Scenario
    for key in place[:-1]:
        model = _INSIDE.get((model, key), model)
    return list(model.keys())
