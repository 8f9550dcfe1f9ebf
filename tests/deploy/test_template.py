"""The template as CloudFormation gets it: after `sam build` and SAM's transform."""

import json
import re
import subprocess
from copy import deepcopy

import pytest

from parlor_tools.local.template import Template
from tests.deploy.built import SAM_TOOLS, SWITCHES, deployed, of_type, parameters_for, translated

pytestmark = pytest.mark.built

DAY = 24 * 3600


@pytest.fixture(scope="module")
def everything():
    return deployed(parameters_for(SWITCHES))


def test_cfn_lint_passes_with_each_condition_on_and_off_and_catches_a_cycle(tmp_path):
    assert set(SWITCHES) == {name for name in translated()["Conditions"] if not name.startswith("Serverless")}
    settings = {"none": [], "all": SWITCHES} | {name: [name] for name in SWITCHES}
    templates = {name: deployed(parameters_for(on)) for name, on in settings.items()}
    templates["unsettled"], templates["cycle"] = translated(), deepcopy(templates["none"])
    of_type(templates["cycle"], "Lambda::Function")["ClickFunction"]["Description"] = {"Ref": "Api"}
    for name, template in templates.items():
        (tmp_path / name).write_text(json.dumps(template))
    # What settling leaves unused, and the nested Fn::If that SAM writes for a conditional route.
    expected = ["W2001", "W8001", "W1028"]
    command = [SAM_TOOLS / "cfn-lint", "--format=json", "--ignore-checks", *expected, "-t", *templates]
    found = json.loads(subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE).stdout)
    assert [(each["Filename"], each["Message"]) for each in found if each["Filename"] != "cycle"] == []
    assert {each["Rule"]["Id"] for each in found} == {"E3004"}


def test_only_the_topia_key_and_secret_must_be_given_and_only_the_secret_is_hidden():
    parameters = translated()["Parameters"].items()
    assert [name for name, each in parameters if "Default" not in each] == [
        "InteractiveKey",
        "InteractiveSecret",
    ]
    assert [name for name, each in parameters if each.get("NoEcho")] == ["InteractiveSecret"]


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("InteractiveSecret", ["none", " a-b_c "], ["", " "]),
        (
            "AppUrl",
            ["", "https://a.example/api/", "https://a.example/b/api"],
            ["a.example/api/", "https://a"],
        ),
        ("DomainName", ["", "games.example.com"], ["https://a.example", "a.example/", "Games.Example.com"]),
        ("CertificateArn", ["", SWITCHES["HasDomain"]["CertificateArn"]], ["1a2b-3c4d", "games.example.com"]),
        ("ArtUrl", ["", "https://a.example/art"], ["my-bucket", "s3://my-bucket"]),
        ("GoogleKeyArn", ["", SWITCHES["HasSheets"]["GoogleKeyArn"]], ["google", "-----BEGIN PRIVATE KEY"]),
    ],
)
def test_a_mistyped_parameter_is_refused_before_anything_is_made(name, good, bad):
    pattern = translated()["Parameters"][name]["AllowedPattern"]
    assert [value for value in good + bad if re.fullmatch(pattern, value)] == good


def test_the_secret_goes_to_secrets_manager_and_nowhere_else(everything):
    parts = (everything["Resources"] | everything["Outputs"]).items()
    assert [name for name, each in parts if "InteractiveSecret" in json.dumps(each)] == ["TopiaSecret"]


def test_no_other_parameter_makes_cloudformation_write_over_a_rotated_secret(everything):
    secret = {"SecretString": {"Ref": "InteractiveSecret"}}
    assert of_type(everything, "SecretsManager::Secret") == {"TopiaSecret": secret}


def test_a_plain_stack_has_the_canvas_the_drawer_and_its_socket_and_nothing_for_the_web_or_sheets():
    plain = deployed({})
    api = of_type(plain, "ApiGatewayV2::Api")["Api"]
    routes = {f"{method} {path}" for path, methods in api["Body"]["paths"].items() for method in methods}
    commands = ("open", "sit", "move", "resign", "claim", "here", "rematch", "stand")
    tasks = ("boards", "setup", "add", "remove", "clear", "report", "reset-standings", "forget")
    assert routes == {
        "post /api/reset",
        "post /api/select-player/{player}",
        "post /api/click/{column}",
        *(f"get /api/drawer/{name}" for name in ("view", "standings", "{proxy+}")),
        *(f"post /api/drawer/{name}" for name in commands),
        *(f"post /api/admin/{name}" for name in tasks),
        "get /api/system/health",
        "head /api/system/health",
    }
    assert {stage["StageName"] for stage in of_type(plain, "ApiGatewayV2::Stage").values()} == {
        "$default",
        "live",
    }
    assert [route["RouteKey"] for route in of_type(plain, "ApiGatewayV2::Route").values()] == [
        "$connect",
        "$disconnect",
    ]
    assert [name for name in plain["Resources"] if re.search("Sheets|Google|Rooms|Booth|Pages", name)] == []


def test_the_web_is_turned_on_by_any_way_of_saying_so():
    answers = translated()["Parameters"]["Web"]["AllowedValues"]
    assert [each for each in answers if "WebUrl" in deployed({"Web": each})["Outputs"]] == [
        "on",
        "true",
        "True",
    ]


def test_an_admin_with_art_of_their_own_gets_no_bucket():
    own = deployed({"ArtUrl": "https://art.example.com/"})
    assert of_type(own, "S3::Bucket") == {}
    variables = of_type(own, "Lambda::Function")["ClickFunction"]["Environment"]["Variables"]
    assert variables["S3_BUCKET"] == {"Ref": "ArtUrl"}


def test_a_new_layer_asks_for_a_new_upload_of_the_art(everything):
    layer = everything["Resources"]["Artwork"]["Properties"]["Layer"]
    assert layer in of_type(everything, "Lambda::Function")["ArtworkFunction"]["Layers"]


def test_only_the_art_is_public(everything):
    public = [
        name for name, each in everything["Resources"].items() if '"Principal": "*"' in json.dumps(each)
    ]
    assert public == ["ArtBucketPolicy"]
    (statement,) = of_type(everything, "S3::BucketPolicy")["ArtBucketPolicy"]["PolicyDocument"]["Statement"]
    assert statement["Action"] == ["s3:GetObject"]
    assert statement["Resource"] == {"Fn::Sub": "${ArtBucket.Arn}/art/*"}


@pytest.mark.parametrize(
    ("app_url", "webhook"),
    [
        ("", "https://abc.execute-api.eu-west-1.amazonaws.com/api/reset"),
        ("https://games.example.com/api/", "https://games.example.com/api/reset"),
        ("https://api.example.com/games/api", "https://api.example.com/games/api/reset"),
    ],
)
def test_the_outputs_give_the_exact_webhook(app_url, webhook):
    known = {"AppUrl": app_url, "Api": "abc", "AWS::Region": "eu-west-1", "AWS::URLSuffix": "amazonaws.com"}
    assert Template(known).resolve(translated()["Outputs"]["WebhookUrl"]["Value"]) == webhook


@pytest.mark.parametrize(
    ("given", "complaints"),
    [
        (SWITCHES["HasDomain"], []),
        ({"DomainName": "games.example.com"}, ["DomainName needs CertificateArn."]),
        (
            SWITCHES["HasDomain"] | SWITCHES["HasAppUrl"],
            ["DomainName takes the place of AppUrl, which must be blank."],
        ),
    ],
)
def test_half_a_domain_or_two_are_refused_before_anything_is_made(given, complaints):
    rules = [
        rule for rule in Template(given).resolve(translated()["Rules"]).values() if rule["RuleCondition"]
    ]
    failed = [each for rule in rules for each in rule["Assertions"] if not each["Assert"]]
    assert [each["AssertDescription"] for each in failed] == complaints


def test_one_parameter_sets_the_rate_of_both_apis_and_the_traffic_that_sets_off_the_alarm(everything):
    template = Template({"RequestsPerSecond": "20"})
    stages = template.resolve(of_type(everything, "ApiGatewayV2::Stage")).values()
    assert [stage["DefaultRouteSettings"]["ThrottlingRateLimit"] for stage in stages] == ["20", "20"]
    alarm = template.resolve(of_type(everything, "CloudWatch::Alarm")["TrafficAlarm"])
    count, math = alarm["Metrics"]
    seconds = count["MetricStat"]["Period"]

    def goes_off(rate):
        names = {count["Id"]: rate * seconds, "PERIOD": lambda _: seconds}
        return eval(math["Expression"], names) >= alarm["Threshold"]

    assert [goes_off(rate) for rate in (1.9, 2)] == [False, True]


def test_the_access_log_tells_why_a_request_failed_but_not_who_sent_it_or_to_which_room(everything):
    line = of_type(everything, "ApiGatewayV2::Stage")["ApiApiGatewayDefaultStage"]["AccessLogSettings"][
        "Format"
    ]
    assert "\n" not in line  # API Gateway refuses that, and a line without the request's id.
    logged = {value.removeprefix("$context.") for value in json.loads(line).values()}
    assert logged >= {"requestId", "routeKey", "integrationErrorMessage"}
    assert [each for each in logged if re.search("path|query|identity", each, re.IGNORECASE)] == []


def test_every_function_logs_to_the_stacks_own_group(everything):
    for function in of_type(everything, "Lambda::Function").values():
        assert function["LoggingConfig"] == {"LogGroup": {"Ref": "Logs"}}


def test_each_api_may_call_the_functions_that_it_routes_to(everything):
    routed = json.dumps([of_type(everything, f"ApiGatewayV2::{kind}") for kind in ("Api", "Integration")])
    allowed = {each["FunctionName"]["Ref"] for each in of_type(everything, "Lambda::Permission").values()}
    assert allowed == set(re.findall(r"functions/\$\{(\w+)\.Arn\}", routed))


def test_rows_outlast_an_outage_of_three_days_and_then_become_dead_letters(everything):
    queue = of_type(everything, "SQS::Queue")["SheetsQueue"]
    retried_for = queue["VisibilityTimeout"] * queue["RedrivePolicy"]["maxReceiveCount"]
    assert 3 * DAY < retried_for < queue["MessageRetentionPeriod"]
    assert (
        queue["VisibilityTimeout"] >= 6 * of_type(everything, "Lambda::Function")["SheetsFunction"]["Timeout"]
    )
    (source,) = of_type(everything, "Lambda::EventSourceMapping").values()
    # Without this, Lambda deletes the rows that the function says are still waiting.
    assert source["FunctionResponseTypes"] == ["ReportBatchItemFailures"]


def test_every_alarm_reaches_the_admins_address(everything):
    alarms = of_type(everything, "CloudWatch::Alarm").values()
    (subscription,) = of_type(everything, "SNS::Subscription").values()
    assert [alarm["AlarmActions"] for alarm in alarms] == [[subscription["TopicArn"]]] * 6
