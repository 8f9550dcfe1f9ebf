"""What every game's board has in common: seats, turns, rematches and resets."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from parlor_tools.simulator import Visitor
from soak.referees.game import DRAW, Expected, Game

BOT = "Bot (easy)"
GUEST = "Gus"
"""How a guest's name begins."""


def profile_of(name: str | None) -> str | None:
    """Whoever has a profile has their name for its id."""
    return None if not name or name == BOT or name.startswith(GUEST) else name


@dataclass(frozen=True)
class Position:
    game: Game
    seats: tuple[str | None, str | None] = (None, None)
    """Names, each of which is one visitor's or one profile's."""
    is_rematch: bool = False
    top_five: str | None = None
    """The standings' text, on a board that shows them."""

    @property
    def is_over(self) -> bool:
        return self.game.result is not None

    @property
    def turn(self) -> int | None:
        """None while either player may open."""
        is_open = self.game.either_may_open and not self.game.moves and not self.is_rematch
        return None if is_open else self.game.turn

    def after(self, visitor: Visitor, route: str) -> "Position | None":
        """The position that a click leads to, or None if it must be refused."""
        seat = self.seats.index(visitor.name) + 1 if visitor.name in self.seats else None
        kind, _, number = route.partition("/")
        if kind == "reset":
            return Position(type(self.game)()) if visitor.admin or seat or self.is_over else None
        if number == "bot":
            return self._after_seat(BOT, None, 3 - seat) if seat else None
        if kind == "select-player":
            return self._after_seat(visitor.name, seat, int(number))
        if not seat or None in self.seats or self.is_over or self.turn not in (seat, None):
            return None
        game = (self.game if self.turn else replace(self.game, turn=seat)).press(int(number))
        return replace(self, game=game) if game else None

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
        return bool(self.turn and self.seats[self.turn - 1] == BOT and not self.is_over)

    def _after_seat(self, name: str, seat: int | None, wanted: int) -> "Position | None":
        if seat == wanted and self.is_over:
            return Position(type(self.game)(turn=3 - self.game.moves[0][0]), self.seats, is_rematch=True)
        if seat or self.seats[wanted - 1]:
            return None
        return replace(self, seats=(name, self.seats[1]) if wanted == 1 else (self.seats[0], name))

    def analytics(self, before: "Position", visitor: Visitor, route: str) -> list[tuple[str, str | None]]:
        """What the click that led here must send: each analytic's name and profile."""
        if route == "reset":
            return [("resets", visitor.profile_id)]
        if self.seats != before.seats:
            return [] if route.endswith("bot") else [("joins", visitor.profile_id)]
        names = ("ties", "completions") if self.game.result == DRAW else ("completions",)
        people = [profile_of(player) for player in self.seats if player != BOT]
        return [(name, profile) for name in names for profile in people] if self.is_over else []

    def canvas(self) -> Counter[Expected]:
        frame, bot_picture = self.game.frame, "bot.png" if None in self.seats else "blank.png"
        assets = [
            *self.game.assets(),
            Expected("gameText", 0, frame.status_y, self._status()),
            Expected("botButton", *frame.beside(2, 170), bot_picture, "select-player/bot"),
        ]
        for seat, nobody in ((1, "Player One"), (2, "Player Two")):
            picture = frame.seat_picture.format(frame.marks[seat - 1])
            assets.append(Expected(f"player{seat}", *frame.beside(seat, 0), picture, f"select-player/{seat}"))
            assets.append(
                Expected(f"player{seat}Text", *frame.beside(seat, 70), self.seats[seat - 1] or nobody)
            )
        if self.top_five:
            x, y = frame.beside(1, 70)
            assets.append(Expected("standings", x - 250, y, self.top_five))
        if winner := self.game.result:
            assets.append(Expected("crown", *frame.beside(winner, -80), "crown.png"))
        if self.is_over:
            assets.append(
                Expected(
                    "rematchText", 0, frame.status_y - 50, "For a rematch, click your piece beside the board"
                )
            )
        return Counter(assets)

    def _status(self) -> str:
        names = {seat: name for seat, name in enumerate(self.seats, 1) if name}
        if not names:
            return "Click on a game piece on the left or right to begin!"
        if len(names) == 1:
            return "Find a second player!"
        if winner := self.game.result:
            return f"{names[winner]} wins!"
        if self.is_over:
            return "It's a draw! Press Reset to play again."
        if not self.turn:
            return "Let the game begin!"
        return f"{self.game.notice(names)} It's {names[self.turn]}'s turn".lstrip()
