"""The canvas of any game that has no layout of its own. Its moves are made in the drawer."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from parlor.games.contract import Game, IllegalMove
from parlor.games.layout import Caption, Frame, Held, Layout, Part, Sprite
from parlor.games.seats import SEATS, Seat

EMBLEM_WIDTH = 480
ANY_GAME = "any-game.png"


class DrawerLayout(Layout[Any, Any]):
    """A picture of the game, and the score as a spectator knows it."""

    buttons = 0
    frame = Frame.around(EMBLEM_WIDTH, ("player1.png", "player2.png"))
    how_to_click = "Make your moves in the menu, on the Play tab. The big board shows who is playing."

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.emblem = game.folder / "emblem.png"
        self.picture = f"{game.id}-emblem.png" if self.emblem.exists() else ANY_GAME

    def draw(self, state: Any, held: Held) -> Iterator[Sprite | Caption]:
        yield Sprite(Part.BOARD, self.picture, self.frame.centre, lift=-EMBLEM_WIDTH)
        shown = self.game.redact_for(state, None)
        for seat in SEATS:
            if score := self.game.describe_score(shown, seat):
                yield Caption(Part.SCORE, score, self.frame.beside(seat, 110))

    def press(self, state: Any, seat: Seat, button: int, held: Held) -> NoReturn:
        raise IllegalMove("Open the menu to make your move.")

    def notice(self, state: Any, names: Mapping[Seat, str]) -> str:
        return "Play in the menu."
