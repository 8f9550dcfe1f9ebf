"""The pictures that every game's canvas shares."""

from PIL.Image import Image

from parlor.games.brush import BLUE, DARK_BLUE, DARK_YELLOW, INK, RED, SHADOW, SHINE, WHITE, YELLOW, Brush
from parlor.games.drawer_layout import ANY_GAME, EMBLEM_WIDTH


def pictures() -> dict[str, Image]:
    return {
        "crown.png": crown(),
        "bot.png": _bot_button(),
        "menu.png": _menu_button(),
        "reset-button.png": _reset_button(),
        "blank.png": Brush(4, 4).finish(),
        ANY_GAME: _any_game(),
    }


def crown(zoom: int = 1) -> Image:
    brush = Brush(96 * zoom, 80 * zoom, zoom=zoom)
    edge, gold = "#7a4d00", ("#ffe98a", "#f5b014")
    tips = [(-36, -16), (0, -28), (36, -16)]
    outline = [(-27, 22), tips[0], (-16, 0), tips[1], (16, 0), tips[2], (27, 22)]
    brush.oval((0, 31), (64, 8), SHADOW, blur=1.5)
    brush.polygon(outline, edge, grow=3.5)
    brush.polygon(outline, gold, grow=1)
    for tip in tips:
        brush.disc(tip, 7.5, edge)
        brush.disc(tip, 5, gold)
    brush.panel((0, 24), (66, 15), edge, corner=7)
    brush.panel((0, 24), (61, 10), (YELLOW, DARK_YELLOW), corner=5)
    for x, y, radius, colour in ((-19, 9, 3.5, BLUE), (0, 5, 6, RED), (19, 9, 3.5, BLUE)):
        brush.disc((x, y), radius + 1.25, edge)
        brush.disc((x, y), radius, colour)
        brush.disc((x - radius / 3, y - radius / 3), radius / 3, SHINE)
    return brush.finish()


def _menu_button() -> Image:
    brush = Brush(176, 76)
    brush.panel((0, 2), (166, 64), SHADOW, corner=22, blur=1.5)
    brush.panel((0, 0), (170, 68), WHITE, corner=24)
    brush.panel((0, 0), (166, 64), (BLUE, DARK_BLUE), corner=22)
    for y in (-10, 0, 10):
        brush.line([(-66, y), (-44, y)], 4.5, YELLOW)
    brush.text((20, -11), "Menu", 27, WHITE)
    brush.text((20, 16), "Rules and play", 14, WHITE)
    return brush.finish()


def _reset_button() -> Image:
    """The key asset of a board that was added in the Admin tab."""
    brush = Brush(176, 76)
    brush.panel((0, 2), (166, 64), SHADOW, corner=22, blur=1.5)
    brush.panel((0, 0), (170, 68), WHITE, corner=24)
    brush.panel((0, 0), (166, 64), ("#3a4478", INK), corner=22)
    brush.text((0, -11), "Reset", 27, YELLOW)
    brush.text((0, 16), "Start a new game", 14, WHITE)
    return brush.finish()


def _any_game() -> Image:
    """Stands for a game that has neither a layout nor an emblem."""
    brush = Brush(EMBLEM_WIDTH, EMBLEM_WIDTH)
    brush.panel((0, 0), (448, 448), WHITE, corner=36)
    brush.panel((0, 0), (440, 440), ("#3a4478", INK), corner=32)
    for x, colour in ((-62, RED), (62, YELLOW)):
        brush.disc((x, -50), 88, WHITE)
        brush.disc((x, -50), 82, colour)
        brush.disc((x, -50), 58, SHINE, outline=6)
    brush.text((0, 120), "Play in the menu", 44, WHITE)
    return brush.finish()


def _bot_button() -> Image:
    brush = Brush(156, 56)
    brush.panel((0, 2), (146, 44), SHADOW, corner=22, blur=1.5)
    brush.panel((0, 0), (150, 48), WHITE, corner=24)
    brush.panel((0, 0), (146, 44), ("#3a4478", INK), corner=22)
    x = -51
    brush.line([(x, -12), (x, -5)], 2, WHITE)
    brush.disc((x, -12), 2.75, YELLOW)
    brush.panel((x, 3), (29, 7), YELLOW, corner=2)
    brush.panel((x, 3), (23, 19), WHITE, corner=6)
    for side in (-1, 1):
        brush.disc((x + 5 * side, 1), 2.5, INK)
    brush.line([(x - 3.5, 7.5), (x + 3.5, 7.5)], 1.75, INK)
    brush.text((16, 0), "Play the bot", 17, WHITE)
    return brush.finish()
