"""What a request means at a board, and who may make it. Pure: a context goes in, and a decision comes out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from parlor.canvas import classroom, errors
from parlor.canvas.classroom import Roll
from parlor.canvas.requests import (
    BoardRequest,
    Caller,
    Chosen,
    ClearBoard,
    PlayBot,
    Press,
    ResetBoard,
    SetUp,
    asks_for,
)
from parlor.canvas.setup import (
    DEFAULT_GAME,
    either_may_open,
    emptied,
    is_set_up_alike,
    layout_of,
    new_board,
    plays_on_canvas,
    typed_options,
    url_digest,
)
from parlor.errors import Refusal
from parlor.games import Held, Seat
from parlor.match import Match
from parlor.match.commands import (
    Claim,
    Command,
    Move,
    Rematch,
    Rename,
    Reset,
    SeatBot,
    Sit,
    Stand,
    apply,
    require_turn,
)
from parlor.match.errors import SeatTaken
from parlor.match.events import Event, Finished
from parlor.names import is_visible
from parlor.store.board_format import Board, LastPress
from parlor.store.boards import StoredBoard

CLAIM_SECONDS = 2 * 60
DOUBLE_CLICK_SECONDS = 0.5
MOST_BUTTONS = 1000


@dataclass(frozen=True)
class Context:
    """What a request is judged in. It is judged again, on the winner's board, if it loses a race."""

    caller: Caller
    key_id: str
    found: Board | None
    """The board as it stood when the request arrived."""
    now: float
    seed: str
    """For a new match, should this request begin one."""
    keeps_results: bool
    roll: Roll = field(default_factory=Roll)


@dataclass(frozen=True)
class Decision:
    """With the board unchanged, nothing is stored."""

    board: Board
    events: tuple[Event, ...] = ()
    refusal: Refusal | None = None
    """A refused request changes no game, but its caller's new name is stored, and the line moves."""


def decide(stored: StoredBoard | None, asked: BoardRequest, context: Context) -> Decision:
    """Raises a Refusal only where there is no board."""
    if stored is None:
        if isinstance(asked, ResetBoard):
            return Decision(_new_board(asked.options or {}, context))
        _check_button(asked, Match.new(DEFAULT_GAME, {}, seed=""))
        raise errors.NoBoard
    board = _moved_up(_renamed(stored.board, context), context)
    try:
        decision = _back_in_line(_judge(stored, board, asked, context), board, context)
    except Refusal as refusal:
        return Decision(board, refusal=refusal)
    after = decision.board.after(
        board.match, decision.events, context.caller.seat_at(board), stored.version + 1
    )
    return replace(decision, board=_moved_up(after, context))


def may_move_line(board: Board, asked: BoardRequest) -> bool:
    """Judged before the caller is proved. Of moves, only one that ends the game can."""
    return bool(board.line) and (not asks_for(asked, Press, Move) or _would_end(board, asked))


def board_after_reset(board: Board, typed: Mapping[str, str] | None, context: Context) -> Board:
    """A board with the options that a reset with this query leaves. Raises BadSetup."""
    if typed is not None and board.overridden_url != url_digest(typed):
        wanted = _new_board(typed, context)
        if board.overridden_url != url_digest(typed_options(wanted)):
            return wanted
    return replace(board, key_id=context.key_id)


def check_early(asked: BoardRequest, stored: StoredBoard | None) -> None:
    """Refuse a button that is not there before Topia is asked. An unknown board may be any game's."""
    if stored or (isinstance(asked, Press) and asked.button >= MOST_BUTTONS):
        _check_button(asked, stored.board.match if stored else Match.new(DEFAULT_GAME, {}, seed=""))


def in_progress(asked: BoardRequest) -> errors.InProgress:
    """For a request that kept losing its race."""
    what = {Sit: "Player selection", PlayBot: "Player selection", ResetBoard: "Reset"}.get(type(asked))
    return errors.InProgress(f"{what} already in progress.") if what else errors.MoveInProgress()


def _judge(  # noqa: C901 - a case each
    stored: StoredBoard, board: Board, asked: BoardRequest | Command, context: Context
) -> Decision:
    seat = context.caller.seat_at(board)
    match asked:
        case Chosen():
            return _chosen(stored, board, asked, context)
        case Press():
            return _press(stored, board, asked, context)
        case PlayBot():
            return _play_bot(board, context)
        case ResetBoard(typed):
            return _reset(stored, board, board_after_reset(board, typed, context), context)
        case ClearBoard():
            return _clear(board, board, context) if any(board.match.players) else Decision(board)
        case SetUp():
            return _set_up(board, asked, context)
        case _ if seat and board.match.is_over and (asked == Sit(seat) or isinstance(asked, Rematch)):
            return _rematch(board, context)
        case Sit() if board.is_classroom and not seat:
            return _sit_in_turn(board, asked, context)
        case Stand():
            return _stand(board, asked, context)
        case Move() | Claim():  # Where either may open, nobody is waiting for the other.
            return _command(_opened_by_caller(board, context), asked, context)
    return _command(board, asked, context)


def _chosen(stored: StoredBoard, board: Board, asked: Chosen, context: Context) -> Decision:
    if seat := context.caller.seat_at(board):
        if _is_already_done(board, asked.command, seat, asked.seen):
            return Decision(board)
        board.require_fresh(seat, asked.seen, stored.version)
    return _judge(stored, board, asked.command, context)


def _is_already_done(board: Board, command: Command | PlayBot, seat: Seat, seen: int | None) -> bool:
    if isinstance(command, PlayBot):
        return board.match.has_bot
    return command == Sit(seat) or board.is_already_done(command, seat, seen)


def _check_button(asked: BoardRequest, match: Match) -> None:
    if isinstance(asked, Press) and asked.button >= (buttons := layout_of(match).buttons):
        limit = f"The column must be from 0 to {buttons - 1} on this board."
        raise errors.BadColumn(limit if buttons else "This game's moves are made in the menu.")


def _renamed(board: Board, context: Context) -> Board:
    """The board, with the caller's seat under the name that they have now."""
    seat, caller = context.caller.seat_at(board), context.caller
    if not seat or board.match.player(seat) == caller.player or not is_visible(caller.name):
        return board
    return replace(board, match=apply(board.match, Rename(), caller.player, context.now).match)


def _moved_up(board: Board, context: Context) -> Board:
    return classroom.moved_up(board, context.roll, context.now, context.caller.presence)


def _sit_in_turn(board: Board, sit: Sit, context: Context) -> Decision:
    who = context.caller.presence
    if who.key in context.roll.seated_elsewhere:
        raise errors.SeatedElsewhere
    place = classroom.place_in_line(board, who)
    if not classroom.seats_for(board, place):
        refusal = errors.SeatReserved() if classroom.called(board) else SeatTaken(sit.seat)
        return Decision(classroom.joined(board, context.caller.player.name, who), refusal=refusal)
    if board.match.is_over:
        board = emptied(board, context.seed, context.now)
    if place:
        board = replace(classroom.without(board, who), from_line=(*board.from_line, sit.seat))
    return _command(board, sit, context)


def _back_in_line(decision: Decision, before: Board, context: Context) -> Decision:
    """A child who waited for a game that counts for nothing waits again, so a pair cannot eject them."""
    match decision.events:
        case (Finished(ended, outcome), *_) if outcome.winner in before.from_line and not outcome.counts:
            player = ended.player(outcome.winner)
            assert player is not None
            after = decision.board
            after = emptied(after, context.seed, context.now) if after.match.is_over else after
            if after.is_classroom:
                after = classroom.joined(after, player.name, before.presences[outcome.winner])
            return replace(decision, board=after)
    return decision


def _rematch(board: Board, context: Context) -> Decision:
    if not board.offers_rematch:
        raise errors.NoRematch if board.line else errors.NoMoreRematches(board.most_rematches or 0)
    if away := {each.key for each in board.presences.values()} & context.roll.seated_elsewhere:
        is_caller = context.caller.presence.key in away
        raise errors.SeatedElsewhere(None if is_caller else "The other player has a seat at another board.")
    return _command(
        replace(board, rematches=board.rematches + 1, from_line=()), Rematch(context.seed), context
    )


def _stand(board: Board, stand: Stand, context: Context) -> Decision:
    match, events = apply(board.match, stand, context.caller.player, context.now)
    empty = replace(emptied(board, context.seed, context.now), key_id=context.key_id, resets=board.resets)
    if board.line and board.match.is_over:  # Or the other player would keep a seat that is the line's.
        return Decision(empty, events)
    staying = {seat: each for seat, each in board.presences.items() if seat != context.caller.seat_at(board)}
    return Decision(replace(empty, match=match, presences=staying), events)


def _play_bot(board: Board, context: Context) -> Decision:
    if board.bot is None:
        raise errors.NoBot
    if context.caller.seat_at(board) and classroom.called(board):
        raise errors.SeatReserved
    return _command(_opened_by_caller(board, context), SeatBot(board.bot), context)


def _press(stored: StoredBoard, board: Board, press: Press, context: Context) -> Decision:
    _check_button(press, board.match)
    last = board.last_press
    is_repeat = last and (last.seat, last.button) == (context.caller.seat_at(board), press.button)
    if last and is_repeat and abs(press.arrived_at - last.at) < DOUBLE_CLICK_SECONDS:
        raise errors.MoveInProgress
    board = _opened_by_caller(board, context)
    match = board.match
    seat = require_turn(match, context.caller.player)
    if _is_position_unseen(stored, context):
        raise errors.MoveInProgress
    pressed = layout_of(match).press(match.state, seat, press.button, Held(board.held))
    last = LastPress(seat, press.button, press.arrived_at)
    if isinstance(pressed, Held):  # Picking a piece up is no move, so the idle clock runs on.
        return Decision(replace(_noting_caller(board, context), held=pressed.buttons, last_press=last))
    moved = _command(board, Move(match.game.format_move(pressed)), context)
    return replace(moved, board=replace(moved.board, last_press=last))


def _would_end(board: Board, asked: BoardRequest) -> bool:
    """If the player to move made this move. A bot's answer is not worked out."""
    game, state, seat = board.match.game, board.match.state, board.match.turn
    with suppress(Refusal):
        match asked:
            case Press(button) if seat:
                move = layout_of(board.match).press(state, seat, button, Held(board.held))
            case Chosen(Move(data)):
                move = game.parse_move(data)
        if seat and not isinstance(move, Held):
            game.validate_move(state, move, seat)
            return game.get_status(game.apply_move(state, move, seat)).kind != "playing"
    return False


def _is_position_unseen(stored: StoredBoard, context: Context) -> bool:
    """Whether the caller cannot have seen the position. A turn can come straight back, and be used up so."""
    board, found = stored.board, context.found or stored.board
    if (found.match.moves, found.held) != (board.match.moves, board.held):
        return True
    bot_just_moved = any(seat not in board.presences for seat, _ in board.match.moves[-1:])
    return bot_just_moved and not board.held and bool(stored.lease_owner) and not stored.is_drawn


def _new_board(typed: Mapping[str, str], context: Context) -> Board:
    board = new_board(typed, context.key_id, context.seed, context.now)
    # Without results there is nothing to show, or to count towards a badge.
    return board if context.keeps_results else replace(board, grants_badges=False, shows_standings=False)


def _reset(stored: StoredBoard, board: Board, wanted: Board, context: Context) -> Decision:
    caller, match = context.caller, board.match
    if context.found is None or context.found.resets != board.resets:
        return Decision(board)  # It lost its race to a build or a reset, which did what it came to do.

    is_empty, is_same_game = not any(match.players), is_set_up_alike(board, wanted)
    # An admin rebuilds, unless that would throw away half a build of the same board.
    if caller.is_admin and not (stored.is_being_built and is_same_game):
        cleared = _clear(board, wanted, context)
        return replace(cleared, board=replace(cleared.board, epoch=board.epoch + 1))
    is_player, is_mid_game = bool(caller.seat_at(board)), match.both_have_moved and not match.is_over
    if board.is_classroom and is_mid_game and is_player and not caller.is_admin:
        raise errors.UseMenu
    if not (is_empty and is_same_game) and (caller.is_admin or is_player or not board.is_in_use(context.now)):
        return _clear(board, wanted, context)

    # Nothing is cleared. The click still succeeds if it brings a new key asset, or finishes a drawing.
    is_unfinished = (stored.is_being_built and not match.moves) or (is_empty and not stored.is_drawn)
    if is_unfinished or board.key_id != context.key_id:
        return Decision(replace(board, key_id=context.key_id))
    raise errors.NothingToReset if is_empty else errors.MayNotReset


def _set_up(board: Board, asked: SetUp, context: Context) -> Decision:
    if asked.url_options is None:  # The board's own options are then the best that is known of the URL.
        url = board.overridden_url or url_digest(typed_options(board))
    else:
        url = url_digest(asked.url_options)
    return _clear(board, replace(_new_board(asked.options, context), overridden_url=url), context)


def _clear(board: Board, like: Board, context: Context) -> Decision:
    empty, caller = emptied(board, context.seed, context.now, like), context.caller
    reset = Reset(empty.match, claim_after_seconds=None if caller.is_admin else CLAIM_SECONDS)
    return Decision(empty, apply(board.match, reset, caller.player, context.now).events)


def _opened_by_caller(board: Board, context: Context) -> Board:
    seat = context.caller.seat_at(board)
    return replace(board, match=board.match.opened_by(seat)) if seat and either_may_open(board) else board


def _command(board: Board, command: Command, context: Context) -> Decision:
    match = board.match
    if not (match.is_full or plays_on_canvas(match)):  # Or one could sit and stand until the dice were good.
        match = replace(match, seed=context.seed)
    match, events = apply(match, command, context.caller.player, context.now)
    board = replace(board, match=match, clicked_at=int(context.now), held=(), last_press=None)
    return Decision(_noting_caller(board, context), events)


def _noting_caller(board: Board, context: Context) -> Board:
    """The board, with who this seated caller now is to Topia."""
    seat, presence = context.caller.seat_at(board), context.caller.presence
    assert seat is not None
    if not presence.identity_id and seat in board.presences:
        presence = replace(presence, identity_id=board.presences[seat].identity_id)
    return replace(board, key_id=context.key_id, presences={**board.presences, seat: presence})
