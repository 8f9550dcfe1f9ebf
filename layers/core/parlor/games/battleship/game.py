"""Battleship as a game of the contract."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from parlor.games import (
    PLAYING,
    SEATS,
    Game,
    IllegalMove,
    JsonObject,
    Level,
    MalformedMove,
    OffBoard,
    Options,
    Seat,
    Seo,
    Status,
    first_seat,
    other,
    read_field,
    won,
)
from parlor.games.battleship import rules
from parlor.games.battleship.fleet import CELLS, LENGTHS, SIZE, Fleet, Ship, is_on_board, name_of
from parlor.games.battleship.rules import Move, Shot, State


class Battleship(Game[State, Move]):
    id = "battleship"
    name = "Battleship"
    blurb = "Hide five ships, then hunt down your rival's."
    category = "Classic"
    icon = "🚢"
    seo = Seo(
        title="Play Battleship online with a friend",
        description="Play Battleship free in your browser. Hide your fleet, send a friend a link or take "
        "on a bot, and sink all five ships first. No account needed.",
        intro="Five ships are out there, somewhere in a hundred squares of open water. Every splash narrows "
        "the search, and your rival is closing in on you just as fast.",
        rules=(
            "You each hide five ships, of 5, 4, 3, 3 and 2 squares, by hand or at random.",
            "Ships lie across or down. They may touch, but not overlap.",
            "Take turns to fire one shot. You are told whether it missed, hit or sank a ship.",
            "A ship sinks when all of its squares are hit, and is then shown to everyone.",
            "The first to sink the whole of the other's fleet wins.",
        ),
        faq=(
            ("Do I fire again after a hit?", "No. Shots alternate, whatever they find."),
            (
                "Can the bot, or someone watching, see my ships?",
                "No. Until the game ends they see only the shots, and the ships that have sunk.",
            ),
            (
                "Where should I aim?",
                "The shortest ship covers two squares, so search every other square, as on a chessboard. "
                "More ships fit through the middle of open water than along its edges.",
            ),
            (
                "I sank a ship. Why is there still a hit next to it?",
                "Ships may touch, so you have found another one.",
            ),
        ),
    )

    def create_initial_state(self, seed: str, options: Options) -> State:
        return State(seed, first_seat(options))

    def current_seat(self, state: State) -> Seat | None:
        moving = [seat for seat in SEATS if state.may_move(seat)]
        return moving[0] if len(moving) == 1 else None

    def parse_move(self, data: object) -> Move:
        if isinstance(data, dict) and "fleet" in data:
            return Fleet.of(*map(_parse_ship, read_field(data, "fleet", list)))
        return Shot(read_field(data, "row", int), read_field(data, "column", int))

    def format_move(self, move: Move) -> JsonObject:
        return {"fleet": [asdict(ship) for ship in move.ships]} if isinstance(move, Fleet) else asdict(move)

    def legal_moves(self, state: State, seat: Seat) -> list[Shot]:
        if state.is_placing or not state.may_move(seat):
            return []
        tried = state.chart(seat).tried
        return [Shot(*cell) for cell in CELLS if cell not in tried]

    def check_move(self, state: State, move: Move, seat: Seat) -> None:
        if isinstance(move, Fleet):
            if not state.is_placing:
                raise IllegalMove("Your fleet is already placed.")
            move.check()
        elif not is_on_board(move.cell):
            raise OffBoard
        elif state.is_placing:
            raise IllegalMove("Place your fleet first.")
        elif move.cell in state.chart(seat).tried:
            raise IllegalMove(f"You have already fired at {name_of(move.cell)}.")

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        if isinstance(move, Fleet):
            return rules.place(state, move, seat)
        return rules.shoot(state, move.cell, seat)

    def get_status(self, state: State) -> Status:
        return state.status

    def end_early(self, state: State, winner: Seat) -> State:
        return replace(state, status=won(winner))

    def explain_ending(self, state: State, names: Mapping[Seat, str]) -> str:
        return f"{names[state.shots[-1].seat]} sank the last ship."

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        return {
            "size": SIZE,
            "lengths": list(LENGTHS),
            "placed": [fleet is not None for fleet in state.fleets],
            "ships": [_ships_shown(state, owner, seat) for owner in SEATS],
            "shots": [
                {"seat": shooter, "row": row, "column": column, "result": result}
                for shooter, (row, column), result in state.shots
            ],
        }

    def describe_score(self, shown: JsonObject, seat: Seat) -> str:
        return f"Sank {sum(ship['sunk'] for ship in shown['ships'][other(seat) - 1])} of {len(LENGTHS)}"

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        from parlor.games.battleship import bot

        if not state.may_move(seat):
            return None
        if state.is_placing:
            return bot.place(state.seed, seat)
        return Shot(*bot.aim(state.chart(seat), level, state.seed, seat))


def _parse_ship(data: object) -> Ship:
    if not isinstance(data, dict):
        raise MalformedMove('A ship is an object, with "row", "column", "length" and "horizontal".')
    row, column, length = (read_field(data, key, int) for key in ("row", "column", "length"))
    return Ship(row, column, length, read_field(data, "horizontal", bool))


def _ships_shown(state: State, owner: Seat, seat: Seat | None) -> list[JsonObject]:
    fleet, sunk = state.fleet(owner), state.chart(other(owner)).sunk
    ships = fleet.ships if fleet and (seat == owner or state.status != PLAYING) else sunk
    return [{**asdict(ship), "sunk": ship in sunk} for ship in ships]
