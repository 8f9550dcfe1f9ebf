"""An Admin tab at a board, through the real handler."""

from copy import copy


class Tab:
    def __init__(self, board, visitor=None):
        self.board = board
        self.credentials = board.world.drawer_body(visitor or board.admin, board.one("menu"))

    def post(self, route, **fields):
        return self.board.post(f"/api/admin/{route}", self.credentials | fields)

    def do(self, route, **fields):
        reply = self.post(route, **fields)
        assert reply.status == 200, reply
        return reply.body

    def finish(self, route, **fields):
        """Ask again while work remains, as the page does."""
        for _ in range(10):
            if not (done := self.do(route, **fields))["remaining"]:
                return done
        raise AssertionError(f"{route} never ends")

    def refusal(self, route, **fields):
        reply = self.post(route, **fields)
        return reply.status, reply.body.get("code")

    @property
    def rows(self):
        return self.do("boards")["boards"]

    def add(self, **options):
        """The new board, with the same people beside it."""
        added = copy(self.board)
        added.scene = self.do("add", options=options)["scene"]
        added.key = added.one("reset")
        return added


def damage(board, **attributes):
    board.table.set(
        board.stored().key, attributes or {"board": "{"}, expect={"format": board.item()["format"]}
    )
