"""The first round trip: Topia proves who is calling, and shows which board they are at."""

import gc
import hmac
import re
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic.alias_generators import to_camel

from parlor import aws, clock
from parlor.canvas import errors
from parlor.canvas.effects import PARTICLES
from parlor.canvas.policy import may_move_line
from parlor.canvas.render.calls import briefly
from parlor.canvas.render.scene import Addresses
from parlor.canvas.render.snapshot import Snapshot
from parlor.canvas.requests import BoardRequest, Caller, Chosen, Press, ResetBoard
from parlor.canvas.setup import plays_on_canvas
from parlor.errors import BadRequest, Misconfigured
from parlor.request import Request
from parlor.store.board_format import Board, Presence
from parlor.store.boards import MAX_ID_BYTES, BoardStore, StoredBoard
from parlor.topia import connections
from parlor.topia.client import Topia
from parlor.topia.errors import Denied, TopiaError
from parlor.topia.models import Asset, Text
from parlor.topia.session import App, Session
from parlor.topia.trips import Parallel

MAX_ID_LENGTH = 256
MAX_NONCE_LENGTH = 2048
VISIT_ERRORS = (errors.Unauthenticated, errors.WrongScene, errors.KeyGone, errors.NeedsReset, TopiaError)

# Retries of the first round trip stop here, so that a request which is accepted can be saved and drawn.
_PATIENCE_SECONDS = 12
_PARTICLE_SECONDS = 1
# What JavaScript makes of a missing value. As a scene id, these have matched every asset in a world.
BLANKS = (None, "", "undefined", "null")


def _id(value: object) -> object:
    if isinstance(value, str) and not value.strip("."):
        raise ValueError  # In a URL, dots alone would climb the path.
    if isinstance(value, str) and len(value.encode()) > MAX_ID_BYTES:
        raise ValueError
    return value


def _visitor_id(value: object) -> int:
    if not isinstance(value, int | str) or not re.fullmatch("[0-9]{1,15}", str(value)):
        raise ValueError
    return int(value)


Id = Annotated[str, Field(max_length=MAX_ID_LENGTH), BeforeValidator(_id)]


class Credentials(BaseModel):
    """What Topia sends with a click, or gives to a drawer. Nothing in it is proved yet."""

    model_config = ConfigDict(frozen=True, alias_generator=to_camel, hide_input_in_errors=True)

    interactive_nonce: str = Field(max_length=MAX_NONCE_LENGTH, repr=False)
    interactive_public_key: Id
    url_slug: Id
    visitor_id: Annotated[int, BeforeValidator(_visitor_id)]
    asset_id: Id
    scene_drop_id: Id | None = None
    profile_id: Text = Field("", max_length=MAX_ID_LENGTH)
    identity_id: Text = Field("", max_length=MAX_ID_LENGTH)

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, body: Mapping[str, Any], validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Raises BadRequest, since pydantic's own errors quote what was sent."""
        trimmed = {name: value.strip() if isinstance(value, str) else value for name, value in body.items()}
        try:
            return validate({name: each for name, each in trimmed.items() if each not in BLANKS})
        except ValidationError as invalid:
            faults = invalid.errors()
        if missing := [str(fault["loc"][0]) for fault in faults if fault["type"] == "missing"]:
            raise BadRequest(f"The body is missing {', '.join(missing)}.")
        name, kinds = str(faults[0]["loc"][0]), {"visitorId": "a whole number"}
        kinds["interactiveNonce"] = f"an id of at most {MAX_NONCE_LENGTH} characters"
        kind = kinds.get(name, f"an id of at most {MAX_ID_LENGTH} characters and {MAX_ID_BYTES} bytes")
        raise BadRequest(f"The body's {name} must be {kind}.")

    @property
    def scene_id(self) -> str:
        """A key asset that was placed by hand is in no scene, so its own id names the board's."""
        return self.scene_drop_id or self.asset_id


@dataclass(frozen=True)
class Visit:
    """A proved caller at a board. Their nonce is what lets Parlor draw."""

    request: Request
    caller: Caller
    topia: Topia
    """Signs with the key asset, because drawing can delete any other."""
    key: Asset
    hooked_id: str
    """An asset that is known to have a webhook."""
    snapshot: Snapshot
    addresses: Addresses
    store: BoardStore
    stored: StoredBoard | None
    """As read. None if nothing is built yet."""
    found: Board | None
    """As the caller saw it. Another click may have been quicker to adopt a board, and have moved on it."""
    visitors: Future[dict[str, int] | None] | None = None
    """Who is in the world, if the board has a line and Topia has been asked."""


def open_store(request: Request, credentials: Credentials) -> BoardStore:
    if credentials.interactive_public_key != request.settings.interactive_key:
        raise errors.WrongKey
    return BoardStore(request.table, credentials.url_slug, credentials.scene_id)


def connect(request: Request, credentials: Credentials) -> Topia:
    """Signs with the clicked asset, because the stored key asset may have been replaced."""
    settings = request.settings
    templates = settings.web_image_asset_id, settings.text_asset_id
    app = App(settings.topia_url, settings.interactive_key, request.read_secret(), *templates)
    who = credentials.url_slug, credentials.visitor_id, credentials.profile_id, credentials.interactive_nonce
    return Topia(Session(app, *who, credentials.asset_id, request.deadline))


def prove(
    request: Request,
    credentials: Credentials,
    topia: Topia,
    store: BoardStore,
    stored: StoredBoard | None,
    asked: BoardRequest | None,
) -> Visit:
    """Raises a Refusal unless Topia knows the visitor, and the clicked asset belongs to this board."""
    clicked_id, is_reset = credentials.asset_id, isinstance(asked, ResetBoard)
    addresses = Addresses(art=request.settings.s3_bucket, api=request.settings.app_url or _own_url(request))
    first_trip = topia.until(clock.Deadline.after(min(_PATIENCE_SECONDS, request.deadline.remaining)))
    # A key asset that was placed by hand is in no listing, and a new board's may hold a Node app's game.
    fetch = [clicked_id] if stored is None or clicked_id == store.scene_id else []
    with Parallel() as calls:
        proof = calls.start(first_trip.visitor)
        look = calls.start(Snapshot.take, first_trip, store.scene_id, stored, *fetch)
        needs_visitors = stored and asked and may_move_line(stored.board, asked)
        visitors = calls.start(visitors_of, topia) if needs_visitors else None
        for name in PARTICLES if isinstance(asked, Press | Chosen) else ():  # This may end the game.
            if topia.lacks_particle(name):
                calls.start(topia.until(clock.Deadline.after(_PARTICLE_SECONDS)).prefetch_particle, name)
    store = replace(store, table=request.table)  # Topia may have used up its time.
    try:
        visitor, snapshot = proof.result(), look.result()
        key = _find_key(topia, snapshot, stored, clicked_id, is_reset=is_reset)
        found = stored.board if stored else None
        if stored is None:
            from parlor.canvas import adoption  # Here, since a board needs it once in its life.

            found = adoption.find_board(topia, snapshot, key, clicked_id, is_reset=is_reset)
            stored = store.adopt(found) if found else None
    except Denied:
        raise errors.Unauthenticated from None
    presence = Presence(credentials.visitor_id, visitor.permanent_id, credentials.identity_id)
    has_secrets = stored is not None and not plays_on_canvas(stored.board.match)
    caller = Caller(visitor.name, presence, visitor.is_admin, _visit_of(topia.session), has_secrets)
    return Visit(
        request,
        caller,
        topia.signing_with(key.id),
        key,
        key.id if isinstance(asked, Chosen) else clicked_id,
        snapshot,
        addresses,
        store,
        stored,
        found,
        visitors,
    )


def visitors_of(topia: Topia) -> dict[str, int] | None:
    """None unless Topia says so soon. Everyone in line then keeps their place."""
    with suppress(TopiaError):
        return briefly(topia).visitor_ids()
    return None


def warm_up() -> None:
    """Do the slow part of the first click while Lambda initialises the function."""
    with suppress(*aws.AWS_ERRORS):  # The first click will meet the same fault, and report it.
        aws.dynamodb()
    with connections.shared.lend():
        pass
    gc.freeze()  # Or some click would wait while all that has been loaded is searched for garbage.


def _visit_of(session: Session) -> str:
    nonce = session.nonce.encode(errors="replace")
    return hmac.digest(session.app.secret.encode(), b"parlor visit " + nonce, "sha256")[:8].hex()


def _find_key(
    topia: Topia, snapshot: Snapshot, stored: StoredBoard | None, clicked_id: str, *, is_reset: bool
) -> Asset:
    """The board's key asset. The body names the scene, and only Topia or our own ledger proves it."""
    is_in_ledger = stored is not None and clicked_id in stored.ledger.asset_ids
    clicked = snapshot.assets.get(clicked_id) if is_in_ledger else snapshot.find(topia, clicked_id)
    if not (clicked or is_in_ledger):
        raise errors.WrongScene
    if is_reset and not (clicked and snapshot.is_key(clicked)):
        raise (
            errors.KeyOfAnotherApp if clicked and snapshot.shows_other_key(clicked) else errors.NotNamedReset
        )

    preferred = [stored.board.key_id] if stored else []
    if is_reset or not stored:
        preferred.append(clicked_id if is_reset else snapshot.scene_id)
    key = snapshot.key_asset(topia, *preferred)
    if key is None:
        raise errors.KeyGone if stored else errors.NoBoard
    if is_reset and key.id != clicked_id:
        raise errors.SecondKey
    return key


def _own_url(request: Request) -> str:
    if domain := (request.event.get("requestContext") or {}).get("domainName"):
        return f"https://{domain}/api/"
    raise Misconfigured("Missing settings: APP_URL.")
