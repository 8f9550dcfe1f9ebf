"""The actual scene, as far as Topia's replies and this click's own calls tell."""

from dataclasses import dataclass, field
from typing import Self

from parlor import clock
from parlor.games import Part
from parlor.store.boards import StoredBoard
from parlor.topia.client import Topia
from parlor.topia.errors import Rejected
from parlor.topia.models import Asset
from parlor.topia.trips import Parallel

_KEY_NAME = "reset"
_PARTS = frozenset(Part)
_UNPROVED_FIELDS = {
    "interactivePublicKey": {"interactive_public_key"},
    "pictures": {"bottom", "top"},
    "position": {"position"},
    "sceneDropId": {"scene_drop_id"},
    "text": {"text"},
}


@dataclass
class Snapshot:
    scene_id: str
    app_key: str
    begun_at: float
    listing: list[Asset]
    """As Topia sent it. It may be out of date."""
    known_ids: set[str]
    """Assets that are in this scene if they exist, whether or not a reply says so."""
    assets: dict[str, Asset]
    _current: set[str] = field(default_factory=set)
    """Assets that were asked for by id, so that what `assets` says of them is up to date."""

    @classmethod
    def take(cls, topia: Topia, scene_id: str, stored: StoredBoard | None, *fetch: str) -> Self:
        """List the scene, and at the same time fetch assets that a listing lacks or tells too little of."""
        begun_at, known_ids = (
            clock.now(),
            {stored.board.key_id, *stored.ledger.asset_ids} if stored else set(),
        )
        if stored and (stored.board.key_id == scene_id or not stored.ledger.lists_positions):
            fetch += (stored.board.key_id,)
        with Parallel() as calls:
            fetched = {asset_id: calls.start(topia.asset, asset_id) for asset_id in sorted(set(fetch))}
            listing = topia.scene(scene_id)
        assets = {asset.id: asset for asset in listing}
        known = {*known_ids, *assets, scene_id}  # A key asset that was placed by hand names its scene.
        snapshot = cls(scene_id, topia.session.app.key, begun_at, listing, known, assets)
        for asset_id, reply in fetched.items():
            snapshot._store(asset_id, reply.result())
        return snapshot

    @property
    def absent_fields(self) -> list[str]:
        """What the listing says of none of its assets."""
        given = {name for asset in self.listing for name in asset.model_fields_set}
        return [name for name, fields in _UNPROVED_FIELDS.items() if self.listing and not fields & given]

    def find(self, topia: Topia, asset_id: str) -> Asset | None:
        """An asset of this scene. Listings lag, so one that is not listed is fetched."""
        return self.assets.get(asset_id) or self.fetch(topia, asset_id)

    def fetch(self, topia: Topia, asset_id: str) -> Asset | None:
        """An asset of this scene as it is now, with all that Topia tells of a single one."""
        if asset_id not in self._current:
            self._store(asset_id, topia.asset(asset_id))
        return self.assets.get(asset_id)

    def key_asset(self, topia: Topia, *preferred: str) -> Asset | None:
        """The first of these that still stands as a key asset, or else any other that does."""
        others = sorted(asset.id for asset in self.assets.values() if self.is_key(asset))
        for asset_id in (*preferred, *others):
            asset = self.find(topia, asset_id)
            if asset and asset.position is None:
                asset = self.fetch(topia, asset_id)
            if asset and self.is_key(asset):
                return asset
        return None

    def is_key(self, asset: Asset) -> bool:
        return asset.unique_name.strip().casefold() == _KEY_NAME and not self.shows_other_key(asset)

    def may_be_ours(self, asset: Asset) -> bool:
        return asset.unique_name in _PARTS and not self.shows_other_key(asset)

    def shows_other_key(self, asset: Asset) -> bool:
        return (asset.interactive_public_key or "").strip() not in ("", self.app_key)

    def is_identified(self, asset: Asset) -> bool:
        """Whether its key is known, and its position too if Topia tells that at all."""
        return bool(asset.interactive_public_key and (asset.position or asset.id in self._current))

    def identify(self, topia: Topia, asset_id: str) -> bool:
        """Learn where an asset stands, and return whether it carries our key.

        Topia accepts a call only if the asset that it is signed with carries our key, so that is the test.
        A visitor who has left fails it too.
        """
        try:
            self._store(asset_id, topia.signing_with(asset_id).trying_once().asset(asset_id))
        except Rejected:
            return False
        if (asset := self.assets.get(asset_id)) and not asset.interactive_public_key:
            self.note(asset_id, interactive_public_key=self.app_key)
        return True

    def note(self, asset_id: str, **fields: object) -> None:
        """Note a drop or an edit that this click has made."""
        asset = self.assets.get(asset_id) or Asset(id=asset_id)
        self.assets[asset_id] = asset.model_copy(update=fields)

    def forget(self, asset_id: str) -> None:
        """Note that an asset is gone, or that nobody knows how it stands."""
        self.assets.pop(asset_id, None)
        self._current.discard(asset_id)

    def _store(self, asset_id: str, asset: Asset | None) -> None:
        self._current.add(asset_id)
        if asset and (
            asset.scene_drop_id == self.scene_id if asset.scene_drop_id else asset_id in self.known_ids
        ):
            self.assets[asset_id] = asset
        else:
            self.assets.pop(asset_id, None)
