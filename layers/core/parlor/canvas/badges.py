"""Granting each badge once.

Topia's inventory is the record of who has what. A grant is not idempotent, so none is made without a look at
it first, and only one click at a time may grant to a player.
"""

from collections.abc import Collection

from parlor import clock
from parlor.canvas.effects import BADGES
from parlor.canvas.render.calls import SETTLE_SECONDS
from parlor.errors import Unavailable
from parlor.store.board_format import Badges
from parlor.store.grants import GRANTS, KEEP_SECONDS, Grants, grants_key
from parlor.store.records import Change, Writer
from parlor.store.table import Item, Table
from parlor.telemetry import logger
from parlor.topia.client import Topia
from parlor.topia.errors import Denied, Gone, Rejected, TopiaError, Uncertain, is_transient
from parlor.topia.session import CALL_SECONDS
from parlor.topia.trips import Parallel

TRY_SECONDS = KEEP_SECONDS
"""How long after it was earned a badge is still tried."""

_TRIES = 3


def award(table: Table, topia: Topia, owed: Badges) -> None:
    """Grant those that the player lacks, and tell them. Raises if a later click must try again."""
    try:
        _award(table, topia, owed)
    except Rejected as rejection:
        if isinstance(rejection, Denied):
            topia.visitor()  # Raises Denied if our visitor has left, so that someone else's click tries.
        logger.warning("badges rejected", names=owed.names)


def _award(table: Table, topia: Topia, owed: Badges) -> None:
    # Read before the inventory, which then shows all earlier grants.
    item = table.get(grants_key(owed.profile_id))
    grants = stored.record if (stored := GRANTS.open(item)) else Grants()
    is_busy = clock.now() < grants.busy_until
    with Parallel() as calls:
        catalogue, inventory = (
            calls.start(topia.badge_ids, BADGES),
            calls.start(topia.inventory, owed.profile_id),
        )
    ids, owned = catalogue.result(), inventory.result()
    if missing := [name for name in owed.names if name not in ids]:
        logger.warning("badges not in the catalogue", names=missing)
    due = [name for name in owed.names if name in ids and ids[name] not in owned]
    unnotified = (*(name for name in grants.unnotified if ids.get(name) in owned), *due)
    if not unnotified:
        return
    if is_busy and due:
        raise Unavailable

    if due:
        item = _store(table, owed, item, Grants(topia.session.deadline.at + CALL_SECONDS, unnotified))
    with Parallel() as calls:
        visitor_id = calls.start(_find_visitor, topia, owed)
        granted = [calls.start(_grant, topia, owed.profile_id, ids[name]) for name in due]
    for each in granted:
        each.result()
    _tell(topia, owed, visitor_id.result(), unnotified)
    still_unnotified = tuple(name for name in grants.unnotified if name not in unnotified)
    _store(table, owed, item, Grants(grants.busy_until, still_unnotified) if is_busy else Grants())


def _store(table: Table, owed: Badges, item: Item | None, grants: Grants) -> Item:
    """Raises WriteConflict if another click has written since `item` was read."""
    writer = Writer(GRANTS, table, grants_key(owed.profile_id), item, GRANTS.open(item), most_losses=1)
    return writer.update(lambda _: Change(grants)).item


def _grant(topia: Topia, profile_id: str, badge_id: str) -> None:
    may_have_worked = False

    def attempt() -> None:
        nonlocal may_have_worked
        if may_have_worked:
            clock.sleep(min(SETTLE_SECONDS, topia.session.deadline.remaining))
            if badge_id in topia.inventory(profile_id):
                return
        try:
            topia.grant(profile_id, badge_id)
        except Uncertain:
            may_have_worked = True
            raise

    clock.retry(attempt, when=is_transient, tries=_TRIES, deadline=topia.session.deadline)


def _find_visitor(topia: Topia, owed: Badges) -> int | None:
    """None if the player has left. A refresh changes their id, and a stranger may get the old one."""
    try:
        return topia.visitor_ids().get(owed.profile_id)
    except TopiaError:
        return owed.visitor_id


def _tell(topia: Topia, owed: Badges, visitor_id: int | None, names: Collection[str]) -> None:
    try:
        for name in names if visitor_id is not None else ():
            topia.toast(f"parlor-badge-{name}", f"New badge: {name}", BADGES[name].praise, to=visitor_id)
    except Gone:
        if (new_id := _find_visitor(topia, owed)) != visitor_id:  # They have just refreshed, or left.
            _tell(topia, owed, new_id, names)
