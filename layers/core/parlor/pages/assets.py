"""The files that browsers may fetch, under one fingerprint so that modules can import each other by name."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

from parlor.games import GAMES
from parlor.pages.bundle import SHARED, bundle

STATIC = Path(__file__).parent / "static"
CONTENT_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
# A game's folder also holds its rules and its word lists, which must never be served.
_GAME_FILES = ("*.js", "board.css", "icon.svg", "card.png")
# Types are written in comments, which a browser need not fetch.
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_IMPORT = re.compile(r'^(?:import|export)\b[^;]*?"\./([\w-]+\.js)";', re.MULTILINE)


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    """By name: `room.js`, or `reversi/board.js`. Each of the site's own scripts is a bundle."""
    fingerprint: str
    root: str = "/static/"

    def url(self, name: str) -> str:
        return f"{self.root}{self.fingerprint}/{name}"

    def text(self, name: str) -> str:
        return self.files[name].decode()

    def modules(self, name: str) -> list[str]:
        """A module and all that it imports from its folder. Preloading them saves a round trip a level."""
        folder = name[: name.rfind("/") + 1]
        found = [name]
        for module in found:
            imported = (folder + each for each in _IMPORT.findall(self.text(module)))
            found += [each for each in imported if each in self.files and each not in found]
        return [self.url(module) for module in found]

    def board(self, game_id: str) -> dict[str, list[str]]:
        """What a page loads to draw a game. The first module is the board."""
        script, style = f"{game_id}/board.js", f"{game_id}/board.css"
        return {
            "modules": self.modules(script if script in self.files else "plain-board.js"),
            "styles": [self.url(style)] if style in self.files else [],
        }

    def icon(self, game_id: str | None = None) -> str | None:
        """A game's or the site's, as a data URL: a request for each could start a Lambda instance."""
        drawing = self.files.get(f"{game_id}/icon.svg" if game_id else "icon.svg")
        return "data:image/svg+xml," + quote(drawing.strip(), safe=" =:/,.<>\"'()") if drawing else None

    def card(self, game_id: str) -> str:
        """The game's Open Graph picture, or else the site's."""
        own = f"{game_id}/card.png"
        return self.url(own if own in self.files else "card.png")


def assets() -> Assets:
    return _read(tuple((game_id, game.folder) for game_id, game in GAMES.items()))


@cache
def _read(folders: tuple[tuple[str, Path], ...]) -> Assets:
    paths = {path.name: path for path in STATIC.iterdir() if path.suffix in CONTENT_TYPES}
    for game_id, folder in folders:
        paths |= {f"{game_id}/{path.name}": path for kind in _GAME_FILES for path in folder.glob(kind)}
    files = {name: path.read_bytes() for name, path in sorted(paths.items())}
    scripts = {name: files[name].decode() for name in files if name.endswith(".js") and "/" not in name}
    files |= {
        name: _COMMENT_LINES.sub("", bundle(name, scripts)).encode() for name in scripts if name != SHARED
    }
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(f"{name}:{len(content)}:".encode() + content)
    return Assets(files, digest.hexdigest()[:10])
