"""What the board's labels, its status line and its standings say."""

import re
import unicodedata
from collections.abc import Sequence

from parlor.canvas import classroom
from parlor.canvas.setup import either_may_open, layout_of
from parlor.games import SEATS, Seat
from parlor.match import Match, Player
from parlor.names import shown_name
from parlor.store.board_format import Board
from parlor.store.results import PROFILE_PREFIX, Standing

REMATCH = "For a rematch, click your piece beside the board"

# How much of a name is kept. A Latin letter takes one column, and a Japanese one or an emoji two.
_LABEL_COLUMNS = 12
_STATUS_COLUMNS = 24

_EMPTY_SEATS = {1: "Player One", 2: "Player Two"}
_FORFEITS = {"resigned": "gave up", "abandoned": "stopped playing"}
# Controls, and the characters that would turn the text after a name back to front.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def label(match: Match, seat: Seat) -> str:
    return _name(match, seat, _LABEL_COLUMNS)


def status_line(board: Board) -> str:
    # A browser takes a text's direction from its first letter, even one that is isolated.
    status = _status(board)
    return f"\N{LEFT-TO-RIGHT MARK}{status}" if status.startswith("\N{FIRST STRONG ISOLATE}") else status


def whose_turn(match: Match) -> str:
    return f"It's {names_in_sentences(match)[match.turn]}'s turn" if match.turn else "Both players may move"


def help_line(board: Board) -> str:
    match = board.match
    names = [_isolated(_shortened(shown_name(each.player), _LABEL_COLUMNS)) for each in board.line[:2]]
    if called := len(classroom.called(board)):
        return f"Next: {' and '.join(names[:called])}. Click a seat within {classroom.KEPT_SECONDS} seconds."
    if match.is_over:
        advice = "Anyone may press Reset to free the seats."
    elif match.moves:
        advice = "To give up, use the menu. After five quiet minutes, anyone may reset."
    else:
        advice = f"{_who_opens(board)} {layout_of(match).how_to_click}"
    more = f" and {len(board.line) - len(names)} more" if len(board.line) > len(names) else ""
    return advice + (f" In line: {', '.join(names)}{more}." if names else "")


def standings(leaders: Sequence[Standing]) -> str:
    """Only those who have won are named, so that the list shames nobody."""
    lines = []
    for place, leader in enumerate((each for each in leaders if each.wins), 1):
        shown = shown_name(Player(PROFILE_PREFIX + leader.profile_id, leader.name))
        name = _isolated(_shortened(shown, _LABEL_COLUMNS))
        mark = "\N{LEFT-TO-RIGHT MARK}" if name.startswith("\N{FIRST STRONG ISOLATE}") else ""
        lines.append(f"{mark}{place}. {name}: {leader.wins} {'win' if leader.wins == 1 else 'wins'}")
    return "\n".join(["Top five", *(lines or ["No wins yet" if leaders else "No games yet"])])


def _who_opens(board: Board) -> str:
    match = board.match
    if either_may_open(board):
        return "Either player may start."
    opener = match.game.current_seat(match.state)
    return f"First move: {names_in_sentences(match)[opener]}." if opener else "Both players start at once."


def _status(board: Board) -> str:
    match = board.match
    if not any(match.players):
        return "Click on a game piece on the left or right to begin!"
    if not match.is_full:
        return "Find a second player!"
    if winner := match.status.winner:
        names, forfeit = names_in_sentences(match), match.forfeit
        why = f"{names[forfeit.loser]} {_FORFEITS[forfeit.how]}. " if forfeit else ""
        return f"{why}{names[winner]} wins!"
    if match.is_over:
        return "It's a draw! Press Reset to play again."
    if either_may_open(board):
        return "Let the game begin!"
    return f"{layout_of(match).notice(match.state, names_in_sentences(match))} {whose_turn(match)}".lstrip()


def names_in_sentences(match: Match) -> dict[Seat, str]:
    names = {seat: _name(match, seat, _STATUS_COLUMNS) for seat in SEATS}
    are_alike = _as_seen(names[1]) == _as_seen(names[2])
    return {
        seat: _isolated(name) + (f" (player {seat})" if are_alike else "") for seat, name in names.items()
    }


def _name(match: Match, seat: Seat, columns: int) -> str:
    player = match.player(seat)
    return _shortened(shown_name(player), columns) if player else _EMPTY_SEATS[seat]


def _shortened(typed: str, columns: int) -> str:
    name = " ".join(_CONTROLS.sub(" ", typed).split())
    if name.isascii() and len(name) <= columns:
        return name
    import wcwidth  # Here, because its tables would slow the cold start of boards that never need them.

    return name if wcwidth.width(name) <= columns else f"{wcwidth.clip(name, 0, columns).rstrip()}…"


def _as_seen(name: str) -> str:
    """Without case, and without characters that draw nothing."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if unicodedata.category(each) != "Cf")


def _isolated(name: str) -> str:
    """A name that runs from right to left would otherwise turn the English around it."""
    if any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name
