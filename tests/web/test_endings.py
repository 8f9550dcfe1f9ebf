"""Resigning, claiming and leaving, in a room and at the booth alike."""

from functools import partial

import pytest

from tests.web.people import at_once, discs
from tests.web.test_secrecy import fleet, stored_match

TOO_SOON = (409, "too_soon")


@pytest.fixture(params=["room", "booth"])
def place(request):
    return request.param


@pytest.fixture
def start(place, ann, ben):
    return partial(ann.host, guest=ben) if place == "room" else partial(ann.meet, ben)


@pytest.fixture
def patience(place):
    return 120 if place == "room" else 60


def another_game(person, path, **body):
    return person.post(f"{path}/{'rematch' if 'rooms' in path else 'reset'}", **body)


def test_resigning_gives_the_win_once_however_often_it_is_sent(start, ann, ben, cat):
    path = start("connect-4")
    seen = ann.move(path, column=0)["version"]
    assert cat.post(f"{path}/resign").refusal == (409, "unknown_player")
    end = ben.post(f"{path}/resign", version=seen)
    assert (end["status"], end["winner"], end["ending"], end["reason"]) == (
        "won",
        1,
        "resigned",
        "Ben resigned.",
    )
    assert (end["canMove"], end["state"]["legal"], end["claimInMs"]) == (False, [], None)
    assert ben.post(f"{path}/resign").refusal == (409, "not_playing")
    another_game(ann, path)
    resent = ben.post(f"{path}/resign", version=seen)
    assert (resent.refusal, resent["view"]["series"]) == (
        (409, "stale_version"),
        {"wins": [1, 0], "draws": 0},
    )


def test_a_claim_waits_its_time_which_only_a_move_starts_again(start, patience, ann, ben, time):
    path = start("connect-4")
    time.skip(30)
    assert ann.move(path, column=0)["claimInMs"] == patience * 1000
    time.skip(patience - 1)
    for route in ("name", "leave", "join", "rematch") if "rooms" in path else ():
        ben.post(f"{path}/{route}", name="Benny")
    ben.move(path, column=99)
    early = ann.post(f"{path}/claim")
    assert (early.refusal, early["view"]["claimInMs"]) == (TOO_SOON, 1000)
    time.skip(3600)
    assert (ben.post(f"{path}/claim").refusal, ben.get(path)["claimInMs"]) == (TOO_SOON, None)
    assert (ann.get(path)["status"], ann.get(path)["claimInMs"]) == ("playing", 0)
    end = ann.post(f"{path}/claim")
    assert (end["winner"], end["ending"], end["series"]["wins"]) == (1, "abandoned", [1, 0])


def test_starting_over_on_an_empty_board_buys_no_time(ann, ben, time):
    match = ann.meet(ben)
    time.skip(60)
    ann.post(f"{match}/reset")
    assert ben.post(f"{match}/claim")["winner"] == 2


@pytest.mark.parametrize("route", ["resign", "claim"])
@pytest.mark.parametrize("moves", [0, 1])
def test_a_rematch_that_ends_before_both_have_moved_counts_for_nothing(
    start, patience, ann, ben, time, route, moves
):
    path = start("connect-4")
    first = ben.post(f"{path}/resign")
    for _ in range(2):
        assert another_game(ann, path)["turn"] == 2
        if moves:
            ben.move(path, column=0)
        time.skip(patience)
        end = (ben if moves else ann).post(f"{path}/{route}")
        assert (end["status"], end["series"]) == ("won", {"wins": [1, 0], "draws": 0})
        assert ben.get(path)["previous"] == first["previous"]


def test_a_claim_and_the_late_move_cannot_both_count(start, patience, ann, ben, time, dynamo):
    path = start("connect-4")
    time.skip(patience)
    claim, move = at_once(dynamo, partial(ben.post, f"{path}/claim"), partial(ann.move, path, column=0))
    assert sorted([claim.status, move.status]) == [200, 409]


def test_a_fleet_that_is_never_placed_loses_and_the_other_is_then_shown(start, patience, ann, ben, cat, time):
    path = start("battleship")
    time.skip(patience)
    assert ann.post(f"{path}/claim").refusal == TOO_SOON
    ann.move(path, fleet=fleet(horizontal=True))
    time.skip(patience - 1)
    assert (ann.post(f"{path}/claim").refusal, ben.get(path)["state"]["ships"]) == (TOO_SOON, [[], []])
    time.skip(1)
    assert ann.post(f"{path}/claim")["winner"] == 1
    assert [len(person.get(path)["state"]["ships"][0]) for person in (ben, cat)] == [5, 5]


def test_word_duel_is_claimed_though_ones_own_guesses_are_used(start, patience, ann, ben, cat, time, dynamo):
    path = start("word-duel")
    word = stored_match(dynamo, path).state.answer
    assert ann.get(path)["claimInMs"] is None
    for _ in range(6):
        ann.move(path, word="fjord")
    time.skip(patience)
    assert ann.post(f"{path}/claim")["state"]["answer"] == word
    another_game(ann, path)
    mine, watched = ben.get(path), cat.get(path)
    assert (mine["state"]["answer"], mine["previous"]["state"]["answer"]) == (None, word)
    assert ("fjord" in mine.text, "fjord" in watched.text) == (True, False)


def test_word_duels_wait_counts_from_ones_first_guess_since_the_other_last_guessed(
    start, patience, ann, ben, time
):
    path = start("word-duel")
    ann.move(path, word="fjord")
    time.skip(patience - 1)
    assert (ann.move(path, word="fjord")["claimInMs"], ben.get(path)["timeLeftMs"]) == (1000, 1000)
    view = ben.move(path, word="fjord")
    assert (view["claimInMs"], view["timeLeftMs"]) == (patience * 1000, None)
    time.skip(patience)
    assert (ann.post(f"{path}/claim").refusal, ben.post(f"{path}/claim")["winner"]) == (TOO_SOON, 2)


@pytest.mark.parametrize(
    ("game", "move"),
    [
        ("connect-4", {"column": 0}),
        ("word-duel", {"word": "fjord"}),
        ("battleship", {"fleet": fleet(horizontal=True)}),
    ],
)
def test_im_here_starts_the_wait_again_twice_for_one_move(start, patience, ann, ben, cat, time, game, move):
    path = start(game)
    seen = ann.move(path, **move)["version"]
    assert [each.post(f"{path}/here").refusal for each in (ann, cat)] == [
        (409, "not_your_turn"),
        (409, "unknown_player"),
    ]
    for can_again in (True, False):
        time.skip(patience + 5)
        assert (ben.get(path)["timeLeftMs"], ben.get(path)["canSayHere"]) == (0, True)
        view = ben.post(f"{path}/here")
        assert (view["timeLeftMs"], view["canSayHere"]) == (patience * 1000, can_again)
        assert ann.post(f"{path}/claim").refusal == TOO_SOON
    assert ben.post(f"{path}/here").refusal == (409, "no_more_time")
    assert ben.move(path, seen, **move).status == 200
    assert ann.get(path)["canSayHere"]


def test_a_resent_im_here_counts_once_and_the_others_guesses_give_no_more(start, ann, ben):
    path = start("word-duel")
    seen = ann.move(path, word="fjord")["version"]
    assert [ben.post(f"{path}/here", version=seen)["canSayHere"] for _ in range(3)] == [True] * 3
    ben.post(f"{path}/here")
    ann.move(path, word="fjord")
    assert not ben.get(path)["canSayHere"]


def test_no_clock_runs_against_the_bot(ann):
    view = ann.get(ann.host("connect-4", bot="easy"))
    assert (view["timeLeftMs"], view["canSayHere"]) == (None, False)


def test_whoever_is_left_may_claim_at_once_until_the_other_is_back(start, ann, ben):
    path = start("connect-4")
    seen = ann.get(path)["version"]
    left = ben.post(f"{path}/leave")
    assert ben.post(f"{path}/leave") == left
    assert (left["left"], ann.get(path)["claimInMs"]) == ([2], 0)
    assert ann.move(path, seen, column=0).status == 200
    assert ben.move(path, column=0)["left"] == []
    assert ann.post(f"{path}/claim").refusal == TOO_SOON
    ben.post(f"{path}/leave")
    end = ann.post(f"{path}/claim")
    assert (end["winner"], end["ending"], discs(end)) == (1, "abandoned", 2)


def test_someone_who_has_left_claims_nothing_until_they_join_again(room, ann, ben):
    for person in (ann, ben):
        person.post(f"{room}/leave")
    assert ann.post(f"{room}/claim").refusal == TOO_SOON
    assert ann.join(room)["left"] == [2]


def test_nobody_claims_from_the_bot_but_anyone_may_resign_to_it(ann, time):
    room = ann.host("connect-4", bot="easy")
    time.skip(3600)
    assert ann.post(f"{room}/claim").refusal == TOO_SOON
    assert ann.post(f"{room}/resign")["winner"] == 2
