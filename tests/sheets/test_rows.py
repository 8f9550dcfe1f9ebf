import json
from contextlib import suppress
from pathlib import Path

import boto3
import httpx
import pytest

from parlor import clock
from parlor.errors import Misconfigured
from parlor.secrets import KEEP_SECONDS
from parlor.settings import SHEETS, Settings
from parlor.sheets import spreadsheet
from parlor_tools.local.lambdas import Function
from parlor_tools.local.template import Template, read_template
from parlor_tools.project import TEMPLATE
from parlor_tools.serving import Response, Server
from tests.sheets.queues import Queue
from tests.sheets.stand_in import EMAIL, SHEET_ID, WRITES_PER_MINUTE, Google, api_error, grant_error


def row(name):
    return ["2026-03-14", "15:09:26", "identity-1", name, "Connect 4", "completions", "my-world"]


def message(name):
    return json.dumps({"format": 1, "row": row(name)})


class Sheets:
    """The template's function, between its queues and Google."""

    def __init__(self, google, url, monkeypatch):
        self.google, self.queue, self.dead_letters = google, Queue(), Queue()
        self.set = monkeypatch.setenv
        self.key_arn = boto3.client("secretsmanager").create_secret(
            Name=self.queue.url.rpartition("/")[2], SecretString=google.key
        )["ARN"]
        known = {
            "SheetId": SHEET_ID,
            "GoogleClientEmail": EMAIL,
            "GoogleKeyArn": self.key_arn,
            "SheetsDeadLetters": self.dead_letters.url,
        }
        (spec,) = [spec for spec in Template(known).functions() if spec.folder.name == "sheets"]
        for name, value in (spec.environment | {"GOOGLESHEETS_ENDPOINT_URL": url}).items():
            self.set(name, value)
        self.function = Function(spec)

    def win(self, *names):
        for name in names:
            self.queue.send(message(name))
        self.poll()

    def poll(self):
        return self.queue.feed(self.function.invoke)

    def names(self, tab="Sheet1"):
        return [row[3] for row in self.google.tabs[tab]]


@pytest.fixture
def sheets(stack, monkeypatch):
    google = Google()
    with Server(google) as server:
        yield Sheets(google, server.url, monkeypatch)


def test_a_message_in_the_first_format_becomes_a_row(sheets):
    sheets.queue.send(Path(__file__).with_name("message-format-1.json").read_text(encoding="utf-8"))
    sheets.poll()
    assert sheets.google.tabs["Sheet1"] == [row("Zoë 🎲")]
    assert sheets.queue.take() == sheets.dead_letters.take() == []


def test_a_name_that_looks_like_a_formula_stays_text(sheets):
    sheets.win("=1+1")
    assert sheets.names() == ["=1+1"]


def test_notes_below_the_table_are_not_written_over(sheets):
    sheets.google.tabs["Sheet1"] += [row("Ada"), [], ["a note"]]
    sheets.win("Bo", "Cy")
    assert sheets.google.tabs["Sheet1"] == [row("Ada"), row("Bo"), row("Cy"), [], ["a note"]]


@pytest.mark.parametrize(
    ("typed", "tab"), [("", "Sheet1"), ("'Wins 1/2 #?%'!A:G", "Wins 1/2 #?%"), (" 勝者 ", "勝者")]
)
def test_rows_go_to_the_range_that_is_set(sheets, typed, tab):
    sheets.google.tabs = {tab: []}
    sheets.set("GOOGLESHEETS_SHEET_RANGE", typed)
    sheets.win("Ada")
    assert sheets.names(tab) == ["Ada"]


def test_the_spreadsheets_whole_address_serves_as_its_id(sheets):
    sheets.set("GOOGLESHEETS_SHEET_ID", f"https://docs.google.com/spreadsheets/d/{SHEET_ID}/edit?gid=0#gid=0")
    sheets.win("Ada")
    assert sheets.names() == ["Ada"]


SAVED_AS = {
    "newlines": lambda key: key,
    "escapes": lambda key: key.replace("\n", "\\n"),
    "quoted": json.dumps,
    "crlf": lambda key: key.replace("\n", "\r\n"),
    "key file": lambda key: "\ufeff" + json.dumps({"type": "service_account", "private_key": key}, indent=2),
}


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.slow
def test_the_key_works_however_it_was_saved(sheets, form):
    sheets.set("GOOGLESHEETS_PRIVATE_KEY_ARN", "")
    sheets.set("GOOGLESHEETS_PRIVATE_KEY", SAVED_AS[form](sheets.google.key))
    sheets.win("Ada")
    assert sheets.names() == ["Ada"]


def test_one_sign_in_serves_many_wins(sheets):
    sheets.win("Ada")
    sheets.win("Bo")
    assert (sheets.names(), len(sheets.google.tokens)) == (["Ada", "Bo"], 1)


def test_a_token_that_google_has_revoked_is_replaced(sheets):
    sheets.win("Ada")
    sheets.google.tokens.clear()
    sheets.win("Bo")
    sheets.poll()
    assert sheets.names() == ["Ada", "Bo"]


def test_a_rotated_key_is_used_without_a_deploy(sheets, monkeypatch):
    sheets.win("Ada")
    sheets.google.replace_key()
    sheets.google.tokens.clear()
    boto3.client("secretsmanager").put_secret_value(SecretId=sheets.key_arn, SecretString=sheets.google.key)
    later = clock.now() + KEEP_SECONDS
    monkeypatch.setattr(clock, "now", lambda: later)
    sheets.win("Bo")
    assert sheets.names() == ["Ada", "Bo"]


OUTAGES = {
    "429": api_error(429, "Quota exceeded"),
    "500": api_error(500, "Internal error encountered."),
    "503": api_error(503, "The service is currently unavailable."),
    "busy": grant_error("temporarily_unavailable", "Try again", 503),
    "html 502": Response(502, b"<html>Server Error</html>"),
    "html 403": Response(403, b"<html>Sorry...</html>"),
    "html 200": Response(200, b"<html>Maintenance</html>"),
    "cut": ConnectionError(),
}


@pytest.mark.parametrize("where", ["token", "append"])
@pytest.mark.parametrize("outage", OUTAGES)
@pytest.mark.slow
def test_rows_wait_out_an_outage_and_arrive_once_in_order(sheets, where, outage):
    sheets.google.faults[where] = OUTAGES[outage]
    sheets.win("Ada")
    sheets.win("Bo")
    assert sheets.names() == []
    sheets.google.faults.clear()
    sheets.poll()
    assert sheets.names() == ["Ada", "Bo"]
    assert sheets.queue.take() == sheets.dead_letters.take() == []


@pytest.mark.parametrize("cause", ["an outage", "a missing setting"])
def test_a_row_that_has_waited_an_hour_is_past_the_alarms_threshold(sheets, cause, monkeypatch, capsys):
    alarm = read_template(TEMPLATE)["Resources"]["WaitingRowsAlarm"]["Properties"]

    def alarmed():
        (line,) = [line for line in capsys.readouterr().out.splitlines() if "CloudWatchMetrics" in line]
        return max(json.loads(line)[alarm["MetricName"]]) >= alarm["Threshold"]

    sheets.google.faults["append"] = api_error(503, "Down.")
    sheets.win("Ada")
    assert not alarmed()
    in_an_hour = clock.now() + 3601
    monkeypatch.setattr(clock, "now", lambda: in_an_hour)
    if cause == "a missing setting":
        sheets.set("GOOGLESHEETS_SHEET_ID", "")
    with suppress(Misconfigured):
        sheets.poll()
    assert alarmed()


def test_rows_wait_when_google_is_too_slow(sheets, monkeypatch):
    def too_slow(request):
        raise httpx.ReadTimeout("timed out")

    monkeypatch.setattr(spreadsheet, "_http", httpx.Client(transport=httpx.MockTransport(too_slow)))
    sheets.win("Ada")
    assert sheets.queue.take() == [message("Ada")]


def test_rows_wait_while_the_key_cannot_be_read(sheets):
    boto3.client("secretsmanager").delete_secret(SecretId=sheets.key_arn)
    sheets.win("Ada")
    assert sheets.queue.take() == [message("Ada")]


@pytest.mark.slow
def test_wins_beyond_the_minutes_quota_arrive_in_the_next(sheets):
    winners = [f"Player {n}" for n in range(WRITES_PER_MINUTE + 3)]
    for name in winners:
        sheets.win(name)
    assert sheets.names() == winners[:WRITES_PER_MINUTE]
    sheets.google.minute += 1
    sheets.poll()
    assert sheets.names() == winners


MISTAKES = {
    "Share the spreadsheet": lambda sheets: sheets.google.editors.clear(),
    "Check SheetId": lambda sheets: sheets.set("GOOGLESHEETS_SHEET_ID", "another"),
    "Check that SheetRange": lambda sheets: sheets.set("GOOGLESHEETS_SHEET_RANGE", "Shet1"),
    "Google refused the key": lambda sheets: sheets.google.replace_key(),
    "live key of GoogleClientEmail": lambda sheets: sheets.set("GOOGLESHEETS_CLIENT_EMAIL", "a@example.com"),
    "neither a PEM": lambda sheets: sheets.set("GOOGLESHEETS_PRIVATE_KEY", sheets.google.key[:900]),
}


@pytest.mark.parametrize("advice", MISTAKES)
@pytest.mark.slow
def test_a_mistake_in_the_set_up_makes_dead_letters_and_the_log_says_how_to_fix_it(sheets, advice, caplog):
    key = sheets.google.key
    MISTAKES[advice](sheets)
    sheets.win("Ada", "Bo")
    assert (sheets.queue.take(), sheets.dead_letters.take()) == ([], [message("Ada"), message("Bo")])
    logged = repr([vars(record) for record in caplog.records])
    assert advice in logged
    assert [text for text in ("Ada", key.splitlines()[1], *sheets.google.tokens) if text in logged] == []


UNREADABLE = {
    "not json": "{",
    "not an object": "[]",
    "nested": "[" * 5000,
    "newer format": json.dumps({"format": 2, "row": row("Ada")}),
    "short": json.dumps({"format": 1, "row": ["a"]}),
    "not text": message(None),
    "too long for a cell": message("🎲" * 25_001).replace("\\ud83c\\udfb2", "🎲"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
@pytest.mark.slow
def test_an_unreadable_message_is_set_aside_untouched_and_holds_up_no_other(sheets, kind):
    sheets.queue.send(UNREADABLE[kind])
    sheets.win("Bo")
    assert sheets.names() == ["Bo"]
    assert (sheets.queue.take(), sheets.dead_letters.take()) == ([], [UNREADABLE[kind]])


def test_a_dead_letter_that_cannot_be_set_aside_stays_in_the_queue(sheets):
    sheets.set("SHEETS_DEAD_LETTERS_URL", sheets.dead_letters.url.replace("rows-", "gone-"))
    sheets.queue.send("{")
    sheets.win("Bo")
    assert (sheets.names(), sheets.queue.take()) == (["Bo"], ["{"])


def test_missing_settings_are_named_together():
    with pytest.raises(Misconfigured, match="GOOGLESHEETS_CLIENT_EMAIL, GOOGLESHEETS_PRIVATE_KEY, SHEETS_"):
        Settings.load(SHEETS, {"GOOGLESHEETS_SHEET_ID": SHEET_ID, "GOOGLESHEETS_CLIENT_EMAIL": " "})
