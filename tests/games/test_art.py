from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter

from parlor.games import GAMES, gallery
from parlor_tools.cli import main
from parlor_tools.commands.art import game_drawings, shared_drawings

SHARED = "shared"


def differs(one, two):
    """Builds of Pillow smooth edges differently, so faint differences and hairlines do not count."""
    faint = 32 if one.mode == "P" else 8  # A palette rounds colours.
    bands = ImageChops.difference(
        one.convert("RGBA").convert("RGBa"), two.convert("RGBA").convert("RGBa")
    ).split()
    return one.size != two.size or any(
        band.getextrema()[1] > faint and band.filter(ImageFilter.MinFilter(3)).getextrema()[1] > faint
        for band in bands
    )


@pytest.mark.parametrize("owner", [SHARED, *GAMES])
@pytest.mark.slow
def test_the_committed_pictures_are_what_the_scripts_draw(owner):
    drawings = dict(shared_drawings() if owner == SHARED else game_drawings(GAMES[owner]))
    stale = [
        path.name for path, drawn in drawings.items() if not path.exists() or differs(Image.open(path), drawn)
    ]
    assert not stale, "Run `parlor art`."
    for folder in {path.parent for path in drawings if path.parent.name == "pictures"}:
        assert set(folder.glob("*.png")) <= set(drawings)


def test_a_small_change_to_a_picture_is_noticed():
    board = Image.open(gallery.pictures()["board.png"])
    changed = board.copy()
    changed.paste("white", (100, 100, 104, 104))
    assert differs(board, changed)


def test_no_two_pictures_share_a_name():
    names = [path.name for path in Path(gallery.__file__).parent.glob("**/pictures/*.png")]
    assert len(names) == len(set(names))
    assert {"board.png", "crown.png"} <= set(names)


def test_an_admin_gets_a_copy_of_every_picture_and_keeps_their_own(tmp_path, capsys):
    folder = tmp_path / "my art" / "connect"
    assert main(["art", "--out", str(folder)]) == 0
    assert {path.name for path in folder.iterdir()} == set(gallery.pictures())
    (folder / "board.png").write_bytes(b"mine")
    assert main(["art", "--out", str(folder)]) == 0
    assert (folder / "board.png").read_bytes() == b"mine"
    assert f"Kept {len(gallery.pictures())}" in capsys.readouterr().out


def test_a_mistyped_game_gets_the_list_of_games(capsys):
    assert main(["art", "conect"]) == 1
    assert "connect-4, tic-tac-toe" in capsys.readouterr().err


def test_a_file_in_the_way_of_the_folder_is_named(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["art", "--out", str(tmp_path / "taken")]) == 1
    assert "taken" in capsys.readouterr().err
