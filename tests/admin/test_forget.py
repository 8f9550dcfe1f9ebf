"""`parlor forget`."""

import hashlib
import json

import pytest

from parlor import aws
from parlor.match import Player
from parlor.store.results import digest
from parlor.store.table import serialize
from tests.canvas.board import WIN
from tests.store.test_results import finish
from tests.web.people import Person, win

# Write ids and seeds are random, and a short name could be in one by chance.
NAME, PROFILE = "Annabel Lee", "annabel-profile"


@pytest.fixture
def board(place, topia):
    topia.inventory.create("First Win")
    board = place(query="?standings=on&badges=on").built()
    board.ann = board.world.enter(NAME, PROFILE)
    return board.seated()


def standings(admin):
    report = json.loads(admin("report", "--json").out)
    return [(each["name"], each["wins"], each["losses"]) for each in report["standings"]]


@pytest.mark.parametrize("who", [(PROFILE,), ("--name", ' "annabel  LEE" ')], ids=["id", "name"])
def test_nothing_of_the_player_is_left_and_the_opponent_keeps_their_score(
    admin, board, place, dump, monkeypatch, who
):
    monkeypatch.setenv("SHEETS_QUEUE_URL", f"{board.stack.url}/no-such-queue")  # So her row stays unsent.
    board.play(*WIN[:-1])
    board.send("click/0", board.ann, identityId="annabel@school")
    other = place(scene="scene-2", at=(9000, 0), query="?standings=on").built()
    assert "Annabel" in other.one("standings").text
    before = dump()
    assert [
        each for each in (NAME, PROFILE, "annabel@school", "effect#", digest(PROFILE)) if each not in before
    ] == []

    assert f"{PROFILE} {NAME} lobby" in admin("forget", *who).lines
    assert dump() == before
    assert admin("forget", *who, "--yes").status == 0
    for trace in ("annabel", digest(PROFILE), digest(f"profile:{PROFILE}")):
        assert trace not in dump().lower()
    assert standings(admin) == [("Bob", 0, 1)]
    [game] = json.loads(admin("report", "--json").out)["games"]
    assert [player["name"] for player in game["players"]] == ["Former player", "Bob"]

    board.press(board.eve, 0)
    other.press(other.eve, 0)
    assert "annabel" not in " ".join(asset.text or "" for asset in board.world.assets).lower()
    assert admin("forget", *who, "--yes").out.startswith("Nothing in the table is about")


def test_a_badge_that_is_still_owed_goes_with_the_profile_id_in_it(admin, board, dump):
    board.topia.fail("grant", times=None)
    board.play(*WIN)
    assert [effect.profile_id for effect in board.stored().effects.values()] == [PROFILE]
    assert admin("forget", PROFILE, "--yes").status == 0
    assert PROFILE not in dump()


def test_a_name_given_in_place_of_an_id_is_not_reported_as_absent(admin, board):
    board.play(*WIN)
    said = admin("forget", "Bob", "--yes").out
    assert said == 'Nothing in the table is about the profile id "Bob". For a name, use --name.\n'


def test_a_game_that_ends_during_the_command_is_forgotten_too(admin, board, dump, before_its_write):
    board.play(*WIN[:-1])
    before_its_write(lambda: board.play(WIN[-1]))
    assert admin("forget", PROFILE, "--yes").status == 0
    assert "annabel" not in dump().lower()
    assert standings(admin) == [("Bob", 0, 1)]


def test_what_has_expired_and_is_not_yet_deleted_is_forgotten_and_stays_expired(admin, board, dump, time):
    board.play(*WIN)
    time.skip(91 * 24 * 3600)
    admin("forget", PROFILE, "--yes")
    assert "annabel" not in dump().lower()
    assert admin("report").out == "No games have finished.\n"


def test_two_profiles_of_one_name_are_shown_and_neither_is_touched(admin, lobby, stack, dump):
    lobby.bob = lobby.world.enter("ANN", "bob-id")
    lobby.seated()
    Person(stack, "Ann").queue()
    before = dump()
    run = admin("forget", "--name", "Ann", "--yes")
    assert run.lines[1:] == ["ann-id Ann lobby", "bob-id ANN lobby", "none Ann the browser"]
    assert (run.status, dump()) == (1, before)
    assert "2 profiles are called" in run.err
    assert "Leave the booth's queue" in admin("forget", "--name", "Ann", "--guests", "--yes").lines
    assert lobby.stored().board.match.is_full


def test_a_guest_is_forgotten_by_name(admin, lobby, dump):
    lobby.ann = lobby.world.enter(NAME, None)
    lobby.seated().play(*WIN)
    admin("forget", "--name", NAME, "--yes")
    assert NAME not in dump()
    assert standings(admin) == [("Bob", 0, 1)]


def test_a_player_in_the_browser_is_forgotten_under_every_name(admin, stack, dump):
    ann, ben = Person(stack, NAME), Person(stack, "Ben")
    match = ann.meet(ben)
    win(match, ann, ben)
    ann.name = "Annabel again"
    room = ann.host("connect-4", guest=ben)
    ann.queue("reversi")
    player_id = hashlib.sha256(ann.cookie.partition("=")[2].encode()).hexdigest()
    assert player_id in dump()

    assert admin("forget", "--name", NAME, "--yes").status == 0
    for trace in ("Annabel", player_id, digest(player_id)):
        assert trace not in dump()
    view = ben.get(match)
    assert (view["players"][0]["name"], view["series"]["wins"], view["left"]) == (
        "Former player",
        [1, 0],
        [1],
    )
    assert (ben.get(room)["seat"], ann.get(room)["seat"], ann.heartbeat()["status"]) == (2, 0, "idle")
    assert standings(admin) == [("Ben", 0, 1)]


def test_near_names_are_listed_and_never_forgotten(admin, table, dump):
    finish(table, Player("profile:jose", "José Núñez"), Player("guest:1", "Søren"))
    before = dump()
    for typed in ("Jose Nunez", "nunez", "Núñez, Jos", "JoseNunez", "José Núñez García"):
        said = admin("forget", "--name", typed, "--yes").lines
        assert said[0].startswith(f'Nobody is called exactly "{typed}"')
        assert said[2:] == ["PROFILE NAME WHERE", "jose José Núñez lobby"]
    assert admin("forget", "--name", "soren", "--yes").lines[-1] == "none Søren lobby"
    for typed in ("Josh", "..."):
        assert admin("forget", "--name", typed, "--yes").out.startswith("Nothing in the table")
    assert dump() == before


def test_without_a_profile_it_says_that_only_this_name_is_found_and_who_shares_it(admin, table, stack):
    ben, sam = Person(stack, "Ben"), Person(stack, "Dragon")
    finish(table, Player("another-browser", "Sam"), Player("yet-another", "Samira"), world=None)
    for sam.name in ("Dragon", "Sam"):
        match = sam.meet(ben)
        sam.post(f"{match}/resign")
        for each in (sam, ben):
            each.post(f"{match}/leave")
    said = admin("forget", "--name", "Sam", "--yes").out
    assert "this finds only this name" in said
    assert "At least 2 players with no profile share this name" in said
    assert 'They have also played as "Dragon"' in said
    assert 'Done, for the name "Sam" only.' in said
    assert "1 player with no profile" in admin("forget", "--name", "Dragon", "--yes").out
    assert [line.split()[0] for line in admin("report", "--players").lines[1:]] == ["Ben", "Samira"]


def test_a_result_of_1_1_0_is_forgotten(admin, released, dump):
    said = admin("forget", "--name", "Ann", "--yes").out
    assert ("Done. " in said, "no profile" in said) == (True, False)
    assert "ann-id" not in dump()


def test_an_item_that_cannot_be_read_is_named_and_left(admin, board, stack):
    newer = board.item() | {"sk": "board#newer", "format": 99}
    aws.dynamodb().put_item(TableName=stack.table_name, Item=serialize(newer))
    run = admin("forget", PROFILE, "--yes")
    assert (run.status, any(board.stored().board.match.players)) == (1, False)
    assert "may still hold the player: world#lobby board#newer." in run.err


@pytest.mark.parametrize("who", [("",), ("--name", " "), ("--name", "former player"), ("x", "--guests")])
def test_nobody_is_forgotten_by_a_slip(admin, who):
    assert admin("forget", *who, "--yes").error


def test_another_programs_variables_in_the_shell_stop_nothing(admin, stack, monkeypatch):
    room = (annabel := Person(stack, "Annabel")).host("connect-4")
    with monkeypatch.context() as shell:
        shell.setenv("S3_BUCKET", "my-bucket")
        assert admin("forget", "--name", "Annabel", "--yes").status == 0
    assert "Annabel" not in str(annabel.get(room)["players"])
