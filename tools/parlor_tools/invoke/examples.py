"""The OpenAPI document for `parlor dev` to serve, and what makes its examples work there.

The examples are the samples, which hold placeholders. Real ids and tokens in their place would go stale.
"""

import json
import re
import threading
from typing import Any

from parlor_tools.invoke.events import SAMPLE_COOKIE, Event, first_sample
from parlor_tools.invoke.runner import Runner
from parlor_tools.local import LocalStack
from parlor_tools.local.gateway import NoRoute, response_of
from parlor_tools.project import ROOT
from parlor_tools.serving import App, Request, Response
from parlor_tools.simulator import Simulator

_PLACEHOLDER = re.compile("SAMPLE-(ASSET|NONCE|TOKEN|ROOM|MATCH)")


def document_of(stack: LocalStack) -> App:
    """The document as it is true of this stack, which may be without the web's routes."""

    def serve(request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return Response.of_json({"message": "Method Not Allowed"}, 405)
        document: dict[str, Any] = json.loads((ROOT / "docs/openapi.json").read_bytes())
        served = {key.split()[1] for each in stack.functions.values() for key in each.spec.routes}
        document["paths"] = {path: each for path, each in document["paths"].items() if path in served}
        document["servers"][0]["url"] = stack.url
        return Response.of_json(document)

    return serve


class Examples:
    """An App for `/api/`. It runs a request that holds a placeholder as `parlor invoke` would."""

    def __init__(self, stack: LocalStack, simulator: Simulator) -> None:
        self._gateway = stack.gateway
        self._runner = Runner(stack, simulator, skips_waits=False)
        self._one_at_a_time = threading.Lock()

    def __call__(self, request: Request) -> Response:
        texts = request.path, request.headers.get("authorization", ""), request.body.decode(errors="replace")
        if not any(map(_PLACEHOLDER.search, texts)):
            return self._gateway(request)
        try:
            function, event = self._gateway.route(request)
        except NoRoute:
            return self._gateway(request)
        with self._one_at_a_time:
            return response_of(self._runner.invoke(function.name, _from_a_player(event)).reply)


def _from_a_player(event: Event) -> Event:
    """Only the samples' people sit in their room and their match, and few clients let one choose a cookie."""
    is_theirs = any(cookie.startswith(SAMPLE_COOKIE) for cookie in event.get("cookies", ()))
    if is_theirs or not _PLACEHOLDER.search(event["rawPath"]):
        return event
    return event | {"cookies": first_sample(event["routeKey"]).get("cookies", [])}
