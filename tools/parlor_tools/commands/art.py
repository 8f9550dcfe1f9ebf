"""`parlor art`: draw the pictures from their scripts, or copy the canvas's pictures to a folder."""

import argparse
import shutil
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from types import ModuleType

from PIL.Image import Image, Quantize

import parlor
from parlor.games import GAMES, art, gallery
from parlor.games.registry import AnyGame
from parlor_tools import badge_art, cards
from parlor_tools.cli import CommandError
from parlor_tools.project import ROOT

Drawing = tuple[Path, Image]
"""A picture as its script draws it, with the file that holds it."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument("games", nargs="*", default=[], metavar="game", help="draw only these games' pictures")
    what.add_argument("--out", type=Path, metavar="DIR", help="draw nothing: copy the canvas's pictures here")


def run(arguments: argparse.Namespace) -> None:
    try:
        print(_copy(arguments.out.expanduser()) if arguments.out else _redraw(arguments.games))
    except OSError as error:
        raise CommandError(f"Cannot write {error.filename}: {error.strerror}.") from error


def shared_drawings() -> Iterator[Drawing]:
    yield from _canvas_drawings(art, Path(art.__file__).parent)
    yield Path(parlor.__file__).parent / "pages/static/card.png", cards.site_card()
    for name, picture in badge_art.pictures().items():
        yield ROOT / "docs/images/badges" / name, picture


def game_drawings(game: AnyGame) -> Iterator[Drawing]:
    """One at a time, because a card is made from the emblems' files."""
    if find_spec(name := f"parlor.games.{game.folder.name}.art"):
        script = import_module(name)
        yield from _canvas_drawings(script, game.folder)
        if hasattr(script, "emblem"):
            yield game.folder / "emblem.png", script.emblem()
    yield game.folder / "card.png", cards.card(game)


def _canvas_drawings(script: ModuleType, folder: Path) -> list[Drawing]:
    pictures = script.pictures() if hasattr(script, "pictures") else {}
    return [(folder / "pictures" / name, picture) for name, picture in pictures.items()]


def _redraw(game_ids: Sequence[str]) -> str:
    if unknown := [game_id for game_id in game_ids if game_id not in GAMES]:
        raise CommandError(f"There is no game {unknown[0]!r}. The games are {', '.join(GAMES)}.")
    games = [game_drawings(GAMES[game_id]) for game_id in game_ids or GAMES]
    count = 0
    for path, picture in chain(*games, [] if game_ids else shared_drawings()):
        path.parent.mkdir(exist_ok=True)
        # A palette makes an opaque card a third of the size. It would roughen transparent edges.
        small = picture.quantize(method=Quantize.FASTOCTREE) if picture.mode == "RGB" else picture
        small.save(path, optimize=True)
        count += 1
    return f"Drew {count} pictures."


def _copy(folder: Path) -> str:
    """A file that is there already stays: it may be the admin's own art."""
    folder.mkdir(parents=True, exist_ok=True)
    pictures = gallery.pictures()
    missing = [name for name in pictures if not (folder / name).exists()]
    for name in missing:
        shutil.copyfile(pictures[name], folder / name)
    kept = len(pictures) - len(missing)
    return f"Copied {len(missing)} pictures to {folder}." + (f" Kept {kept} that were there." if kept else "")
