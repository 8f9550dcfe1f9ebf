"""Every way a request can fail on purpose. `parlor.http` maps the kinds to statuses."""

from collections.abc import Mapping


class ParlorError(Exception):
    """A failure whose code and message are safe to show to the caller."""

    code = "error"
    message = "Something went wrong. Please try again."
    details: Mapping[str, object] = {}
    """More fields for the reply."""

    def __init__(self, message: str | None = None, *, code: str | None = None) -> None:
        self.message = message or self.message
        self.code = code or self.code
        super().__init__(self.message)


class Refusal(ParlorError):
    """The request was turned down, and nothing changed."""


class BadRequest(Refusal):
    code = "bad_request"


class TooLarge(BadRequest):
    code = "too_large"


class Unauthorized(Refusal):
    code = "unauthorized"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class Conflict(Refusal):
    """The request makes sense, but not in the state that things are in."""

    code = "conflict"


class Misconfigured(ParlorError):
    code = "misconfigured"


class BadGateway(ParlorError):
    code = "bad_gateway"


class Unavailable(ParlorError):
    code = "unavailable"
    message = "The game's storage is not answering. Please try again."
