"""Every picture that the canvas shows. The art bucket holds exactly these, side by side."""

from pathlib import Path

from parlor.games.drawer_layout import DrawerLayout
from parlor.games.options import variants
from parlor.games.registry import GAMES


def pictures() -> dict[str, Path]:
    """Files by name: those that all games share, each game's own, and the emblems that stand for a board."""
    folders = [Path(__file__).parent, *(game.folder for game in GAMES.values())]
    files = {path.name: path for folder in folders for path in sorted(folder.glob("pictures/*.png"))}
    layouts = [DrawerLayout(game) for game in GAMES.values() if not all(map(game.layout, variants(game)))]
    return {layout.picture: layout.emblem for layout in layouts} | files
