"""One visitor's drawer at a board, through the real handler."""

import json

from parlor_tools.serving import Request
from tests.canvas.board import Reply


class Drawer:
    def __init__(self, board, visitor):
        self.board, self.visitor = board, visitor
        self.credentials = board.world.webhook_body(visitor, board.one("menu"))
        self.opened = self.post("open").body
        self.token = self.opened.get("token")

    def post(self, route, **fields):
        return self.board.post(f"/api/drawer/{route}", self.credentials | fields)

    def do(self, route, **fields):
        reply = self.post(route, **fields)
        assert reply.status == 200, reply
        return reply.body

    def refusal(self, route, **fields):
        reply = self.post(route, **fields)
        return reply.status, reply.body.get("code")

    def get(self, route, authorization=None):
        headers = {"authorization": f"Bearer {self.token}" if authorization is None else authorization}
        request = Request("GET", f"/api/drawer/{route}", "", headers, b"")
        response = self.board.clock.run(lambda: self.board.stack.handle(request))
        return Reply(response.status, json.loads(response.body))

    @property
    def view(self):
        reply = self.get("view")
        assert reply.status == 200, reply
        return reply.body


def drawers(board):
    """Ann's, Bob's and Eve's."""
    return [Drawer(board, visitor) for visitor in (board.ann, board.bob, board.eve)]
