"""Each built function with its built layers, under Lambda's runtime client, and what it asked of AWS."""

import json
import re
import subprocess
import sys
from fnmatch import fnmatchcase
from types import SimpleNamespace

import pytest

from parlor.games import GAMES
from parlor_tools.offline import OFFLINE
from parlor_tools.project import ROOT
from tests.deploy import tour
from tests.deploy.built import BUILD, of_type
from tests.deploy.deployment import EMAIL, LAYERS, SECRET, Deployment
from tests.deploy.trail import arn, queue_arn

pytestmark = pytest.mark.built

# A wildcard may stand only for what is inside a named bucket, log group or API.
WITHIN_ONE_RESOURCE = re.compile(r"[^*]+|(arn:aws:s3:::[^*]+/|[^*]+:log-group:[^*]+:|[^*]+/@connections/)\*")

QUERY_WORDS = {"filter", "and", "in", "like", "fields", "stats", "count", "as", "lines", "by", "sort", "desc"}

IMPORT_EVERYTHING = """
import importlib, pkgutil, parlor
for module in pkgutil.walk_packages(parlor.__path__, "parlor."):
    importlib.import_module(module.name)
"""

LOOK_UP_ENDPOINTS = """
import json
from botocore import loaders, regions
resolver = regions.EndpointResolver(loaders.Loader().load_data("endpoints"))
for service in ("dynamodb", "s3", "secretsmanager", "sqs", "execute-api"):
    for region in ("us-east-1", "ap-northeast-1", "cn-north-1", "us-gov-west-1"):
        print(json.dumps(resolver.construct_endpoint(service, region)))
"""


@pytest.fixture(scope="module")
def deployment(session_stack, tmp_path_factory):
    session_stack.clear()
    with session_stack.configured(), Deployment() as deployment:
        deployment.start(tmp_path_factory.mktemp("deployment"), session_stack.table_name)
        yield deployment


@pytest.fixture(scope="module")
def seen(deployment):
    with tour.browser(deployment) as browser:
        return SimpleNamespace(
            art=tour.upload_and_remove_the_art(deployment),
            status=tour.win_on_the_canvas(deployment),
            refused=tour.click_with_a_stale_nonce(deployment),
            sheet=tour.send_the_row_and_a_dead_letter(deployment),
            room=tour.move_in_a_room(deployment),
            wall=tour.move_at_the_booth(deployment),
            health=browser.get("/api/system/health"),
            pages=[browser.get(path) for path in ("/", *(f"/games/{game}" for game in GAMES))],
        )


def test_every_function_runs_and_none_crashes(deployment, seen):
    assert [name for name, each in deployment.functions.items() if not each.invocations] == []
    assert [name for name, each in deployment.functions.items() if '"crash"' in each.logged()] == []


def test_a_game_on_the_canvas_is_won_and_reaches_the_spreadsheet_once(seen):
    assert seen.status == "Ada wins!"
    (row,), dead_letters = seen.sheet
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", " ".join(row[:2]))
    assert (row[3:], dead_letters) == (["Ada", "Connect 4", "completions", "my-world"], ["unreadable"])


def test_the_art_is_uploaded_and_removed(seen):
    assert seen.art == ["SUCCESS", "SUCCESS"]


def test_the_web_is_served(seen):
    assert (seen.room["version"], seen.wall["total"]) == (2, 1)
    assert [page.status_code for page in seen.pages] == [200] * (1 + len(GAMES))


def test_health_tells_that_secrets_are_set_without_reading_them(deployment, seen):
    envs = seen.health.json()["envs"]
    assert envs["INTERACTIVE_SECRET"] == envs["GOOGLESHEETS_PRIVATE_KEY"] == "SET"
    assert (envs["S3_BUCKET"], envs["GOOGLESHEETS_SHEET_RANGE"]) == ("https://art.example/art/", "Sheet1")
    assert SECRET not in seen.health.text
    assert EMAIL not in seen.health.text
    assert deployment.trail.calls["HealthFunction"] == set()


def statements(deployment, function):
    roles, managed = (of_type(deployment.template, f"IAM::{kind}") for kind in ("Role", "ManagedPolicy"))
    role = roles[of_type(deployment.template, "Lambda::Function")[function]["Role"]["Fn::GetAtt"][0]]
    policies = role.get("Policies", []) + [managed[each["Ref"]] for each in role["ManagedPolicyArns"]]
    return [statement for policy in policies for statement in policy["PolicyDocument"]["Statement"]]


def granted(deployment, function):
    """Each action that a function's role allows, with its resource."""
    return {
        (action, deployment.source.resolve(statement["Resource"]))
        for statement in statements(deployment, function)
        for action in statement["Action"]
    }


def used(deployment, function):
    """The function's own calls, and those that Lambda makes in its name."""
    log = arn("logs", "log-group:parlor:log-stream:1")
    calls = deployment.trail.calls[function] | {("logs:CreateLogStream", log), ("logs:PutLogEvents", log)}
    if function == "SheetsFunction":
        polling = ("ReceiveMessage", "DeleteMessage", "GetQueueAttributes")
        calls |= {(f"sqs:{action}", queue_arn(deployment.queue.url)) for action in polling}
    return calls


def allows(grant, call):
    return grant[0] == call[0] and fnmatchcase(call[1], grant[1])


def test_each_function_may_make_every_call_that_it_makes(deployment, seen):
    assert [
        (function, call)
        for function in deployment.functions
        for call in used(deployment, function)
        if not any(allows(grant, call) for grant in granted(deployment, function))
    ] == []


def test_no_function_may_do_more_than_it_does(deployment, seen):
    assert [
        (function, grant)
        for function in deployment.functions
        for grant in granted(deployment, function)
        if not any(allows(grant, call) for call in used(deployment, function))
        or not WITHIN_ONE_RESOURCE.fullmatch(grant[1])
    ] == []


@pytest.mark.parametrize("function", ["ClickFunction", "DrawerFunction", "AdminFunction"])
def test_a_role_names_just_the_partitions_that_its_function_queries_or_deletes_in(deployment, seen, function):
    grants = {
        (action, key)
        for statement in statements(deployment, function)
        for condition in statement.get("Condition", {}).values()
        for key in condition["dynamodb:LeadingKeys"]
        for action in statement["Action"]
    }
    calls = deployment.trail.partitions[function]
    assert grants == {(action, re.sub("#.*", "#*", key)) for action, key in calls} != set()


def logged(deployment):
    lines = "".join(function.logged() for function in deployment.functions.values()).splitlines()
    return [json.loads(line) for line in lines if line.startswith("{")]


def test_the_alarms_and_the_dashboard_watch_metrics_that_the_functions_publish(deployment, seen):
    published = {
        (group["Namespace"], metric["Name"], dimension, line[dimension])
        for line in logged(deployment)
        for group in line.get("_aws", {}).get("CloudWatchMetrics", [])
        for (dimension,) in group["Dimensions"]
        for metric in group["Metrics"]
    }
    alarms = deployment.source.resolve(of_type(deployment.template, "CloudWatch::Alarm")).values()
    (dashboard,) = deployment.source.resolve(of_type(deployment.template, "CloudWatch::Dashboard")).values()
    widgets = json.loads(dashboard["DashboardBody"])["widgets"]
    watched = {tuple(metric[:4]) for widget in widgets for metric in widget["properties"]["metrics"]} | {
        (alarm["Namespace"], alarm["MetricName"], *alarm["Dimensions"][0].values())
        for alarm in alarms
        if "Namespace" in alarm
    }
    ours = {each for each in watched if not each[0].startswith("AWS/")}
    assert len(ours) == 6
    assert ours <= published


def test_the_saved_queries_ask_for_fields_that_are_logged(deployment, seen):
    assert seen.refused == 401  # Which logs a failed call.
    stage = of_type(deployment.template, "ApiGatewayV2::Stage")["ApiApiGatewayDefaultStage"]
    fields = {
        "Logs": {name for line in logged(deployment) for name in line},
        "AccessLogs": set(json.loads(stage["AccessLogSettings"]["Format"])),
    }
    for name, query in of_type(deployment.template, "Logs::QueryDefinition").items():
        words = set(re.findall(r"\w+", re.sub(r'"[^"]*"|/.*/|@\w+', "", query["QueryString"])))
        assert words - QUERY_WORDS <= fields[query["LogGroupNames"][0]["Ref"]], name


def test_every_module_in_the_layer_finds_what_it_imports_and_the_checkout_is_out_of_reach(deployment):
    path = ":".join(str(deployment.build.packages(layer)) for layer in LAYERS.values())
    command = deployment.build.command("-c", IMPORT_EVERYTHING + "import parlor_tools")
    ended = subprocess.run(command, env={"PYTHONPATH": path}, capture_output=True, text=True)
    assert ended.stderr.endswith("No module named 'parlor_tools'\n"), ended.stderr


def test_the_layers_trimmed_botocore_knows_the_endpoints_that_the_whole_one_does(deployment):
    layer = OFFLINE | {"PYTHONPATH": str(deployment.build.packages("core"))}
    trimmed = subprocess.check_output(deployment.build.command("-c", LOOK_UP_ENDPOINTS), env=layer)
    assert b"dynamodb.cn-north-1" in trimmed
    assert trimmed == subprocess.check_output([sys.executable, "-c", LOOK_UP_ENDPOINTS], env=OFFLINE)


@pytest.mark.parametrize("layer", LAYERS)
def test_the_layers_that_ran_are_the_arm64_ones_but_for_their_machine_code(deployment, layer):
    def names(folder):
        files = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
        return {
            str(path) for path in files if path.suffix not in (".so", ".pyc") and "-info" not in str(path)
        }

    built = BUILD / layer / "python"
    assert names(built) == names(deployment.build.packages(LAYERS[layer]))
    # An ELF header names its machine at byte 18.
    assert {path.read_bytes()[18] for path in built.rglob("*.so")} == {183}


def test_the_layer_has_the_games_files_but_not_the_code_that_draws_them():
    source, built = (
        {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}
        for folder in (ROOT / "layers/core/parlor", BUILD / "CoreLayer/python/parlor")
    )
    assert {path.name for path in source - built} == {"art.py", "brush.py"}
