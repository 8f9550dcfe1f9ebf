import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from openapi.document import PATH, api_routes, generate
from parlor_tools.invoke.events import filled, sample
from parlor_tools.invoke.runner import open_runner
from parlor_tools.invoke.state import State
from parlor_tools.project import ROOT

AGAIN = "Run `make openapi`, and commit docs/openapi.json."
DOCUMENT = json.loads(PATH.read_bytes())
OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_it_is_current():
    is_current = generate() == PATH.read_text(encoding="utf-8")
    assert is_current, AGAIN


def test_it_has_every_api_route_of_the_template():
    assert sorted(OPERATIONS) == sorted(api_routes()), AGAIN


@pytest.mark.parametrize(("heading", "tags"), [("Webhooks", {"canvas"}), ("Rooms", {"rooms", "booth"})])
def test_it_has_every_error_that_the_manual_has(heading, tags):
    section = (ROOT / "docs/reference/routes.md").read_text().split(f"## {heading}")[1].partition("## ")[0]
    rows = re.findall(r"^\| [45]\d\d[^|]*\|([^|]*)\|", section, re.MULTILINE)
    described = {
        code
        for operation in OPERATIONS.values()
        if tags & set(operation["tags"])
        for response in operation["responses"].values()
        for code in response["description"].split(", ")
    }
    missing = set(re.findall(r"`(\w+)`", "".join(rows))) - described
    assert not missing, f"Add them to their routes' `raises`. {AGAIN}"


@pytest.fixture(scope="class")
def api():
    """A server with a board, a room and a booth match, and the ids that reach them."""
    with open_runner() as runner:
        runner.restore(State())
        for name in ("click", "room-move", "match-view"):
            runner.invoke(runner.function_for(sample(name)), sample(name))
        yield runner, schemathesis.openapi.from_dict(DOCUMENT)


@pytest.mark.slow
class TestAgainstTheServer:
    def test_the_document_is_valid_openapi(self, api):
        assert api[1].validate() is None

    @pytest.mark.parametrize("route", sorted(OPERATIONS))
    def test_whatever_is_sent_the_answer_is_as_described(self, api, route):
        runner, schema = api
        method, path = route.split()
        operation, live = schema[path][method], runner.placeholders("/api/reset")
        content = OPERATIONS[route].get("requestBody", {}).get("content", {})
        example = filled(content.get("application/json", {}).get("example", {}), live)
        if "assetId" in example:  # Only its own routes get the admin, whose every reset is a rebuild.
            example = filled(json.loads(sample("reset" if "/admin/" in path else "click")["body"]), live)
        cookie = dict([sample("room-create")["cookies"][0].split("=")])
        ids = {"code": live["SAMPLE-ROOM"], "id": live["SAMPLE-MATCH"], "column": "2", "player": "1"}

        def send(case):
            case.call_and_validate(base_url=runner.stack.url, checks=CHECKS, timeout=60)

        def as_ada(case):
            """Random ids and nonces would never get past the door."""
            case.path_parameters = {name: ids[name] for name in case.path_parameters or {}}
            case.cookies, case.query = cookie, {}
            if isinstance(case.body, dict):
                case.body = case.body | example if "assetId" in example else example | case.body
            return case

        cases = operation.as_strategy()
        if content:
            cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

        @settings(
            max_examples=10,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases, st.booleans())
        def check(case, is_known):
            send(as_ada(case) if is_known else case)

        body = {"body": example, "media_type": "application/json"} if content else {}
        send(as_ada(operation.Case(path_parameters=dict.fromkeys(re.findall(r"{(\w+)}", path), ""), **body)))
        check()
