"""The booth's games leave results. Private rooms leave none."""

from parlor import clock
from parlor.store import results
from parlor.store.table import Table
from tests.web.faults import at_call, lost_reply, raising
from tests.web.people import at_once, win


def left_in(stack):
    table = Table(stack.table_name, clock.Deadline.after(60))
    games = [each.record for each in results.read_results(table).stored]
    standings = [each.record for each in results.read_standings(table).stored]
    return (
        [(game.place.world, game.ending, game.winner) for game in games],
        [(each.name, each.wins, each.losses) for each in standings],
    )


def test_each_game_of_a_booth_match_counts_however_it_ends(stack, ann, ben, time):
    match = ann.meet(ben)
    win(match, ann, ben)
    ann.post(f"{match}/reset")
    ben.move(match, column=0)
    ann.move(match, column=0)
    time.skip(1)
    ben.post(f"{match}/reset")
    ben.move(match, column=0)
    ann.move(match, column=0)
    time.skip(60)
    assert ann.post(f"{match}/claim").status == 200
    games = [(None, ending, 1) for ending in ("rules", "resigned", "abandoned")]
    assert left_in(stack) == (games, [("Ann", 3, 0), ("Ben", 0, 3)])


def test_two_resignations_at_once_leave_one_result(stack, ann, ben, dynamo):
    match = ann.meet(ben)
    at_once(dynamo, lambda: ann.post(f"{match}/resign"), lambda: ben.post(f"{match}/resign"))
    games, standings = left_in(stack)
    assert (len(games), [each[1:] for each in standings]) == (1, [(1, 0), (0, 1)])


def test_a_lost_reply_counts_once(stack, ann, ben, dynamo):
    match, lose = ann.meet(ben), at_call(1, raising(lost_reply))
    with dynamo.hooked(after=lambda operation: operation == "TransactWriteItems" and lose(operation)):
        assert ben.post(f"{match}/resign")["winner"] == 1
    assert dynamo.calls.count("TransactWriteItems") == 2
    assert left_in(stack) == ([(None, "resigned", 1)], [("Ann", 1, 0), ("Ben", 0, 1)])


def test_a_private_room_leaves_nothing(stack, room, ann, ben):
    win(room, ann, ben)
    assert left_in(stack) == ([], [])


def test_a_rematch_against_someone_who_has_left_leaves_nothing(stack, ann, ben):
    match = ann.meet(ben)
    ben.post(f"{match}/resign")
    ann.leave()
    for route in ("reset", "claim", "reset", "resign"):
        assert ben.post(f"{match}/{route}").status == 200
    assert left_in(stack) == ([(None, "resigned", 1)], [("Ann", 1, 0), ("Ben", 0, 1)])


def test_resigning_and_resetting_makes_no_champion(stack, ann, ben):
    match = ann.meet(ben)
    for _ in range(3):
        assert ben.post(f"{match}/resign").status == ben.post(f"{match}/reset").status == 200
    assert left_in(stack) == ([(None, "resigned", 1)], [("Ann", 1, 0), ("Ben", 0, 1)])
