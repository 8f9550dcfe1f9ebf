"""The key pair's catalogue, and who owns what. Both are the same in every world."""

import threading
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from parlor_tools.simulator.models import Json
from parlor_tools.simulator.replies import Refused


@dataclass
class Inventory:
    catalogue: dict[str, Json] = field(default_factory=dict)
    """By id."""
    _owned: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def create(self, *names: str, kind: str = "BADGE", status: str = "ACTIVE") -> None:
        """As the key pair's owner does in Topia's dashboard."""
        for name in names:
            item_id = f"item-{len(self.catalogue) + 1}"
            self.catalogue[item_id] = {"id": item_id, "name": name, "type": kind, "status": status}

    def grant(self, profile_id: str, item_id: str, quantity: int) -> None:
        if item_id not in self.catalogue:
            raise Refused(404, "No such item")
        with self._lock:
            self._owned[profile_id][item_id] += quantity

    @property
    def owned(self) -> dict[str, dict[str, int]]:
        """Quantities by profile and item."""
        with self._lock:
            return {profile_id: dict(items) for profile_id, items in self._owned.items()}

    def restore(self, owned: dict[str, dict[str, int]]) -> None:
        self._owned.update({profile_id: Counter(items) for profile_id, items in owned.items()})

    def listing(self, profile_id: str) -> list[Json]:
        with self._lock:
            owned = self._owned[profile_id].items()
            return [
                {"id": f"{profile_id}-{item}", "item_id": item, "quantity": count} for item, count in owned
            ]

    def owned_by(self, profile_id: str) -> dict[str, int]:
        """Quantities by name."""
        return {
            self.catalogue[each["item_id"]]["name"]: each["quantity"] for each in self.listing(profile_id)
        }
