"""What a refused click is told: why, in the Node app's words, and what would work. Pure."""

import math

from parlor.canvas import classroom, errors
from parlor.canvas.render.text import REMATCH, whose_turn
from parlor.canvas.requests import Caller
from parlor.errors import ParlorError, Refusal
from parlor.games import IllegalMove
from parlor.match import Match
from parlor.match import errors as match_errors
from parlor.store.board_format import IDLE_SECONDS, Board
from parlor.store.boards import StoredBoard

_RESET = "Press Reset to free the seats"


def reworded(refusal: Refusal, played: Match) -> Refusal:
    """A match's refusal, in the words and with the status that the Node app's players know."""
    match refusal:
        case match_errors.NotSeated():
            return errors.Onlooker() if played.is_full else errors.NotSeated()
        case match_errors.SeatTaken(seat=seat):
            return errors.SeatTaken(seat)
        case match_errors.NeedsTwoPlayers():
            return errors.NeedsTwoPlayers()
        case match_errors.GameOver():
            return errors.GameOver()
        case match_errors.NotYourTurn():
            return errors.NotYourTurn(whose_turn(played))
        case IllegalMove():
            return errors.CannotPlace(refusal.message)
    return refusal


def what_would_work(refusal: ParlorError, board: Board, caller: Caller, now: float) -> str:
    """The title of its toast. Blank where the text says enough."""
    is_seated = bool(caller.seat_at(board))
    match refusal:
        case errors.CannotPlace(reason=reason):
            return reason
        case errors.SeatTaken() | errors.SeatReserved() if not is_seated:
            return _how_to_sit(board, caller, now)
        case errors.MayNotReset():
            minutes = max(math.ceil((board.clicked_at + IDLE_SECONDS - now) / 60), 1)
            return f"You can reset after {minutes} more quiet {'minute' if minutes == 1 else 'minutes'}"
        case errors.GameOver() if is_seated and board.offers_rematch:
            return REMATCH
        case errors.GameOver():
            return (
                _how_to_sit(board, caller, now) if classroom.place_in_line(board, caller.presence) else _RESET
            )
    return ""


def harmless_click(stored: StoredBoard, caller: Caller) -> str:
    """A click that this caller can make that changes no game, and so only draws what is missing."""
    board = stored.board
    if not any(board.match.players):
        would_rebuild = caller.is_admin and not stored.is_being_built
        return "any column or square" if would_rebuild and not caller.has_secrets else "Reset again"
    if not caller.seat_at(board):
        return "a seat that is taken"
    return "the other player's seat" if board.match.is_over else "your own seat"


def _how_to_sit(board: Board, caller: Caller, now: float) -> str:
    place = classroom.place_in_line(board, caller.presence)
    if classroom.seats_for(board, place):
        return (
            f"You are number {place} in line. Click a seat now"
            if board.match.is_over
            else "Click the other seat"
        )
    if place:
        is_abandoned = board.match.is_full and not board.match.is_over and not board.is_in_use(now)
        return f"You are number {place} in line" + (f". {_RESET}" if is_abandoned else "")
    if board.is_classroom:  # The click may have lost its race to be stored.
        return (
            "The line is full"
            if len(board.line) >= classroom.MOST_IN_LINE
            else "Click again to join the line"
        )
    return "" if board.is_in_use(now) else _RESET
