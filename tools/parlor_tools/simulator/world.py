"""One Topia world, and what people can do in it by hand."""

import threading
from collections import deque
from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import replace
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from parlor_tools.simulator.delivery import Post, post_to_loopback
from parlor_tools.simulator.models import (
    Activity,
    Analytic,
    Asset,
    Drawer,
    Json,
    Particle,
    Toast,
    Visitor,
    Webhook,
)

CHANGES_KEPT = 2000


class World:
    def __init__(self, slug: str, key: str, now: Callable[[], float], random: Random) -> None:
        self.slug = slug
        self.key = key
        self.lock = threading.RLock()
        self.departed: set[str] = set()
        """The nonces of visits that have ended."""
        self.toasts: list[Toast] = []
        self.drawers: list[Drawer] = []
        self.particles: list[Particle] = []
        self.activities: list[Activity] = []
        self.analytics: list[Analytic] = []
        self._now = now
        self._random = random
        self._last_visitor_id = 0
        self._visitors: dict[str, Visitor] = {}
        self._assets: dict[str, Asset] = {}
        self._changes: deque[tuple[float, Asset]] = deque(maxlen=CHANGES_KEPT)

    def enter(
        self, name: str, profile_id: str | None = None, admin: bool = False, visitor_id: int | None = None
    ) -> Visitor:
        """Start a visit, with a new nonce. A visitor id that is in use is taken from its holder."""
        with self.lock:
            if visitor_id is None:
                visitor_id = self._last_visitor_id + 1
            self._last_visitor_id = max(self._last_visitor_id, visitor_id)
            visitor = Visitor(visitor_id, name, profile_id, admin, nonce=self._new_id())
            self._visitors[str(visitor_id)] = visitor
            return visitor

    def leave(self, visitor: Visitor) -> None:
        with self.lock:
            if self.visitor(str(visitor.id)) == visitor:
                del self._visitors[str(visitor.id)]
                self.departed.add(visitor.nonce)

    def visitor(self, visitor_id: str) -> Visitor | None:
        """Look a visitor up by an id as it appears in a path or a token."""
        return self._visitors.get(visitor_id)

    @property
    def visitors(self) -> list[Visitor]:
        with self.lock:
            return list(self._visitors.values())

    def toasts_for(self, visitor: Visitor) -> list[Toast]:
        return [toast for toast in self.toasts if toast.visitor_id == visitor.id]

    def drawers_for(self, visitor: Visitor) -> list[Drawer]:
        return [drawer for drawer in self.drawers if drawer.visitor_id == visitor.id]

    @property
    def assets(self) -> list[Asset]:
        with self.lock:
            return list(self._assets.values())

    def asset(self, asset_id: str) -> Asset | None:
        return self._assets.get(asset_id)

    def named(self, unique_name: str, scene_id: str | None = None) -> list[Asset]:
        """The assets of that name, oldest first, in one scene or in the whole world."""
        return [a for a in self.assets if a.unique_name == unique_name and scene_id in (None, a.scene_id)]

    def assets_at(self, moment: float) -> list[Asset]:
        """The assets as they stood at a recent moment, those deleted since included."""
        with self.lock:
            assets = dict(self._assets)
            for changed_at, before in reversed(self._changes):
                if changed_at <= moment:
                    break
                assets[before.id] = before
            return [asset for asset in assets.values() if asset.placed_at <= moment]

    def place(
        self,
        unique_name: str,
        scene_id: str | None = "scene-1",
        at: tuple[float, float] = (0, 0),
        **fields: Any,
    ) -> Asset:
        """Place an asset. `fields` are Asset's; it carries no public key unless one is given."""
        fields.setdefault("public_key", None)
        with self.lock:
            asset = Asset(self._new_id(), unique_name, scene_id, *at, placed_at=self._now(), **fields)
            self._assets[asset.id] = asset
            return asset

    def place_key(
        self,
        webhook_url: str,
        scene_id: str | None = "scene-1",
        at: tuple[float, float] = (0, 0),
        unique_name: str = "reset",
        **fields: Any,
    ) -> Asset:
        """Set up a key asset as an admin would. With no scene, it was placed by hand."""
        with self.lock:
            asset = self.place(unique_name, scene_id, at, public_key=self.key, **fields)
            self.add_webhook(asset, webhook_url)
            return asset

    def copy(self, asset: Asset, **changes: Any) -> Asset:
        """Duplicate an asset, with its data, webhooks and link. `changes` are Asset's fields."""
        with self.lock:
            hooks = tuple(replace(hook, id=self._new_id(), added_at=self._now()) for hook in asset.hooks)
            twin = replace(deepcopy(asset), id=self._new_id(), hooks=hooks, placed_at=self._now(), **changes)
            self._assets[twin.id] = twin
            return twin

    def restore(self, assets: list[Asset]) -> None:
        """Hold exactly these assets, with the ids that they have."""
        with self.lock:
            self._assets = {asset.id: asset for asset in assets}

    def edit(self, asset: Asset, **changes: Any) -> None:
        with self.lock:
            self._remember(asset)
            for name, value in changes.items():
                setattr(asset, name, value)

    def delete(self, asset: Asset) -> None:
        with self.lock:
            self._remember(self._assets.pop(asset.id))

    def move_scene(self, scene_id: str, dx: float, dy: float) -> None:
        """Move a scene's assets together. A hand-placed key asset's id names its scene."""
        with self.lock:
            for asset in self._assets.values():
                if (asset.scene_id or asset.id) == scene_id:
                    self.edit(asset, x=asset.x + dx, y=asset.y + dy)

    def add_webhook(self, asset: Asset, url: str, title: str = "") -> Webhook:
        with self.lock:
            hook = Webhook(self._new_id(), url, self._now(), title)
            asset.hooks += (hook,)
            return hook

    def set_webhook(self, asset: Asset, url: str) -> None:
        """Replace an asset's webhooks with one, as an admin can in its Integrations tab."""
        with self.lock:
            asset.hooks = ()
            self.add_webhook(asset, url)

    def webhook_body(self, visitor: Visitor, asset: Asset) -> Json:
        body = {
            "assetId": asset.id,
            "displayName": visitor.name,
            "identityId": "",
            "interactiveNonce": visitor.nonce,
            "interactivePublicKey": asset.public_key,
            "profileId": visitor.profile_id,
            "sceneDropId": asset.scene_id,
            "uniqueName": asset.unique_name,
            "urlSlug": self.slug,
            "username": visitor.name,
            "visitorId": visitor.id,
        }
        return {name: value for name, value in body.items() if value is not None}

    def drawer_url(self, visitor: Visitor, asset: Asset, link: str | None = None) -> str:
        """What Topia opens when this visitor clicks a link asset, or when an app sends them `link`."""
        url = urlsplit(link or asset.link)
        query = "&".join(filter(None, (url.query, urlencode(self.webhook_body(visitor, asset)))))
        return url._replace(query=query).geturl()

    def drawer_body(self, visitor: Visitor, asset: Asset) -> Json:
        """The credentials that a drawer posts: the last value of each name in its query, as text."""
        return dict(parse_qsl(urlsplit(self.drawer_url(visitor, asset)).query))

    def click(self, visitor: Visitor, asset: Asset, post: Post = post_to_loopback) -> list[Any]:
        """Deliver a click to each of the asset's webhooks, and return the replies."""
        return [post(url, self.webhook_body(visitor, asset)) for url in asset.webhooks]

    def _remember(self, asset: Asset) -> None:
        self._changes.append((self._now(), copy(asset)))

    def _new_id(self) -> str:
        return f"{self._random.getrandbits(80):020x}"
