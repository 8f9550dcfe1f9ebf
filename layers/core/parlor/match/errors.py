"""Why a command is refused, in the web API's words. The canvas has words of its own for some."""

from parlor.errors import Conflict
from parlor.games import Seat


class NotSeated(Conflict):
    code = "unknown_player"
    message = "You have no seat in this game."


class AlreadySeated(Conflict):
    code = "already_seated"

    def __init__(self, seat: Seat) -> None:
        super().__init__(f"You are already player {seat}")


class SeatTaken(Conflict):
    code = "match_full"
    message = "Both seats are taken. You can watch."

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat


class NeedsTwoPlayers(Conflict):
    code = "not_playing"
    message = "The game needs two players."


class GameOver(Conflict):
    code = "not_playing"
    message = "The game is over."


class NotYourTurn(Conflict):
    code = "not_your_turn"
    message = "It is not your turn."


class StillPlaying(Conflict):
    code = "illegal_move"
    message = "Finish this game before a rematch."


class NoBot(Conflict):
    code = "illegal_move"
    message = "The bot does not play that game."


class SeatInUse(Conflict):
    code = "illegal_move"
    message = "A seat can be freed only before its guest's first move."


class NotHost(Conflict):
    code = "illegal_move"
    message = "Only the host can free a seat."


class TooSoon(Conflict):
    code = "too_soon"
    message = "The game has not waited on your opponent for long enough."


class NotAwaited(NotYourTurn):
    message = "The game is not waiting for you."


class NoMoreTime(Conflict):
    code = "no_more_time"
    message = "You have had all the extra time for this move."


class CannotStand(StillPlaying):
    message = "Finish this game, or give it up, before you stand up."


class StaleVersion(Conflict):
    code = "stale_version"
    message = "The game has moved on since you last saw it."
