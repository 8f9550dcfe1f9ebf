"""Google's side: sign in as the service account, and append rows."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

import httpx
from google.auth.exceptions import RefreshError
from google.oauth2.service_account import Credentials

from parlor.clock import Deadline
from parlor.secrets import read_secret
from parlor.settings import Settings

_SCOPE = "https://www.googleapis.com/auth/spreadsheets"

# Google's own words can quote a row, so the log gets these.
_ADVICE = {
    400: "Check that SheetRange names a tab of the spreadsheet, and that the spreadsheet is not full.",
    403: "Share the spreadsheet with GoogleClientEmail as an editor, and enable the Sheets API.",
    404: "Check SheetId: there is no such spreadsheet.",
}

_http = httpx.Client(timeout=httpx.Timeout(15, connect=3))


class Outage(Exception):
    """Google failed in a way that passes. The text is safe to log."""


class Rejected(Exception):
    """No retry will work until an admin has done what the text says. It is safe to log."""


def append(rows: Sequence[Sequence[str]], settings: Settings, deadline: Deadline) -> None:
    """Add all the rows or none, with one request against the quota."""
    token_url = f"{settings.googlesheets_endpoint_url or 'https://oauth2.googleapis.com'}/token"
    account = _service_account(settings.googlesheets_client_email, _read_key(settings, deadline), token_url)
    if not account.valid:
        _sign_in(account)
    sheet = quote(settings.googlesheets_sheet_id, safe="")
    cells = quote(settings.googlesheets_sheet_range or "Sheet1", safe="")
    host = settings.googlesheets_endpoint_url or "https://sheets.googleapis.com"
    reply = _post(
        f"{host}/v4/spreadsheets/{sheet}/values/{cells}:append",
        params={"valueInputOption": "RAW", "insertDataOption": "INSERT_ROWS"},
        headers={"Authorization": f"Bearer {account.token}"},
        json={"values": rows},
    )
    if reply.status_code in _ADVICE:
        raise Rejected(f"Google answered {reply.status_code}. {_ADVICE[reply.status_code]}")
    if reply.status_code == httpx.codes.UNAUTHORIZED:
        account.token = None
    if not reply.is_success:
        raise Outage(f"Google answered {reply.status_code}.")


def _read_key(settings: Settings, deadline: Deadline) -> str:
    """The key as PEM. It may be saved in quotes, with `\\n` escapes, or as Google's whole key file."""
    saved = read_secret(settings.googlesheets_private_key, settings.googlesheets_private_key_arn, deadline)
    saved = saved.removeprefix("\ufeff")
    with suppress(ValueError, KeyError, TypeError):
        saved = str(json.loads(saved)["private_key"])
    return saved.strip("\"'").replace("\\r", "").replace("\\n", "\n")


@lru_cache(maxsize=1)
def _service_account(email: str, key: str, token_url: str) -> Any:
    """Kept between invocations, and its token with it, until the key is rotated."""
    account = {"client_email": email, "private_key": key, "token_uri": token_url}
    try:
        return Credentials.from_service_account_info(account, scopes=[_SCOPE])  # type: ignore[no-untyped-call]
    except ValueError:
        raise Rejected("Google's key is neither a PEM private key nor a JSON key file.") from None


def _sign_in(account: Any) -> None:
    try:
        account.refresh(_transport)
    except RefreshError as error:
        if error.retryable:
            raise Outage("Google could not sign the service account in.") from None
        raise Rejected("Google refused the key. Check that it is a live key of GoogleClientEmail.") from None


def _transport(url: str, body: bytes, headers: Mapping[str, str], **_: object) -> SimpleNamespace:
    """google-auth's one request, made with httpx."""
    reply = _post(url, content=body, headers=headers)
    return SimpleNamespace(status=reply.status_code, headers=reply.headers, data=reply.content)


def _post(url: str, **request: Any) -> httpx.Response:
    """The API's own verdict on a request. There are no retries here: the queue makes them."""
    try:
        reply = _http.post(url, **request)
    except httpx.HTTPError as error:
        raise Outage(f"Google did not answer ({type(error).__name__}).") from None
    if reply.is_server_error or reply.status_code in (408, 429):
        raise Outage(f"Google answered {reply.status_code}.")
    try:
        reply.json()
    except ValueError:
        raise Outage(f"Google answered {reply.status_code}, and not in JSON.") from None
    return reply
