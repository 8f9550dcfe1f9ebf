"""What an event did to a simulated world, as data and as lines for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import urlsplit

from parlor_tools.local.console import shown
from parlor_tools.simulator import Asset, World

Kind = Literal["removed", "added", "changed"]

_SIGNS: dict[Kind, str] = {"removed": "-", "added": "+", "changed": "~"}


@dataclass(frozen=True)
class Change:
    change: Kind
    name: str
    x: float
    y: float
    picture: str | None
    text: str | None
    webhooks: list[str]

    @classmethod
    def of(cls, kind: Kind, asset: Asset) -> Self:
        picture = (asset.top or asset.bottom).rpartition("/")[2] if asset.text is None else None
        paths = [urlsplit(url).path for url in asset.webhooks]
        return cls(kind, asset.unique_name, asset.x, asset.y, picture, asset.text, paths)

    def __str__(self) -> str:
        looks = self.picture if self.text is None else shown(self.text)
        clicks = "".join(f", clicks to {path}" for path in self.webhooks)
        return f"{_SIGNS[self.change]} {self.name} at ({self.x:g}, {self.y:g}): {looks}{clicks}"


@dataclass(frozen=True)
class Effects:
    toasts: list[dict[str, str]]
    particles: list[str]
    activities: list[str]
    analytics: list[str]
    drawers: list[str]
    """The names of those for whom one was opened."""

    def lines(self) -> Iterator[str]:
        for toast in self.toasts:
            yield f"toast for {shown(toast['to'])}: {shown(toast['title'])}, {shown(toast['text'])}"
        yield from (f"particle {name}" for name in self.particles)
        yield from (f"activity {name}" for name in self.activities)
        yield from (f"analytic {name}" for name in self.analytics)
        yield from (f"drawer for {shown(name)}" for name in self.drawers)


def canvas_changes(before: Sequence[Asset], after: Sequence[Asset]) -> list[Change]:
    old, new = ({asset.id: Change.of("changed", asset) for asset in assets} for assets in (before, after))
    return [
        *sorted((Change.of("removed", asset) for asset in before if asset.id not in new), key=str),
        *sorted((Change.of("added", asset) for asset in after if asset.id not in old), key=str),
        *sorted((change for key, change in new.items() if old.get(key, change) != change), key=str),
    ]


def take_effects(world: World) -> Effects:
    """What the world has been asked to show or count since the last time."""
    names = {visitor.id: visitor.name for visitor in world.visitors}
    effects = Effects(
        [{"to": names[toast.visitor_id], "title": toast.title, "text": toast.text} for toast in world.toasts],
        [particle.name for particle in world.particles],
        [activity.type for activity in world.activities],
        [analytic.name for analytic in world.analytics],
        [names[drawer.visitor_id] for drawer in world.drawers],
    )
    for record in (world.toasts, world.particles, world.activities, world.analytics, world.drawers):
        record.clear()
    return effects
