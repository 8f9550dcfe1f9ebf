"""The analytics, particles, toasts, drawers, rows and badges that follow from a decision. A bot gets none."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from parlor.canvas import classroom
from parlor.canvas.policy import Context, Decision
from parlor.canvas.render.text import names_in_sentences
from parlor.canvas.requests import Caller
from parlor.canvas.setup import plays_on_canvas
from parlor.games import other
from parlor.match import Match
from parlor.match.events import Cleared, Finished, Restarted, Seated, Started
from parlor.names import is_replaced, shown_name
from parlor.store.board_format import (
    Activity,
    Analytic,
    Analytics,
    Badges,
    Board,
    Effect,
    OpenDrawer,
    Particle,
    Presence,
    SheetRow,
    Toast,
)
from parlor.store.pairs import MOST_GAMES
from parlor.store.results import Standing

WIN_PARTICLE = "crown_float"
DRAW_PARTICLE = "pastelConfetti_explosion"
PARTICLES = (WIN_PARTICLE, DRAW_PARTICLE)


class Badge(NamedTuple):
    wins: int
    games: int
    praise: str


BADGES = {
    "First Win": Badge(wins=1, games=0, praise="You won your first game!"),
    "Regular": Badge(wins=0, games=10, praise="You have played 10 games!"),
    "Champion": Badge(wins=15, games=0, praise="You have won 15 games!"),
}


def effects_of(decision: Decision, context: Context, row_world: str | None) -> Iterator[Effect]:
    """`row_world` is the world's name in a spreadsheet's row, or None where there is no spreadsheet."""
    board, presence = decision.board, context.caller.presence
    for event in decision.events:
        match event:
            case Seated():
                yield Analytics((_analytic("joins", presence),))
                if not board.match.is_full:
                    yield Activity("GAME_WAITING")
            case Started() | Restarted():
                yield Activity("GAME_ON")
                if board.match.is_full and not plays_on_canvas(board.match):
                    yield from (OpenDrawer(each.visitor_id) for each in _to_open_for(board, context))
            case Finished(match, outcome) if Cleared() not in decision.events:  # A reset is only a reset.
                ending = _ending(match, board.presences, context.now, row_world)
                yield from (each for each in ending if outcome.counts or isinstance(each, Particle))
            case Cleared():
                yield Analytics((_analytic("resets", presence),))


def toasts_of(before: Board, decision: Decision, caller: Caller, meeting: int) -> Iterator[Toast]:
    """`meeting` is which of a classroom pair's games has just ended, or 0."""
    after, player = decision.board, caller.player
    if player in after.match.players and player not in before.match.players and is_replaced(player):
        text = "Parlor cannot show your name here, so it has given you this one."
        yield Toast(caller.presence.visitor_id, f"You are {player.name}", text)
    is_scored = before.shows_standings or before.grants_badges
    if news := (is_scored and _reset_news(before.match, decision, caller)) or _meeting_news(meeting):
        yield from (Toast(each.visitor_id, *news) for each in before.presences.values())
    told = {each.key for each in before.line if each.kept_until}
    if decision.refusal:  # Its own toast tells the caller.
        told.add(caller.presence.key)
    for each in after.line:
        if each.kept_until and each.key not in told:
            text = f"A seat is kept for you for {classroom.KEPT_SECONDS} seconds. Click a seat to take it."
            yield Toast(each.visitor_id, f"Your turn to play {after.match.game.name}", text)


def badges_of(standings: Sequence[Standing], played_on: Board, now: float) -> Iterator[Badges]:
    """For the players whose standings a game on this board has just changed.

    It names their old badges too, so that one which was skipped is made up after the next game.
    """
    visitor_ids = {presence.profile_id: presence.visitor_id for presence in played_on.presences.values()}
    for standing in standings if played_on.grants_badges else ():
        earned = (n for n, b in BADGES.items() if standing.wins >= b.wins and standing.games >= b.games)
        if names := tuple(earned):
            yield Badges(standing.profile_id, visitor_ids[standing.profile_id], names, now)


def _reset_news(match: Match, decision: Decision, caller: Caller) -> tuple[str, str] | None:
    """Who won and why, if a reset has ended this match."""
    if Cleared() not in decision.events or not match.is_full or match.is_over:
        return None
    ending = decision.events[0]
    if not isinstance(ending, Finished):
        why = (
            "An admin reset the board."
            if caller.is_admin
            else "The board was reset after five quiet minutes."
        )
        return "Nobody wins", why
    if not (ending.outcome.counts and (seat := ending.outcome.winner)):
        return "Nobody wins", "The board was reset before both players had moved."
    winner, loser = (names_in_sentences(match)[each] for each in (seat, other(seat)))
    if ending.outcome.ending == "resigned":
        return f"{winner} wins!", f"{loser} gave up, by pressing Reset during the game."
    return f"{winner} wins!", f"{loser} stopped playing: {winner} waited two minutes, then pressed Reset."


def _meeting_news(number: int) -> tuple[str, str] | None:
    title = "Your next game together will not count" if number == MOST_GAMES else "That game does not count"
    text = (
        f"Only {MOST_GAMES} games a day with one opponent count for standings and badges. Play someone new!"
    )
    return (title, text) if number >= MOST_GAMES else None


def _to_open_for(board: Board, context: Context) -> Iterable[Presence]:
    """A game that counts for nothing costs nothing, so it gives no right to open the other's drawer again."""
    ended = context.found and context.found.match.outcome
    return [context.caller.presence] if ended and not ended.counts else board.presences.values()


def _ending(
    match: Match, presences: dict[int, Presence], now: float, row_world: str | None
) -> Iterator[Effect]:
    people = [presence for _, presence in sorted(presences.items())]
    completions = tuple(_analytic("completions", presence) for presence in people)
    winner = match.status.winner
    if winner is None:
        pair = "-".join(sorted((each.key for each in people), reverse=True))
        yield Analytics((*(Analytic("ties", presence.profile_id, pair) for presence in people), *completions))
        yield Particle(DRAW_PARTICLE)
        return
    yield Analytics(completions)
    if (presence := presences.get(winner)) and (player := match.player(winner)):
        yield Particle(WIN_PARTICLE, presence.visitor_id)
        if row_world:
            when, name = datetime.fromtimestamp(now, UTC), shown_name(player)
            what = (match.game.name, "completions", row_world)
            yield SheetRow((f"{when:%Y-%m-%d}", f"{when:%H:%M:%S}", presence.identity_id, name, *what))


def _analytic(name: str, presence: Presence) -> Analytic:
    return Analytic(name, presence.profile_id, presence.key)
