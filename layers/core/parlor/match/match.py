"""A match is its game, options, seed, players and moves. Its state is what replaying them gives."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from parlor.games import (
    GAMES,
    SEATS,
    Game,
    JsonObject,
    Level,
    Seat,
    Status,
    normalize_options,
    other,
    won,
)
from parlor.games.options import FIRST_SEAT

Ending = Literal["rules", "resigned", "abandoned"]


def new_seed() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    bot: Level | None = None

    @classmethod
    def robot(cls, level: Level) -> Self:
        return cls("bot", f"Bot ({level})", level)


@dataclass(frozen=True)
class Forfeit:
    """A game that was lost other than by its rules."""

    loser: Seat
    how: Literal["resigned", "abandoned"]
    counts: bool = True


@dataclass(frozen=True)
class Outcome:
    """How a match ended."""

    winner: Seat | None
    ending: Ending
    counts: bool = True
    """If not, it leaves no result and changes no score."""


@dataclass(frozen=True)
class Match:
    """Its methods that return a match are the steps of `apply`, which says who may take them and when."""

    game_id: str
    options: dict[str, str]
    seed: str
    players: tuple[Player | None, Player | None] = (None, None)
    moves: tuple[tuple[Seat, JsonObject], ...] = ()
    rules: int = 1
    """The version of the game's rules that it is played by."""
    began_at: float | None = None
    """When both seats were filled, or the rematch began, in seconds since 1970."""
    moved_at: float | None = None
    forfeit: Forfeit | None = None
    left: tuple[Seat, ...] = ()
    """The seats whose players have said that they are leaving, in the order that they did."""
    is_rematch: bool = False
    """Whether these players have finished a game here before it."""
    waiting_since: float | None = None
    """When the wait for the `awaited` player's move began, or was last started again."""
    extensions: int = 0
    """How often they have started it again."""

    @classmethod
    def new(cls, game_id: str, options: object, seed: str) -> Self:
        """An empty match that seat 1 opens, whatever `options` say about that."""
        game = GAMES[game_id]
        return cls(game_id, normalize_options(game, options), seed, rules=game.rules_version).opened_by(1)

    @cached_property
    def game(self) -> Game[Any, Any]:
        latest = GAMES[self.game_id]
        return {game.rules_version: game for game in (*latest.earlier_rules, latest)}[self.rules]

    @cached_property
    def state(self) -> Any:
        game = self.game
        state = game.create_initial_state(self.seed, normalize_options(game, self.options))
        for seat, move in self.moves:
            state = game.apply_move(state, game.parse_move(move), seat)
        return state

    @cached_property
    def status(self) -> Status:
        return won(other(self.forfeit.loser)) if self.forfeit else self.game.get_status(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        if self.forfeit:
            return Outcome(self.status.winner, self.forfeit.how, self.forfeit.counts)
        return Outcome(self.status.winner, "rules") if self.is_over else None

    @property
    def reason(self) -> str | None:
        """Why it ended, in a sentence."""
        names = {seat: player.name for seat in SEATS if (player := self.player(seat))}
        if self.forfeit:
            did = "resigned" if self.forfeit.how == "resigned" else "stopped playing"
            return f"{names[self.forfeit.loser]} {did}."
        return self.game.explain_ending(self.state, names) if self.is_over else None

    @property
    def is_full(self) -> bool:
        return None not in self.players

    @property
    def has_bot(self) -> bool:
        return any(player and player.bot for player in self.players)

    @property
    def is_over(self) -> bool:
        return self.status.kind != "playing"

    @property
    def turn(self) -> Seat | None:
        """Who must move. None before both seats are taken, when both may move, and after the end."""
        return self.game.current_seat(self.state) if self.is_full and not self.forfeit else None

    @property
    def awaited(self) -> Seat | None:
        """Whom the game waits on. Where both may move, that is whoever did not move last."""
        if not self.is_full or self.is_over:
            return None
        return self.turn or (other(self.moves[-1][0]) if self.moves else None)

    @property
    def movers(self) -> set[Seat]:
        """The seats that have made a move."""
        return {seat for seat, _ in self.moves}

    @property
    def both_have_moved(self) -> bool:
        return len(self.movers) == len(SEATS)

    @property
    def is_unplayed(self) -> bool:
        """Whether it is under way, and no person has moved."""
        people = {seat for seat in SEATS if (player := self.player(seat)) and not player.bot}
        return self.is_full and not self.is_over and not people & self.movers

    def is_of(self, game_id: str | None, options: object) -> bool:
        """Whether it is of this game, with these options. None stands for its own."""
        if game_id not in (None, self.game_id):
            return False
        return options is None or self.new(self.game_id, options, "").options == self.opened_by(1).options

    def shown_to(self, seat: Seat | None) -> JsonObject:
        """What this seat may see of the state, or a spectator for None."""
        if not self.forfeit:
            return self.game.redact_for(self.state, seat)
        shown = self.game.redact_for(self.game.end_early(self.state, other(self.forfeit.loser)), seat)
        return shown | {"legal": []} if "legal" in shown else shown

    def seconds_to_claim(self, seat: Seat, patience: float, now: float) -> float | None:
        """How long until this seat may claim the game. None unless it waits on the other person."""
        opponent = self.player(other(seat))
        if not opponent or self.has_bot or self.is_over or seat in self.left:
            return None
        if other(seat) in self.left:
            return 0
        if self.awaited != other(seat):
            return None
        waiting_since = max(self.began_at or 0, self.waiting_since or self.moved_at or 0)
        return max(waiting_since + patience - now, 0)

    def player(self, seat: Seat) -> Player | None:
        return self.players[seat - 1]

    def seat_of(self, player_id: str) -> Seat | None:
        return next((s for s in SEATS if (p := self.player(s)) and not p.bot and p.id == player_id), None)

    def opened_by(self, seat: Seat) -> Self:
        return replace(self, options={**self.options, FIRST_SEAT.key: str(seat)})

    def with_player(self, seat: Seat, player: Player | None) -> Self:
        return replace(self, players=(player, self.players[1]) if seat == 1 else (self.players[0], player))

    def with_left(self, seat: Seat) -> Self:
        return self if seat in self.left else replace(self, left=(*self.left, seat))

    def with_present(self, seat: Seat) -> Self:
        if seat not in self.left:
            return self
        return replace(self, left=tuple(each for each in self.left if each != seat))

    def sit(self, seat: Seat, player: Player) -> Self:
        """Seat a player. If that fills the match and a bot opens, it does."""
        return self.with_player(seat, player)._let_bot_play(answering=False)

    def play(self, seat: Seat, move: object) -> Self:
        """Make a move, as `parse_move` returns it, and then the bot's reply. Raises IllegalMove."""
        return self._play(seat, move)._let_bot_play(answering=True)

    def moved(self, now: float, before: "Match") -> Self:
        """The wait starts again, unless it is still for the same move of the same player."""
        movers = {seat for seat, _ in self.moves[len(before.moves) :]}
        is_same_wait = self.awaited == before.awaited and self.awaited not in movers
        since, extensions = (self.waiting_since, self.extensions) if is_same_wait else (now, 0)
        return replace(self, moved_at=now, waiting_since=since, extensions=extensions)._knowing(self.state)

    def again(self, seed: str, opener: Seat, game_id: str | None = None, options: object = None) -> Self:
        """The same players, by the latest rules. The same game keeps its options. If a bot opens, it does."""
        game_id = game_id or self.game_id
        if options is None and game_id == self.game_id:
            options = self.options
        fresh = self.new(game_id, options, seed).opened_by(opener)
        is_rematch = self.is_full and (self.is_rematch or bool(self.outcome and self.outcome.counts))
        fresh = replace(fresh, players=self.players, left=self.left, is_rematch=is_rematch)
        return fresh._let_bot_play(answering=False)

    def _play(self, seat: Seat, move: object) -> Self:
        game = self.game
        game.validate_move(self.state, move, seat)
        played = replace(self, moves=(*self.moves, (seat, game.format_move(move))))
        return played._knowing(game.apply_move(self.state, move, seat))

    def _knowing(self, state: object) -> Self:
        vars(self)["state"] = state  # Spares a replay.
        return self

    def _let_bot_play(self, *, answering: bool) -> Self:
        """A bot plays for as long as it is its turn. Where both may move, it answers each move with one."""
        match = self
        for seat in SEATS:
            player = self.player(seat)
            if not (player and player.bot):
                continue
            while not match.is_over and (match.turn == seat or (match.turn is None and answering)):
                move = match.game.get_bot_move(match.state, seat, player.bot)
                if move is None:
                    break
                match, answering = match._play(seat, move), False
        return match
