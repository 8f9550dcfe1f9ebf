"""Why a click is turned down. Each message is also the toast that its visitor gets."""

from parlor.errors import BadGateway, BadRequest, Conflict, Forbidden, NotFound, Unauthorized


class BadColumn(BadRequest):
    code = "bad_column"
    message = "The column must be a number in plain digits."


class BadSeat(BadRequest):
    code = "bad_seat"
    message = "The player's seat must be 1, 2 or bot."


class WrongKey(Unauthorized):
    message = "The interactivePublicKey is not this app's."


class Unauthenticated(Unauthorized):
    message = "Topia does not know this visitor, nonce and asset together."


class WrongScene(Forbidden):
    code = "wrong_scene"
    message = "The clicked asset is not in that scene."


class NotNamedReset(Forbidden):
    code = "not_key_asset"
    message = 'Only the key asset can build or reset a board. Its unique name must be "reset".'


class KeyOfAnotherApp(Forbidden):
    code = "not_key_asset"
    message = "Only the key asset can build or reset a board. This one carries another app's public key."


class SecondKey(Conflict):
    code = "second_key_asset"
    message = "This scene already has a key asset. Delete one of the two, or move this one to a new scene."


class KeyGone(Conflict):
    code = "key_asset_missing"
    message = "This board's key asset is gone. An admin must place it again."


class NoPosition(BadGateway):
    code = "topia_failed"
    message = "Topia does not say where the key asset is."


class NoBoard(NotFound):
    code = "board_not_found"
    message = "There is no game here yet. Press Reset to build the board."


class NeedsReset(Conflict):
    code = "needs_reset"
    message = "This game cannot be continued. Press Reset to start a new one."


class BadSetup(BadRequest):
    code = "bad_setup"


class InProgress(Conflict):
    code = "in_progress"


class MoveInProgress(InProgress):
    message = "Move already in progress."


class NeedsTwoPlayers(Conflict):
    code = "not_playing"
    message = "Two players are needed to get started"


class GameOver(Conflict):
    code = "game_over"
    message = "Game over! Press Reset to play again"


class Onlooker(Forbidden):
    code = "unknown_player"
    message = "Game in progress"


class NotYourTurn(Conflict):
    code = "not_your_turn"


class CannotPlace(Conflict):
    code = "illegal_move"
    message = "Cannot place your move here"

    def __init__(self, reason: str = "") -> None:
        super().__init__()
        self.reason = reason


class SeatTaken(Conflict):
    code = "seat_taken"

    def __init__(self, seat: int) -> None:
        super().__init__(f"Player {seat} already selected.")


class SeatReserved(Conflict):
    code = "seat_reserved"
    message = "That seat is kept for whoever is next in line."


class SeatedElsewhere(Conflict):
    code = "seated_elsewhere"
    message = "You have a seat at another board. Finish there, or stand up in its menu."


class UseMenu(Conflict):
    code = "use_menu"
    message = "Reset does not end a game here. To give up, or to claim the win, use the menu."


class NoRematch(Conflict):
    code = "no_rematch"
    message = "Someone is waiting in line, so there is no rematch."


class NoMoreRematches(NoRematch):
    def __init__(self, most: int) -> None:
        allowed = {0: "no rematches", 1: "only 1 rematch"}.get(most, f"only {most} rematches")
        super().__init__(
            f"This board allows {allowed}, so that others get a turn. Press Reset to free the seats."
        )


class NoBot(Conflict):
    code = "no_bot"
    message = "This board has no bot."


class NotSeated(Forbidden):
    code = "unknown_player"
    message = "Take a seat first, then play the bot"


class NothingToReset(Conflict):
    code = "nothing_to_reset"
    message = "Nothing to reset!"


class MayNotReset(Forbidden):
    code = "may_not_reset"
    message = "You must be either a player or admin to reset the board"
