from random import Random

import pytest

from parlor.games import GAMES
from parlor.web import codes
from tests.web.people import discs, win

DAY = 24 * 3600


def test_the_list_of_games_is_the_registry(ann, sealed_bids):
    games = {game["id"]: game for game in ann.get("/api/games")["games"]}
    assert list(games) == list(GAMES)
    assert set(games["reversi"]) == {"id", "name", "blurb", "category", "icon", "options", "bots"}
    mode = {"key": "mode", "label": "Mode", "default": "classic", "choices": ["classic", "pop-out"]}
    assert mode in games["connect-4"]["options"]
    assert (games["reversi"]["bots"], games[sealed_bids]["bots"]) == (["easy", "medium", "hard"], [])


def test_the_host_waits_in_seat_one(ann):
    view = ann.post(
        "/api/rooms", game=" Connect 4", options={"size": "8x7", "first_seat": 2, "colour": "red"}
    )
    assert view.status == 200
    assert len(view.pop("state")["board"]) == 7
    assert set(view.pop("code")) <= set(codes.ALPHABET)
    assert view == {
        "game": "connect-4",
        "options": {"size": "8x7", "mode": "classic", "first_seat": "1"},
        "version": 1,
        "round": 0,
        "seat": 1,
        "players": [{"seat": 1, "name": "Player 1", "bot": None}, None],
        "status": "waiting",
        "turn": None,
        "canMove": False,
        "winner": None,
        "ending": None,
        "reason": None,
        "series": {"wins": [0, 0], "draws": 0},
        "previous": None,
        "left": [],
        "startedBy": None,
        "claimInMs": None,
        "timeLeftMs": None,
        "canSayHere": False,
        "canChangeGame": False,
        "nameReplaced": False,
        "canFreeSeat": False,
    }


def test_looking_at_a_room_takes_no_seat_and_nobody_moves_alone(ann, ben):
    room = ann.host("connect-4")
    assert ben.get(room)["seat"] == 0
    assert ann.move(room, column=0).refusal == (409, "not_playing")
    assert ann.post(f"{room}/rematch").refusal == (409, "not_playing")
    assert ann.join(room)["status"] == "waiting"
    assert ben.post(f"{room}/join")["players"][1] == {"seat": 2, "name": "Player 2", "bot": None}


def test_joining_again_returns_the_same_seat_and_a_third_player_watches(room, ann, ben, cat):
    views = [ann.join(room), ben.join(room), cat.get(room)]
    assert [(view["seat"], view["version"], view["canMove"]) for view in views] == [
        (1, 2, True),
        (2, 2, False),
        (0, 2, False),
    ]
    late = cat.join(room)
    assert (late.refusal, late["view"]) == ((409, "match_full"), cat.get(room))


def test_two_friends_play_a_game_and_a_rematch_that_the_other_opens(ann, ben):
    room = ann.host("connect-4", guest=ben, options={"size": "6x5"})
    end = win(room, ann, ben)
    assert (end["winner"], end["turn"], end["canMove"], end["version"]) == (1, None, False, 9)
    assert ben.move(room, column=3).refusal == (409, "not_playing")
    again = ann.post(f"{room}/rematch")
    assert (again["round"], again["turn"], again["seat"], discs(again)) == (1, 2, 1, 0)
    assert (again["players"], again["options"]["size"]) == (end["players"], "6x5")
    assert win(room, ben, ann)["winner"] == 2
    assert ben.post(f"{room}/rematch")["turn"] == 1


@pytest.mark.parametrize(
    ("who", "body", "code"),
    [
        ("cat", {"move": {"column": 0}, "seat": 1, "playerId": "Ann"}, "unknown_player"),
        ("ben", {"move": {"column": 0}}, "not_your_turn"),
        ("ann", {"move": {"column": 7}}, "bad_cell"),
        ("ann", {"move": {"column": "left"}}, "bad_cell"),
        ("ann", {}, "bad_cell"),
        ("ann", {"move": {"column": 0, "pop": True}}, "illegal_move"),
        ("ann", {"move": {"column": 0}, "version": 1}, "stale_version"),
        ("ann", {"move": {"column": 0}, "version": 0}, "stale_version"),
        ("ann", {"move": {"column": 0}, "version": 3}, "stale_version"),
    ],
)
def test_a_refused_move_changes_nothing_and_comes_with_the_view(room, request, who, body, code):
    person = request.getfixturevalue(who)
    before = person.get(room)
    answer = person.post(f"{room}/moves", **body)
    assert answer.refusal == (409, code)
    assert answer["message"]
    assert answer["view"] == before == person.get(room)


def test_a_rematch_cannot_wipe_a_game_in_play_and_is_not_for_spectators(room, ann, ben, cat):
    assert ann.post(f"{room}/rematch").refusal == (409, "illegal_move")
    win(room, ann, ben)
    assert cat.post(f"{room}/rematch").refusal == (409, "unknown_player")
    ben.post(f"{room}/rematch")
    ben.move(room, column=3)
    late = ann.post(f"{room}/rematch")
    assert (late.status, late["round"], discs(late)) == (200, 1, 1)
    assert ben.post(f"{room}/rematch").refusal == (409, "illegal_move")


def test_the_bot_replies_in_the_same_answer_and_opens_the_rematch(ann, ben):
    room = ann.host("reversi", bot=" Easy ", options={"size": "6x6"})
    view = ann.get(room)
    assert view["players"][1] == {"seat": 2, "name": "Bot (easy)", "bot": "easy"}
    assert ben.join(room).refusal == (409, "match_full")
    view = ann.move(room, view["version"], **view["state"]["legal"][0])
    assert (sum(view["state"]["scores"]), view["version"]) == (6, 2)
    while view["status"] == "playing":
        assert view["canMove"]
        view = ann.move(room, view["version"], **view["state"]["legal"][0])
    again = ann.post(f"{room}/rematch")
    assert (sum(again["state"]["scores"]), again["canMove"]) == (5, True)
    assert ann.post(f"{room}/rematch") == again


def test_a_code_is_read_as_people_type_it(ann, monkeypatch):
    monkeypatch.setattr(codes, "new_code", lambda: "K7QM2X")
    ann.host("connect-4")
    for typed in ("k7qm2x", "%20K7Q%20m2x%0A", "K7Q-M2X", "%EF%BC%AB7QM2X"):
        assert ann.get(f"/api/rooms/{typed}")["code"] == "K7QM2X"
    for typed in ("K7QM2Y", "K7QM2", "K7QM2XX", "%00", "%FF", "A" * 5000):
        assert ann.get(f"/api/rooms/{typed}").refusal == (404, "match_not_found")


def test_codes_are_random_and_have_no_look_alikes():
    drawn = [codes.new_code() for _ in range(300)]
    assert len(set(drawn)) > 295
    assert {len(code) for code in drawn} == {6}
    assert not set("".join(drawn)) & set("0O1IL")
    for pair in ("2Z", "5S", "6G", "8B", "UV"):
        assert not set(pair) <= set("".join(drawn))


@pytest.mark.parametrize(
    "rude",
    ["CNFCKK", "FVCK22", "D5HT22", "A55DDD", "DD53XD", "F46DDD", "N66RDD", "DKKKDD", "PVT4DD", "WHQRED"],
)
def test_a_code_that_holds_a_rude_word_is_drawn_again(ann, monkeypatch, rude):
    characters = iter(rude + "K7QM2X")
    monkeypatch.setattr(codes.secrets, "choice", lambda _: next(characters))
    assert ann.host("connect-4") == "/api/rooms/K7QM2X"


def test_a_room_that_already_has_a_rude_code_still_opens(ann, ben, monkeypatch):
    monkeypatch.setattr(codes, "new_code", lambda: "CNFCKK")
    ann.host("connect-4")
    assert ben.join("/api/rooms/cnfckk")["code"] == "CNFCKK"


def test_most_codes_are_kept():
    dice = Random(1)
    drawn = ["".join(dice.choices(codes.ALPHABET, k=codes.CODE_LENGTH)) for _ in range(1000)]
    assert sum(map(codes.holds_a_rude_word, drawn)) < 200


def test_a_character_mistaken_for_its_look_alike_still_finds_the_room(ann, monkeypatch):
    monkeypatch.setattr(codes, "new_code", lambda: "2568VA")
    ann.host("connect-4")
    assert ann.get("/api/rooms/zSGBUA")["code"] == "2568VA"


def test_a_code_that_is_taken_is_drawn_again(ann, ben, cat, monkeypatch):
    drawn = iter(["AAAAAA", "AAAAAA", "CCCCCC"])
    monkeypatch.setattr(codes, "new_code", lambda: next(drawn, "AAAAAA"))
    first, second = ann.host("connect-4"), ben.host("reversi")
    assert cat.post("/api/rooms", game="reversi").refusal == (503, "unavailable")
    assert (ann.get(first)["game"], ann.get(first)["seat"], second) == ("connect-4", 1, "/api/rooms/CCCCCC")


def test_play_keeps_a_room_and_a_day_without_it_ends_it(room, ann, ben, time, dynamo):
    time.skip(DAY - 1)
    ann.move(room, column=0)
    assert dynamo.item("room")["expires_at"] == {"N": str(int(time.now) + DAY)}
    time.skip(DAY - 1)
    assert ann.get(room).status == 200
    time.skip(1)
    answers = [ann.get(room), ben.join(room), ben.move(room, column=0), ann.post(f"{room}/rematch")]
    assert {answer.refusal for answer in answers} == {(404, "match_not_found")}


def test_a_look_is_one_call_and_a_move_is_two(room, ann, dynamo):
    assert dynamo.calls_of(lambda: ann.get(room)) == ["GetItem"]
    assert dynamo.calls_of(lambda: ann.move(room, column=0)) == ["GetItem", "UpdateItem"]
