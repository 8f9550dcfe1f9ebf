"""Games of Connect 4 on a deployed stack, a move at a time. Each keeps to one column, so Ada wins."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import httpx
from websockets.sync.client import connect

from lifecycle.checks import PATIENCE_SECONDS, expect
from lifecycle.stack import Stack
from parlor_tools.serving import App, Request, Response
from parlor_tools.simulator import Simulator, Visitor

MOVES = 7


def for_any_release(topia: Simulator) -> App:
    """The simulator insists on `isTextTopLayer` for a picture, which the first release does not send."""

    def serve(request: Request) -> Response:
        if b'"webImage"' in request.body:
            body = {"isTextTopLayer": False} | json.loads(request.body)
            request = replace(request, body=json.dumps(body).encode())
        return topia(request)

    return serve


class CanvasGame:
    def __init__(self, stack: Stack, topia: Simulator, world: str) -> None:
        self._stack = stack
        self.world = topia.world(world)
        self._players = [self.world.enter(name, f"profile-{name}") for name in ("Ada", "Bo")]
        self._moves = 0

    def start(self) -> None:
        self.world.place_key(self._stack.outputs["WebhookUrl"])
        self.reset()

    def reset(self) -> None:
        ada, bo = self._players
        self._moves = 0
        self._click(ada, "/reset")
        self._click(ada, "/select-player/1")
        self._click(bo, "/select-player/2")

    def move(self) -> None:
        turn = self._moves % 2
        self._click(self._players[turn], f"/click/{turn}")
        self._moves += 1

    def move_with_the_drawer(self) -> None:
        """Ada clicks on the canvas. Bo plays in the drawer, whose socket must hear of either's move."""
        menus = self.world.named("menu")
        expect("The number of menus", len(menus), 1)
        (ada, bo), api = self._players, menus[0].link.partition("page?")[0]
        with self._stack.browser() as drawer:
            page = drawer.get(self.world.drawer_url(bo, menus[0]))
            credentials = self.world.drawer_body(bo, menus[0])
            token = _answer(drawer.post(f"{api}open", json=credentials))["token"]

            def play() -> Any:
                if self._moves % 2:
                    _answer(drawer.post(f"{api}move", json=credentials | {"move": {"column": 1}}))
                else:
                    self._click(ada, "/click/0")
                return _answer(drawer.get(f"{api}view", headers={"Authorization": f"Bearer {token}"}))

            _check_news(self._stack, page, f"token={token}", play)
        self._moves += 1

    def use_the_admin_tab(self) -> None:
        """After a game, a teacher adds a board and removes it, and forgets the loser."""
        teacher, menu = (
            self.world.enter("Teacher", "profile-teacher", admin=True),
            self.world.named("menu")[0],
        )
        credentials, api = self.world.drawer_body(teacher, menu), menu.link.partition("drawer/page?")[0]
        with self._stack.browser() as tab:

            def ask(route: str, **fields: object) -> Any:
                return _answer(tab.post(f"{api}admin/{route}", json=credentials | fields))

            scene = ask("add", options={"game": "tic-tac-toe", "classroom": "on"})["scene"]
            expect("The number of menus with a board added", len(self.world.named("menu")), 2)
            expect("The boards that are left", len(ask("remove", scene=scene)["boards"]), 1)
            ask("forget", player=ask("report")["players"][1]["id"])
            expect("Who is in the report", [each["name"] for each in ask("report")["players"]], ["Ada"])

    def finish(self, *, with_the_drawer: bool = False) -> None:
        while self._moves < MOVES:
            (self.move_with_the_drawer if with_the_drawer else self.move)()
        expect(
            "The board's status",
            [each.text for each in self.world.named("gameText", "scene-1")],
            ["Ada wins!"],
        )

    def _click(self, visitor: Visitor, route: str) -> None:
        buttons = [asset for asset in self.world.assets for url in asset.webhooks if url.endswith(route)]
        expect(f"The number of webhooks to {route}", len(buttons), 1)
        with self._stack.browser() as topia:
            (reply,) = self.world.click(visitor, buttons[0], lambda url, body: topia.post(url, json=body))
        _answer(reply)


class WebGame:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._players = [stack.browser(), stack.browser()]
        self._moves = 0
        self._room = ""
        self.code = ""

    def start(self) -> None:
        ada, bo = self._players
        rooms = f"{self._stack.outputs['WebUrl']}api/rooms"
        self.code = _answer(ada.post(rooms, json={"game": "connect-4", "name": "Ada"}))["code"]
        self._room = f"{rooms}/{self.code}"
        _answer(bo.post(f"{self._room}/join", json={"name": "Bo"}))

    def move(self) -> None:
        """The opponent's socket must hear of it."""
        turn = self._moves % 2
        lobby = self._players[0].get(self._stack.outputs["WebUrl"])

        def play() -> Any:
            return _answer(self._players[turn].post(f"{self._room}/moves", json={"move": {"column": turn}}))

        _check_news(self._stack, lobby, f"room={self.code}", play)
        self._moves += 1

    def finish(self) -> None:
        while self._moves < MOVES:
            self.move()
        view = _answer(self._players[0].get(self._room))
        expect("Ada's view", (view["status"], view["winner"], view["seat"]), ("won", 1, 1))


def _check_news(stack: Stack, page: httpx.Response, query: str, play: Callable[[], Any]) -> None:
    """The socket that a page names must announce the view that `play` returns."""
    expect(f"The status of {page.url.path}", page.status_code, 200)
    address = page.text.partition('data-socket="')[2].partition('"')[0]
    url = stack.emulator.local_url(f"{address}?{query}")
    with connect(url, proxy=None, open_timeout=PATIENCE_SECONDS) as socket:
        view = play()
        try:
            news = json.loads(socket.recv(10))
        except TimeoutError:
            news = None
    expect("The socket's news", news, {"version": view["version"]})


def _answer(reply: httpx.Response) -> Any:
    expect(
        f"{reply.request.method} {reply.request.url.path}, answered with {reply.text}", reply.status_code, 200
    )
    return reply.json()
