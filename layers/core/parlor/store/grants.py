"""Who is granting a player their badges. Two boards can owe one player the same badge at the same moment."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from parlor.store.formats import Format
from parlor.store.records import Records
from parlor.store.results import digest
from parlor.store.table import Key

KEEP_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Grants:
    busy_until: float = 0
    """Until then a grant may be on its way, so an inventory that lacks a badge proves nothing."""
    unnotified: Annotated[tuple[str, ...], Field(alias="untold")] = ()
    """Badges that may have been granted, and whose toast has not been shown."""


GRANTS = Records(Format(Grants), KEEP_SECONDS)


def grants_key(profile_id: str) -> Key:
    return Key(f"grants#{digest(profile_id)}", "grants")
