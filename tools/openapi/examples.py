"""An example for each route: its first sample in events/, and what the real handler answers to that."""

import io
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any
from unittest.mock import patch

from parlor import clock, health
from parlor.web.booth import routes as booth
from parlor_tools.invoke.events import sample
from parlor_tools.invoke.runner import open_runner
from parlor_tools.invoke.state import State
from parlor_tools.local.console import log_to
from parlor_tools.project import SAMPLES


@dataclass(frozen=True)
class Example:
    parameters: dict[str, str]
    body: Any
    reply: Any


def run_samples() -> dict[str, Example]:
    """By route key."""
    examples = {}
    with open_runner() as runner, log_to(io.StringIO()):
        for event in map(sample, sorted(path.stem for path in SAMPLES.glob("*.json"))):
            if (key := event.get("routeKey", "")) in examples or " /api/" not in key or "+}" in key:
                continue
            runner.restore(State())
            with _repeatable():
                reply = runner.invoke(runner.function_for(event) or "", event).reply
            settings = runner.stack.environment
            examples[key] = Example(
                event.get("pathParameters", {}),
                json.loads(event.get("body") or "null"),
                json.loads((reply["body"] or "null").replace(settings["INSTANCE_DOMAIN"], "127.0.0.1:4000")),
            )
    return examples


@contextmanager
def _repeatable() -> Iterator[None]:
    dice = Random(0)
    with (
        patch.object(clock, "now", lambda: 1_800_000_000),
        patch.object(secrets, "choice", dice.choice),
        patch.object(secrets, "token_hex", lambda size: dice.randbytes(size).hex()),
        patch.object(booth, "ACTIVATION_MS", 0.0),
        patch.object(health, "STARTED", "2027-01-15T08:00:00.000Z"),
    ):
        yield
