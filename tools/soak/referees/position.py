"""What every game's board has in common: seats, turns, endings, rematches and resets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from parlor_tools.simulator import Visitor
from soak.referees.game import DRAW, Expected, Game
from soak.referees.line import IDLE_SECONDS, Line, Waiter

BOT = "Bot (easy)"
GUEST = "Gus"
"""How a guest's name begins."""
ABANDONED_SECONDS = 120
MOST_EXTENSIONS = 2
_NOBODY = {1: "Player One", 2: "Player Two"}


def profile_of(name: str | None) -> str | None:
    """Whoever has a profile has their name for its id."""
    return None if not name or name == BOT or name.startswith(GUEST) else name


@dataclass(frozen=True)
class Position:
    game: Game
    seats: tuple[str | None, str | None] = (None, None)
    """Names, each of which is one visitor's or one profile's."""
    rematches: int = 0
    has_played: bool = False
    """Whether these two have a result here."""
    top_five: str | None = None
    """The standings' text, on a board that shows them."""
    forfeit: tuple[int, str] | None = None
    """Who gave the game up, or had it claimed from them, and which."""
    waiting_since: float = 0
    extensions: int = 0
    """How often the player to move has said "I'm here"."""
    used_at: float = 0
    """When a click last took the game forward."""
    is_classroom: bool = False
    line: Line = field(default_factory=Line)
    waited: frozenset[str] = frozenset()
    """Who took their seat from the line."""

    @property
    def result(self) -> int | None:
        return 3 - self.forfeit[0] if self.forfeit else self.game.result

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def is_playing(self) -> bool:
        return None not in self.seats and not self.is_over

    @property
    def both_have_moved(self) -> bool:
        return len({seat for seat, _ in self.game.moves}) == 2

    @property
    def counts(self) -> bool:
        """Whether it has ended with a result."""
        return self.is_over and self.both_have_moved

    @property
    def stage(self) -> object:
        """A command that was chosen at another stage is stale."""
        return self.seats, self.game.moves, self.rematches, self.forfeit

    @property
    def turn(self) -> int | None:
        """None while either player may open."""
        is_open = self.game.either_may_open and not self.game.moves and not self.has_played
        return None if is_open else self.game.turn

    @property
    def openings(self) -> int:
        """For how many of the line there is a seat."""
        return 2 if self.is_over else self.seats.count(None)

    def is_idle(self, now: float) -> bool:
        return now - self.used_at >= IDLE_SECONDS

    def holds(self, name: str | None, now: float) -> bool:
        """Whether this child's seat here keeps them from the world's other classroom boards."""
        return name in self.seats and not (self.is_over or self.is_idle(now))

    def has_seat_for(self, name: str) -> bool:
        """Only one who was called may clear a finished game."""
        return self.line.ahead_of(name) < self.openings and (name in self.line.names or not self.is_over)

    def seat_of(self, visitor: Visitor) -> int | None:
        return self.seats.index(visitor.name) + 1 if visitor.name in self.seats else None

    def may_claim(self, seat: int | None, now: float) -> bool:
        waits_for_person = self.is_playing and BOT not in self.seats and self.game.turn != seat
        return waits_for_person and now - self.waiting_since >= ABANDONED_SECONDS

    def after(
        self, visitor: Visitor, route: str, said: Mapping[str, Any] = {}, now: float = 0
    ) -> "Position | None":
        """The position that a click or a drawer's command leads to, or None if it must be refused."""
        seat = self.seat_of(visitor)
        kind, _, number = route.partition("/")
        if route == "drawer/sit":
            if seat == said.get("seat", 0):
                return None
            kind, number = "select-player", str(said.get("seat", "bot"))
        elif kind == "drawer":
            return self._after_command(seat, number, said, now) if seat else None
        if kind == "reset":
            must_use_menu = self.is_classroom and self.is_playing and self.both_have_moved
            may_reset = not must_use_menu if seat else self.is_over or (any(self.seats) and self.is_idle(now))
            if seat and may_reset and self.is_playing and not visitor.admin:
                return self._back_in_line(seat if self.may_claim(seat, now) else 3 - seat) or self._cleared()
            return self._cleared() if visitor.admin or may_reset else None
        if number == "bot":
            return self._opened_by(seat)._after_seat(BOT, None, 3 - seat) if seat else None
        if kind == "select-player":
            return self._after_seat(visitor.name, seat, int(number))
        if not (seat and self.is_playing and self.turn in (seat, None)):
            return None
        return self._with(self._opened_by(seat).game.press(int(number)))

    def _after_command(
        self, seat: int, command: str, said: Mapping[str, Any], now: float
    ) -> "Position | None":
        game = replace(self.game, held=())
        match command, self.is_playing:
            case "move", True if self.turn in (seat, None):
                return self._with(replace(game, turn=seat).after_move(said["move"]))
            case "resign", True:
                return self._back_in_line(3 - seat) or replace(self, game=game, forfeit=(seat, "resigned"))
            case "claim", True if self.may_claim(seat, now):
                return self._back_in_line(seat) or replace(self, game=game, forfeit=(3 - seat, "abandoned"))
            case "here", True if game.turn == seat and self.extensions < MOST_EXTENSIONS:
                return replace(self, game=game, extensions=self.extensions + 1)
            case "rematch", False if self.is_over:
                return self._rematch()
            case "stand", False:
                do_both_go = BOT in self.seats or (self.is_over and self.line)
                return self._cleared() if do_both_go else self._cleared(self._seating(None, seat))
        return None

    def _cleared(self, seats: tuple[str | None, str | None] = (None, None)) -> "Position":
        return Position(type(self.game)(), seats, is_classroom=self.is_classroom, line=self.line)

    def _back_in_line(self, winner: int) -> "Position | None":
        """Whoever waited for a game that then counts for nothing waits again, at the end of the line."""
        name = self.seats[winner - 1]
        if self.both_have_moved or name is None or name not in self.waited:
            return None
        return replace(self._cleared(), line=Line((*self.line, Waiter(name))))

    def _opened_by(self, seat: int) -> "Position":
        return self if self.turn else replace(self, game=replace(self.game, turn=seat))

    def _with(self, game: Game | None) -> "Position | None":
        extensions = self.extensions if game and game.moves == self.game.moves else 0
        return replace(self, game=game, extensions=extensions) if game else None

    def _rematch(self) -> "Position | None":
        if self.line:
            return None
        opener = self.game.moves[0][0] if self.game.moves else self.game.turn
        game = type(self.game)(turn=3 - (self.forfeit[0] if self.forfeit and not self.counts else opener))
        has_played = self.has_played or self.counts
        return Position(game, self.seats, self.rematches + 1, has_played, is_classroom=self.is_classroom)

    def _seating(self, name: str | None, seat: int) -> tuple[str | None, str | None]:
        return (name, self.seats[1]) if seat == 1 else (self.seats[0], name)

    def after_bot(self, moves: list[Any]) -> "Position":
        """The bot moves for as long as it is its turn. These are all the moves that were stored."""
        position = self
        for _, move in moves[len(self.game.moves) :]:
            if not (position.waits_for_bot and (game := position.game.after_move(move))):
                break
            position = replace(position, game=game)
        return position

    @property
    def waits_for_bot(self) -> bool:
        return self.is_playing and self.seats[self.game.turn - 1] == BOT

    def _after_seat(self, name: str, seat: int | None, wanted: int) -> "Position | None":
        if seat == wanted and self.is_over:
            return self._rematch()
        if seat or not self.has_seat_for(name):
            return None
        board = self._cleared() if self.is_over else self
        if board.seats[wanted - 1]:
            return None
        waited = board.waited | ({name} & set(self.line.names))
        return replace(
            board, seats=board._seating(name, wanted), waited=waited, line=self.line.without([name])
        )

    def analytics(self, before: "Position", visitor: Visitor, route: str) -> list[tuple[str, str | None]]:
        """What the click that led here must send: each analytic's name and profile."""
        if route == "reset":
            return [("resets", visitor.profile_id)]
        if self.seat_of(visitor) and not before.seat_of(visitor):
            return [("joins", visitor.profile_id)]
        names = ("ties", "completions") if self.result == DRAW else ("completions",)
        people = [profile_of(player) for player in self.seats if player != BOT]
        return [(name, profile) for name in names for profile in people] if self.counts else []

    def canvas(self) -> Counter[Expected]:
        frame, bot_picture = self.game.frame, "bot.png" if None in self.seats else "blank.png"
        assets = [
            *(self.game.stopped_assets() if self.forfeit else self.game.assets()),
            Expected("menu", 230, 0, "menu.png", "drawer/page?sceneDropId={scene}"),
            Expected("gameText", 0, frame.status_y, self._status()),
            Expected("helpText", 0, 110, self._help()),
            Expected("botButton", *frame.beside(2, 170), bot_picture, "select-player/bot"),
        ]
        for seat, nobody in _NOBODY.items():
            picture = frame.seat_picture.format(frame.marks[seat - 1])
            assets.append(Expected(f"player{seat}", *frame.beside(seat, 0), picture, f"select-player/{seat}"))
            assets.append(
                Expected(f"player{seat}Text", *frame.beside(seat, 70), self.seats[seat - 1] or nobody)
            )
        if self.top_five:
            x, y = frame.beside(1, 70)
            assets.append(Expected("standings", x - 250, y, self.top_five))
        if winner := self.result:
            assets.append(Expected("crown", *frame.beside(winner, -80), "crown.png"))
        if self.is_over and not self.line:
            assets.append(
                Expected(
                    "rematchText", 0, frame.status_y - 50, "For a rematch, click your piece beside the board"
                )
            )
        return Counter(assets)

    def _help(self) -> str:
        names = self.line.names
        if called := names[: self.openings]:
            return f"Next: {' and '.join(called)}. Click a seat within 30 seconds."
        if self.is_over:
            return "Anyone may press Reset to free the seats."
        opener = self.turn and (self.seats[self.turn - 1] or _NOBODY[self.turn])
        advice = (
            f"{f'First move: {opener}' if opener else 'Either player may start'}. {self.game.how_to_click}"
        )
        if self.game.moves:
            advice = "To give up, use the menu. After five quiet minutes, anyone may reset."
        more = f" and {len(names) - 2} more" if names[2:] else ""
        return f"{advice} In line: {', '.join(names[:2])}{more}." if names else advice

    def _status(self) -> str:
        names = {seat: name for seat, name in enumerate(self.seats, 1) if name}
        if not names:
            return "Click on a game piece on the left or right to begin!"
        if len(names) == 1:
            return "Find a second player!"
        if winner := self.result:
            did = self.forfeit and {"resigned": "gave up", "abandoned": "stopped playing"}[self.forfeit[1]]
            return (f"{names[3 - winner]} {did}. " if did else "") + f"{names[winner]} wins!"
        if self.is_over:
            return "It's a draw! Press Reset to play again."
        if not self.turn:
            return "Let the game begin!"
        return f"{self.game.notice(names)} It's {names[self.turn]}'s turn".lstrip()
