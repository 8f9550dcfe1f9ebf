"""The stack's two lists of words reach every function, and fit beside its other settings."""

import json

from parlor.settings import MAX_ALLOWED_LENGTH, MAX_BLOCKED_LENGTH, Settings
from parlor_tools.dev_settings import DevSettings
from parlor_tools.local.template import Template, read_template
from parlor_tools.project import TEMPLATE

LAMBDAS_LIMIT = 4096
STACK = "parlor-of-some-school"
SECRET = f"arn:aws:secretsmanager:ap-northeast-1:123456789012:secret:TopiaSecret-{'x' * 12}-abcdef"
EVERYTHING_ON = {
    "AWS::StackName": STACK,
    "Table": f"{STACK}-Table-{'X' * 13}",
    "TopiaSecret": SECRET,
    "Artwork.Url": f"https://{STACK}-artbucket-{'x' * 12}.s3.ap-northeast-1.amazonaws.com/{'x' * 16}",
    "SheetsQueue": f"https://sqs.ap-northeast-1.amazonaws.com/123456789012/{STACK}-SheetsQueue-{'x' * 12}",
    "SocketApi": "x" * 10,
    "AWS::Region": "ap-northeast-1",
    "AWS::URLSuffix": "amazonaws.com",
    "InteractiveKey": "x" * 20,
    "Web": "on",
    "DomainName": "games.some-school.example.jp",
    "CommitHash": "f" * 40,
    "SheetId": "x" * 44,
    "GoogleClientEmail": "parlor-results@some-school-123456.iam.gserviceaccount.com",
    "GoogleKeyArn": SECRET,
}


def test_the_longest_lists_in_japanese_reach_every_function_within_lambdas_limit():
    parameters = read_template(TEMPLATE)["Parameters"]
    blocked = "ば" * parameters["BlockedWords"]["MaxLength"]
    allowed = "な" * parameters["AllowedNames"]["MaxLength"]
    assert (len(blocked), len(allowed)) == (MAX_BLOCKED_LENGTH, MAX_ALLOWED_LENGTH)
    for function in Template(EVERYTHING_ON | {"BlockedWords": blocked, "AllowedNames": allowed}).functions():
        assert Settings.load(environment=function.environment).allowed_names == allowed
        as_sent = json.dumps(function.environment, ensure_ascii=False, separators=(",", ":"))
        assert len(as_sent.encode()) <= LAMBDAS_LIMIT


def test_parlor_dev_passes_the_allowed_names_on():
    given = {"ALLOWED_NAMES": "Nigar, Kike"}
    assert DevSettings.choose(None, None, {}, given).for_functions == given
