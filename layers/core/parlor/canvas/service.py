"""The board service takes a proved caller and a request, saves what comes of that, and only then draws."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from parlor import clock
from parlor.canvas import classroom, policy
from parlor.canvas.effects import badges_of, effects_of, toasts_of
from parlor.canvas.lease import Drawing, Lease
from parlor.canvas.outbox import Outbox
from parlor.canvas.policy import Context, Decision
from parlor.canvas.requests import BoardRequest, Press, ResetBoard, asks_for
from parlor.canvas.setup import is_set_up_alike
from parlor.canvas.visit import Visit, visitors_of
from parlor.errors import Refusal, Unavailable
from parlor.match import new_seed
from parlor.match.commands import Move, Rematch, Sit
from parlor.notify import notifying
from parlor.store import pairs, results
from parlor.store.board_format import Board
from parlor.store.boards import StoredBoard, read_world
from parlor.store.formats import Unreadable
from parlor.store.records import Change, WriteConflict
from parlor.store.results import Standing
from parlor.store.table import key_of

_INDEX_LAG_SECONDS = 10


@dataclass(frozen=True)
class Saved:
    stored: StoredBoard
    refusal: Refusal | None = None
    """Why the request was turned down. The board is still drawn, since the caller brought a live nonce."""
    is_new: bool = False
    """Whether the request made the board."""


def save(visit: Visit, asked: BoardRequest) -> Saved:
    """Decide and commit, or decide again on the board of whoever was quicker.

    Raises Unavailable, and a Refusal only where there is no board.
    """
    stored, writer = visit.stored, visit.store.writer(visit.stored)
    keeps_results = bool(visit.request.settings.result_days)
    context = Context(visit.caller, visit.key.id, visit.found, clock.now(), new_seed(), keeps_results)
    asked, others = _believed(visit, asked, context), None
    while True:
        decision = policy.decide(stored, asked, context)
        needs_roll = asks_for(asked, Sit, Rematch) or classroom.called(decision.board)
        if others is None and decision.board.is_classroom and needs_roll:
            others = list(_other_boards(visit))
            context = replace(context, roll=_take_roll(visit, others, context.now))
            continue
        try:
            if saved := writer.commit(_change(visit, stored, asked, decision, context, others)):
                return Saved(StoredBoard.of(saved), decision.refusal, is_new=stored is None)
        except Unavailable as error:
            if stored and (decision.refusal or isinstance(error, WriteConflict)):
                return Saved(stored, decision.refusal or policy.in_progress(asked))
            raise
        stored = StoredBoard.of(writer.stored) if writer.stored else None


def draw(visit: Visit, saved: Saved, *, spares_strangers: bool = False) -> Drawing:
    """Bring the canvas and open drawers up to the saved board, and send its effects.

    With `spares_strangers`, not even an admin's unfinished rebuild deletes an asset that is not Parlor's.
    """
    request, stored = visit.request, saved.stored
    store = replace(visit.store, table=replace(visit.store.table, deadline=request.deadline))
    outbox = Outbox(store, visit.topia, request.settings.sheets_queue_url)
    lease = Lease(
        store, visit.topia, visit.addresses, outbox, visit.hooked_id, visit.snapshot, spares_strangers
    )
    with notifying(request, stored):
        if stored.written or not saved.refusal:
            drawing = lease.draw(stored)
        else:
            drawing = lease.draw_if_wrong(stored, visit.key.position)
        if not outbox.finish() and drawing is Drawing.DONE:
            drawing = Drawing.EFFECTS_LEFT
    request.line["painted"] = None if drawing is Drawing.NOT_NEEDED else drawing is Drawing.DONE
    return drawing


def _believed(visit: Visit, asked: BoardRequest, context: Context) -> BoardRequest:
    """Topia does not prove a webhook's query, so a child could make one up to undo a teacher's choices."""
    board = visit.stored.board if visit.stored else None
    is_guarded = board and (board.is_classroom or board.overridden_url) and not visit.caller.is_admin
    if not (board and is_guarded and isinstance(asked, ResetBoard)):
        return asked
    with suppress(Refusal):
        wanted = policy.board_after_reset(board, asked.options, context)
        if is_set_up_alike(board, wanted):
            return asked
    from parlor.canvas.adoption import options_in_webhook  # Here, since few clicks need it.

    return ResetBoard(options_in_webhook(visit.topia, visit.key.id))


def _other_boards(visit: Visit) -> Iterator[Board]:
    for item in read_world(visit.store.table, visit.store.world):
        if key_of(item) != visit.store.key:
            with suppress(Unreadable):
                yield StoredBoard.open(item).board


def _take_roll(visit: Visit, others: Sequence[Board], now: float) -> classroom.Roll:
    in_use = (each for each in others if each.is_classroom and each.is_in_use(now))
    seated = {presence.key for each in in_use for presence in each.presences.values()}
    line = visit.stored.board.line if visit.stored else ()
    visitor_ids = visit.visitors.result() if visit.visitors else visitors_of(visit.topia) if line else None
    return classroom.Roll.of(line, seated, visitor_ids)


def _change(
    visit: Visit,
    stored: StoredBoard | None,
    asked: BoardRequest,
    decision: Decision,
    context: Context,
    others: Sequence[Board] | None,
) -> Change[Board]:
    """One commit: the board, its effects, and the result and standings of a game that has ended."""
    store, settings = visit.store, visit.request.settings
    place = results.Place(store.world, store.scene_id)
    ending = store.table, decision.events, place, context.now
    is_limited = stored and stored.board.is_classroom and context.keeps_results
    meeting = pairs.record(*ending) if is_limited else pairs.Meeting()
    recording = results.record(*ending, settings.result_days, is_ranked=meeting.number <= pairs.MOST_GAMES)
    effects = [*effects_of(decision, context, store.world if settings.sheets_queue_url else None)]
    if stored:
        effects += badges_of(recording.standings, stored.board, context.now)
        effects += toasts_of(stored.board, decision, visit.caller, meeting.number)
    copies = _enough_for_leaders(asked, others)
    leaders = _leaders(visit, decision.board, copies, recording.standings, context)
    board = replace(decision.board, leaders=leaders)
    return store.change(stored, board, effects, [*recording.writes, *meeting.writes])


def _enough_for_leaders(asked: BoardRequest, others: Sequence[Board] | None) -> Sequence[Board] | None:
    """A move reads no top five, nor does a seat that has spent its one read on the world's other boards."""
    if asks_for(asked, Press, Move):
        return ()
    return others if asks_for(asked, Sit, Rematch) else None


def _leaders(
    visit: Visit, board: Board, copies: Sequence[Board] | None, changed: Sequence[Standing], context: Context
) -> tuple[Standing, ...]:
    """The top five as they are now. Each board keeps a copy, so that an ordinary move need read nothing.

    With `copies`, theirs and its own are enough, unless a standing has changed or expired.
    """
    if not (board.shows_standings and context.keeps_results):
        return ()
    live = [each for each in board.leaders if each.expires_at > context.now]
    game_id = board.match.game_id
    if copies is not None and not changed and len(live) == len(board.leaders):
        known = [*live, *(each for copy in copies for each in copy.leaders if each.expires_at > context.now)]
    else:
        recent = [each for each in live if context.now - each.played_at < _INDEX_LAG_SECONDS]
        try:
            known = [*results.read_leaders(visit.store.table, visit.store.world, game_id), *recent]
        except Unavailable:  # Play goes on.
            known = live
    return results.best_of(each for each in (*known, *changed) if each.game_id == game_id)
