"""The desired scene: every asset of a board, worked out from the board alone."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from parlor.canvas.render import text
from parlor.canvas.setup import layout_of
from parlor.games import SEATS, Caption, Held, Part, Point, Sprite
from parlor.store.board_format import Board, Ledger
from parlor.topia.models import Asset, Layers, Lettering, Link, Position

_MENU = Sprite(Part.MENU, "menu.png", Point(230, 0), top=True)
"""Beside the key asset, below every layout. It has one slot whatever the game, and so keeps its id."""
_IMAGE_ORDER = 75
_TEXT_ORDER = 500
_TEXT_COLORS = {"dark": "", "light": "#ffffff"}
_SEAT_PARTS = {1: (Part.SEAT_1, Part.LABEL_1), 2: (Part.SEAT_2, Part.LABEL_2)}


@dataclass(frozen=True)
class Addresses:
    """URL prefixes."""

    art: str
    api: str

    def menu(self, scene_id: str) -> Link:
        """The link names the scene, because Topia may not add it."""
        return Link(f"{self.api}drawer/page?sceneDropId={quote(scene_id, safe='')}", "Parlor")


@dataclass(frozen=True)
class Desired:
    """One asset, as it should be. Its questions answer None where Topia's reply does not say."""

    part: Part
    content: Layers | Lettering
    at: Position
    order: int
    webhook: str
    """The URL that a click on it calls. Blank for what is not a button."""
    link: Link | None = None
    """What a click on it opens. Open drawers sign with such an asset, so it is corrected, not replaced."""

    @property
    def click(self) -> str:
        """What the ledger records of its webhook or link."""
        return checksum(self.link.url if self.link else self.webhook)

    @property
    def look(self) -> str:
        return checksum("\n".join(map(str, self.content[:3])))  # A text's colour is in its slot's name.

    def is_shown_by(self, asset: Asset) -> bool | None:
        if isinstance(self.content, Lettering):
            return None if asset.text is None else asset.text == self.content.text
        layers = list(zip(self.content, (asset.bottom, asset.top), strict=True))
        if any(actual not in (None, url) for url, actual in layers):
            return False
        return None if any(url and actual is None for url, actual in layers) else True

    def is_place_of(self, asset: Asset) -> bool | None:
        if asset.position is None:
            return None
        return abs(asset.position.x - self.at.x) < 1 and abs(asset.position.y - self.at.y) < 1

    def can_adopt(self, asset: Asset) -> bool:
        """Whether an asset that is in no ledger can serve as this one. Only a drop sets a text's colour."""
        color = self.content.color if isinstance(self.content, Lettering) else ""
        is_colored_alike = (asset.text_color == _TEXT_COLORS["light"]) == bool(color)
        is_in_reach = bool(self.link or self.is_place_of(asset))
        return asset.unique_name == self.part and is_in_reach and is_colored_alike


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}" if text else ""


def place(offset: Point, origin: Position) -> Position:
    return Position(x=origin.x + offset.x, y=origin.y + offset.y)


def part_of(slot: str) -> str:
    return slot.partition("@")[0]


def menu_ids(ledger: Ledger) -> list[str]:
    return [drawn.id for slot, drawn in ledger.slots.copy().items() if part_of(slot) == Part.MENU]


def desired_scene(board: Board, origin: Position, addresses: Addresses, scene_id: str) -> dict[str, Desired]:
    """By slot: a name for each place on the board that stays the same when the scene is moved."""
    scene = {}
    content: Layers | Lettering
    for thing, route in _things(board):
        if isinstance(thing, Sprite):
            url, color = addresses.art + thing.picture, ""
            content, order = Layers("", url) if thing.top else Layers(url, ""), _IMAGE_ORDER + thing.lift
        else:
            color = _TEXT_COLORS[board.text]
            content, order = Lettering(thing.text, thing.size, thing.width, color), _TEXT_ORDER
        slot = f"{thing.part}@{thing.at.x},{thing.at.y},{order}{color}"
        webhook = route and addresses.api + route
        link = addresses.menu(scene_id) if thing is _MENU else None
        scene[slot] = Desired(thing.part, content, place(thing.at, origin), order, webhook, link)
    return scene


def _things(board: Board) -> Iterator[tuple[Sprite | Caption, str]]:
    """Each thing to draw, with the route that a click on it calls."""
    match = board.match
    layout = layout_of(match)
    frame = layout.frame
    drawn = layout.draw_stopped(match.state) if match.forfeit else layout.draw(match.state, Held(board.held))
    for thing in drawn:
        yield thing, f"click/{thing.button}" if isinstance(thing, Sprite) and thing.button is not None else ""
    yield Caption(Part.STATUS, text.status_line(board), Point(0, frame.status_y), size=22, width=500), ""
    for seat in SEATS:
        button, label = _SEAT_PARTS[seat]
        picture = frame.seat_pictures[seat - 1]
        yield Sprite(button, picture, frame.beside(seat), top=True), f"select-player/{seat}"
        yield Caption(label, text.label(match, seat), frame.beside(seat, 70)), ""
    if winner := match.status.winner:
        yield Sprite(Part.CROWN, "crown.png", frame.beside(winner, -80)), ""
    if match.is_over and board.offers_rematch:
        yield Caption(Part.REMATCH, text.REMATCH, Point(0, frame.status_y - 50), size=18, width=500), ""
    if board.shows_standings:  # Beyond seat 1's label, where no layout draws.
        at = Point(-frame.seat_x - 250, frame.seat_y + 70)
        yield Caption(Part.STANDINGS, text.standings(board.leaders), at, size=18, width=320), ""
    if board.has_menu:
        yield _MENU, ""
        yield Caption(Part.HELP, text.help_line(board), Point(0, 110), size=18, width=600), ""
    if board.bot:  # Hidden rather than deleted, since a new button would take a third round trip.
        picture = "blank.png" if match.is_full else "bot.png"
        yield Sprite(Part.BOT_BUTTON, picture, frame.beside(2, 170), top=True), "select-player/bot"
