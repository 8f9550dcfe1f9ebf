"""AWS's services, played by moto. No other file imports it."""

import json
import threading
from collections import defaultdict
from types import SimpleNamespace
from typing import Any, Self

from botocore import xform_name
from botocore.handlers import BUILTIN_HANDLERS
from botocore.parsers import JSONParser
from moto.core.exceptions import JsonRESTError
from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.dynamodb.comparisons import get_filter_expression
from moto.dynamodb.exceptions import TransactionCanceledException
from moto.dynamodb.models import dynamodb_backends
from moto.dynamodb.models.utilities import dynamo_json_dump
from moto.dynamodb.responses import DynamoHandler
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.test import Client

from parlor_tools.offline import OFFLINE
from parlor_tools.serving import Request, Response, Server

ACCOUNT = DEFAULT_ACCOUNT_ID
REGION = OFFLINE["AWS_REGION"]

Json = dict[str, Any]

_WRITES = ("PutItem", "UpdateItem", "DeleteItem")
_ITEM_OPERATIONS = (*_WRITES, "GetItem", "TransactWriteItems", "Query", "Scan")
_moto = Client(DomainDispatcherApplication(create_backend_app), use_cookies=False)
_endpoints: set[str] = set()
_written: defaultdict[str, dict[tuple[str, str], None]] = defaultdict(dict)
"""By table, the keys in the order that they were first written."""

# moto checks a write's condition and makes the write in separate steps, and its state is the process's.
_one_at_a_time = threading.Lock()


class Cloud(Server):
    """A loopback endpoint. This process's own calls about DynamoDB's items skip the socket."""

    def __init__(self) -> None:
        super().__init__(cloud)

    def __enter__(self) -> Self:
        _endpoints.add(self.url)
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        _endpoints.discard(self.url)
        super().__exit__()


def cloud(request: Request) -> Response:
    """Answer a call to any service. Its signature says which; an unsigned call is a public read from S3."""
    service, _, operation = request.headers.get("x-amz-target", "").partition(".")
    if service.startswith("DynamoDB_") and operation in _ITEM_OPERATIONS:
        return Response.of_json(reply := call_dynamodb(operation, json.loads(request.body)), _status(reply))
    with _one_at_a_time:
        answer = _moto.open(
            request.path,
            method=request.method,
            query_string=request.query,
            headers=request.headers,
            data=request.body,
        )
    return Response(answer.status_code, answer.data, tuple(answer.headers))


def call_dynamodb(operation: str, request: Json) -> Json:
    """The reply's JSON. That of a refusal also holds `Error`, as boto3 would add it."""
    with _one_at_a_time:
        try:
            return dict(json.loads(dynamo_json_dump(_run(operation, request))))
        except JsonRESTError as refusal:
            error = {"Code": refusal.error_type.rpartition("#")[2], "Message": refusal.message}
            return dict(json.loads(str(refusal.description)), Error=error)


def take_written_keys(table_name: str) -> list[Json]:
    """Of the items that have been changed or deleted since this was last asked."""
    with _one_at_a_time:
        return [{"pk": {"S": pk}, "sk": {"S": sk}} for pk, sk in _written.pop(table_name, {})]


def _run(operation: str, request: Json) -> object:
    if operation == "TransactWriteItems":
        return _transact([each["Update"] for each in request["TransactItems"]])
    handler = DynamoHandler()
    handler.body, handler.current_account, handler.region = request, ACCOUNT, REGION
    result = getattr(handler, xform_name(operation))().result
    if operation in _WRITES:
        key = request.get("Key") or request["Item"]
        _written[request["TableName"]][key["pk"]["S"], key["sk"]["S"]] = None
    return result


def _transact(updates: list[Json]) -> Json:
    """With moto's conditions and updates. Its own transaction would first copy the whole table."""
    reasons: list[tuple[str | None, str, Json | None]] = []
    for update in updates:
        item = dynamodb_backends[ACCOUNT][REGION].get_item(update["TableName"], update["Key"])
        terms = update["ExpressionAttributeNames"], update["ExpressionAttributeValues"]
        if get_filter_expression(update["ConditionExpression"], *terms).expr(item):
            reasons.append((None, "", None))
        else:
            reasons.append(("ConditionalCheckFailed", "", item.to_json()["Attributes"] if item else None))
    if any(code for code, _, _ in reasons):
        raise TransactionCanceledException(reasons)
    for update in updates:
        _run("UpdateItem", update)
    return {}


def _status(reply: Json) -> int:
    return 400 if "Error" in reply else 200


def _answer_in_process(model: Any, params: Json, **_: object) -> tuple[Any, Json] | None:
    if model.name not in _ITEM_OPERATIONS or params["url"].rstrip("/") not in _endpoints:
        return None
    reply = call_dynamodb(model.name, json.loads(params["body"]))
    if "Error" not in reply:  # boto3 gives binary values as bytes.
        raw = {"status_code": 200, "headers": {}, "body": json.dumps(reply).encode()}
        reply = JSONParser().parse(raw, model.output_shape)
    return SimpleNamespace(status_code=_status(reply)), reply


BUILTIN_HANDLERS.append(("before-call", _answer_in_process))  # So general that all other hooks run first.
