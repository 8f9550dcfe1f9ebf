"""Topia's routes, and which of them a request is for."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

_WORLD = "/world/(?P<world>[^/]+)"
_ASSET = f"{_WORLD}/assets/(?P<target>[^/]+)"
_VISITOR = f"{_WORLD}/visitors/(?P<target>[^/]+)"
_USER = "/user/inventory/(?P<target>[^/]+)"

ROUTES = {
    "visitor": f"GET {_VISITOR}",
    "visitors": f"GET {_WORLD}/visitors",
    "scene": f"GET {_WORLD}/assets-with-scene-drop-id/(?P<target>[^/]*)",
    "drop": f"POST {_WORLD}/assets",
    "delete": f"DELETE {_ASSET}",
    "text": f"PUT {_ASSET}/set-custom-text",
    "image": f"PUT {_ASSET}/set-webimage-layers",
    "move": f"PUT {_ASSET}/set-position",
    "link": f"PUT {_ASSET}/change-click-type",
    "edit": f"PUT {_ASSET}",
    "exists": f"GET {_WORLD}/dropped-asset/(?P<target>[^/]+)/exists",
    "asset": f"GET {_ASSET}",
    "data": f"GET {_ASSET}/data-object",
    "analytics": f"PUT {_ASSET}/update-data-object",
    "webhook": f"POST {_WORLD}/webhooks",
    "webhooks": f"GET {_WORLD}/webhooks",
    "particle_id": "GET /particles",
    "particle": f"POST {_WORLD}/particles",
    "activity": f"POST {_WORLD}/set-activity",
    "toast": f"PUT {_VISITOR}/fire-toast",
    "drawer": f"PUT {_VISITOR}/open-iframe",
    "catalogue": "GET /inventory/",
    "inventory": f"GET {_USER}/get-user-inventory-items",
    "grant": f"PUT {_USER}/grant-user-inventory-item",
    "visitor_inventory": f"GET {_VISITOR}/get-visitor-inventory-items",
    "visitor_grant": f"PUT {_VISITOR}/grant-visitor-inventory-item",
}
_PATTERNS = {purpose: re.compile(route.replace(" ", " /api/v1")) for purpose, route in ROUTES.items()}


@dataclass(frozen=True)
class Route:
    purpose: str
    world: str = ""
    target: str = ""
    """The id in the path: an asset's, a visitor's, a profile's or a scene's."""


def find_route(method: str, path: str) -> Route:
    line = f"{method} {path}"
    for purpose, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(line):
            return Route(purpose, **{name: unquote(part) for name, part in found.groupdict().items()})
    return Route("unknown")
