"""The boards that can be placed: every registered game."""

from collections.abc import Mapping
from dataclasses import replace

from parlor.canvas.setup import BOARD_OPTIONS
from parlor.games import GAMES, Option
from parlor.games.registry import AnyGame
from parlor_tools.simulator.models import Json
from parlor_tools.simulator.replies import Refused

_NUMBERS = ("any", "0", "1", "2", "3")


def catalog() -> list[Json]:
    return [
        {
            "id": game.id,
            "name": game.name,
            "options": [
                {"key": each.key, "label": each.label, "choices": each.choices, "default": each.default}
                for each in _options(game)
            ],
        }
        for game in GAMES.values()
    ]


def choose(game_id: str, chosen: Mapping[str, str]) -> dict[str, str]:
    """The query of a key asset's webhook."""
    if game_id not in GAMES:
        raise Refused(400, f"The game must be one of: {', '.join(GAMES)}.")
    query = {"game": game_id}
    for option in _options(GAMES[game_id]):
        value = option.match(chosen.get(option.key, option.default))
        if value is None:
            raise Refused(400, f"{option.label} must be one of: {', '.join(option.choices)}.")
        if value != option.default:
            query[option.key] = value
    return query


def title_of(query: Mapping[str, str]) -> str:
    game = GAMES[query["game"]]
    chosen = ((each, query.get(each.key) or each.default) for each in _options(game))
    return ", ".join(
        [game.name, *(f"{o.label.lower()} {value}" for o, value in chosen if value != o.default)]
    )


def _options(game: AnyGame) -> tuple[Option, ...]:
    offered = (each for each in BOARD_OPTIONS if game.has_bot or each.key != "bot")
    return (*game.options, *(replace(each, choices=each.choices or _NUMBERS) for each in offered))
