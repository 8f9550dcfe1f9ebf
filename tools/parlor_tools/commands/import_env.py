"""`parlor import-env`: the `sam deploy` command for a Node app's settings. It writes no file."""

import argparse
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from parlor.errors import Misconfigured
from parlor.settings import Settings, given_settings
from parlor_tools.cli import CommandError
from parlor_tools.envfile import read_env_file

PARAMETERS = {
    "INTERACTIVE_KEY": "InteractiveKey",
    "APP_URL": "AppUrl",
    "S3_BUCKET": "ArtUrl",
    "INSTANCE_DOMAIN": "InstanceDomain",
    "INSTANCE_PROTOCOL": "InstanceProtocol",
    "TEXT_ASSET_ID": "TextAssetId",
    "WEB_IMAGE_ASSET_ID": "WebImageAssetId",
    "COMMIT_HASH": "CommitHash",
    "GOOGLESHEETS_SHEET_ID": "SheetId",
    "GOOGLESHEETS_SHEET_RANGE": "SheetRange",
    "GOOGLESHEETS_CLIENT_EMAIL": "GoogleClientEmail",
}
SECRETS = ("INTERACTIVE_SECRET", "GOOGLESHEETS_PRIVATE_KEY")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the Node app's .env file")


def run(arguments: argparse.Namespace) -> None:
    given = given_settings(read_env_file(arguments.file))
    overrides = [_override(name, value) for name, value in _parameters(given, arguments.file).items()]
    command = shlex.join(["sam", "deploy", "--guided", "--parameter-overrides", *overrides])
    sys.stdout.buffer.write(
        f"{command}\n".encode()
    )  # UTF-8 in any locale: a tab's name can be in any script.
    sys.stdout.flush()
    for note in _notes(given):
        print(f"\n{note}", file=sys.stderr)


def _parameters(given: Mapping[str, str], path: Path) -> dict[str, str]:
    if "INTERACTIVE_KEY" not in given:
        raise CommandError(f"{path} does not set INTERACTIVE_KEY. Is it the Node app's .env file?")
    carried = {name: given[name] for name in PARAMETERS if name in given}
    for name, value in carried.items():
        # An unclosed quote swallows the next lines, and those can hold a secret.
        if re.search(r"[\x00-\x1f\x7f-\x9f]", value) or any(
            secret in value for secret in (*SECRETS, "PRIVATE KEY")
        ):
            raise CommandError(f"{name} in {path} must be one line of text. Is a quote left open?")
        if value == given.get("INTERACTIVE_SECRET") and value != "none":
            raise CommandError(f"{name} in {path} is the same as INTERACTIVE_SECRET, so it is not shown.")
    carried |= _as_parlor_reads(carried, path)
    return {PARAMETERS[name]: value for name, value in carried.items()}


def _as_parlor_reads(carried: Mapping[str, str], path: Path) -> dict[str, str]:
    """The settings, checked and tidied by the functions' own model, since the template is stricter."""
    try:
        settings = Settings.load(("INTERACTIVE_KEY",), carried)
    except Misconfigured as error:
        raise CommandError(f"In {path}, {error.message}") from None
    return {name: value for name, value in settings.model_dump(by_alias=True).items() if name in carried}


def _override(name: str, value: str) -> str:
    """One argument as SAM reads it: it splits at spaces, and drops quotes, even after the shell has."""
    if re.search(r"""[\s"']""", value):
        value = '"{}"'.format(value.replace('"', r"\""))
    return f"{name}={value}"


def _notes(given: Mapping[str, str]) -> Iterator[str]:
    yield "Run that in Parlor's folder, after `sam build`. Press Enter to keep each value."
    source = "INTERACTIVE_SECRET's value" if "INTERACTIVE_SECRET" in given else "your Topia secret"
    yield f"When it asks for InteractiveSecret, paste {source}. SAM neither shows nor saves it."
    if "GOOGLESHEETS_SHEET_ID" in given:
        yield (
            "Google's key is given as a secret's ARN. Save GOOGLESHEETS_PRIVATE_KEY's value in a file\n"
            "outside the repository (Google's JSON key file will do too), and store it:\n"
            "  aws secretsmanager create-secret --name parlor-google --secret-string file://THAT_FILE \\\n"
            "    --query ARN --output text\n"
            "When SAM asks for GoogleKeyArn, paste the ARN that this prints."
        )
    if "APP_URL" in given:
        yield (
            "AppUrl is where buttons will send their clicks. Keep it if that domain moves to Parlor.\n"
            "If not, take it out of the command, or clicks will go on reaching the Node app."
        )
    if "S3_BUCKET" in given:
        yield (
            "Warning: the Node app's S3_BUCKET lacks Parlor's newer pictures, and even Connect 4 shows\n"
            "some: the last move, the winning line and the bot's button. Unless the art is your own, take\n"
            "ArtUrl out, and the stack hosts them all. If it is, add those of `parlor art --out DIR` to it."
        )
    if "INSTANCE_DOMAIN" not in given:
        yield (
            "This uses api.topia.io even with `--config-env stage`, because --parameter-overrides replaces\n"
            "what samconfig.toml has. For Topia's stage, add InstanceDomain=api-stage.topia.io."
        )
    # Only names that look like settings: a stray line of a key can end in `=` too.
    unused = [name for name in given if name not in (*PARAMETERS, *SECRETS) and re.fullmatch("[A-Z_]+", name)]
    if unused:
        yield f"Not needed on AWS: {', '.join(unused)}."
