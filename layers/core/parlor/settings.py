"""Every function's settings. Their names in the environment are the Node app's, where it had them."""

import os
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, SecretStr, ValidationError

from parlor.errors import Misconfigured

NAME_MODES = ("filtered", "typed", "generated")
MAX_BLOCKED_LENGTH, MAX_ALLOWED_LENGTH = 800, 150
"""A function's settings share 4 KB, and a Japanese letter takes three bytes."""

# What each kind of function cannot do without.
WEB = ("TABLE_NAME",)
CANVAS = ("INTERACTIVE_KEY", "INTERACTIVE_SECRET", "S3_BUCKET", "TABLE_NAME")
SHEETS = (
    "GOOGLESHEETS_CLIENT_EMAIL",
    "GOOGLESHEETS_PRIVATE_KEY",
    "GOOGLESHEETS_SHEET_ID",
    "SHEETS_DEAD_LETTERS_URL",
)


def _url_prefix(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query:
        raise ValueError("must be a URL that starts with https:// or http://")
    return url if url.endswith("/") else f"{url}/"


def _api_prefix(url: str) -> str:
    return url if url.endswith("/api/") else f"{url}api/"


def _host(domain: str) -> str:
    return domain.rpartition("://")[2].rstrip("/")


def _days(days: str) -> str:
    if not days.isdecimal():
        raise ValueError("must be a whole number of days, or 0")
    return days


def _name_mode(mode: str) -> str:
    if mode.lower() not in NAME_MODES:
        raise ValueError(f"must be one of: {', '.join(NAME_MODES)}")
    return mode.lower()


def _at_most(length: int) -> AfterValidator:
    def check(text: str) -> str:
        if len(text) > length:
            raise ValueError(f"must be at most {length} characters")
        return text

    return AfterValidator(check)


def _spreadsheet_id(id_or_url: str) -> str:
    found = re.search(r"/d/([\w-]+)", id_or_url)
    return found[1] if found else id_or_url


UrlPrefix = Annotated[str, AfterValidator(_url_prefix)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=str.upper, hide_input_in_errors=True)

    table_name: str = ""
    result_days: Annotated[int, BeforeValidator(_days)] = 90
    names: Annotated[str, AfterValidator(_name_mode)] = NAME_MODES[0]
    blocked_words: Annotated[str, _at_most(MAX_BLOCKED_LENGTH)] = ""
    allowed_names: Annotated[str, _at_most(MAX_ALLOWED_LENGTH)] = ""
    commit_hash: str = ""

    s3_bucket: UrlPrefix = ""
    interactive_key: str = ""
    interactive_secret: SecretStr = SecretStr("")
    interactive_secret_arn: str = ""
    app_url: Annotated[UrlPrefix, AfterValidator(_api_prefix)] = ""
    instance_domain: Annotated[str, AfterValidator(_host)] = "api.topia.io"
    instance_protocol: Annotated[Literal["https", "http"], BeforeValidator(str.lower)] = "https"
    text_asset_id: str = "textAsset"
    web_image_asset_id: str = "webImageAsset"

    site_url: str = ""
    socket_url: str = ""
    socket_api_url: str = ""
    parlor_backend: str = ""

    sheets_queue_url: str = ""
    sheets_dead_letters_url: str = ""
    googlesheets_sheet_id: Annotated[str, AfterValidator(_spreadsheet_id)] = ""
    googlesheets_sheet_range: str = ""
    googlesheets_client_email: str = ""
    googlesheets_private_key: SecretStr = SecretStr("")
    googlesheets_private_key_arn: str = ""
    googlesheets_endpoint_url: str = ""
    """Takes the place of both of Google's hosts, as AWS_ENDPOINT_URL does for AWS."""

    @classmethod
    def load(cls, required: tuple[str, ...] = (), environment: Mapping[str, str] = os.environ) -> Self:
        """Read the environment, or raise one error that names all that is missing or wrong in it."""
        return cls._of(required, *(environment.get(name, "") for name in _VARIABLES))

    @classmethod
    @lru_cache(maxsize=8)
    def _of(cls, required: tuple[str, ...], *values: str) -> Self:
        given = given_settings(dict(zip(_VARIABLES, values, strict=True)))
        missing = [name for name in required if not is_set(given, name)]
        faults = [f"Missing settings: {', '.join(missing)}."] if missing else []
        try:
            settings = cls.model_validate(given)
        except ValidationError as invalid:
            faults += [f"{e['loc'][0]}: {e['msg'].removeprefix('Value error, ')}." for e in invalid.errors()]
        if faults:
            raise Misconfigured(" ".join(faults))
        return settings

    @property
    def topia_url(self) -> str:
        return f"{self.instance_protocol}://{self.instance_domain}/api/v1"


_VARIABLES = tuple(map(str.upper, Settings.model_fields))


def given_settings(environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    """The variables that are set. A blank one is not: that is how a template leaves a setting out."""
    return {name: value.strip() for name, value in environment.items() if value.strip()}


def is_set(given: Mapping[str, str], name: str) -> bool:
    """A secret is given as itself, or as the ARN of the Secrets Manager secret that holds it."""
    return name in given or f"{name}_ARN" in given
