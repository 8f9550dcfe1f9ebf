"""What a simulated world holds, and what it remembers having shown."""

from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Visitor:
    id: int
    name: str
    profile_id: str | None
    admin: bool
    nonce: str = field(repr=False)


@dataclass(frozen=True)
class Webhook:
    id: str
    url: str
    added_at: float
    title: str = ""


@dataclass
class Asset:
    """A live view: it changes as the world does."""

    id: str
    unique_name: str
    scene_id: str | None
    x: float
    y: float
    public_key: str | None
    text: str | None = None
    """None on a picture."""
    text_size: float = 20
    text_width: float = 200
    text_color: str = ""
    """Blank for Topia's black."""
    bottom: str = ""
    top: str = ""
    y_order: float = 0
    data_object: Json = field(default_factory=dict)
    hooks: tuple[Webhook, ...] = ()
    placed_at: float = 0
    link: str = ""
    """What a click opens in a drawer. No reply shows it."""
    link_title: str = ""

    @property
    def webhooks(self) -> list[str]:
        return [hook.url for hook in self.hooks]


@dataclass(frozen=True)
class Toast:
    visitor_id: int
    title: str
    text: str
    group_id: str
    scene_id: str
    """Of the asset that the call was signed with, which tells what board it came from."""


@dataclass(frozen=True)
class Drawer:
    """One that an app opened for a visitor."""

    visitor_id: int
    asset_id: str
    title: str
    link: str = field(repr=False)
    """As the app sent it."""
    url: str = field(repr=False)
    """What the frame loads: the link, with that visitor's credentials."""


@dataclass(frozen=True)
class Particle:
    name: str
    x: float
    y: float
    follows: int | None
    """A visitor's id."""
    scene_id: str
    """As a toast's."""


@dataclass(frozen=True)
class Activity:
    type: str
    asset_id: str


@dataclass(frozen=True)
class Analytic:
    name: str
    profile_id: str | None
    unique_key: str | None
    asset_id: str
