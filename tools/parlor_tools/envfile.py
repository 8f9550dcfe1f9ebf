"""Reads a .env file as people save it. Nothing in it is expanded, and no error quotes it."""

import io
import re
from pathlib import Path

from dotenv.parser import parse_stream

from parlor_tools.cli import CommandError
from parlor_tools.decoding import decode

MAX_BYTES = 1024 * 1024

_NAME = r"^([ \t]*(?:export[ \t]+)?[\w.-]+[ \t]*)"
_PEM = r"-----BEGIN [A-Z ]+-----[\w+/=\s\\]*?-----END [A-Z ]+-----(?:\\n)?"

# Forms that python-dotenv lacks, each rewritten, on the same lines, as one that it has.
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (rf"{_NAME}:[ \t]", r"\1="),
        (rf"{_NAME}=[ \t]*({_PEM})", r'\1="\2"'),
        (rf'{_NAME}=[ \t]*[`“‘]([^`”’"]*)[`”’]', r'\1="\2"'),
        (rf"""{_NAME}=[ \t]*('[^"\n]+'![\w:$]+)""", r'\1="\2"'),  # A range on a tab: 'Class 4'!A:G
    ]
]


def read_env_file(path: Path) -> dict[str, str]:
    """The file's settings, by their names in upper case. Of a name given twice, the last counts."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise CommandError(f"{path} is too large for a .env file: the limit is 1 MB.")
    text = re.sub(r"\r*\n|\r", "\n", decode(content))
    # Invisible characters, which come with text that is pasted from a page or joined from two files.
    text = re.sub("[\ufeff\u200b\x1a]", "", text).replace("\xa0", " ")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    settings = {}
    for binding in parse_stream(io.StringIO(text)):
        if binding.key and binding.value is not None and re.fullmatch(r"[\w.-]+", binding.key):
            settings[binding.key.upper()] = binding.value.strip()
        elif binding.key or binding.error:
            source = binding.original.string
            line = binding.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise CommandError(
                f"Cannot read line {line} of {path}. It should be NAME=value, with any quote closed."
            )
    return settings
