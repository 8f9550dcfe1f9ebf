"""Text from players and servers, made fit for a terminal."""

import os
import sys
from collections.abc import Iterable, Sequence

import wcwidth

from parlor.admin.report import escaped


def clipped(text: str, cells: int) -> str:
    text = escaped(text)
    return text if wcwidth.width(text) <= cells else f"{wcwidth.clip(text, 0, cells - 1).rstrip()}…"


def columns(rows: Iterable[Sequence[str]]) -> list[str]:
    """Rows of equal length, lined up by the room that their characters take."""
    cells = [[escaped(cell) for cell in row] for row in rows]
    widths = [max(map(wcwidth.width, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(wcwidth.ljust, row, widths)).rstrip() for row in cells]


def print_lines(lines: Iterable[str], *, has_bom: bool = False) -> None:
    """Print in UTF-8, whatever the locale: a name can be in any script."""
    text = "".join(f"{escaped(line)}\n" for line in lines)
    try:
        sys.stdout.buffer.write(text.encode("utf-8-sig" if has_bom else "utf-8"))
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has had enough. The rest goes nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
