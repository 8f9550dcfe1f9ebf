"""Assets that Topia would not delete. Each click tries a few, and all the rest once one of those goes."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from parlor.canvas.render.calls import briefly
from parlor.canvas.render.reconciler import Result
from parlor.canvas.render.snapshot import Snapshot
from parlor.store.board_format import Ledger
from parlor.topia.client import Topia
from parlor.topia.errors import TopiaError
from parlor.topia.trips import Parallel

_TRIED_PER_CLICK = 2


@dataclass
class Backlog:
    _has_retried: bool = False
    _has_deleted: bool = False
    _unanswered: set[str] = field(default_factory=set)

    def retry_a_few(self, topia: Topia, snapshot: Snapshot, ledger: Ledger, parallel: Parallel) -> None:
        def delete(asset_id: str) -> None:
            with suppress(TopiaError):
                briefly(topia).delete(asset_id)
                ledger.failed_deletes.remove(asset_id)
                snapshot.forget(asset_id)
                self._has_deleted = True

        if not self._has_retried:
            self._has_retried, first = True, ledger.failed_deletes[:_TRIED_PER_CLICK]
            ledger.failed_deletes = ledger.failed_deletes[_TRIED_PER_CLICK:] + first
            for asset_id in first:
                parallel.start(delete, asset_id)

    def after(self, result: Result, ledger: Ledger) -> Result:
        """The pass's result, with more to do if Topia has begun to delete again."""
        self._unanswered |= result.unanswered_deletes
        has_deleted, self._has_deleted = self._has_deleted, False
        if not (has_deleted and ledger.failed_deletes):
            return result
        ledger.pending_deletes, ledger.failed_deletes = ledger.pending_deletes + ledger.failed_deletes, []
        return replace(result, has_more=True)

    def set_aside(self, ledger: Ledger) -> None:
        """Stop retrying the deletes that kept failing, so that later clicks stay fast."""
        ledger.failed_deletes[:0] = [each for each in ledger.pending_deletes if each in self._unanswered]
        ledger.pending_deletes = [each for each in ledger.pending_deletes if each not in self._unanswered]
