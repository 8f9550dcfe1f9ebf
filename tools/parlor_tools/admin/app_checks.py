"""What anyone can check of a running app, with no AWS credentials."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from PIL import Image

from parlor import __version__
from parlor.errors import Misconfigured, Unavailable
from parlor.games import gallery
from parlor_tools.admin.check_result import CheckResult, failed, noted, passed
from parlor_tools.admin.health import App, Unhealthy, find_app
from parlor_tools.admin.http_client import HttpClient, NoReply
from parlor_tools.admin.target import api_urls
from parlor_tools.admin.terminal import clipped
from parlor_tools.cli import CommandError

_REQUIRED = {
    "INTERACTIVE_KEY": "InteractiveKey",
    "INTERACTIVE_SECRET": "InteractiveSecret",
    "S3_BUCKET": "ArtUrl",
}
_REQUIRED_BY_SHEETS = {
    "GOOGLESHEETS_CLIENT_EMAIL": "GoogleClientEmail",
    "GOOGLESHEETS_PRIVATE_KEY": "GoogleKeyArn",
}
_BEYOND_ANY_BOARD = 999_999
_ART_FIX = (
    "Upload the files of `parlor art --out DIR` there and make them public."
    " Or run `sam build && sam deploy` with ArtUrl blank, and the stack hosts this release's."
)


def check_app(client: HttpClient, apis: Sequence[str]) -> Iterator[CheckResult]:
    try:
        app = find_app(client, apis)
    except Unhealthy as fault:
        yield failed("health", fault.text, fault.fix)
        return
    yield passed("health", f"Parlor {app.version} answers at {app.api}")
    if app.version != __version__:
        yield noted(
            "version",
            f"This command is from Parlor {__version__}, and checks for that release's pictures.",
            "Update the older of the two: `git pull`, then `sam build && sam deploy`.",
        )
    yield from _check_settings_and_table(client, app)
    if app.settings.get("INTERACTIVE_KEY", "").lower() == "none":
        yield _check_web_only(client, app)
    if "APP_URL" in app.settings:
        yield _check_app_url(client, app)
    if "S3_BUCKET" in app.settings:
        yield _check_pictures(client, app.settings["S3_BUCKET"])


def _check_settings_and_table(client: HttpClient, app: App) -> Iterator[CheckResult]:
    needed = _REQUIRED | (_REQUIRED_BY_SHEETS if "GOOGLESHEETS_SHEET_ID" in app.settings else {})
    missing = {name: parameter for name, parameter in needed.items() if name not in app.settings}
    # A click that is known to fail would only set off the errors alarm.
    code, detail = (Misconfigured.code, "") if missing.keys() & _REQUIRED else _probe(client, app)
    if missing:
        fix = f"Run `sam deploy --guided`, and give {', '.join(missing.values())}."
        yield failed("settings", f"Not set: {', '.join(missing)}.", fix)
    elif code == Misconfigured.code:
        yield failed(
            "settings", detail, "Run `sam deploy --guided`, and undo changes made in Lambda's console."
        )
    else:
        yield passed("settings", "All that are needed are set.")
    yield _probe_result(code, detail)


def _probe(client: HttpClient, app: App) -> tuple[object, str]:
    """Click beyond any board. That is refused after the table is read, and before Topia is called."""
    click = {
        "interactivePublicKey": app.settings["INTERACTIVE_KEY"],
        "urlSlug": f"parlor-doctor-{secrets.token_hex(4)}",
        "assetId": "none",
        "visitorId": 1,
        "interactiveNonce": "none",
    }
    try:
        reply = client.fetch(f"{app.api}click/{_BEYOND_ANY_BOARD}", post=click)
    except NoReply as cause:
        return None, str(cause)
    code, message = reply.fields.get("code"), reply.fields.get("message")
    return code, clipped(str(message), 300) if code else reply.summary


def _probe_result(code: object, detail: str) -> CheckResult:
    match code:
        case "bad_column":
            return passed("table", "A test click read it.")
        case Misconfigured.code:
            return noted("table", "No click can read it until the settings are right.")
        case Unavailable.code:
            fix = 'The log\'s "dynamodb failed" line says why. Is it there, and may CanvasRole read it?'
            return failed("table", "A test click could not read it.", fix)
    fix = "Look for ClickFunction's error in the stack's LogGroup, then `sam build && sam deploy`."
    return failed("table", f"A test click failed before it showed whether the table works ({detail}).", fix)


def _check_web_only(client: HttpClient, app: App) -> CheckResult:
    try:
        has_web = client.fetch(f"{app.api}games").status == 200
    except NoReply:
        has_web = False
    if has_web:
        return noted("Topia", 'The key is "none", so this stack serves only the web.')
    fix = "Run `sam deploy --guided`, and give your Topia key and secret, or turn Web on."
    return failed("Topia", 'The key is "none" and the web is not served, so nothing can be played.', fix)


def _check_app_url(client: HttpClient, app: App) -> CheckResult:
    url = app.settings["APP_URL"]
    fix = (
        "Map that domain to the API's $default stage in API Gateway, or deploy with AppUrl blank."
        " If it is the stack's DomainName, point its DNS at the DnsTarget output."
    )
    try:
        there = app if url == app.api else find_app(client, api_urls(url))
    except (Unhealthy, CommandError) as fault:
        return failed("APP_URL", f"Buttons' clicks are lost: {fault}", fix)
    if (there.version, there.settings) != (app.version, app.settings):
        return failed("APP_URL", f"Buttons' clicks go to another Parlor, at {url}", fix)
    return passed("APP_URL", f"{url} leads back to this app.")


def _check_pictures(client: HttpClient, folder: str) -> CheckResult:
    folder, names = f"{folder.rstrip('/')}/", sorted(gallery.pictures())
    with ThreadPoolExecutor(len(names)) as pool:
        faults = list(pool.map(lambda name: _picture_fault(client, folder + name), names))
    by_fault = defaultdict(list)
    for name, fault in zip(names, faults, strict=True):
        if fault:
            by_fault[fault].append(name)
    if not by_fault:
        return passed("pictures", f"All {len(names)} load from {folder}")
    groups = [
        f"{fault}: {'all' if group == names else ', '.join(group)}" for fault, group in by_fault.items()
    ]
    count = sum(map(len, by_fault.values()))
    return failed(
        "pictures", f"{count} of {len(names)} do not load from {folder} ({'; '.join(groups)}).", _ART_FIX
    )


def _picture_fault(client: HttpClient, url: str) -> str | None:
    try:
        reply = client.fetch(url, follow=True)
    except NoReply as cause:
        return str(cause)
    if reply.status != 200:
        return reply.summary
    try:
        Image.open(BytesIO(reply.body), formats=["PNG"]).verify()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return "not a whole PNG"
    return None
