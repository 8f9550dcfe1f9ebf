"""Templates into pages, and the headers that pages and files are sent with."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from aws_lambda_powertools.event_handler import Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from parlor import http
from parlor.errors import NotFound
from parlor.games import GAMES, LEVELS
from parlor.pages.assets import CONTENT_TYPES, Assets, assets
from parlor.settings import Settings

_COMMENT_OR_INDENT = re.compile(r"/\*.*?\*/|^\s+", re.DOTALL | re.MULTILINE)
_HEADERS = {
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": "default-src 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Vary": "Accept-Encoding",
}

Reply = Response[bytes]


def reply(
    content: bytes, content_type: str, status: int = 200, headers: dict[str, str] | None = None
) -> Reply:
    """Compressed here, for a browser that takes it, because an HTTP API does not compress."""
    compress = bool(content) and content_type != "image/png"
    return Response(status, content_type, content, _HEADERS | (headers or {}), compress=compress)


def file(parts: list[str]) -> Reply | None:
    """The file whose path below `static/` has these parts: a fingerprint, then its name."""
    files, name = assets(), "/".join(parts[1:])
    if name not in files.files:
        return None
    # A page asks by another fingerprint if it was open during a deploy, or is retrying (static/retry.js).
    caching = "public, max-age=31536000, immutable" if parts[0] == files.fingerprint else "no-cache"
    return reply(
        files.files[name], CONTENT_TYPES[PurePosixPath(name).suffix], 200, {"Cache-Control": caching}
    )


def no_such_route() -> Response[Any]:
    missing = http.error_response(NotFound("There is no such route."))
    return Response(missing["statusCode"], body=missing["body"], headers=missing["headers"])


def page(
    name: str,
    origin: str,
    *,
    styles: tuple[str, ...],
    status: int = 200,
    files: Assets | None = None,
    may_be_framed: bool = False,
    **values: Any,
) -> Reply:
    """The styles go inside the page, so that it is drawn after one round trip."""
    files = files or assets()
    style = _inline("".join(files.text(f"{sheet}.css") for sheet in ("tokens", "site", *styles)))
    retry = _inline(files.text("retry.js"))
    socket_url = Settings.load().socket_url
    html = render(
        f"{name}.html",
        origin,
        assets=files,
        style=style,
        retry=retry,
        socket_url=socket_url,
        **values,
    )
    policy = _policy(style, retry, socket_url) + ("" if may_be_framed else "; frame-ancestors 'none'")
    return reply(html, "text/html; charset=utf-8", status, {"Content-Security-Policy": policy})


def render(template: str, origin: str, **values: Any) -> bytes:
    return _templates().get_template(template).render(origin=origin, games=GAMES, **values).encode()


def choice_label(choice: str) -> str:
    """`7x6` is "7 × 6", and `pop-out` is "Pop out"."""
    return re.sub(r"(?<=\d)x(?=\d)", " × ", choice).replace("-", " ").capitalize()


def qr_code(url: str) -> Markup:
    import segno  # Here, so that only the pages with a code wait for it.

    return Markup(segno.make_qr(url).svg_inline(omitsize=True, border=4, light="#fff", dark="#2e1f17"))


def _inline(source: str) -> Markup:
    """With the line ends that a browser hashes."""
    return Markup(_COMMENT_OR_INDENT.sub("", source.replace("\r\n", "\n")))


def _policy(style: str, script: str, socket_url: str) -> str:
    """The Content-Security-Policy of a page with this one inline stylesheet and this one inline script."""
    socket = urlsplit(socket_url)
    directives = (
        "default-src 'none'",
        f"script-src 'self' {_hash_source(script)}",
        f"style-src 'self' {_hash_source(style)}",
        "img-src 'self' data:",
        f"connect-src 'self' {socket.scheme}://{socket.netloc}" if socket_url else "connect-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
    )
    return "; ".join(directives)


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _catalogue(files: Assets) -> dict[str, Any]:
    """What a page's script needs of each game, since only the view says which one is being played."""
    return {
        game_id: {
            "name": game.name,
            "variants": {
                option.key: {
                    choice: f"{option.label}: {choice_label(choice)}" for choice in option.choices[1:]
                }
                for option in game.options
            },
            **files.board(game_id),
        }
        for game_id, game in GAMES.items()
    }


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(choice_label=choice_label, qr_code=qr_code)
    templates.globals.update(levels=LEVELS, catalogue=_catalogue)
    return templates
