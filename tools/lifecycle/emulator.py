"""MiniStack on loopback, and every workaround for the ways in which it differs from AWS."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import boto3
import httpx

from bench.native import lambda_python
from lifecycle.checks import PATIENCE_SECONDS, Failure, wait_for
from parlor_tools.local.gateway import Gateway
from parlor_tools.local.lambdas import Function
from parlor_tools.local.template import FunctionSpec, Template
from parlor_tools.project import ROOT
from parlor_tools.serving import HOST, Request

_VENV = ROOT / ".venv-ministack"
_REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_API_HOST = re.compile(r"(\w+)\.execute-api\..+")

_SETTINGS = {
    "AUTH": "true",  # Enforce IAM.
    "BIND_HOST": HOST,
    "LAMBDA_EXECUTOR": "local",
    "LOG_LEVEL": "WARNING",
    # Left alone, it would listen on more ports, and stop any containers of another MiniStack.
    "IOT_MTLS_ENABLED": "0",
    "SFTP_ENABLED": "0",
    "DOCKER_HOST": "unix:///nonexistent",
}


def install() -> None:
    """It runs functions with its own Python, so its venv is made from the one that layers are built for."""
    python, _ = lambda_python()
    wanted, installed = f"{python}\n{_REQUIREMENTS.read_text()}", _VENV / ".installed"
    if not installed.exists() or installed.read_text() != wanted:
        shutil.rmtree(_VENV, ignore_errors=True)
        subprocess.run([python, "-m", "venv", _VENV], check=True)
        subprocess.run([_VENV / "bin/pip", "install", "--quiet", "--requirement", _REQUIREMENTS], check=True)
        installed.write_text(wanted)


@contextmanager
def running(folder: Path, environment: Mapping[str, str]) -> Iterator["Emulator"]:
    """Functions inherit `environment`. Their processes end with the emulator's."""
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    emulator, log = Emulator(f"http://{HOST}:{port}"), folder / "ministack.log"
    # Without PYTHONPATH, a function finds Parlor only in its layer.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    own = {"GATEWAY_PORT": str(port), "AWS_ENDPOINT_URL": emulator.url, "TMPDIR": str(folder)}
    with log.open("w") as output:
        process = subprocess.Popen(
            [_VENV / "bin/ministack"],
            cwd=folder,
            env=inherited | _SETTINGS | own | dict(environment),
            stdout=output,
            stderr=output,
            start_new_session=True,
        )

    def listening() -> bool:
        if process.poll() is not None:
            raise Failure(f"MiniStack stopped:\n{log.read_text()}")
        with socket.socket() as probe:
            return probe.connect_ex((HOST, port)) == 0

    try:
        wait_for("MiniStack to start", listening)
        yield emulator
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@dataclass(frozen=True)
class Emulator:
    url: str

    def client(self, service: str) -> Any:
        return boto3.Session().client(service, endpoint_url=self.url)  # type: ignore[call-overload]

    def adapt(self, template: dict[str, Any]) -> dict[str, Any]:
        """The template, changed only where the emulator needs it."""
        text = json.dumps(template)
        # Its Ref to a secret gives the name, where AWS gives the ARN.
        text = text.replace('{"Ref": "TopiaSecret"}', '{"Fn::GetAtt": ["TopiaSecret", "Id"]}')
        # It takes SendMessageBatch for an action of its own. On AWS, sqs:SendMessage allows both.
        text = text.replace('"sqs:SendMessage"', '"sqs:SendMessage", "sqs:SendMessageBatch"')
        # It serves APIs under a path. The template's addresses would lead a function to the real AWS.
        address = "://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}"
        text = text.replace(f"https{address}", f"{self.url}/_aws/execute-api/${{SocketApi}}")
        adapted: dict[str, Any] = json.loads(text)
        resources = adapted["Resources"]
        for name, resource in list(resources.items()):
            # It has no saved queries, and no alarms on metric math.
            if resource["Type"] == "AWS::Logs::QueryDefinition" or "Metrics" in resource.get(
                "Properties", {}
            ):
                del resources[name]
            elif resource["Type"] == "AWS::Serverless::Function":
                resources |= _routes(name, resource)
        return adapted

    def local_url(self, url: str) -> str:
        """Where the emulator serves an address on one of AWS's own hosts."""
        parts, here = urlsplit(url), urlsplit(self.url).netloc
        path = url.partition(parts.netloc)[2]
        if not (api := _API_HOST.fullmatch(parts.netloc)):
            return f"{self.url}/{parts.netloc.partition('.s3.')[0]}{path}"
        if parts.scheme == "wss":
            return f"ws://{here}/_aws/execute-api/{api[1]}{path}"
        return f"{self.url}/_aws/execute-api/{api[1]}/$default{path}"


def _routes(name: str, function: dict[str, Any]) -> dict[str, Any]:
    """It ignores the OpenAPI document that SAM writes, so a function's routes are declared as resources."""
    events = function["Properties"].get("Events", {})
    routes = {event: each["Properties"] for event, each in events.items() if each["Type"] == "HttpApi"}
    condition = {"Condition": function["Condition"]} if "Condition" in function else {}

    def resource(kind: str, **properties: Any) -> dict[str, Any]:
        properties["ApiId"] = {"Ref": "Api"}
        return {"Type": f"AWS::ApiGatewayV2::{kind}", "Properties": properties} | condition

    declared = {
        f"{name}{event}Route": resource(
            "Route",
            RouteKey=f"{route['Method']} {route['Path']}",
            Target={"Fn::Sub": f"integrations/${{{name}Integration}}"},
        )
        for event, route in routes.items()
    }
    if declared:
        declared[f"{name}Integration"] = resource(
            "Integration",
            IntegrationType="AWS_PROXY",
            IntegrationUri={"Fn::GetAtt": [name, "Arn"]},
            PayloadFormatVersion="2.0",
        )
    return declared


class Internet(httpx.BaseTransport):
    """Takes a request for any host to the emulator, so nothing leaves this machine."""

    def __init__(self, emulator: Emulator, functions: Mapping[str, str]) -> None:
        """`functions` has a stack's function names, by logical id."""
        self._emulator, self._functions = emulator, functions
        self._transport = httpx.HTTPTransport()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if "cookie" in request.headers:
            return self._invoke(request)
        headers, host = httpx.Headers(request.headers), request.url.host
        if _API_HOST.fullmatch(host) or ".s3." in host:
            url = self._emulator.local_url(str(request.url))
            del headers["host"]
        else:  # A custom domain, which it finds by the Host header.
            url = self._emulator.url + request.url.raw_path.decode()
        timeout = {"timeout": httpx.Timeout(PATIENCE_SECONDS).as_dict()}
        local = httpx.Request(
            request.method, url, headers=headers, content=request.read(), extensions=timeout
        )
        return self._transport.handle_request(local)

    def close(self) -> None:
        self._transport.close()

    def _invoke(self, request: httpx.Request) -> httpx.Response:
        """Its events lack `cookies`, so Parlor's local gateway makes the event, and Lambda is called."""
        specs = [spec for spec in Template({"Web": "on"}).functions() if spec.logical_id in self._functions]
        lambdas = self._emulator.client("lambda")
        functions = [_DeployedFunction(spec, lambdas, self._functions[spec.logical_id]) for spec in specs]
        path, query = request.url.path, request.url.query.decode()
        gateway = Gateway(functions, request.url.host)
        reply = gateway(Request(request.method, path, query, dict(request.headers), request.read()))
        return httpx.Response(reply.status, headers=reply.headers, content=reply.body)


class _DeployedFunction(Function):
    def __init__(self, spec: FunctionSpec, lambdas: Any, name: str) -> None:
        super().__init__(spec)
        self._lambdas, self._deployed_name = lambdas, name

    def invoke(self, event: Mapping[str, Any]) -> Any:
        reply = self._lambdas.invoke(FunctionName=self._deployed_name, Payload=json.dumps(event))
        result = json.load(reply["Payload"])
        return {"statusCode": 500, "body": json.dumps(result)} if "FunctionError" in reply else result
