"""`parlor invoke`: run one function on one event, with nothing started beforehand."""

import argparse
import json
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from parlor import aws
from parlor.telemetry import log_crash
from parlor_tools.cli import CommandError
from parlor_tools.decoding import decode
from parlor_tools.invoke import events, report
from parlor_tools.invoke.events import Event
from parlor_tools.invoke.runner import Runner, open_runner
from parlor_tools.invoke.state import State, state_path
from parlor_tools.local.console import log_to, shown
from parlor_tools.local.gateway import NoRoute
from parlor_tools.project import SAMPLES, own_or_sample

MAX_EVENT_BYTES = 6 * 1024 * 1024  # Lambda's limit.

_STANDARD_INPUT = Path("-")


class _GatewayEvent(BaseModel):
    """As much of an event as the command itself reads."""

    context: dict[str, Any] = Field({}, alias="requestContext")
    path: str = Field("", alias="rawPath")
    body: str | None = None
    query: dict[str, str] | None = Field(None, alias="queryStringParameters")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("function", help="its folder's name, such as click, or its id in the template")
    parser.add_argument(
        "event",
        type=Path,
        help="a JSON file, or - for standard input; events/NAME.json finds a sample from any folder",
    )
    parser.add_argument("--fresh", action="store_true", help="forget what earlier events did")
    parser.add_argument("--no-setup", action="store_true", help="run no other event first")
    parser.add_argument("--path", help="the file is a bare body, to send to this path, such as /api/click/3")
    parser.add_argument(
        "--as",
        dest="person",
        type=str.capitalize,
        choices=events.PEOPLE,
        help="send it with this person's cookie, or their drawer's token; by default a bare body is Ada's",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--expect",
        metavar="STATUS|CODE",
        type=_expectation,
        help="exit with 1 unless the reply has this, such as 409 or not_your_turn",
    )


def run(arguments: argparse.Namespace) -> None:
    content, path = _read(arguments.event), state_path()
    given = None if arguments.path else _parse_event(content, _name_of(arguments.event))
    with open_runner() as runner, log_to(sys.stderr):
        function = _choose_function(runner, arguments.function)
        if given is None:
            event = _around_body(runner, function, arguments.path, decode(content).encode())
        else:
            event = _routed(runner, function, given)
        if (owner := runner.function_for(event)) not in (None, function):
            raise CommandError(f"That event's route belongs to {owner}, not to {function}.")
        if arguments.person:
            event, runner.person = events.from_person(event, arguments.person), arguments.person
            if "interactiveNonce" in decode(content):
                print("A body of Topia's names its own visitor, so --as changes nothing.", file=sys.stderr)
        _restore(runner, None if arguments.fresh else path)
        try:
            outcome = runner.invoke(function, event, set_up=not arguments.no_setup)
        except Exception as error:
            log_crash(error)
            raise CommandError(f"{function} crashed on that event, with {type(error).__name__}.") from None
        lines = [report.as_json(outcome)] if arguments.json else report.as_lines(outcome)
        sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())  # In any locale.
        sys.stdout.flush()
        _save(runner, path)
    if arguments.expect not in (None, *(got := report.verdict(outcome))):
        raise CommandError(f"Expected {arguments.expect}, got {' '.join(got)}.")


def _expectation(typed: str) -> str:
    if not re.fullmatch(r"[1-5][0-9][0-9]|[a-z_]+", wanted := typed.strip().lower()):
        raise argparse.ArgumentTypeError("give a status, such as 409, or a code, such as not_your_turn")
    return wanted


def _name_of(path: Path) -> str:
    return "standard input" if path == _STANDARD_INPUT else str(path)


def _read(typed: Path) -> bytes:
    path, sample = own_or_sample(typed), SAMPLES / f"{typed.name.removesuffix('.json')}.json"
    if not path.exists() and path.parent in (Path(), Path("events")) and sample.exists():
        path = sample
    try:
        with nullcontext(sys.stdin.buffer) if path == _STANDARD_INPUT else path.open("rb") as file:
            content = file.read(MAX_EVENT_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}. The samples are in {SAMPLES}.") from None
    if len(content) > MAX_EVENT_BYTES:
        raise CommandError(f"{_name_of(path)} is too large for an event: the limit is 6 MB.")
    return content


def _parse_event(content: bytes, name: str) -> Event:
    try:
        event: Event = json.loads(decode(content))
        _GatewayEvent.model_validate(event)
    except json.JSONDecodeError as error:
        raise CommandError(f"{name} is not valid JSON: line {error.lineno}, column {error.colno}.") from None
    except ValidationError as invalid:
        if invalid.errors()[0]["loc"] == ("body",):
            raise CommandError(
                f'In {name}, "body" must be a string: API Gateway sends JSON as text.'
            ) from None
        raise CommandError(f"{name} is not an API Gateway event. Start from one in {SAMPLES}.") from None
    except (ValueError, RecursionError):
        raise CommandError(
            f"{name} is not valid JSON: it is nested too deeply, or holds a number that is too long."
        ) from None
    if not {"requestContext", "body"} & event.keys():
        print(f"If {name} is a bare body, say where it goes: --path /api/click/3, say.", file=sys.stderr)
    return event


def _choose_function(runner: Runner, typed: str) -> str:
    routed = [each for each in runner.stack.functions.values() if each.is_routed]
    names = {_normalized(name): each.name for each in routed for name in (each.name, each.spec.logical_id)}
    if not (function := names.get(_normalized(Path(typed).name))):
        listed = ", ".join(each.name for each in routed)
        raise CommandError(f"No function with a route is called {shown(typed)}. Choose from: {listed}.")
    return function


def _normalized(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower()).removesuffix("function")


def _routed(runner: Runner, function: str, event: Event) -> Event:
    try:
        return events.from_generated(runner.stack.gateway, event) if events.is_generated(event) else event
    except (NoRoute, AttributeError, KeyError, TypeError):
        routes = _routes_of(runner, function)
        print(f"The event's method and path are no route, so it runs as it is. {routes}", file=sys.stderr)
        return event


def _around_body(runner: Runner, function: str, target: str, body: bytes) -> Event:
    try:
        return events.around_body(runner.stack.gateway, function, target, body)
    except (NoRoute, ValueError):
        raise CommandError(f"--path {shown(target)} is no route. {_routes_of(runner, function)}") from None


def _routes_of(runner: Runner, function: str) -> str:
    return f"{function} has: {', '.join(runner.stack.functions[function].spec.routes) or 'no HTTP route'}."


def _restore(runner: Runner, path: Path | None) -> None:
    try:
        runner.restore(State.model_validate_json(path.read_bytes()) if path and path.exists() else State())
    except (OSError, ValidationError, *aws.AWS_ERRORS):
        print(f"{path} cannot be read, so the world starts afresh.", file=sys.stderr)
        runner.restore(State())


def _save(runner: Runner, path: Path) -> None:
    try:
        runner.state().save(path)
    except OSError as error:
        raise CommandError(
            f"Cannot keep the world in {path}: {error.strerror}. Set XDG_STATE_HOME to another folder."
        ) from None
