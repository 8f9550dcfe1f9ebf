"""What the drawer stores still opens. The sample is frozen."""

from parlor.store.board_format import OpenDrawer
from parlor.store.boards import StoredBoard
from parlor.store.listeners import listeners_of
from parlor.store.table import deserialize
from tests.canvas.test_stored_formats import sample


def test_a_board_in_format_3_opens_whole():
    stored = StoredBoard.open(deserialize(sample("board-format-3")))
    board = stored.board
    assert (board.match.is_rematch, board.round, board.started_by, board.series.wins) == (True, 1, 2, (0, 1))
    assert (board.previous.match.outcome.ending, board.extended_in, board.fresh_from) == (
        "resigned",
        6,
        (8, 8),
    )
    assert [player.id.count(":") for player in board.match.players] == [1, 2]
    assert [type(effect) for effect in stored.effects.values()].count(OpenDrawer) == 2
    assert len(listeners_of(stored.item)["sample="].who) == 32
