"""Each badge is granted once, with a toast, whatever goes wrong."""

from dataclasses import replace

import pytest

from parlor.store import results
from parlor.store.records import Change
from parlor_tools.simulator import FAULT_KINDS
from tests.canvas.board import WIN, Killed, kill, on_simulated_time

FIRST_WIN = {"First Win": 1}


@pytest.fixture
def board(place, topia):
    topia.inventory.create("First Win", " champion", "Regular")
    return place(query="?badges=on").built()


def owned(board, visitor):
    return board.topia.inventory.owned_by(visitor.profile_id)


def told(board, visitor):
    return [toast.title for toast in board.world.toasts_for(visitor) if "badge" in toast.title]


def a_later_click(board, seconds=15):
    board.clock.skip(seconds)
    board.reset(board.eve)
    assert not board.stored().effects


def test_a_first_win_is_granted_once_with_a_toast(board):
    board.seated().play(*WIN)
    assert (owned(board, board.ann), owned(board, board.bob)) == (FIRST_WIN, {})
    board.reset(board.ann)
    board.resigned(board.bob, board.ann)
    assert (owned(board, board.ann), told(board, board.ann)) == (FIRST_WIN, ["New badge: First Win"])


def test_regular_comes_with_the_tenth_game_and_champion_with_the_fifteenth_win(board):
    board.resigned(board.bob, board.ann)
    ann, bob = results.read_standings(board.table).stored
    for stored, counts in ((ann, {"wins": 13}), (bob, {"losses": 8})):
        change = Change(replace(stored.record, **counts))
        results.STANDINGS.update(board.table, stored.key, lambda _, change=change: change)
    board.resigned(board.bob, board.ann)
    assert (owned(board, board.ann), owned(board, board.bob)) == ({"First Win": 1, "Regular": 1}, {})
    board.resigned(board.bob, board.ann)
    assert told(board, board.ann) == [f"New badge: {name}" for name in ("First Win", "Regular", "Champion")]
    assert (owned(board, board.bob), told(board, board.bob)) == ({"Regular": 1}, ["New badge: Regular"])


def test_the_toast_finds_a_player_who_has_refreshed_and_not_the_heir_to_their_id(board):
    board.seated().play(3, 4)
    heir = board.world.enter("Heir", "heir-id", visitor_id=board.ann.id)
    ann = board.world.enter("Ann", "ann-id")
    board.reset(board.bob)
    assert (owned(board, ann), told(board, ann), told(board, heir)) == (
        FIRST_WIN,
        ["New badge: First Win"],
        [],
    )


def test_the_toast_finds_a_player_who_refreshes_as_it_is_sent(board):
    def refresh(_):
        board.world.leave(board.ann)
        board.ann = board.world.enter("Ann", "ann-id")

    board.seated().play(3, 4)
    board.topia.on("toast", refresh)
    board.reset(board.bob)
    assert told(board, board.ann) == ["New badge: First Win"]


def test_a_player_who_has_left_still_gets_the_badge(board):
    board.seated().play(3, 4)
    board.world.leave(board.ann)
    board.reset(board.bob)
    assert (owned(board, board.ann), board.stored().effects) == (FIRST_WIN, {})


@pytest.mark.parametrize(
    ("kind", "after"),
    [(kind, after) for kind in FAULT_KINDS for after in (False, True) if (kind, after) != ("429", True)],
)
def test_a_grant_that_fails_or_loses_its_reply_is_made_once_in_the_same_click(board, kind, after):
    board.topia.fail("grant", kind, after_effect=after)
    board.resigned(board.bob, board.ann)
    assert (owned(board, board.ann), told(board, board.ann)) == (FIRST_WIN, ["New badge: First Win"])


@pytest.mark.parametrize("after", [False, True])
def test_a_later_click_finishes_the_grant_of_a_function_that_died(board, after):
    board.topia.on("grant", kill, after_effect=after)
    with pytest.raises(Killed):
        board.resigned(board.bob, board.ann)
    a_later_click(board)
    assert (owned(board, board.ann), told(board, board.ann)) == (FIRST_WIN, ["New badge: First Win"])


@on_simulated_time
@pytest.mark.parametrize("apart", [0, 0.1, 0.2, 0.3])
def test_two_boards_that_owe_one_badge_at_once_grant_it_once(board, place, apart):
    other = place(scene="scene-2", at=(9000, 0), query="?badges=on&game=tic-tac-toe").built()
    for each in (board, other):
        each.seated().play(0, 1)
    board.topia.delay = 0.1
    board.clock.staggered(apart, lambda: board.reset(board.bob), lambda: other.reset(other.bob))
    for each in (board, other):
        a_later_click(each)
    assert owned(board, board.ann) == FIRST_WIN


@on_simulated_time
def test_an_inventory_that_hangs_holds_up_no_drawing_and_no_next_click(board, topia):
    board.seated().play(*WIN[:-1])
    topia.hanging, topia.hang, topia.delay, board.pause = {"inventory"}, 10, 0.1, 0
    seen = []

    def look():
        seen.append((board.text, board.stored().lease_owner))

    board.clock.staggered(0.6, lambda: board.play(WIN[-1]), look)
    assert seen == [("Ann wins!", None)]
    topia.hanging = set()
    a_later_click(board)
    assert owned(board, board.ann) == FIRST_WIN


def test_one_that_the_catalogue_lacks_is_skipped_and_made_up_once_it_is_there(place, topia, log):
    topia.inventory.create("First Win", kind="ITEM")
    topia.inventory.create("First Win", status="INACTIVE")
    board = place(query="?badges=on").built()
    board.resigned(board.bob, board.ann)
    assert (owned(board, board.ann), told(board, board.ann), board.stored().effects) == ({}, [], {})
    assert log("badges not in the catalogue")[0]["names"] == ["First Win"]
    topia.inventory.create("First Win")
    board.resigned(board.ann, board.bob)
    assert owned(board, board.ann) == FIRST_WIN


@pytest.mark.parametrize("status", [501, 403, 401])
@pytest.mark.parametrize("route", ["catalogue", "inventory", "grant"])
def test_a_topia_that_will_not_grant_is_asked_once_and_the_board_counts_as_drawn(board, log, route, status):
    board.topia.refused[route] = status
    board.resigned(board.bob, board.ann)
    assert (told(board, board.ann), board.stored().effects, log("click")[-1]["painted"]) == ([], {}, True)
    assert log("badges rejected")[0]["names"] == ["First Win"]


def test_a_401_because_the_caller_has_left_leaves_the_badge_to_the_next_click(board):
    board.topia.on("inventory", lambda _: board.world.leave(board.bob), after_effect=True)
    board.resigned(board.bob, board.ann)
    assert owned(board, board.ann) == {}
    a_later_click(board)
    assert owned(board, board.ann) == FIRST_WIN


def test_an_empty_inventory_may_be_an_empty_object(board, monkeypatch):
    listing = board.topia.inventory.listing
    with monkeypatch.context() as patch:
        patch.setattr(board.topia.inventory, "listing", lambda profile_id: listing(profile_id) or {})
        board.resigned(board.bob, board.ann)
    assert (owned(board, board.ann), board.stored().effects) == (FIRST_WIN, {})


def test_a_row_of_an_inventory_may_have_only_the_catalogues_id(board, monkeypatch):
    listing = board.topia.inventory.listing
    with monkeypatch.context() as patch:
        patch.setattr(
            board.topia.inventory,
            "listing",
            lambda who: [{}, *({"id": row["item_id"]} for row in listing(who))],
        )
        for _ in range(2):
            board.resigned(board.bob, board.ann)
    assert owned(board, board.ann) == FIRST_WIN


@on_simulated_time
@pytest.mark.parametrize("seconds", [0.6, 0.75, 1, 2, 3])
def test_however_far_away_topia_is_a_badge_is_told_once_and_a_win_counted_once(board, seconds):
    board.seated().play(*WIN[:-1])
    board.topia.delay = seconds
    board.play(WIN[-1])
    assert told(board, board.ann) == ["New badge: First Win"]
    a_later_click(board)
    assert (len(told(board, board.ann)), len(board.counted("completions"))) == (1, 2)


def test_a_guest_and_a_board_without_the_option_ask_topia_nothing(board, place):
    board.resigned(board.bob, board.world.enter("Gus"))
    plain = place(scene="scene-2", at=(9000, 0)).built()
    plain.resigned(plain.bob, plain.ann)
    assert not {"catalogue", "inventory", "grant"} & {call.purpose for call in board.topia.calls}
