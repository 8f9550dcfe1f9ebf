"""Who is calling, and what they may be called. A player is a random cookie, known elsewhere by its hash."""

import hashlib
import re
import secrets
import unicodedata

from aws_lambda_powertools.shared.cookies import Cookie, SameSite
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2

from parlor.errors import BadRequest
from parlor.names import is_visible

COOKIE = "parlor_player"
MAX_NAME_LENGTH = 24
MAX_NAME_BYTES = 256

_COOKIE_SECONDS = 365 * 24 * 3600
_OUR_COOKIE = re.compile(rf"{COOKIE}=([A-Za-z0-9_-]{{43}})")
# Controls, lone surrogates, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These would turn the text around a name back to front.
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class BadName(BadRequest):
    code = "bad_name"


def identify(event: APIGatewayProxyEventV2) -> tuple[str, list[Cookie]]:
    """The player's id, and a cookie to set if they came without one. No shared cache may keep that reply."""
    for sent in event.cookies:
        if ours := _OUR_COOKIE.fullmatch(sent.strip()):
            return _hashed(ours[1]), []
    token = secrets.token_urlsafe(32)
    cookie = Cookie(COOKIE, token, "/", http_only=True, max_age=_COOKIE_SECONDS, same_site=SameSite.LAX_MODE)
    is_https = event.headers.get("x-forwarded-proto") == "https"
    cookie.secure, cookie.custom_attributes = False, ["Secure"] if is_https else []  # So that it comes last.
    return _hashed(token), [cookie]


def read_name(given: object) -> str:
    if not isinstance(given, str):
        raise BadName(f'"name" must be text, of 1 to {MAX_NAME_LENGTH} characters.')
    name = given.replace("\N{BYTE ORDER MARK}", "").strip()
    if not name or _is_too_long(name):
        raise BadName(f"A name has 1 to {MAX_NAME_LENGTH} characters.")
    if len(name.encode(errors="replace")) > MAX_NAME_BYTES:
        raise BadName(f"That name has too many emoji or accents: it must fit in {MAX_NAME_BYTES} bytes.")
    categories = set(map(unicodedata.category, name))
    if categories & _UNPRINTABLE or _REORDERING & set(map(unicodedata.bidirectional, name)):
        raise BadName("A name cannot hold line breaks or control characters.")
    if not is_visible(name):
        raise BadName("A name needs a character that can be seen.")
    return name


def _is_too_long(name: str) -> bool:
    """In characters as people see them: a family emoji is one, though it has seven code points."""
    if len(name) <= MAX_NAME_LENGTH:
        return False
    import wcwidth  # Here, because its tables would slow every cold start.

    return len(list(wcwidth.iter_graphemes(name[:MAX_NAME_BYTES]))) > MAX_NAME_LENGTH


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
