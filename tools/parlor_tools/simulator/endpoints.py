"""What each of Topia's routes does to a world. A method is named for its route's purpose."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import TypeVar
from urllib.parse import parse_qsl

from pydantic import ValidationError

from parlor_tools.serving import Request
from parlor_tools.simulator import bodies
from parlor_tools.simulator.inventory import Inventory
from parlor_tools.simulator.models import Activity, Analytic, Asset, Drawer, Json, Particle, Toast, Visitor
from parlor_tools.simulator.replies import Refused, Shapes
from parlor_tools.simulator.world import World

PARTICLES = {"particle-1": "crown_float", "particle-2": "pastelConfetti_explosion"}
BLANK_SCENE_IDS = ("", "undefined", "null")

B = TypeVar("B", bound=bodies.Body)


@dataclass
class Endpoints:
    world: World
    request: Request
    signer: Asset
    signed_profile_id: str | None
    items: Inventory
    target: str
    json: object
    shapes: Shapes
    templates: Mapping[str, str]
    random: Random
    listed_at: float | None
    """The moment that a lagging listing shows."""
    stale: bool

    def visitor(self) -> Json:
        return self.shapes.visitor(self._visitor(self.target))

    def visitors(self) -> Json:
        return {str(visitor.id): self.shapes.visitor_fields(visitor) for visitor in self.world.visitors}

    def scene(self) -> Json:
        name = self._query("uniqueName")
        everything = self.target.strip() in BLANK_SCENE_IDS
        assets = [
            asset
            for asset in self._listing()
            if (everything or asset.scene_id == self.target) and name in (None, asset.unique_name)
        ]
        self.random.shuffle(assets)
        return self.shapes.listing(assets)

    def asset(self) -> Json:
        return self.shapes.asset(self._asset(self.target))

    def exists(self) -> Json:
        asset = self.world.asset(self.target)
        return {"exists": asset is not None and asset.public_key == self.world.key}

    def data(self) -> Json:
        return self._asset(self.target).data_object

    def drop(self) -> Json:
        drop: bodies.TextDrop | bodies.ImageDrop
        sent = self.json if isinstance(self.json, dict) else {}
        if sent.get("specialType") == "text":
            drop = self._body(bodies.TextDrop)
            look: Json = {"text": drop.text, "text_size": drop.text_size, "text_width": drop.text_width}
            look["text_color"] = drop.text_color or ""
        else:
            drop = self._body(bodies.LinkDrop if "clickType" in sent else bodies.ImageDrop)
            look = {"bottom": drop.layer0, "top": drop.layer1}
        if isinstance(drop, bodies.Link):
            look |= {"link": drop.clickable_link, "link_title": drop.clickable_link_title}
        _expect("assetId", drop.asset_id, self.templates[drop.special_type])
        _expect("interactivePublicKey", drop.interactive_public_key, self.world.key)
        look |= {"public_key": self.world.key, "y_order": drop.y_order_adjust}
        at = drop.position.x, drop.position.y
        return {"id": self.world.place(drop.unique_name, drop.scene_drop_id, at, **look).id}

    def delete(self) -> None:
        self.world.delete(self._asset(self.target))

    def text(self) -> None:
        self.world.edit(self._asset(self.target), text=self._body(bodies.Text).text)

    def image(self) -> None:
        layers = self._body(bodies.Layers)
        self.world.edit(self._asset(self.target), bottom=layers.bottom, top=layers.top)

    def move(self) -> None:
        to = self._body(bodies.Position)
        self.world.edit(self._asset(self.target), x=to.x, y=to.y, y_order=to.y_order_adjust)

    def link(self) -> None:
        link = self._body(bodies.Link)
        self.world.edit(
            self._asset(self.target), link=link.clickable_link, link_title=link.clickable_link_title
        )

    def edit(self) -> None:
        edit = self._body(bodies.Edit)
        changes: Json = {"bottom": edit.layer0, "top": edit.layer1, "y_order": edit.y_order_adjust}
        changes |= {"text": edit.text, "text_color": edit.text_color}
        changes |= edit.position.model_dump() if edit.position else {}
        sent = {name: value for name, value in changes.items() if value is not None}
        self.world.edit(self._asset(self.target), **sent)

    def analytics(self) -> None:
        update, asset = self._body(bodies.Data), self._asset(self.target)
        for entry in update.analytics:
            _expect("urlSlug", entry.url_slug, self.world.slug)
        asset.data_object = _updated(asset.data_object, update.data_object)
        self.world.analytics += [
            Analytic(entry.analytic_name, entry.profile_id, entry.unique_key, asset.id)
            for entry in update.analytics
        ]

    def webhook(self) -> Json:
        hook = self._body(bodies.NewWebhook)
        _expect("urlSlug", hook.url_slug, self.world.slug)
        return {"webhookId": self.world.add_webhook(self._asset(hook.asset_id), hook.url, hook.title).id}

    def webhooks(self) -> Json | list[Json]:
        hooks = [
            (asset, hook)
            for asset in self._listing()
            for hook in asset.hooks
            if self.listed_at is None or hook.added_at <= self.listed_at
        ]
        return self.shapes.webhooks(hooks)

    def particle_id(self) -> list[Json]:
        wanted = self._query("name")
        return [{"id": particle_id} for particle_id, name in PARTICLES.items() if name == wanted]

    def particle(self) -> None:
        particle = self._body(bodies.NewParticle)
        if particle.particle_id not in PARTICLES:
            raise Refused(404, "No such particle")
        at, follows = particle.position, particle.follow_player_id
        self.world.particles.append(
            Particle(PARTICLES[particle.particle_id], at.x, at.y, follows, self._signers_scene)
        )

    def activity(self) -> None:
        activity = self._body(bodies.NewActivity)
        self.world.activities.append(Activity(activity.type, self._asset(activity.asset_id).id))

    def toast(self) -> None:
        toast = self._body(bodies.NewToast)
        self.world.toasts.append(
            Toast(self._visitor(self.target).id, toast.title, toast.text, toast.group_id, self._signers_scene)
        )

    def drawer(self) -> None:
        drawer, visitor = self._body(bodies.NewDrawer), self._visitor(self.target)
        asset = self._asset(drawer.dropped_asset_id)
        url = self.world.drawer_url(visitor, asset, drawer.link)
        self.world.drawers.append(Drawer(visitor.id, asset.id, drawer.title, drawer.link, url))

    def catalogue(self) -> list[Json]:
        return list(self.items.catalogue.values())

    def inventory(self) -> list[Json]:
        return self.items.listing(self._user())

    def grant(self) -> None:
        self._grant_to(self._user())

    def visitor_inventory(self) -> list[Json]:
        return self.items.listing(self._visitors_profile())

    def visitor_grant(self) -> None:
        self._grant_to(self._visitors_profile())

    def _grant_to(self, profile_id: str) -> None:
        grant = self._body(bodies.Grant)
        self.items.grant(profile_id, grant.item_id, grant.quantity)

    def _user(self) -> str:
        if self.signed_profile_id != self.target:
            raise Refused(401, "The token does not name this profile")
        return self.target

    def _visitors_profile(self) -> str:
        if profile_id := self._visitor(self.target).profile_id:
            return profile_id
        raise Refused(404, "A guest has no inventory")

    @property
    def _signers_scene(self) -> str:
        return self.signer.scene_id or self.signer.id

    def _listing(self) -> list[Asset]:
        if self.listed_at is None:
            return self.world.assets
        if self.stale:
            return self.world.assets_at(self.listed_at)
        return [asset for asset in self.world.assets if asset.placed_at <= self.listed_at]

    def _asset(self, asset_id: str) -> Asset:
        if asset := self.world.asset(asset_id):
            return asset
        raise Refused(404, "No such asset")

    def _visitor(self, visitor_id: str) -> Visitor:
        if visitor := self.world.visitor(visitor_id):
            return visitor
        raise Refused(404, "No such visitor")

    def _query(self, name: str) -> str | None:
        query = dict(parse_qsl(self.request.query, keep_blank_values=True))
        if unknown := query.keys() - {name}:
            raise Refused(400, f"Unknown query parameter: {', '.join(sorted(unknown))}")
        return query.get(name)

    def _body(self, model: type[B]) -> B:
        content_type = self.request.headers.get("content-type", "").partition(";")[0]
        _expect("Content-Type", content_type, "application/json")
        try:
            return model.model_validate(self.json)
        except ValidationError as error:
            raise Refused(400, bodies.explain(error)) from None


def _updated(data: Json, changes: Json) -> Json:
    """Each key of `changes` is a dotted path, whose value is replaced."""
    data = deepcopy(data)
    for path, value in changes.items():
        *parents, last = path.split(".")
        node = data
        for name in parents:
            if not isinstance(node.get(name), dict):
                node[name] = {}
            node = node[name]
        node[last] = value
    return data


def _expect(field: str, sent: str, wanted: str) -> None:
    if sent != wanted:
        raise Refused(400, f"{field}: should be {wanted!r}")
