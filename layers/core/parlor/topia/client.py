"""One method for each call to Topia. Reads are retried here; the caller decides whether a write is."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import quote, urlencode

from pydantic import TypeAdapter, ValidationError

from parlor import clock
from parlor.telemetry import logger
from parlor.topia.errors import Denied, Gone, Rejected, TopiaError, Uncertain, Unsupported, is_transient
from parlor.topia.models import (
    Asset,
    CatalogueItem,
    Created,
    Layers,
    Lettering,
    Link,
    Listing,
    OwnedItem,
    Position,
    Visitor,
    Webhook,
)
from parlor.topia.session import Session

T = TypeVar("T")

_CLICKED = "assetClicked"
_PREFETCH_AGAIN_SECONDS = 300


class _Lookup(NamedTuple):
    id: str | None = None
    """None for a particle that Topia does not have, or that could not be looked up."""
    good_until: float = 0


particle_ids: dict[str, _Lookup] = {}
"""By name, kept between invocations."""


def _parser(kind: type[T]) -> Callable[[Any], T]:
    return TypeAdapter(kind).validate_python


def _link_fields(link: Link) -> dict[str, Any]:
    return {
        "clickType": "link",
        "clickableLink": link.url,
        "clickableLinkTitle": link.title,
        "isOpenLinkInDrawer": True,
        "isForceLinkInIframe": True,
    }


@dataclass(frozen=True)
class Topia:
    session: Session
    tries: int = 5
    """For a call that is safe to repeat."""

    def signing_with(self, asset_id: str) -> Self:
        return replace(self, session=replace(self.session, asset_id=asset_id))

    def trying_once(self) -> Self:
        return replace(self, tries=1)

    def needing(self, seconds: float) -> Self:
        """Start no call that has less time than this."""
        return replace(self, session=replace(self.session, shortest_call=seconds))

    def until(self, deadline: clock.Deadline) -> Self:
        return replace(self, session=replace(self.session, deadline=deadline))

    def visitor(self) -> Visitor:
        """The session's visitor. That Topia answers is the only proof of who clicked. Raises Denied."""
        number = str(self.session.visitor_id)

        def parse(reply: Any) -> Visitor:
            is_keyed = isinstance(reply, dict) and str(reply.get("visitorId")) != number
            if is_keyed and not reply.get(number):
                logger.warning("topia reply unexpected", operation="visitor", field="visitorId")
                raise Denied
            return Visitor.model_validate(reply[number] if is_keyed else reply)

        try:
            return self._read("visitor", self._in_world("visitors", number), parse)
        except Unsupported:
            raise
        except Rejected:
            raise Denied from None

    def visitor_ids(self) -> dict[str, int]:
        """Of those who are in the world, by profile id. A guest's visitor id stands for theirs."""
        found = self._read("visitors", self._in_world("visitors"), _parser(dict[int, Visitor]))
        return {visitor.permanent_id or str(number): number for number, visitor in found.items()}

    def asset(self, asset_id: str) -> Asset | None:
        try:
            return self._read("asset", self._in_world("assets", asset_id), Asset.model_validate)
        except Gone:
            return None

    def scene(self, scene_id: str) -> list[Asset]:
        path = self._in_world("assets-with-scene-drop-id", scene_id)
        assets = self._read("scene", path, Listing.model_validate).assets
        # Topia has been known to answer with the whole world, and what is listed may be deleted.
        if any(asset.scene_drop_id not in (None, "", scene_id) for asset in assets):
            return [asset for asset in assets if asset.scene_drop_id == scene_id]
        return assets

    def click_webhooks(self) -> list[Webhook]:
        """All in the world that a click may set off."""

        def parse(reply: Any) -> list[Webhook]:
            return _parser(list[Webhook])(reply.get("webhooks") if isinstance(reply, dict) else reply)

        listed = self._read("webhooks", self._in_world("webhooks"), parse)
        return [
            webhook for webhook in listed if webhook.type in (None, _CLICKED) and webhook.active is not False
        ]

    def drop(
        self,
        scene_id: str,
        name: str,
        content: Layers | Lettering,
        at: Position,
        order: int,
        link: Link | None = None,
    ) -> str:
        """Place a new asset, and return its id. Not idempotent."""
        app = self.session.app
        body: dict[str, Any] = {
            "position": {"x": at.x, "y": at.y},
            "assetScale": 1,
            "isInteractive": True,
            "interactivePublicKey": app.key,
            "sceneDropId": scene_id,
            "uniqueName": name,
            "yOrderAdjust": order,
            **(_link_fields(link) if link else {}),
        }
        if isinstance(content, Layers):
            body.update(assetId=app.image_template, specialType="webImage", isTextTopLayer=False)
            body.update(layer0=content.bottom, layer1=content.top)
        else:
            body.update(assetId=app.text_template, specialType="text", isTextTopLayer=True)
            body.update(text=content.text, textSize=content.size, textWidth=content.width)
            body.update({"textColor": content.color} if content.color else {})
        return self._ask("drop", "POST", self._in_world("assets"), body, Created.model_validate).id

    def delete(self, asset_id: str) -> None:
        with suppress(Gone):
            self.session.send("delete", "DELETE", self._in_world("assets", asset_id))

    def set_content(self, asset_id: str, content: Layers | Lettering) -> None:
        if isinstance(content, Layers):
            self._edit(asset_id, "set-webimage-layers", content._asdict())
        else:
            self._edit(asset_id, "set-custom-text", {"style": {}, "text": content.text})

    def set_position(self, asset_id: str, at: Position, order: int) -> None:
        self._edit(asset_id, "set-position", {"x": at.x, "y": at.y, "yOrderAdjust": order})

    def edit_position(self, asset_id: str, at: Position, order: int) -> None:
        """By the route for any edit, which a Topia without `set-position` still has."""
        body = {"position": {"x": at.x, "y": at.y}, "yOrderAdjust": order}
        self.session.send("edit", "PUT", self._in_world("assets", asset_id), body)

    def set_link(self, asset_id: str, link: Link) -> None:
        self._edit(asset_id, "change-click-type", _link_fields(link))

    def add_webhook(self, asset_id: str, url: str, title: str) -> None:
        """Not idempotent, and there is no call to take one back."""
        body = {
            "assetId": asset_id,
            "url": url,
            "type": _CLICKED,
            "title": title,
            "description": title,
            "dataObject": {},
            "isUniqueOnly": False,
            "shouldSetClickType": True,
            "active": True,
            "enteredBy": "",
            "urlSlug": self.session.world,
        }
        self.session.send("add-webhook", "POST", self._in_world("webhooks"), body)

    def send_analytics(self, asset_id: str, entries: Iterable[tuple[str, str, str]]) -> None:
        """Each entry is a name, a profile id (blank for a guest) and a unique key."""
        analytics = [
            {
                "analyticName": name,
                "profileId": profile_id or None,
                "uniqueKey": key,
                "urlSlug": self.session.world,
            }
            for name, profile_id, key in entries
        ]
        self._edit(asset_id, "update-data-object", {"dataObject": {}, "analytics": analytics})

    def set_activity(self, asset_id: str, activity: str) -> None:
        body = {"type": activity, "assetId": asset_id}
        self.session.send("set-activity", "POST", self._in_world("set-activity"), body)

    def lacks_particle(self, name: str) -> bool:
        return clock.now() >= particle_ids.get(name, _Lookup()).good_until

    def prefetch_particle(self, name: str) -> None:
        """Learn a particle's id, so that firing it takes one round trip. A failure rests for a while."""
        try:
            self._particle_id(name)
        except TopiaError:
            particle_ids[name] = _Lookup(None, clock.now() + _PREFETCH_AGAIN_SECONDS)

    def fire_particle(self, name: str, where: Position | int) -> None:
        """Show a particle at a position, or on the visitor with this id."""
        if particle_id := self._particle_id(name):
            body: dict[str, Any] = {"particleId": particle_id, "duration": 10}
            if isinstance(where, Position):
                body.update(position={"x": where.x, "y": where.y})
            else:
                body.update(position={"x": 1, "y": 1}, followPlayerId=where)
            self.session.send("particle", "POST", self._in_world("particles"), body)

    def toast(self, group: str, title: str, text: str, to: int | None = None) -> None:
        """Tell one visitor, by default the session's. It replaces its group's last, so it can be repeated."""
        path = self._in_world("visitors", str(self.session.visitor_id if to is None else to), "fire-toast")
        body = {"groupId": group, "title": title, "text": text}
        self._retry(lambda: self.session.send("toast", "PUT", path, body))

    def open_drawer(self, visitor_id: int, asset_id: str, link: Link) -> None:
        """Topia may not add credentials here, so the session's own visitor gets theirs in the link."""
        session, url = self.session, link.url
        if visitor_id == session.visitor_id:
            credentials = {
                "assetId": asset_id,
                "interactiveNonce": session.nonce,
                "interactivePublicKey": session.app.key,
                "urlSlug": session.world,
                "visitorId": visitor_id,
            }
            url += ("&" if "?" in url else "?") + urlencode(credentials)
        body = {"droppedAssetId": asset_id, "link": url, "shouldOpenInDrawer": True, "title": link.title}
        session.send("open-iframe", "PUT", self._in_world("visitors", str(visitor_id), "open-iframe"), body)

    def badge_ids(self, names: Iterable[str]) -> dict[str, str]:
        """By name, of those that the key's catalogue has. An admin typed them, so case does not matter."""
        items = self._read(
            "catalogue", "/inventory/", lambda reply: _parser(list[CatalogueItem])(reply or [])
        )
        badges = [item for item in items if (item.type, item.status) == ("BADGE", "ACTIVE")]
        ids = {" ".join(badge.name.casefold().split()): badge.id for badge in badges}
        return {name: ids[name.casefold()] for name in names if name.casefold() in ids}

    def inventory(self, profile_id: str) -> set[str]:
        """The catalogue's ids of what someone owns. Topia's SDK takes `{}` and null for nothing."""
        topia, path = self._for_profile(profile_id, "get-user-inventory-items")
        owned = topia._read("inventory", path, lambda reply: _parser(list[OwnedItem])(reply or []))
        return {item.item_id for item in owned}

    def grant(self, profile_id: str, item_id: str) -> None:
        """Not idempotent: a repeat raises the quantity."""
        topia, path = self._for_profile(profile_id, "grant-user-inventory-item")
        topia.session.send("grant", "PUT", path, {"itemId": item_id, "quantity": 1})

    def _for_profile(self, profile_id: str, route: str) -> tuple[Self, str]:
        """The token keeps the caller's nonce, and names the other's profile."""
        topia = replace(self, session=replace(self.session, profile_id=profile_id))
        return topia, f"/user/inventory/{quote(profile_id, safe='')}/{route}"

    def _particle_id(self, name: str) -> str | None:
        if particle_ids.get(name, _Lookup()).good_until < math.inf:
            found = self._ask(
                "particle-id", "GET", f"/particles?name={quote(name)}", None, _parser(list[Created])
            )
            particle_ids[name] = _Lookup(found[0].id if found else None, math.inf)
        return particle_ids[name].id

    def _edit(self, asset_id: str, operation: str, body: object) -> None:
        self.session.send(operation, "PUT", self._in_world("assets", asset_id, operation), body)

    def _read(self, operation: str, path: str, parse: Callable[[Any], T]) -> T:
        return self._retry(lambda: self._ask(operation, "GET", path, None, parse))

    def _retry(self, call: Callable[[], T]) -> T:
        return clock.retry(call, when=is_transient, tries=self.tries, deadline=self.session.deadline)

    def _ask(self, operation: str, method: str, path: str, body: object, parse: Callable[[Any], T]) -> T:
        reply = self.session.send(operation, method, path, body)
        try:
            return parse(reply.json())
        except ValueError as error:
            where = error.errors()[0]["loc"] if isinstance(error, ValidationError) else ()
            field = ".".join(map(str, where)) or "(the whole body)"
            logger.warning("topia reply unexpected", operation=operation, field=field)
            raise Uncertain from None

    def _in_world(self, *parts: str) -> str:
        return "/".join(["/world", *(quote(part, safe="") for part in (self.session.world, *parts))])
