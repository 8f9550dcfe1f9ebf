"""The API's bodies and replies. A view is all that leaves the server about a match."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator
from pydantic.alias_generators import to_camel

from parlor import clock
from parlor.errors import BadRequest
from parlor.games import GAMES, LEVELS, SEATS, JsonObject, Level, Option, Seat, other
from parlor.match import Ending, Match
from parlor.match.commands import MOST_EXTENSIONS
from parlor.names import is_replaced, with_shown_names
from parlor.settings import Settings
from parlor.store.formats import Damaged, Unreadable, check_playable
from parlor.store.records import Stored
from parlor.store.rooms import Room
from parlor.store.sitting import Sitting
from parlor.web import BOOTH_CLAIM_SECONDS, BOOTH_GAME, ROOM_CLAIM_SECONDS
from parlor.web.players import read_name

Backend = Literal["local", "aws-lambda"]
_LEFT_OUT_IF_NONE = Field(exclude_if=lambda value: value is None)


def _choice(key: str, choices: Collection[str], given: object) -> str:
    """The choice that is meant, in any case and spacing."""
    if chosen := Option(key, key, tuple(choices)).match(given):
        return chosen
    raise BadRequest(f'"{key}" must be one of: {", ".join(choices)}.')


def _game(given: object) -> str:
    return _choice("game", GAMES, given)


def _bot(given: object, earlier: ValidationInfo) -> str | None:
    if given is not None and not (game := GAMES[earlier.data["game"]]).has_bot:
        raise BadRequest(f"{game.name} has no bot.")
    return None if given is None else _choice("bot", LEVELS, given)


def _version(given: object) -> int | None:
    if given is None or type(given) is int:
        return given
    raise BadRequest('"version" must be a whole number.')


Name = Annotated[str, BeforeValidator(read_name)]
BotLevel = Annotated[Level | None, BeforeValidator(_bot)]
OptionalName = Annotated[
    str | None, BeforeValidator(lambda given: given if given is None else read_name(given))
]
Version = Annotated[int | None, BeforeValidator(_version)]


class Body(BaseModel, defer_build=True):  # So that a function pays only for the models that it uses.
    """Its validators raise Parlor's own errors, since pydantic's quote what was sent."""

    @model_validator(mode="before")
    @classmethod
    def _missing_is_null(cls, given: JsonObject) -> JsonObject:
        return dict.fromkeys(cls.model_fields) | given


class NewRoom(Body):
    game: Annotated[str, BeforeValidator(_game)]
    options: Any = None
    name: OptionalName = None
    bot: BotLevel = None


class Guest(Body):
    name: OptionalName = None


class NewName(Body):
    name: Name


class Seen(Body):
    """The version of the view in which a command was chosen."""

    version: Version = None


class NextGame(Seen):
    game: Annotated[str | None, BeforeValidator(lambda given: given if given is None else _game(given))] = (
        None
    )
    options: Any = None


class RoomMove(Body):
    move: Any
    version: Version = None


class BoothMove(Body, extra="allow"):
    """The move's own fields, beside the version."""

    version: Version = None


class QueueEntry(Body):
    name: Name
    game: Annotated[str, BeforeValidator(lambda given: _game(BOOTH_GAME if given is None else given))] = (
        BOOTH_GAME
    )
    bot: BotLevel = None


class Reply(BaseModel, defer_build=True):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True, from_attributes=True
    )


class SeatedPlayer(Reply):
    seat: Seat
    name: str
    bot: Level | None


class GameView(Reply):
    """One game, as one seat may see it."""

    code: str
    game: str
    options: dict[str, str]
    version: int = Field(description="Grows by one with each change. A move and the bot's reply are one.")
    round: int = Field(description="Counts rematches and resets, from 0.")
    seat: Literal[0, 1, 2] = Field(description="0 for a spectator.")
    players: list[SeatedPlayer | None]
    status: Literal["waiting", "playing", "won", "draw"]
    turn: Seat | None = Field(description="Null while waiting, when both may move, and after the end.")
    can_move: bool
    winner: Seat | None
    ending: Ending | None = Field(description="A game that was claimed is `abandoned`.")
    reason: str | None = Field(description="Why the rules ended the game, if the game says.")
    state: JsonObject = Field(description="What this seat may see. Each game's page lists the fields.")

    @classmethod
    def of_match(cls, match: Match, seat: Seat | None, **more: Any) -> Self:
        match, outcome = with_shown_names(match), match.outcome
        return cls(
            game=match.game_id,
            options=match.options,
            seat=seat or 0,
            players=[
                SeatedPlayer(seat=each, name=player.name, bot=player.bot) if player else None
                for each, player in zip(SEATS, match.players, strict=True)
            ],
            status=match.status.kind if match.is_full else "waiting",
            turn=match.turn,
            can_move=bool(seat) and match.is_full and not match.is_over and match.turn in (seat, None),
            winner=outcome.winner if outcome else None,
            ending=outcome.ending if outcome else None,
            reason=match.reason,
            state=match.shown_to(seat),
            **more,
        )


class Score(Reply):
    wins: list[int]
    draws: int


class View(GameView):
    claim_seconds: ClassVar[int] = ROOM_CLAIM_SECONDS
    is_private: ClassVar[bool] = True

    series: Score = Field(description="Over every game that these two have finished here.")
    previous: GameView | None = Field(description="This seat's view of the last finished game.")
    left: list[Seat] = Field(description="The seats whose players have left, in that order.")
    started_by: Seat | None = Field(description="The seat that asked for this round; null in the first.")
    claim_in_ms: int | None = Field(description="Until the caller may claim; null unless they are waiting.")
    time_left_ms: int | None = Field(description="Until the opponent may claim, in the same way.")
    can_say_here: bool = Field(description="Whether `here` would start that time again.")
    can_free_seat: bool
    can_change_game: bool = Field(description="Whether this is a room's rematch with no person's move yet.")
    name_replaced: bool = Field(description="Whether the caller is shown under a generated name.")

    @classmethod
    def of(cls, stored: Stored[Room], player_id: str, **more: Any) -> Self:
        room = stored.record
        seat, guest = room.match.seat_of(player_id), room.match.player(2)
        is_host = seat == 1 and cls.is_private
        can_free_seat = is_host and guest is not None and not guest.bot and not room.guest_has_moved
        return cls.of_sitting(room, room.code, stored.version, seat, can_free_seat=can_free_seat, **more)

    @classmethod
    def of_sitting(cls, sitting: Sitting, code: str, version: int, seat: Seat | None, **more: Any) -> Self:
        match = sitting.match
        to_claim, time_left = (
            match.seconds_to_claim(each, cls.claim_seconds, clock.now()) if each else None
            for each in (seat, seat and other(seat))
        )
        return cls.of_match(
            match,
            seat,
            code=code,
            version=version,
            round=sitting.round,
            series=sitting.series,
            previous=_previous(sitting, code, seat),
            left=match.left,
            started_by=sitting.started_by,
            claim_in_ms=None if to_claim is None else math.ceil(to_claim * 1000),
            time_left_ms=None if time_left is None else math.floor(time_left * 1000),
            can_say_here=time_left is not None
            and match.awaited == seat
            and match.extensions < MOST_EXTENSIONS,
            can_change_game=bool(seat) and cls.is_private and match.is_rematch and match.is_unplayed,
            name_replaced=bool(seat and (player := match.player(seat)) and is_replaced(player)),
            **{"can_free_seat": False} | more,
        )


def _previous(sitting: Sitting, code: str, seat: Seat | None) -> GameView | None:
    if not (previous := sitting.previous):
        return None
    is_present = previous.round == sitting.round
    match = sitting.match if is_present else replace(previous.match, players=sitting.match.players)
    try:
        check_playable(match)
    except Unreadable:  # Its game may have been withdrawn, which need not stop the present one.
        return None
    return GameView.of_match(match, seat, code=code, version=previous.version, round=previous.round)


class BoothView(View):
    claim_seconds = BOOTH_CLAIM_SECONDS
    is_private = False

    match_id: str = Field(description="16 hexadecimal digits, and the same as `code`.")
    backend: Backend
    created_at: int = Field(description="Milliseconds since 1970.")
    creation: float = Field(description="Milliseconds that the request which saved the match took to do so.")
    activation: float = Field(description="Milliseconds that the function which saved it took to load.")
    last_turn_ms: float | None = Field(description="Milliseconds that the last move took to be saved.")

    @classmethod
    def of(cls, stored: Stored[Room], player_id: str, **more: Any) -> Self:
        if not (timings := stored.record.timings):
            raise Damaged
        return super().of(
            stored,
            player_id,
            match_id=stored.record.code,
            backend=backend(),
            created_at=int(timings.created_at * 1000),
            creation=timings.creation_ms,
            activation=timings.activation_ms,
            last_turn_ms=timings.last_turn_ms,
        )


class QueueStatus(Reply):
    status: Literal["idle", "waiting", "spawning", "error", "matched"] = Field(
        description="`spawning` is paired but not saved yet, and `error` is that after 15 seconds; heartbeats"
        " go on trying. `matched` lasts until the game ends, either player leaves, or nobody"
        " moves for 5 minutes."
    )
    elapsed_ms: int = Field(description="The time waited, which stops at the pairing.")
    match_id: Annotated[str | None, _LEFT_OUT_IF_NONE] = None
    seat: Annotated[Seat | None, _LEFT_OUT_IF_NONE] = None
    others_waiting: Annotated[list[str] | None, _LEFT_OUT_IF_NONE] = None


class Wall(Reply):
    total: int = Field(description="Every match that the booth has made. A reset adds none.")
    backend: Backend
    matches: list[BoothView] = Field(description="The latest 12, newest first.")
    showing: list[BoothView] = Field(
        description="The live matches, newest first, then those finished in the last 5 minutes."
    )


class GameOption(Reply):
    key: str
    label: str
    default: str
    choices: list[str]


class GameSummary(Reply):
    id: str
    name: str
    blurb: str
    category: str
    icon: str
    options: list[GameOption]
    bots: list[Level] = Field(default_factory=list)


class Games(Reply):
    games: list[GameSummary]


def backend() -> Backend:
    return "local" if Settings.load().parlor_backend == "local" else "aws-lambda"
