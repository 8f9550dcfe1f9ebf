"""The drawer's bodies and replies."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from parlor import clock
from parlor.canvas import classroom
from parlor.canvas.effects import BADGES
from parlor.canvas.policy import CLAIM_SECONDS
from parlor.canvas.setup import either_may_open, plays_on_canvas
from parlor.canvas.visit import Credentials
from parlor.errors import BadRequest
from parlor.games import Level, Seat
from parlor.match import Player
from parlor.names import shown_name
from parlor.store.boards import StoredBoard, place_of
from parlor.store.results import PROFILE_PREFIX, Standing, digest, seat_by_digest
from parlor.web.models import Reply, Version, View


def _seat(given: object) -> int:
    if str(given) not in ("1", "2"):
        raise BadRequest('"seat" must be 1 or 2.')
    return int(str(given))


def _flag(given: object) -> bool:
    if not isinstance(given, bool):
        raise BadRequest('"bot" must be true or false.')
    return given


class DrawerSeat(Credentials):
    seat: Annotated[Seat | None, BeforeValidator(_seat)] = None
    bot: Annotated[bool, BeforeValidator(_flag)] = False

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if bool(self.seat) == self.bot:
            raise BadRequest('Give either "seat", which is 1 or 2, or "bot": true.')
        return self


class DrawerCommand(Credentials):
    version: Version = None


class DrawerMove(DrawerCommand):
    move: Any = None


class InLine(Reply):
    name: str
    is_you: bool
    kept_ms: int | None
    """How much longer a seat is kept for them, once they are called."""


class DrawerView(View):
    claim_seconds = CLAIM_SECONDS
    is_private = False

    bot: Level | None
    can_rematch: bool
    counts: bool
    """Whether the game is a result, as it ended or if it were to end now."""
    shows_standings: bool
    grants_badges: bool
    plays_on_canvas: bool
    is_classroom: bool
    line: list[InLine]
    free_seats: list[Seat]
    """Those that the viewer may take now, unless they sit at another classroom board."""

    @classmethod
    def of_board(cls, stored: StoredBoard, who: Collection[str]) -> Self:
        """`who` has the digest of each id that the viewer may be known by."""
        board, match = stored.board, stored.board.match
        seat, now = seat_by_digest(match, who), clock.now()
        line = [
            InLine(
                name=shown_name(each.player),
                is_you=digest(each.player.id) in who,
                kept_ms=max(int((each.kept_until - now) * 1000), 0) if each.kept_until else None,
            )
            for each in board.line
        ]
        place = next((place for place, each in enumerate(line, 1) if each.is_you), None)
        view = cls.of_sitting(
            board,
            place_of(stored.key)[1],
            stored.version,
            seat,
            bot=board.bot,
            can_rematch=board.offers_rematch,
            counts=match.outcome.counts if match.outcome else match.both_have_moved,
            shows_standings=board.shows_standings,
            grants_badges=board.grants_badges,
            plays_on_canvas=plays_on_canvas(match),
            is_classroom=board.is_classroom,
            line=line,
            free_seats=[] if seat else classroom.seats_for(board, place),
        )
        if match.turn and either_may_open(board):
            state = match.opened_by(seat or match.turn).shown_to(seat)
            nobodys_turn = {"turn": None, "claim_in_ms": None, "time_left_ms": None, "can_say_here": False}
            return view.model_copy(update=nobodys_turn | {"can_move": bool(seat), "state": state})
        return view


class Opened(Reply):
    token: str
    is_admin: bool
    view: DrawerView


class StandingsRow(Reply):
    place: int | None
    name: str
    wins: int
    losses: int
    draws: int
    is_you: bool

    @classmethod
    def of(cls, standing: Standing, place: int | None, *, is_you: bool) -> Self:
        name = shown_name(Player(PROFILE_PREFIX + standing.profile_id, standing.name))
        score = {"wins": standing.wins, "losses": standing.losses, "draws": standing.draws}
        return cls(place=place, name=name, is_you=is_you, **score)


class BadgeRule(Reply):
    name: str
    earned_by: str


class Standings(Reply):
    rows: list[StandingsRow]
    you: StandingsRow | None
    badges: list[BadgeRule]

    @classmethod
    def of(cls, best: Sequence[Standing], own: Standing | None, *, with_badges: bool) -> Self:
        """Only those who have won are listed, so that the list shames nobody."""
        rows = [
            StandingsRow.of(each, place, is_you=bool(own and own.profile_id == each.profile_id))
            for place, each in enumerate(best, 1)
            if each.wins
        ]
        unlisted = StandingsRow.of(own, None, is_you=True) if own else None
        badges = [BadgeRule(name=name, earned_by=_earned_by(name)) for name in BADGES if with_badges]
        return cls(rows=rows, you=next((row for row in rows if row.is_you), unlisted), badges=badges)


def _earned_by(name: str) -> str:
    badge = BADGES[name]
    verb, count = ("Win", badge.wins) if badge.wins else ("Finish", badge.games)
    return f"{verb} {'a game' if count == 1 else f'{count} games'} against another person."
