"""`parlor boards --scenario`: what it prints must lead to the position that was stored."""

from dataclasses import replace
from random import Random

import pytest

from parlor.canvas.setup import options_of, plays_on_canvas
from parlor.clock import Deadline
from parlor.games import GAMES, first_seat
from parlor.match import Match, Player
from parlor.match.match import Forfeit
from parlor.store.board_format import Board, Presence
from parlor.store.boards import BoardStore
from parlor.store.table import Table
from parlor_tools.cli import main

ANN, BOB, BOT = (
    Player("profile:secret-1", "Secret Ann"),
    Player("guest:77", "Secret Bob"),
    Player.robot("easy"),
)
PRESENCES = {ANN: Presence(76, "secret-1", "secret-identity"), BOB: Presence(77, "", "")}


def played(game, players, moves, opener=1, options=None, is_rematch=False, **more):
    match, dice = Match.new(game, options, "secret-seed").opened_by(opener), Random(1)
    for seat, player in enumerate(players, 1):
        match = match.sit(seat, player) if player else match
    while len(match.moves) < moves and not match.is_over:
        seat = match.turn or players.index(ANN) + 1
        legal = match.game.legal_moves(match.state, seat)
        match = match.play(
            seat, dice.choice(legal) if legal else match.game.get_bot_move(match.state, seat, "easy")
        )
    presences = {seat: PRESENCES[each] for seat, each in enumerate(players, 1) if each in PRESENCES}
    return Board("secret-key", 0, presences, match=replace(match, is_rematch=is_rematch), bot="easy", **more)


def halfway_through_a_double_jump():
    for moves in range(40):
        board = played("checkers", (ANN, BOB), moves)
        match = board.match
        for move in match.game.legal_moves(match.state, match.turn):
            if len(move.path) > 2:
                return replace(board, held=(move.path[0] - 1, move.path[1] - 1))
    raise AssertionError("That game has no double jump.")


def lost(board, loser, how):
    return replace(board, match=replace(board.match, forfeit=Forfeit(loser, how)))


def store(stack, world, scene):
    return BoardStore(Table(stack.table_name, Deadline.after(30)), world, scene)


BOARDS = {
    **{game: played(game, (ANN, BOT), 4) for game in GAMES if plays_on_canvas(Match.new(game, {}, ""))},
    "nobody": played("tic-tac-toe", (None, None), 0, text="light"),
    "a guest alone": played("tic-tac-toe", (None, BOB), 0),
    "seat 2 opens": played("connect-4", (ANN, BOB), 3, opener=2, options={"size": "6x5", "mode": "pop-out"}),
    "a finished game": played("tic-tac-toe", (BOB, ANN), 9),
    "the bot opens": played("reversi", (BOT, BOB), 3, options={"size": "6"}),
    "given up": lost(played("connect-4", (ANN, BOT), 2), 1, "resigned"),
    "claimed": lost(played("tic-tac-toe", (ANN, BOB), 3), 2, "abandoned"),
    "no menu": played("tic-tac-toe", (ANN, BOB), 1, has_menu=False),
    "a classroom without standings": played("tic-tac-toe", (ANN, BOB), 2, is_classroom=True),
    "a held piece": halfway_through_a_double_jump(),
    "a rematch that the bot opens": played("tic-tac-toe", (ANN, BOT), 3, opener=2, is_rematch=True),
    "a second rematch, not begun": played("tic-tac-toe", (ANN, BOT), 0, is_rematch=True),
    "a rematch that seat 2 opens": played(
        "dots-and-boxes", (ANN, BOT), 3, 2, {"size": "3x3"}, is_rematch=True
    ),
}


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_the_scenario_leads_to_the_same_board_and_tells_nothing_of_its_people(stack, play, capsys, board):
    store(stack, "secret-world", "secret-scene").adopt(board)
    assert main(["boards", "secret-world", "--table", stack.table_name, "--scenario"]) == 0
    scenario = capsys.readouterr().out
    assert "secret" not in scenario.lower()
    assert play(scenario) is None

    def position(board):
        match = board.match
        seats = [player and (player.bot, player.id.partition(":")[0]) for player in match.players]
        return (
            match.options,
            match.moves,
            first_seat(match.options),
            seats,
            board.held,
            board.bot,
            options_of(board),
        )

    assert position(store(stack, "scenario", "scene").read().board) == position(board)


ENDED_IN_THE_DRAWER = {
    "word-duel": played("word-duel", (ANN, BOT), 12),
    "battleship": lost(played("battleship", (BOT, ANN), 6, opener=2, is_rematch=True), 2, "resigned"),
    "dice-duel": lost(played("dice-duel", (ANN, BOB), 3, opener=2, is_rematch=True), 1, "resigned"),
}


@pytest.mark.parametrize("board", ENDED_IN_THE_DRAWER.values(), ids=ENDED_IN_THE_DRAWER)
def test_a_game_in_the_drawer_is_replayed_from_its_seed_once_it_is_over(stack, play, capsys, board):
    store(stack, "world", "scene").adopt(board)
    assert main(["boards", "world", "--table", stack.table_name, "--scenario"]) == 0
    scenario = capsys.readouterr().out
    assert "secret" not in scenario.lower().replace('deal: "secret-seed"', "")
    assert play(scenario) is None
    match = store(stack, "scenario", "scene").read().board.match
    assert (match.state, match.status) == (board.match.state, board.match.status)


@pytest.mark.parametrize("game", ENDED_IN_THE_DRAWER)
def test_until_then_an_admin_sees_none_of_its_secrets(stack, capsys, game):
    def shown(board, *words):
        stack.clear()
        store(stack, "world", "scene").adopt(board)
        return main(["boards", "world", "--table", stack.table_name, *words]), *capsys.readouterr()

    board = played(game, (ANN, BOB), 1)
    status, printed, error = shown(board, "--scenario")
    assert (status, printed, "when it is over" in error) == (1, "", True)
    twin = replace(board, match=replace(board.match, seed="another"))
    assert shown(board, "--json") == shown(twin, "--json")
    assert "Played in the drawer." in shown(board)[1]


def test_it_says_why_a_board_has_no_scenario(stack, capsys):
    def error(*words):
        assert main(["boards", *words, "--table", stack.table_name, "--scenario"]) == 1
        return capsys.readouterr().err

    board = BOARDS["nobody"]
    store(stack, "world", "scene").adopt(replace(board, match=replace(board.match, game_id="chess")))
    assert "needs a board" in error()
    assert "cannot be read" in error("world")
