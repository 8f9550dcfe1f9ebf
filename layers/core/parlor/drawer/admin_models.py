"""The Admin tab's bodies and replies."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import ModelWrapValidatorHandler, SkipValidation, model_validator

from parlor import clock
from parlor.canvas.setup import BOARD_OPTIONS, typed_options
from parlor.canvas.visit import Credentials
from parlor.games import GAMES, Option
from parlor.names import shown_name
from parlor.pages.rendering import choice_label
from parlor.store.boards import StoredBoard
from parlor.store.formats import Unreadable
from parlor.store.table import Item
from parlor.web.models import Reply

# A body's own fields are checked by its route, so that whoever is no admin learns only that.
Unchecked = SkipValidation[str | None]


class AdminScene(Credentials):
    scene: Unchecked = None

    @model_validator(mode="wrap")
    @classmethod
    def _keep_blank_scene(cls, body: Mapping[str, Any], validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Credentials take a blank for a missing field, which here would mean the tab's own board."""
        return validate(body).model_copy(update={"scene": body.get("scene")})


class AdminOptions(Credentials):
    options: SkipValidation[dict[str, str | bool | int] | None] = None


class AdminSetup(AdminScene, AdminOptions):
    pass


class AdminClear(AdminScene):
    all: SkipValidation[bool] = False


class AdminPeriod(Credentials):
    since: Unchecked = None
    until: Unchecked = None


class AdminPlayer(Credentials):
    player: Unchecked = None


class BoardRow(Reply):
    scene: str
    is_own: bool
    game: str
    game_name: str
    options: dict[str, str]
    players: list[str | None]
    line: list[str]
    idle_seconds: int
    is_under_way: bool
    is_half_drawn: bool
    problem: str | None
    """The code of the error that reading the board gives."""

    @classmethod
    def of(cls, scene: str, item: Item, *, is_own: bool) -> Self:
        try:
            stored = StoredBoard.open(item)
            is_behind = not stored.is_drawn
        except Unreadable as error:
            unknown: dict[str, Any] = {"game": "", "game_name": "", "options": {}, "idle_seconds": 0}
            unknown |= {"players": [None, None], "line": [], "is_under_way": False, "is_half_drawn": False}
            return cls(scene=scene, is_own=is_own, problem=error.code, **unknown)
        board, match, now = stored.board, stored.board.match, clock.now()
        return cls(
            scene=scene,
            is_own=is_own,
            game=match.game_id,
            game_name=match.game.name,
            options=typed_options(board),
            players=[shown_name(each) if each else None for each in match.players],
            line=[shown_name(each.player) for each in board.line],
            idle_seconds=max(int(now - board.clicked_at), 0),
            is_under_way=match.is_full and not match.is_over,
            is_half_drawn=is_behind and not stored.is_leased(now),
            problem=None,
        )


class FormChoice(Reply):
    value: str
    label: str


class FormField(Reply):
    key: str
    label: str
    help: str
    choices: list[FormChoice]
    """The default comes first. A field without any takes a number."""

    @classmethod
    def of(cls, option: Option) -> Self:
        choices = [FormChoice(value=each, label=choice_label(each)) for each in option.choices]
        return cls(key=option.key, label=option.label, help=option.help, choices=choices)


class FormGame(Reply):
    id: str
    name: str
    options: list[FormField]


class SetupForm(Reply):
    games: list[FormGame]
    options: list[FormField]

    @classmethod
    def of_all_games(cls) -> Self:
        games = [
            FormGame(id=g.id, name=g.name, options=[*map(FormField.of, g.options)]) for g in GAMES.values()
        ]
        return cls(games=games, options=[*map(FormField.of, BOARD_OPTIONS)])


class BoardList(Reply):
    boards: list[BoardRow]
    most_boards: int
    form: SetupForm


class Progress(Reply):
    success: Literal[True]
    remaining: int
    """How much was left to do when time ran out."""
    boards: list[BoardRow]


class BoardProgress(Progress):
    scene: str


class ReportRow(Reply):
    id: str
    name: str
    games: int
    wins: int
    losses: int
    draws: int
    bot_games: int
    minutes: int


class Report(Reply):
    players: list[ReportRow]
    csv: str
    unreadable: int
