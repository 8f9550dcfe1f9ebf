"""Signed calls to Topia, on behalf of one visitor."""

import warnings
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

import httpx
import jwt
from jwt.warnings import InsecureKeyLengthWarning

from parlor import __version__, clock
from parlor.telemetry import logger
from parlor.topia import connections, trips
from parlor.topia.errors import Busy, TopiaError, Uncertain, error_for
from parlor.topia.pacer import Pacer

CALL_SECONDS = 5.0
# A call with less time than this would be given up on before it could be answered.
SHORTEST_CALL_SECONDS = 0.3

# Topia chooses the secret, and the warning would put its length in the log.
warnings.filterwarnings("ignore", category=InsecureKeyLengthWarning)


@dataclass(frozen=True)
class App:
    """Who we are to Topia, and where it is."""

    url: str
    key: str
    secret: str = field(repr=False)
    image_template: str
    text_template: str


@dataclass(frozen=True)
class Session:
    app: App
    world: str
    visitor_id: int
    profile_id: str
    nonce: str = field(repr=False)
    asset_id: str
    """The asset that calls are signed with. It must exist, and carry our public key."""
    deadline: clock.Deadline
    """No call starts after it, and none waits beyond it."""
    shortest_call: float = SHORTEST_CALL_SECONDS
    pacer: Pacer = field(default_factory=Pacer)
    """Shared with the sessions that are copied from this one."""

    def send(self, operation: str, method: str, path: str, body: object = None) -> httpx.Response:
        """One try. Returns a 2xx reply, or raises TopiaError. `operation` names the call in the log."""
        started_at = self.pacer.wait_for_turn(latest=self.deadline.at - self.shortest_call)
        limits = {"timeout": httpx.Timeout(min(CALL_SECONDS, self.deadline.at - started_at)).as_dict()}
        request = httpx.Request(
            method, self.app.url + path, json=body, headers=self._headers, extensions=limits
        )
        trips.serial.set(trips.serial.get() + 1)
        try:
            with connections.shared.lend() as transport, closing(transport.handle_request(request)) as reply:
                reply.read()
        except httpx.HTTPError as error:
            was_sent = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            raise _logged(
                Uncertain() if was_sent else Busy(), operation, None, type(error).__name__
            ) from None
        if reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
            self.pacer.throttled(started_at, _retry_after(reply))
        else:
            self.pacer.admitted(started_at)
        if not reply.is_success:
            raise _logged(error_for(reply.status_code), operation, reply.status_code)
        if reply.content.lstrip().startswith(b"<"):  # A gateway's page, whatever its status claims.
            raise _logged(Uncertain(), operation, reply.status_code, "HTML")
        return reply

    @cached_property
    def _headers(self) -> dict[str, str]:
        now = datetime.fromtimestamp(clock.now(), UTC)
        claims: dict[str, Any] = {
            "interactiveNonce": self.nonce,
            "visitorId": self.visitor_id,
            "assetId": self.asset_id,
            "urlSlug": self.world,
            "profileId": self.profile_id or None,
            "date": now.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "iat": int(now.timestamp()),
        }
        return {
            "PublicKey": self.app.key,
            "InteractiveJWT": jwt.encode(claims, self.app.secret, algorithm="HS256"),
            "Content-Type": "application/json",
            "Accept": "application/json",
            "Accept-Encoding": "gzip",
            "User-Agent": f"parlor/{__version__}",
            "ApplicationId": "sdk-js-topia",
        }


def _logged(error: TopiaError, operation: str, status: int | None, cause: str | None = None) -> TopiaError:
    logger.warning("topia call failed", operation=operation, status=status, cause=cause)
    return error


def _retry_after(reply: httpx.Response) -> float | None:
    """In seconds. The header holds either those or a date."""
    header = reply.headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(0, float(header))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(header).timestamp() - clock.now())
    return None
