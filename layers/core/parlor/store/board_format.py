"""What a board's item holds, as JSON. Every name here, or its alias, is part of the stored format."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from parlor.games import Level, Option, Seat
from parlor.match import Player
from parlor.store.results import PROFILE_PREFIX, Standing
from parlor.store.sitting import Sitting

IDLE_SECONDS = 5 * 60


@dataclass(frozen=True)
class Presence:
    """What Topia knows a seated person by."""

    visitor_id: int
    profile_id: str
    """Blank for a guest."""
    identity_id: str

    @property
    def key(self) -> str:
        """The same at every board."""
        return self.profile_id or str(self.visitor_id)


class Waiter(NamedTuple):
    """Someone in a classroom board's line."""

    name: str
    visitor_id: int
    profile_id: str
    kept_until: float = 0
    """When the seat that is kept for them is lost. 0 until they are called."""

    @property
    def key(self) -> str:
        return Presence(self.visitor_id, self.profile_id, "").key

    @property
    def player(self) -> Player:
        return Player(
            PROFILE_PREFIX + self.profile_id if self.profile_id else f"guest:{self.visitor_id}", self.name
        )


class LastPress(NamedTuple):
    seat: int
    button: int
    at: float


def _option(key: str, what: str, **choices: object) -> Any:
    """An option's name in the key asset's URL, and what each word stands for, the default first."""
    metadata = {"option": Option(key, key.capitalize(), tuple(choices), what), "choices": choices}
    return field(default=next(iter(choices.values()), None), metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class BoardOptions:
    """What an admin chooses for a board, whatever its game. One without choices takes a number."""

    is_classroom: bool = _option(
        "classroom",
        "Fair turns: one seat for each child, a line, and no farming of wins.",
        off=False,
        on=True,
    )
    bot: Level | None = _option(
        "bot",
        "How well the bot plays a child who sits alone.",
        medium="medium",
        easy="easy",
        hard="hard",
        off=None,
    )
    text: Literal["dark", "light"] = _option(
        "text", "The colour of the words. Choose light on a dark floor.", dark="dark", light="light"
    )
    shows_standings: bool = _option(
        "standings", "Shows the world's top five at this game.", off=False, on=True
    )
    grants_badges: bool = _option("badges", "For a first win, 10 games and 15 wins.", off=False, on=True)
    rebuild: Literal["scene", "board"] = _option(
        "rebuild",
        "What an admin's click on Reset deletes: the whole scene, or only the board.",
        scene="scene",
        board="board",
    )
    most_rematches: int | None = _option(
        "rematches", "How many two players may have in a row. Blank is no limit."
    )
    has_menu: bool = _option("menu", "The button that opens this page.", on=True, off=False)


@dataclass(frozen=True)
class Board(BoardOptions, Sitting):
    """The truth about one board. It changes only with the item's version."""

    key_id: str
    clicked_at: int
    """The idle clock: when a click last took the game forward, in seconds since 1970."""
    presences: dict[int, Presence] = field(default_factory=dict)
    """By seat. A bot has none."""
    held: tuple[int, ...] = ()
    resets: int = 0
    epoch: int = 0
    """Counts admins' rebuilds. While the ledger is behind it, the scene is still to be wiped."""
    last_press: LastPress | None = None
    """The last accepted click, if it was on a move's button."""
    rematches: int = 0
    """Since the last reset."""
    leaders: tuple[Standing, ...] = ()
    """The world's best at this game, as last read. Empty unless the board shows them."""
    line: tuple[Waiter, ...] = ()
    from_line: tuple[Seat, ...] = ()
    """The seats whose players waited in the line for them."""
    overridden_url: str = ""
    """If its options were chosen in the Admin tab, a digest of those that the key asset's URL had then."""

    @property
    def offers_rematch(self) -> bool:
        return not self.line and (self.most_rematches is None or self.rematches < self.most_rematches)

    def is_in_use(self, now: float) -> bool:
        """Whether someone sits at it, and it is neither finished nor idle."""
        return any(self.match.players) and not self.match.is_over and now - self.clicked_at < IDLE_SECONDS


NO_WEBHOOK = "-"


class Drawn(NamedTuple):
    """An asset of ours, with checksums of what it was last made to show and of its webhook's or link's URL.

    A blank `look` means that nobody knows what it shows or where it stands. A blank `webhook` means that
    nobody knows whether it has one, and NO_WEBHOOK that it has none yet.
    """

    id: str
    look: str = ""
    webhook: str = ""


@dataclass
class Ledger:
    """What has been done to the scene. Only the holder of the lease changes it."""

    slots: dict[str, Drawn] = field(default_factory=dict)
    pending_deletes: Annotated[list[str], Field(alias="doomed")] = field(default_factory=list)
    """Assets that are not yet known to be deleted."""
    settled_at: float = 0
    """A listing begun before this time may lack an asset or a webhook that nobody recorded."""
    version: int = 0
    """The last version that was drawn in full."""
    epoch: int = 0
    built: bool = False
    """Whether the board has stood whole since it was last wiped."""
    origin: tuple[float, float] | None = None
    """Where the key asset stood when the slots were drawn."""
    interrupted: bool = False
    """Whether a lease ran out, so that what its holder last did is not recorded."""
    failed_deletes: Annotated[list[str], Field(alias="undeleted")] = field(default_factory=list)
    """Assets that Topia would not delete, in the order that they will be tried again."""
    foreign: list[str] = field(default_factory=list)
    """Assets that have one of our names, and proved not to carry our key."""
    unsupported: dict[str, float] = field(default_factory=dict)
    """Until when to do without each route that Topia has refused."""
    lists_positions: bool = True
    """If not, the next click asks for the key asset while it lists the scene."""

    @property
    def asset_ids(self) -> set[str]:
        return {*(drawn.id for drawn in self.slots.values()), *self.pending_deletes, *self.failed_deletes}


class Sending(NamedTuple):
    """A run of effects, by attribute, that a click is still sending after it has freed the lease."""

    first: str
    last: str
    until: float


class Analytic(NamedTuple):
    name: str
    profile_id: str
    unique_key: str


@dataclass(frozen=True)
class Analytics:
    entries: tuple[Analytic, ...]
    kind: Literal["analytics"] = "analytics"


@dataclass(frozen=True)
class Activity:
    type: Literal["GAME_WAITING", "GAME_ON"]
    kind: Literal["activity"] = "activity"


@dataclass(frozen=True)
class Particle:
    name: str
    visitor_id: int | None = None
    """Whom it follows. With None it shows at the board's centre."""
    kind: Literal["particle"] = "particle"


@dataclass(frozen=True)
class SheetRow:
    cells: tuple[str, ...]
    kind: Literal["row"] = "row"


@dataclass(frozen=True)
class Badges:
    """What a player has earned. They may own some of them already."""

    profile_id: str
    visitor_id: int
    names: tuple[str, ...]
    earned_at: float
    kind: Literal["badges"] = "badges"


@dataclass(frozen=True)
class Toast:
    visitor_id: int
    title: str
    text: str
    kind: Literal["toast"] = "toast"


@dataclass(frozen=True)
class OpenDrawer:
    """Its link is made when it is sent, so that no credentials are stored."""

    visitor_id: int
    kind: Literal["drawer"] = "drawer"


Effect = Analytics | Activity | Particle | Toast | OpenDrawer | SheetRow | Badges
