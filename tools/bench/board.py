"""A board in a simulated world, and the clicks that the benchmarks make on it."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle
from random import Random
from urllib.parse import urljoin

from parlor.games import SEATS, Seat
from parlor.match import Match, Player
from parlor_tools.serving import Response
from parlor_tools.simulator import Asset, Visitor, World
from parlor_tools.simulator.delivery import Post, post_to_loopback
from soak.referees.connect4 import Connect4

SHORTEST_WIN = (0, 1, 0, 1, 0, 1, 0)
TYPICAL_GAME = (4, 2, 6, 1, 5, 2, 6, 1, 2, 3, 2, 4, 0, 5, 4, 6, 6, 6, 2, 5, 2)
"""As long as a game of random moves is on average."""
TOPIA_SECONDS = 0.1
"""How far away Topia is taken to be, there and back."""

Step = tuple[str, Callable[[], object]]
"""A kind of click, and the making of it."""


class Board:
    def __init__(self, world: World, key_url: str, post: Post = post_to_loopback) -> None:
        """All boards of a world have the same players, whose standings they share."""
        self.world, self.post = world, post
        with world.lock:
            self.key = world.place_key(key_url, f"scene-{len(world.assets)}")
        # As long as Topia's own, since they count towards an item's size.
        ann, bob, self.admin = (
            world.enter(name, f"{name:_<20}", admin=name == "Root") for name in ("Ann", "Bob", "Root")
        )
        self.players = ann, bob

    def click(self, visitor: Visitor, route: str) -> Response:
        """Click the asset whose webhook calls this route. Raises LookupError if there is none."""
        for asset in self.world.assets:
            for url in asset.webhooks if asset.scene_id == self.key.scene_id else ():
                if url.partition("?")[0].endswith(f"/api/{route}"):
                    reply: Response = self.post(url, self.world.webhook_body(visitor, asset))
                    return reply
        raise LookupError(f"The board has no button for {route}.")

    def accept(self, visitor: Visitor, route: str) -> None:
        """A click that must succeed: the time of a refusal would flatter."""
        _require_success(route, self.click(visitor, route))

    def command(self, visitor: Visitor, route: str, **said: object) -> Response:
        """What a drawer posts, which must succeed too."""
        body = self.world.drawer_body(visitor, self._menu) | said
        reply: Response = self.post(urljoin(self._menu.link, route), body)
        _require_success(route, reply)
        return reply

    def drawer_url(self, visitor: Visitor) -> str:
        return self.world.drawer_url(visitor, self._menu)

    @property
    def _menu(self) -> Asset:
        return self.world.named("menu", self.key.scene_id)[0]

    def build(self) -> Step:
        return "First build", partial(self.accept, self.players[0], "reset")

    def seats(self) -> Iterator[Step]:
        for seat, player in enumerate(self.players, 1):
            yield "Seat", partial(self.accept, player, f"select-player/{seat}")

    def game(self, columns: Iterable[int] = SHORTEST_WIN) -> Iterator[Step]:
        """On a built board of Connect 4: both sit, play these columns to a win, and clear the board."""
        yield from self.seats()
        *moves, last = (
            partial(self.accept, who, f"click/{column}") for who, column in zip(cycle(self.players), columns)
        )
        yield from (("Move", move) for move in moves)
        yield "Winning move", last
        yield "Player's reset", partial(self.accept, self.players[0], "reset")

    def rebuild(self) -> Step:
        return "Admin's rebuild", partial(self.accept, self.admin, "reset")

    def every_click(self, columns: Iterable[int] = SHORTEST_WIN) -> list[Step]:
        """Every kind of click, on a board that is not yet built."""
        return [self.build(), *self.game(columns), self.rebuild()]


def _require_success(route: str, reply: Response) -> None:
    if reply.status != 200:
        raise RuntimeError(f"{route} was answered {reply.status}: {reply.body.decode()}")


def play(steps: Iterable[Step]) -> None:
    for _, click in steps:
        click()


def random_game(random: Random) -> list[int]:
    """The columns of a whole game of Connect 4."""
    game = Connect4()
    while game.result is None:
        game = random.choice([after for column in range(game.buttons) if (after := game.press(column))])
    return [move["column"] for _, move in game.moves]


def reversi_game(random: Random) -> Iterator[tuple[Seat, int, int]]:
    """Each move's seat, its square, and how many discs it flips."""
    match = Match.new("reversi", {}, seed="")
    for each in SEATS:
        match = match.sit(each, Player(str(each), ""))
    while seat := match.turn:
        move, before = random.choice(match.game.legal_moves(match.state, seat)), match.state.score(seat)
        match = match.play(seat, move)
        yield seat, 8 * move.row + move.column, match.state.score(seat) - before - 1


def seconds_of(click: Callable[[], object]) -> float:
    started = time.perf_counter()
    click()
    return time.perf_counter() - started
