"""What every request to a route or a socket has: its settings, its time, an answer and one log line."""

import hmac
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import aws, clock, http
from parlor.clock import Deadline
from parlor.errors import Misconfigured
from parlor.secrets import read_secret
from parlor.settings import WEB, Settings
from parlor.store.table import Table
from parlor.telemetry import begin_request, logger, measure, safe_to_show

SAVE_SECONDS = 15
"""How long a request goes on trying to save. The rest of its time is for showing what came of that."""

# For a last call to AWS that times out, and then for the reply.
_SECONDS_IN_HAND = aws.CALL_SECONDS + 0.3


@dataclass
class Request:
    event: http.Event
    settings: Settings
    started_at: float
    deadline: Deadline
    """No call to AWS starts after it."""
    reply_by: float
    """Nothing at all goes on after this time."""
    line: dict[str, Any]
    """The fields of its line in the log. Put no cookie, nonce, name, room code or move there."""
    player_id: str = ""
    """On the web, whose cookie it came with."""

    @property
    def table(self) -> Table:
        """However late it is asked for, it has time for one try."""
        until = max(self.started_at + SAVE_SECONDS, clock.now() + aws.CALL_SECONDS)
        return Table(self.settings.table_name, Deadline(min(until, self.deadline.at)))

    @property
    def elapsed_ms(self) -> float:
        return clock.milliseconds(clock.now() - self.started_at)

    def read_secret(self) -> str:
        """The app's, for Topia."""
        settings = self.settings
        return read_secret(settings.interactive_secret, settings.interactive_secret_arn, self.deadline)

    def derived_key(self, use: str) -> bytes:
        """One for each use, so that nothing signed with it could pass for one of Topia's tokens."""
        return hmac.digest(self.read_secret().encode(), f"parlor {use}".encode(), "sha256")


def _measure_errors(line: Mapping[str, Any]) -> None:
    if line["status"] >= 500:
        measure({"Errors": 1})
    if line.get("painted") is False:
        measure({"UnfinishedPaints": 1})


def respond(
    event: http.Event,
    context: LambdaContext,
    run: Callable[[Request], http.Response],
    *,
    required: tuple[str, ...] = WEB,
    logged_as: str = "request",
    metrics: Callable[[Mapping[str, Any]], None] = _measure_errors,
) -> http.Response:
    """Answer, whatever happens. `metrics` publishes what it makes of the log's line."""
    begin_request(context)
    now, seconds_left = clock.now(), context.get_remaining_time_in_millis() / 1000
    ends_at, in_hand = now + seconds_left, min(_SECONDS_IN_HAND, seconds_left / 4)
    route = event.get("routeKey") or (event.get("requestContext") or {}).get("routeKey")
    line: dict[str, Any] = {"route": route, "outcome": "ok"}
    try:
        settings = Settings.load(required)
        response = run(
            Request(event, settings, now, Deadline(ends_at - in_hand), ends_at - in_hand / 4, line)
        )
    except Exception as raised:
        error = safe_to_show(raised)
        if isinstance(error, Misconfigured):
            logger.error(error.message)
        line |= {"outcome": error.code, "cause": type(error).__name__}
        response = http.error_response(error)
    line |= {"status": response["statusCode"], "ms": clock.milliseconds(clock.now() - now)}
    logger.info(logged_as, extra=line)
    metrics(line)
    return response
