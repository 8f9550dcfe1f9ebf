"""What earlier releases stored still opens. The samples are frozen: add new ones, and never edit one."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from parlor import aws
from parlor.admin.report import read_players
from parlor.canvas.setup import url_digest
from parlor.store.board_format import Activity, Analytics, Particle, SheetRow
from parlor.store.boards import BOARDS, StoredBoard
from parlor.store.table import deserialize
from parlor_tools.simulator import Asset
from tests.canvas.board import WIN

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def put(board, item):
    aws.dynamodb().put_item(TableName=board.stack.table_name, Item=item | board.item_key)


def test_a_board_in_format_1_opens_whole():
    stored = StoredBoard.open(deserialize(sample("board-format-1")))
    board, ledger = stored.board, stored.ledger
    assert [(player.id, player.name) for player in board.match.players] == [
        ("profile:ann-id", "Ann"),
        ("guest:5", "山田"),
    ]
    assert (board.match.status.winner, len(board.match.moves), board.bot) == (1, 7, "medium")
    assert (board.presences[1].identity_id, board.presences[2].visitor_id) == ("ann@school", 5)
    assert (stored.version, ledger.version, ledger.built, len(ledger.slots)) == (10, 2, True, 14)
    assert stored.lease_owner
    assert {type(effect) for effect in stored.effects.values()} == {Activity, Analytics, Particle, SheetRow}


def test_a_board_in_format_1_is_drawn_again_from_nothing(place, time, topia):
    topia.random.seed("not the ids in the sample")
    board, item = place(), sample("board-format-1")
    time.skip(int(item["lease_until"]["N"]) / 1000 - time.now())
    put(board, item)
    assert board.send("click/3", board.eve).status == 409
    assert (len(board.pieces()), board.labels, board.text) == (7, ("Ann", "山田"), "Ann wins!")
    assert len(board.counted("completions")) == 2
    board.assert_whole()


@pytest.mark.parametrize("route", ["reset", "select-player/1", "click/3"])
def test_an_item_in_a_newer_format_is_refused_and_left_untouched(board, route):
    put(board, board.raw_item() | {"format": {"N": str(BOARDS.format.number + 1)}, "board": {"M": {}}})
    before = board.snapshot()
    reply = board.send(route, board.admin)
    assert (reply.status, reply.body["code"]) == (503, "newer_format")
    assert board.snapshot() == before


def test_a_board_in_format_1_is_written_in_the_latest_as_soon_as_it_is_drawn(place, time):
    board, item = place(), sample("board-format-1")
    time.skip(int(item["lease_until"]["N"]) / 1000 - time.now())
    put(board, item)
    board.send("click/3", board.eve)
    stored = board.stored()
    assert (stored.item["format"], stored.version, stored.board.match.moved_at) == (3, 10, 1798181521)


def test_a_board_in_format_2_opens_whole():
    stored = StoredBoard.open(deserialize(sample("board-format-2")))
    board, ledger = stored.board, stored.ledger
    assert (board.text, board.last_press[:2], board.match.rules, board.match.outcome) == (
        "light",
        (2, 4),
        1,
        None,
    )
    assert board.match.moved_at - board.match.began_at == 2.25
    assert (ledger.origin, list(ledger.unsupported), len(stored.effects)) == (
        (1000, 2000),
        ["set-position"],
        2,
    )


@pytest.mark.parametrize("game_id", sample("released-boards"))
def test_a_game_that_the_first_release_began_is_played_on_with_its_assets(place, monkeypatch, game_id):
    released = sample("released-boards")[game_id]
    monkeypatch.setenv("APP_URL", "https://parlor.test/api/")
    monkeypatch.setenv("S3_BUCKET", "https://parlor.test/art/")
    board = place()
    board.world.restore(assets := TypeAdapter(list[Asset]).validate_python(released["assets"]))
    board.key = board.one("reset")
    put(board, released["item"])
    for who, button in released["next clicks"]:
        assert board.press(getattr(board, who), button).status == 200
    assert board.text == released["status then"]
    assert board.one("menu").link == "https://parlor.test/api/drawer/page?sceneDropId=scene-1"
    assert {asset.id for asset in assets if asset.webhooks} <= {asset.id for asset in board.assets}


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda item: {"board": {"S": item["board"]["S"].replace("connect-4", "chess")}}, "unknown_game"),
        (lambda item: {"board": {"S": item["board"]["S"].replace('"rules":1', '"rules":2')}}, "newer_format"),
        (lambda item: {"board": {"S": item["board"]["S"].replace('"held"', '"new":1,"held"')}}, "damaged"),
        (
            lambda item: {"board": {"S": item["board"]["S"].replace('"moves":[]', '"moves":[[1,{}]]')}},
            "damaged",
        ),
        *((lambda _, name=name: {name: {"BOOL": True}}, "damaged") for name in ("board", "ledger", "writes")),
        *(
            (lambda _, name=name: {name: {"L": []}}, "damaged")
            for name in ("version", "lease_until", "effect#1")
        ),
    ],
)
def test_a_bad_item_gets_a_clear_code_and_is_left_untouched(board, damage, code):
    put(board, board.raw_item() | damage(board.raw_item()))
    before = board.snapshot()
    reply = board.press(board.ann, 3)
    assert (reply.status, reply.body["code"], board.snapshot()) == (503, code, before)


def test_an_attribute_that_someone_added_to_the_item_is_kept_and_harms_nothing(board):
    notes = {"checked": {"BOOL": True}, "ratio": {"N": "0.5"}, "tags": {"SS": ["a"]}}
    put(board, board.raw_item() | notes)
    board.play(3)
    assert board.raw_item().items() >= notes.items()


def test_a_result_its_standings_and_a_board_that_still_owes_a_toast_open_whole(place, time, topia):
    board, items = place(), sample("results-format-1")
    for item in items:
        aws.dynamodb().put_item(TableName=board.stack.table_name, Item=item)
    stored = board.stored().board
    time.skip(stored.clicked_at + 60 - time.now())
    assert (stored.rematches, stored.most_rematches, stored.rebuild) == (1, 2, "board")
    assert [(result.winner, len(result.moves)) for result in board.results] == [(1, 7)]
    assert board.standings == {"Ann": (1, 0, 0), "Bob": (0, 1, 0)}
    topia.random.seed("not the ids in the sample")
    topia.inventory.create("First Win")
    topia.inventory.grant("ann-id", "item-1", 1)
    board.send("click/3", board.eve)
    assert board.one("standings").text == "Top five\n1. Ann: 1 win"
    assert board.toasts(board.ann) == ["You won your first game!"]


def test_a_classrooms_line_pair_and_result_open_and_still_count(place, time):
    items, board = sample("classroom"), place(query="?classroom=on")
    stored = StoredBoard.open(deserialize(items["board"])).board
    assert ([each.name for each in stored.line], stored.from_line) == (["Ann", "山田"], (1,))
    assert stored.overridden_url == url_digest({})

    time.skip(stored.clicked_at - time.now())
    for kind in ("pair", "result"):
        aws.dynamodb().put_item(TableName=board.stack.table_name, Item=items[kind])
    board.built()
    for _ in range(3):
        board.seated().play(*WIN)
        board.reset(board.ann)
    assert (board.standings["Ann"], read_players(board.table, "lobby").rows[0].wins) == ((2, 0, 0), 4)
