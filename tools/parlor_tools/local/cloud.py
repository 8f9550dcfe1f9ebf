"""AWS's services, played by moto. No other file imports it."""

import json
import threading
from typing import Any, Self

from botocore import xform_name
from botocore.awsrequest import AWSResponse
from botocore.handlers import BUILTIN_HANDLERS
from moto.core.exceptions import JsonRESTError
from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.dynamodb.models.utilities import dynamo_json_dump
from moto.dynamodb.responses import DynamoHandler
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.test import Client

from parlor_tools.offline import OFFLINE
from parlor_tools.serving import Request, Response, Server

ACCOUNT = DEFAULT_ACCOUNT_ID
REGION = OFFLINE["AWS_REGION"]

Json = dict[str, Any]

_ITEM_OPERATIONS = ("GetItem", "PutItem", "UpdateItem", "DeleteItem", "TransactWriteItems", "Query", "Scan")
_moto = Client(DomainDispatcherApplication(create_backend_app), use_cookies=False)
_endpoints: set[str] = set()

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
    with _one_at_a_time:
        reply = _moto.open(
            request.path,
            method=request.method,
            query_string=request.query,
            headers=request.headers,
            data=request.body,
        )
    return Response(reply.status_code, reply.data, tuple(reply.headers))


def call_dynamodb(operation: str, request: Json) -> Json:
    """The reply as boto3 would parse it, which holds `Error` if the call was refused."""
    handler = DynamoHandler()
    handler.body, handler.current_account, handler.region = request, ACCOUNT, REGION
    with _one_at_a_time:
        try:
            return dict(json.loads(dynamo_json_dump(getattr(handler, xform_name(operation))().result)))
        except JsonRESTError as refusal:
            error = {"Code": refusal.error_type.rpartition("#")[2], "Message": refusal.message}
            return dict(json.loads(str(refusal.description)), Error=error)


def _answer_in_process(model: Any, params: Json, **_: object) -> tuple[AWSResponse, Json] | None:
    if model.name not in _ITEM_OPERATIONS or params["url"].rstrip("/") not in _endpoints:
        return None
    reply = call_dynamodb(model.name, json.loads(params["body"]))
    return AWSResponse(params["url"], 400 if "Error" in reply else 200, {}, None), reply


BUILTIN_HANDLERS.append(("before-call.dynamodb", _answer_in_process))
