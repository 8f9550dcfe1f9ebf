"""Which of a person's settings `parlor dev` uses.

A Node app's .env file names the real Topia, Google, and the production addresses. None of those may be
reached because the file happened to be in the folder, so only what is listed here is taken.
"""

import argparse
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from parlor.settings import Settings, given_settings
from parlor_tools.cli import CommandError

DEFAULT_PORT = 3000

_CREDENTIALS = ("INTERACTIVE_KEY", "INTERACTIVE_SECRET")
_HARMLESS = (
    *_CREDENTIALS,
    "TEXT_ASSET_ID",
    "WEB_IMAGE_ASSET_ID",
    "COMMIT_HASH",
    "NAMES",
    "BLOCKED_WORDS",
    "ALLOWED_NAMES",
)
_OWN_ADDRESSES = ("APP_URL", "S3_BUCKET")
_REAL_SERVICES = ("INSTANCE_DOMAIN", "INSTANCE_PROTOCOL", "GOOGLESHEETS_")


@dataclass(frozen=True)
class DevSettings:
    port: int
    for_functions: dict[str, str]
    used: list[str]
    ignored: list[str]

    @classmethod
    def choose(
        cls,
        port: str | None,
        topia: str | None,
        environment: Mapping[str, str],
        file: Mapping[str, str],
        *,
        for_sam: bool = False,
    ) -> Self:
        """`for_sam` leaves out the user's key and secret, since the secret is then served to whoever asks."""
        environment, file = given_settings(environment), given_settings(file)
        given = file | environment
        taken = {name: given[name] for name in _HARMLESS if name in given}
        taken = {name: value for name, value in taken.items() if not (for_sam and name in _CREDENTIALS)}
        elsewhere = {}
        if topia is not None:
            elsewhere = topia_settings(topia)
            if missing := [name for name in _CREDENTIALS if name not in taken]:
                raise CommandError(f"--topia needs {' and '.join(missing)}, in the environment or in .env.")
            # Another Topia may need another way back here, such as a tunnel.
            taken |= {name: environment[name] for name in _OWN_ADDRESSES if name in environment}
        Settings.load(environment=taken | elsewhere)  # Raises Misconfigured.
        used = [*taken, *(["PORT"] if port is None and "PORT" in given else [])]
        known = (*(_CREDENTIALS if for_sam else ()), *_OWN_ADDRESSES, *_REAL_SERVICES)
        return cls(
            port=_port("PORT", given.get("PORT", str(DEFAULT_PORT)))
            if port is None
            else _port("--port", port),
            for_functions=taken | elsewhere,
            used=used,
            ignored=[name for name in given if name.startswith(known) and name not in taken],
        )


def topia_settings(url: str) -> dict[str, str]:
    """The settings that send the functions' calls to the Topia at this URL."""
    url = url.strip()
    try:
        parts = urlsplit(f"http://{url}" if re.match(r"(127\.0\.0\.1|localhost):", url) else url)
        is_server = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        is_server = False
    if (
        not is_server
        or not re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?", parts.netloc)
        or parts.path.rstrip("/") not in ("", "/api", "/api/v1")
        or parts.query
    ):
        raise CommandError("--topia must be a server's URL with no path, such as http://127.0.0.1:4000.")
    return {"INSTANCE_PROTOCOL": parts.scheme, "INSTANCE_DOMAIN": parts.netloc}


def host_name(typed: str) -> str:
    """For `--host` and `--sam-host`."""
    if not re.fullmatch(r"[a-z0-9]([a-z0-9._-]{0,251}[a-z0-9])?", name := typed.strip().lower()):
        raise argparse.ArgumentTypeError("give a name or an IPv4 address, with no http:// and no port")
    return name


def _port(source: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text.strip()) or int(text) > 65535:
        raise CommandError(f"{source} must be a number from 0 (any free port) to 65535, not {text[:20]!r}.")
    return int(text)
