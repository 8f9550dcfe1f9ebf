"""GET /api/system/health: which release runs, and how it is set up."""

from contextlib import suppress
from datetime import UTC, datetime

from parlor import __version__, http
from parlor.errors import Misconfigured
from parlor.settings import CANVAS, Settings, given_settings, is_set

STARTED = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")

_PUBLIC = (
    "APP_URL",
    "COMMIT_HASH",
    "GOOGLESHEETS_SHEET_RANGE",
    "INSTANCE_DOMAIN",
    "INSTANCE_PROTOCOL",
    "INTERACTIVE_KEY",
    "S3_BUCKET",
    "TEXT_ASSET_ID",
    "WEB_IMAGE_ASSET_ID",
)
_SECRET = (
    "GOOGLESHEETS_CLIENT_EMAIL",
    "GOOGLESHEETS_PRIVATE_KEY",
    "GOOGLESHEETS_SHEET_ID",
    "INTERACTIVE_SECRET",
)


def handler(event: http.Event, context: object) -> http.Response:
    """Shows public settings by the value in use, and secrets as SET or UNSET, however wrong they are."""
    values = given = given_settings()
    with suppress(Misconfigured):
        values = Settings.load(CANVAS).model_dump(by_alias=True)
    envs = {name: values.get(name) or None for name in _PUBLIC}
    envs |= {name: "SET" if is_set(given, name) else "UNSET" for name in _SECRET}
    return http.json_response(
        {"appVersion": __version__, "status": "OK", "serverStartDate": STARTED, "envs": envs}
    )
