"""A drawer's token. It lets one proved player read one board for a while, and change nothing."""

from dataclasses import asdict, dataclass
from typing import Self

import jwt

from parlor import clock
from parlor.errors import Unauthorized
from parlor.request import Request

TOKEN_SECONDS = 15 * 60

_USE = "drawer token"


class BadToken(Unauthorized):
    message = "The token is missing, wrong or out of date. Open the drawer again."


@dataclass(frozen=True)
class Token:
    who: list[str]
    """The digest of each id that the player may be seated under."""
    world: str
    scene_id: str

    def sign(self, request: Request) -> str:
        return jwt.encode(
            asdict(self) | {"until": int(clock.now()) + TOKEN_SECONDS}, request.derived_key(_USE), "HS256"
        )

    @classmethod
    def read(cls, request: Request, text: str) -> Self:
        try:
            claims = jwt.decode(text.encode(errors="replace"), request.derived_key(_USE), ["HS256"])
        except jwt.InvalidTokenError:
            raise BadToken from None
        if claims.pop("until") <= clock.now():
            raise BadToken
        return cls(**claims)
