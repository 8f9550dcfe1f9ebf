from collections import Counter
from random import Random

import pytest

from bench.board import SHORTEST_WIN, TOPIA_SECONDS, Board
from bench.crowd import AT_ONCE, FAULT_RATE, Pair
from parlor import aws, clock
from parlor.store.results import read_standings
from parlor.store.table import Table
from tests.canvas.board import on_simulated_time
from tests.canvas.conftest import profile, time, topia  # noqa: F401


@on_simulated_time
@pytest.mark.slow
def test_thirty_boards_of_one_pair_end_right_while_some_calls_to_topia_fail(stack, topia, time):  # noqa: F811
    faults, world = Counter(), topia.world("class")
    topia.delay, topia.fault_rate, topia.hang = TOPIA_SECONDS, FAULT_RATE, 10
    topia.on(None, lambda call: faults.update(filter(None, [call.fault])), times=None)
    boards = [Board(world, f"{stack.url}/api/reset", stack.post) for _ in range(AT_ONCE)]
    pairs = [Pair(board, SHORTEST_WIN, Random(n)) for n, board in enumerate(boards)]
    # DynamoDB takes time too, so that games which end together race for their standings.
    aws.dynamodb().meta.events.register("before-call.dynamodb", lambda **_: time.sleep(0.02))

    assert time.staggered(0, *(pair.play for pair in pairs)) == [None] * AT_ONCE
    assert len(faults) == 5
    assert any(pair.statuses[409] for pair in pairs), "no double click was refused"
    standings = time.run(lambda: read_standings(Table(stack.table_name, clock.Deadline.after(60))))
    assert [(each.record.wins, each.record.losses) for each in standings.stored] == [
        (AT_ONCE, 0),
        (0, AT_ONCE),
    ]


def test_a_game_whose_crown_is_never_drawn_counts_as_wrong(harness):
    harness.topia.fail(lambda call: call.unique_name == "crown", 400, times=None)
    assert "missing [Expected(name='crown'" in Pair(harness.board(), SHORTEST_WIN, Random(0)).play()


def test_a_board_that_lacks_a_button_counts_as_wrong(harness):
    harness.topia.fail("webhook", 400, times=None)
    error = Pair(harness.board(), SHORTEST_WIN, Random(0)).play()
    assert error == "The board has no button for select-player/1."
