"""The text of a file that someone typed."""

import json
import logging

from bs4 import UnicodeDammit

logging.getLogger("bs4.dammit").disabled = True  # It warns that an empty file could not be decoded.


def decode(content: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order mark.

    Files this short defeat statistical guesses. Like JSON they start in ASCII, which tells their UTF.
    """
    return (
        UnicodeDammit(content, user_encodings=[json.detect_encoding(content), "cp1252"]).unicode_markup or ""
    )
