"""What an admin can ask for in the key asset's URL: standings, few rematches, and a gentler rebuild."""

from itertools import product

import pytest

from parlor import aws
from parlor.canvas.render.scene import Addresses, desired_scene
from parlor.canvas.setup import new_board
from parlor.games import GAMES
from parlor.topia import trips
from parlor.topia.models import Position
from tests.canvas.board import DRAW, WIN, on_every_profile


@pytest.fixture
def ranked(place):
    return place(query="?standings=on").built()


def top_five(board):
    title, *lines = board.one("standings").text.split("\n")
    assert title == "Top five"
    return lines


@on_every_profile
def test_a_win_shows_in_the_standings_at_once(ranked):
    assert top_five(ranked) == ["No games yet"]
    ranked.seated().play(*WIN)
    assert top_five(ranked) == ["1. Ann: 1 win"]


def test_a_move_still_makes_three_dynamodb_calls_and_a_win_two_round_trips(ranked):
    ranked.seated().play(*WIN[:-2])
    calls = []
    aws.dynamodb().meta.events.register("before-call.dynamodb", lambda model, **_: calls.append(model.name))
    ranked.play(WIN[-2])
    assert calls == ["GetItem", "UpdateItem", "UpdateItem"]
    ranked.play(WIN[-1])
    assert trips.serial.get() == 2


def test_only_the_best_five_show_by_wins_and_then_by_fewest_losses(ranked):
    cy, di, ed = (ranked.world.enter(name, name) for name in ("Cy", "Di", "Ed"))
    for loser, winner in (
        (ranked.ann, ranked.bob),
        (ranked.ann, cy),
        (ranked.bob, di),
        (ranked.eve, di),
        (ranked.ann, ed),
        (ranked.ann, ranked.eve),
        (ranked.ann, ranked.world.enter("Flo", "Flo")),
    ):
        ranked.resigned(loser, winner)
    assert top_five(ranked) == [
        "1. Di: 2 wins",
        "2. Cy: 1 win",
        "3. Ed: 1 win",
        "4. Flo: 1 win",
        "5. Bob: 1 win",
    ]


def test_nobody_is_named_for_having_no_win(ranked):
    ranked.resigned(ranked.bob, ranked.world.enter("Gus"))
    assert (top_five(ranked), ranked.standings) == (["No wins yet"], {"Bob": (0, 1, 0)})


def test_with_equal_wins_and_losses_more_draws_come_first(ranked):
    for winner in (ranked.eve, ranked.ann):
        ranked.resigned(ranked.world.enter("Gus"), winner)
    assert top_five(ranked) == ["1. Eve: 1 win", "2. Ann: 1 win"]
    ranked.seated().play(*DRAW)
    assert top_five(ranked) == ["1. Ann: 1 win", "2. Eve: 1 win"]


def test_a_win_stays_in_the_top_five_while_the_index_lags(ranked):
    aws.dynamodb().meta.events.register(
        "after-call.dynamodb.Query", lambda parsed, **_: parsed["Items"].clear()
    )
    ranked.seated().play(*WIN)
    ranked.reset(ranked.eve)
    assert top_five(ranked) == ["1. Ann: 1 win"]


def test_a_refused_click_reads_the_leaders_once(ranked):
    calls = []
    aws.dynamodb().meta.events.register("before-call.dynamodb", lambda model, **_: calls.append(model.name))
    assert (ranked.reset(ranked.eve).status, calls) == (409, ["GetItem", "Query"])


def test_a_win_on_another_board_shows_at_the_next_click_that_is_no_move(ranked, place):
    for scene, world, query in (
        ("b", "lobby", ""),
        ("c", "library", ""),
        ("d", "lobby", "?game=tic-tac-toe"),
    ):
        other = place(scene=scene, world=world, at=(9000, 0), query=query).built()
        other.resigned(other.ann, other.bob)
    assert ranked.reset(ranked.eve).said == (409, "Nothing to reset!")
    assert top_five(ranked) == ["1. Bob: 1 win"]


def test_a_standing_that_has_expired_goes_even_at_a_move(ranked, time):
    ranked.resigned(ranked.bob, ranked.ann)
    ranked.seated()
    time.skip(90 * 24 * 3600)
    ranked.play(3)
    assert top_five(ranked) == ["No games yet"]


def test_a_win_shows_though_the_leaders_cannot_be_read(ranked, dynamodb):
    dynamodb("before", "Query", range(99))
    ranked.resigned(ranked.bob, ranked.ann)
    assert top_five(ranked) == ["1. Ann: 1 win"]


def test_a_name_keeps_to_its_own_line_and_direction(ranked):
    ranked.resigned(ranked.ann, ranked.world.enter("שרה", "sara"))
    ranked.resigned(ranked.ann, ranked.world.enter("Bo\n1. Bo: 99 wins", "bo"))
    assert top_five(ranked) == ["\u200e1. \u2068שרה\u2069: 1 win", "2. Bo 1. Bo: 99…: 1 win"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_standings_stand_clear_of_every_layout(game):
    for chosen in product(*([(each.key, choice) for choice in each.choices] for each in game.options)):
        board = new_board({"game": game.id, "standings": "on", **dict(chosen)}, "key", "seed", 0)
        scene = desired_scene(board, Position(x=0, y=0), Addresses("", ""), "scene").values()
        leftmost, *others = sorted(scene, key=lambda each: each.at.x)
        assert leftmost.part == "standings"
        assert leftmost.at.x + leftmost.content.width / 2 < others[0].at.x - 75


def test_the_standings_go_with_the_option(ranked):
    ranked.configure("")
    ranked.reset(ranked.eve)
    assert not ranked.named("standings")


def test_after_so_many_rematches_the_board_stands_until_anyone_resets(place):
    board = place(query="?rematches=1").built().seated()
    board.play(*WIN)
    assert board.sit(board.ann, 1).status == 200
    board.play(*WIN)
    before = board.snapshot()
    assert board.sit(board.bob, 2).body["code"] == "no_rematch"
    assert board.toasts(board.bob) == [
        "This board allows only 1 rematch, so that others get a turn. Press Reset to free the seats."
    ]
    assert (board.snapshot(), board.text, board.named("rematchText")) == (before, "Bob wins!", [])
    assert board.reset(board.eve).status == 200
    board.seated().play(*WIN)
    assert board.sit(board.ann, 1).status == 200


def test_a_board_may_allow_no_rematch(place):
    board = place(query="?rematches=0").built().seated()
    board.play(*WIN)
    assert "allows no rematches" in board.sit(board.ann, 1).body["message"]


@on_every_profile
def test_a_rebuild_of_the_board_leaves_the_classroom(place):
    board = place().built().seated()
    board.play(3, 4)
    ours = {asset.id for asset in board.assets if asset is not board.key}
    classroom = [board.world.place(name) for name in ("desk", "board", "standings")]
    board.configure("?Rebuild=Board")
    assert board.reset(board.admin).status == 200
    assert all(each in board.assets for each in classroom)
    assert not ours & {asset.id for asset in board.assets}
    for each in classroom:
        board.world.delete(each)
    board.configure("")
    board.assert_whole()


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("standings=yes", 'standings "yes". Choose from: off, on.'),
        ("badges=1", 'badges "1". Choose from: off, on.'),
        ("rebuild=bord", 'rebuild "bord". Choose from: scene, board.'),
        *(
            (f"rematches={each}", f'rematches "{each}". Choose from: 0 to 999.')
            for each in ("-1", "two", "1000")
        ),
    ],
)
def test_a_mistyped_value_gets_a_toast_and_deletes_nothing(lobby, query, said):
    before = lobby.looks()
    lobby.configure(f"?{query}")
    assert lobby.reset(lobby.admin).status == 400
    assert (lobby.toasts(lobby.admin), lobby.looks()) == ([f"Connect 4 has no {said}"], before)
