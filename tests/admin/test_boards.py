import json
import random
import subprocess
import sys
import unicodedata
from functools import partial

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docs.examples import last_disc
from parlor import aws
from parlor.games import GAMES, Caption, Part, Point, Sprite, normalize_options
from parlor.match import Match, Player
from parlor.store.table import serialize
from parlor_tools.admin.grid import Grid, grid_of
from parlor_tools.admin.terminal import clipped, escaped
from tests.canvas.board import WIN

CANVAS_GAMES = [game.id for game in GAMES.values() if game.layout(normalize_options(game))]


@pytest.fixture
def boards(parlor, stack):
    return partial(parlor, "boards", "--table", stack.table_name)


@pytest.fixture
def put(stack):
    return lambda item: aws.dynamodb().put_item(TableName=stack.table_name, Item=serialize(item))


def test_boards_are_listed_with_the_latest_first_and_without_the_webs_rooms(
    parlor, deployment, stack, place, time
):
    deployment.create()
    assert parlor("boards").out == "There are no boards yet.\n"
    assert httpx.post(
        f"{stack.url}/api/rooms", json={"game": "reversi", "name": "Ada"}, timeout=60
    ).is_success
    won = place(world="hall").built().seated()
    time.skip(60)
    place(world="yard", query="?game=reversi").built()
    time.skip(60)
    won.play(*WIN)
    heading, *rows = parlor("boards").lines
    assert heading == "WORLD SCENE GAME PLAYER 1 PLAYER 2 STATUS LAST ACTIVITY (UTC)"
    assert [row.rsplit(" ", 2)[0] for row in rows] == [
        "hall scene-1 connect-4 Ann Bob won by 1",
        "yard scene-1 reversi - - empty",
    ]


def test_every_page_of_a_large_table_is_read(boards, lobby, put):
    for number in range(4):  # A page holds 1 MB.
        put(lobby.item() | {"pk": f"world#{number}", "padding": "x" * 350_000})
    assert len(json.loads(boards("--json").out)) == 5


def test_one_board_is_shown_as_a_grid(boards, board, put):
    board.play(3, 3, 4)
    item = board.item()
    put(item | {"board": json.dumps(json.loads(item["board"]) | {"clicked_at": 1_800_000_000})})
    assert boards("lobby").lines == [
        "Board lobby/scene-1",
        "Game connect-4, 7x6, classic",
        "Status playing",
        "Moves 3",
        "Last activity 2027-01-15 08:00:00 UTC",
        "",
        *[". . . . . . ."] * 4,
        ". . . O . . .",
        ". . . X X . .",
        "",
        "X Ann",
        "O Bob",
        "",
        "It's Bob's turn",
    ]
    assert json.loads(boards("lobby", "--json").out) == {
        "world": "lobby",
        "scene": "scene-1",
        "status": "playing",
        "game": "connect-4",
        "options": {"size": "7x6", "mode": "classic"},
        "players": [{"seat": 1, "name": "Ann", "bot": None}, {"seat": 2, "name": "Bob", "bot": None}],
        "line": [],
        "turn": 2,
        "winner": None,
        "text": "It's Bob's turn",
        "moves": 3,
        "last_activity": "2027-01-15T08:00:00Z",
        "version": 6,
        "painted": True,
        "unsent_effects": 0,
        "grid": {"rows": [*["......."] * 4, "...O...", "...XX.."], "legend": {}},
    }


def test_the_start_of_a_scene_is_enough_unless_it_fits_several(boards, lobby, put):
    for scene in ("scene-12", "attic"):
        put(lobby.item() | {"sk": f"board#{scene}"})
    assert boards(" 'Lobby/AT' ").lines[0] == "Board lobby/attic"
    assert boards("lobby/scene-1").lines[0] == "Board lobby/scene-1"
    assert boards("lobby/sc").error == '"lobby/sc" fits 2 boards. Name one: lobby/scene-1, lobby/scene-12'
    assert "fits 3 boards" in boards("lobby").error
    assert boards("lob").error.startswith('No board is at "lob".')


def test_a_board_that_topia_would_not_draw_is_flagged_until_it_is_mended(boards, board):
    board.topia.fail("drop", 500, times=1000)
    board.play(3)
    assert "playing, NOT PAINTED" in boards().out
    board.topia.calm()
    board.play(4)
    assert "NOT PAINTED" not in boards().out


def test_items_that_cannot_be_read_are_listed_as_such_and_no_secret_is_shown(boards, board, put):
    board.play(3)
    item = board.item()
    item["board"] = item["board"].replace('"identity_id":""', '"identity_id":"pupil-7"')
    put(item)
    seed = json.loads(item["board"])["match"]["seed"]
    changes = {
        "newer": {"format": 99},
        "cut": {"board": item["board"][:-9]},
        "bare": {"board": "{}"},
        "move": {"board": item["board"].replace('"column":3', '"column":"x"')},
        "ledger": {"ledger": "["},
        "chess": {"board": item["board"].replace("connect-4", "chess")},
    }
    for world, change in changes.items():
        put(item | {"pk": f"world#{world}"} | change)
    assert {each["world"]: each["status"] for each in json.loads(boards("--json").out)} == {
        "lobby": "playing",
        "newer": "newer_format",
        "chess": "unknown_game",
        **dict.fromkeys(["cut", "bare", "move", "ledger"], "damaged"),
    }
    assert boards().lines[-1] == "newer scene-1 - - - newer format -"
    runs = [boards(*world, *flag) for world in [(), *zip(["lobby", *changes])] for flag in [(), ("--json",)]]
    assert {(run.status, run.err) for run in runs} == {(0, "")}
    for private in (seed, "ann-id", "pupil-7"):
        assert private in item["board"]
        assert not any(private in run.out for run in runs)


def test_a_damaged_board_starts_afresh_once_its_item_is_deleted(boards, board, put, stack):
    board.play(3)
    put(board.item() | {"board": "{"})
    aws.dynamodb().delete_item(TableName=stack.table_name, Key=board.item_key)
    assert board.reset(board.admin).status == 200
    board.assert_whole()
    assert board.pieces() == {}
    assert " empty " in boards().lines[1]


def test_names_stay_text_and_columns_line_up(boards, board, put):
    item = board.item()
    cells = {"さくら": 6, "👩‍👩‍👧": 2, "❤️": 2, "e\u0301": 1, "あ" * 50: 19, "\x1b[2J\n\u202e": 15}
    for number, name in enumerate(cells):
        put(item | {"pk": f"world#w{number}", "board": item["board"].replace('"Ann"', json.dumps(name))})
    for row, (name, width) in zip(boards().out.splitlines()[2:], cells.items(), strict=True):
        assert f"connect-4  {clipped(name, 20)}{' ' * (19 - width)}  Bob" in row
    put(item | {"pk": "world#\x9b\x07"})
    assert "\\x9b\\x07" in boards().out
    assert "X \\x1b[2J\\n\\u202e" in boards("w5").lines
    assert json.loads(boards("w5", "--json").out)["players"][0]["name"] == "\x1b[2J\n\u202e"


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters()))
def test_no_text_can_command_the_terminal(text):
    assert not {unicodedata.category(each) for each in escaped(text)} & {"Cc", "Cs", "Zl", "Zp"}


def seated(game_id, **options):
    return Match.new(game_id, options, "seed").sit(1, Player("a", "Ann")).sit(2, Player("b", "Bob"))


def played(match, *moves):
    for move in moves:
        match = match.play(match.turn, match.game.parse_move(move))
    return match


@pytest.mark.parametrize("game_id", CANVAS_GAMES)
def test_every_position_of_every_canvas_game_has_a_grid(game_id):
    match, chance = seated(game_id), random.Random(1)
    while not match.is_over:
        match = match.play(match.turn, chance.choice(match.game.legal_moves(match.state, match.turn)))
        grid = grid_of(match)
        assert len({len(row) for row in grid.rows}) <= 1
        assert set("".join(grid.rows)) <= {*"XO.-|? ", *grid.legend}


class NumberedPile(last_disc.Pile):
    def draw(self, state, held):
        yield Caption(Part.PIECE, f"{state.discs} left", Point(0, -100))
        yield Caption(Part.SCORE, "0", Point(200, -100))
        yield Sprite(Part.BUTTON, "never-drawn.png", Point(0, 0), button=0)
        yield Sprite(Part.BUTTON, "never-drawn-empty.png", Point(50, 0), button=1)


def test_a_new_game_has_a_grid_though_it_draws_captions_and_its_pictures_are_missing(monkeypatch):
    monkeypatch.setattr(last_disc, "Pile", NumberedPile)
    monkeypatch.setitem(GAMES, "last-disc", last_disc.GAME)
    grid = grid_of(played(seated("last-disc"), {"take": 2}))
    assert grid == Grid(["a ", "b."], {"a": "5 left", "b": "never-drawn"})


def test_lines_and_boxes_look_like_lines_and_boxes():
    sides = ({"row": 0, "column": 0, "side": side} for side in ("top", "left", "right", "bottom"))
    assert grid_of(played(seated("dots-and-boxes", size="3x3"), *sides)).rows[:4] == [
        " - . . ",
        "|O| . .",
        " - . . ",
        ". . . .",
    ]


def test_checkers_stand_on_the_dark_squares():
    rows = grid_of(seated("checkers")).rows
    assert [row.replace(" ", "") for row in rows] == [*["XXXX"] * 3, *["...."] * 2, *["OOOO"] * 3]
    assert rows[0] == " X X X X"


def test_a_reader_that_has_had_enough_is_no_error(stack, lobby):
    command = [sys.executable, "-m", "parlor_tools", "boards", "--table", stack.table_name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_a_boards_line_is_shown_by_name(admin, place):
    board = place(query="?classroom=on").built().seated()
    for waiter in (board.eve, board.admin):
        board.sit(waiter, 1)
    assert {"Status playing, 2 in line", "Line Eve, Root"} <= set(admin("boards", "lobby").lines)
    printed = admin("boards", "--json").out
    assert (json.loads(printed)[0]["line"], "eve-id" in printed) == (["Eve", "Root"], False)
