"""A room that lasts: names, the series, another game, and the wrong guest."""

from parlor.games import GAMES
from tests.web.people import discs, win

REFUSED = (409, "illegal_move")


def test_a_name_changes_at_any_time_and_makes_no_move_stale(room, ann, ben, cat):
    assert ben.post(f"{room}/name", name=" Benny ")["players"][1]["name"] == "Benny"
    assert ben.post(f"{room}/name", name="Benny")["version"] == 3
    assert ann.move(room, 2, column=0).status == 200
    assert ben.post(f"{room}/name").refusal == (400, "bad_name")
    assert cat.post(f"{room}/name", name="Cat").refusal == (409, "unknown_player")


def test_the_finished_game_outlasts_a_rematch(room, ann, ben):
    win(room, ann, ben)
    end = ben.get(room)
    ann.post(f"{room}/rematch")
    view = ben.get(room)
    assert (discs(view), view["ending"], view["startedBy"]) == (0, None, 1)
    assert view["previous"] == end["previous"] == {field: end[field] for field in view["previous"]}
    assert (end["ending"], end["reason"]) == ("rules", "Ann has four in a row.")


def test_the_series_adds_up_and_the_item_does_not_grow(room, ann, ben, dynamo):
    sizes = set()
    for loser in (ann, ben, ben, ann, ben):
        opener, second = (ann, ben) if ann.get(room)["turn"] == 1 else (ben, ann)
        opener.move(room, column=0)
        second.move(room, column=0)
        loser.post(f"{room}/resign")
        view = ann.post(f"{room}/rematch")
        sizes.add(len(dynamo.item("room")["record"]["S"]))
    assert view["series"] == {"wins": [3, 2], "draws": 0}
    assert max(sizes) - min(sizes) <= 3  # The versions gain a digit.


def test_another_game_stays_in_the_room(ann, ben, sealed_bids, monkeypatch):
    room = ann.host(sealed_bids, guest=ben)
    for person in (ann, ben) * 3:
        person.move(room, amount=1)
    assert ben.post(f"{room}/rematch", game="chess").refusal == (400, "bad_request")
    view = ben.post(f"{room}/rematch", game="Reversi", options={"size": "6"})
    assert (view["game"], len(view["state"]["board"]), view["turn"]) == ("reversi", 6, 2)
    assert (view["previous"]["game"], view["series"]) == (sealed_bids, {"wins": [0, 0], "draws": 1})
    monkeypatch.delitem(GAMES, sealed_bids)
    assert ann.get(room)["previous"] is None
    ann.post(f"{room}/resign")
    assert ann.post(f"{room}/rematch", game="reversi")["options"]["size"] == "6"


def test_the_bot_follows_only_to_a_game_that_it_plays(ann, sealed_bids):
    room = ann.host("connect-4", bot="easy")
    assert ann.post(f"{room}/free-seat").refusal == REFUSED
    ann.post(f"{room}/resign")
    assert ann.post(f"{room}/rematch", game=sealed_bids).refusal == REFUSED
    assert sum(ann.post(f"{room}/rematch", game="reversi")["state"]["scores"]) == 5


def test_the_host_frees_the_seat_for_the_friend_that_it_was_meant_for(room, ann, ben, cat, time):
    seen = ann.move(room, column=0)
    assert (seen["canFreeSeat"], ben.get(room)["canFreeSeat"]) == (True, False)
    assert ben.post(f"{room}/free-seat").refusal == REFUSED
    freed = ann.post(f"{room}/free-seat", version=seen["version"])
    assert (freed["status"], freed["players"][1], ben.get(room)["seat"]) == ("waiting", None, 0)
    time.skip(600)
    assert cat.join(room)["canMove"]
    assert ann.post(f"{room}/free-seat", version=seen["version"]).refusal == (409, "stale_version")
    assert ann.post(f"{room}/claim").refusal == (409, "too_soon")
    assert discs(cat.move(room, column=0)) == 2
    assert ann.post(f"{room}/free-seat").refusal == REFUSED
    cat.post(f"{room}/resign")
    cat.post(f"{room}/rematch")
    assert ann.post(f"{room}/free-seat").refusal == REFUSED


def test_a_new_guest_inherits_nothing_of_the_last(room, ann, ben, cat):
    ben.post(f"{room}/resign")
    ben.post(f"{room}/leave")
    ann.post(f"{room}/free-seat")
    view = cat.join(room)
    assert (view["status"], view["left"], view["previous"], view["series"]["wins"]) == (
        "playing",
        [],
        None,
        [0, 0],
    )


def test_another_game_replaces_a_rematch_until_someone_has_moved(room, ann, ben):
    assert ann.post(f"{room}/rematch", game="reversi").refusal == REFUSED
    seen = ben.post(f"{room}/resign")["version"]
    assert ann.post(f"{room}/rematch", version=seen)["canChangeGame"]
    for _ in range(2):
        view = ben.post(f"{room}/rematch", game="reversi", options={"size": 6}, version=seen)
        assert (view["game"], view["round"], view["turn"], view["startedBy"]) == ("reversi", 2, 2, 2)
    assert ann.post(f"{room}/rematch", version=seen)["game"] == "reversi"
    assert (view["previous"]["game"], view["series"]["wins"]) == ("connect-4", [1, 0])
    assert not ben.move(room, **view["state"]["legal"][0])["canChangeGame"]
    assert ann.post(f"{room}/rematch", options={"size": 8}).refusal == REFUSED


def test_a_resent_choice_of_game_does_not_undo_a_later_one(room, ann, ben):
    seen = ben.post(f"{room}/resign")["version"]
    later = ann.post(f"{room}/rematch", game="checkers", version=seen)["version"]
    assert ben.post(f"{room}/rematch", game="reversi", version=99).refusal == (409, "stale_version")
    ben.post(f"{room}/rematch", game="battleship", version=later)
    assert ann.post(f"{room}/rematch", game="checkers", version=seen).refusal == (409, "stale_version")
    assert ann.get(room)["game"] == "battleship"


def test_changing_games_does_not_roll_the_first_dice_again(room, ann, ben):
    ben.post(f"{room}/resign")
    states = [ben.post(f"{room}/rematch", game=game)["state"] for game in ("dice-duel", "checkers") * 3]
    assert states[0]["dice"]
    assert states[0] == states[2] == states[4]


def test_a_new_guest_inherits_neither_a_rematch_nor_used_time(room, ann, ben, cat):
    ben.post(f"{room}/resign")
    ann.post(f"{room}/rematch")
    assert [ben.post(f"{room}/here")["canSayHere"] for _ in range(2)] == [True, False]
    ann.post(f"{room}/free-seat")
    view = cat.join(room)
    assert (view["canSayHere"], view["canChangeGame"]) == (True, False)
    assert cat.post(f"{room}/resign")["series"]["wins"] == [1, 0]
