"""The board service, reached through a door that is no webhook."""

from parlor import clock
from parlor.canvas import service
from parlor.canvas.lease import Drawing
from parlor.canvas.visit import Credentials, connect, open_store, prove
from parlor.match.commands import Resign
from parlor.request import Request
from parlor.settings import CANVAS, Settings


def ask(board, visitor, command):
    deadline = clock.Deadline.after(20)
    request = Request({}, Settings.load(CANVAS), clock.now(), deadline, deadline.at, {})
    credentials = Credentials.read(board.world.webhook_body(visitor, board.one("board")))
    store = open_store(request, credentials)
    visit = prove(request, credentials, connect(request, credentials), store, store.read(), command)
    saved = service.save(visit, command)
    return saved.refusal and saved.refusal.code, service.draw(visit, saved)


def test_a_command_that_no_button_offers_is_judged_stored_and_drawn(board):
    board.play(3, 4)
    assert ask(board, board.eve, Resign()) == ("unknown_player", Drawing.NOT_NEEDED)
    assert ask(board, board.bob, Resign()) == (None, Drawing.DONE)
    assert (board.text, len(board.pieces()), len(board.named("crown"))) == ("Ann wins!", 2, 1)
    assert ([result.ending for result in board.results], board.world.toasts) == (["resigned"], [])
