"""The board service takes a proved caller and a request, saves what comes of that, and only then draws."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from parlor import clock
from parlor.canvas import policy
from parlor.canvas.effects import badges_of, effects_of, name_notice
from parlor.canvas.lease import Drawing, Lease
from parlor.canvas.outbox import Outbox
from parlor.canvas.policy import BoardRequest, Context, Decision
from parlor.canvas.visit import Visit
from parlor.errors import Refusal, Unavailable
from parlor.match import new_seed
from parlor.match.commands import Move
from parlor.notify import notifying
from parlor.store import results
from parlor.store.board_format import Board
from parlor.store.boards import StoredBoard
from parlor.store.records import Change, WriteConflict
from parlor.store.results import Standing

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
    while True:
        decision = policy.decide(stored, asked, context)
        try:
            if saved := writer.commit(_change(visit, stored, asked, decision, context)):
                return Saved(StoredBoard.of(saved), decision.refusal, is_new=stored is None)
        except Unavailable as error:
            if stored and (decision.refusal or isinstance(error, WriteConflict)):
                return Saved(stored, decision.refusal or policy.in_progress(asked))
            raise
        stored = StoredBoard.of(writer.stored) if writer.stored else None


def draw(visit: Visit, saved: Saved) -> Drawing:
    """Bring the canvas and open drawers up to the saved board, and send its effects."""
    request, stored = visit.request, saved.stored
    store = replace(visit.store, table=replace(visit.store.table, deadline=request.deadline))
    outbox = Outbox(store, visit.topia, request.settings.sheets_queue_url)
    lease = Lease(store, visit.topia, visit.addresses, outbox, visit.hooked_id, visit.snapshot)
    with notifying(request, stored):
        if stored.written or not saved.refusal:
            drawing = lease.draw(stored)
        else:
            drawing = lease.draw_if_wrong(stored, visit.key.position)
        if not outbox.finish() and drawing is Drawing.DONE:
            drawing = Drawing.EFFECTS_LEFT
    request.line["painted"] = None if drawing is Drawing.NOT_NEEDED else drawing is Drawing.DONE
    return drawing


def _change(
    visit: Visit, stored: StoredBoard | None, asked: BoardRequest, decision: Decision, context: Context
) -> Change[Board]:
    """One commit: the board, its effects, and the result and standings of a game that has ended."""
    store, settings = visit.store, visit.request.settings
    place = results.Place(store.world, store.scene_id)
    recording = results.record(store.table, decision.events, place, context.now, settings.result_days)
    effects = [*effects_of(decision, context, store.world if settings.sheets_queue_url else None)]
    if stored:
        effects += badges_of(recording.standings, stored.board, context.now)
        effects += name_notice(stored.board, decision.board, visit.caller)
    board = replace(
        decision.board, leaders=_leaders(visit, decision.board, asked, recording.standings, context)
    )
    return store.change(stored, board, effects, recording.writes)


def _leaders(
    visit: Visit, board: Board, asked: BoardRequest, changed: Sequence[Standing], context: Context
) -> tuple[Standing, ...]:
    """The top five as they are now. The board keeps a copy, so that an ordinary move need read nothing."""
    if not (board.shows_standings and context.keeps_results):
        return ()
    live = [each for each in board.leaders if each.expires_at > context.now]
    is_move = isinstance(asked.command if isinstance(asked, policy.Chosen) else asked, policy.Press | Move)
    if is_move and not changed and len(live) == len(board.leaders):
        return board.leaders
    game_id = board.match.game_id
    try:
        indexed = results.read_leaders(visit.store.table, visit.store.world, game_id)
    except Unavailable:  # Play goes on.
        indexed = live
    recent = [each for each in live if context.now - each.played_at < _INDEX_LAG_SECONDS]
    return results.best_of(each for each in (*indexed, *recent, *changed) if each.game_id == game_id)
