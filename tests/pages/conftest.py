import pytest

from parlor import clock
from parlor_tools.local.topia import simulated_topia
from tests.pages.drawers import Board


@pytest.fixture
def board(stack):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stack, "environment", dict(stack.environment))
        with simulated_topia(stack) as topia, stack.configured():
            yield Board(stack, topia.world("school"), "game=tic-tac-toe&standings=on&badges=on")


@pytest.fixture
def skip(monkeypatch):
    """Moves the server's clock on by so many seconds."""

    def skip(seconds):
        now = clock.now
        monkeypatch.setattr(clock, "now", lambda: now() + seconds)

    return skip
