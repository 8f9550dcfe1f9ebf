"""The whole stack, put together from the template."""

import os
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, Self

import boto3

from parlor import aws
from parlor.games.gallery import pictures
from parlor_tools.local.cloud import ACCOUNT, REGION, Cloud, cloud
from parlor_tools.local.gateway import Gateway
from parlor_tools.local.lambdas import Function
from parlor_tools.local.sockets import SocketApi
from parlor_tools.local.template import Template
from parlor_tools.offline import OFFLINE
from parlor_tools.serving import HOST, App, Request, Response, Server

KEY = "local-interactive-key"
SECRET = "local-interactive-secret-that-guards-nothing"


class LocalStack:
    """Serves the template's routes on `host`, for the length of a `with` block.

    The functions run in this process, so their settings are in `os.environ` for that long.
    `environment` adds to those settings, or replaces them. `web` is the template's Web parameter.
    """

    def __init__(
        self, port: int = 0, environment: Mapping[str, str] | None = None, host: str = HOST, web: str = "on"
    ) -> None:
        self._server = Server(self._serve, port, host)
        self._cloud = Cloud()
        self.sockets = SocketApi(host)
        self.before_serving: Callable[[], None] = lambda: None
        """Runs once the table exists."""
        self.after_change: Callable[[], None] = lambda: None
        """Runs before the server answers any request but a GET or a HEAD."""
        self._running = ExitStack()
        self.url = self._server.url
        # moto's state is shared by all the stacks of a process.
        self.table_name = self._bucket = f"parlor-{secrets.token_hex(4)}"
        self._template = Template(
            {
                "AWS::StackName": "parlor",
                "AWS::Region": REGION,
                "AWS::AccountId": ACCOUNT,
                "InteractiveKey": KEY,
                "Web": web,
                "Table": self.table_name,
                "ArtBucket": self._bucket,
            }
        )
        self.functions = {spec.folder.name: Function(spec) for spec in self._template.functions()}
        self.sockets.routes = {
            key: each for each in self.functions.values() for key in each.spec.socket_routes
        }
        self.environment = self._settings() | dict(environment or {})
        self.gateway = Gateway(self.functions.values(), self.url.removeprefix("http://"))
        self._mounts: dict[str, App] = {"/art/": self._art}

    def __enter__(self) -> Self:
        with ExitStack() as starting:
            starting.enter_context(self.configured())
            starting.enter_context(self._cloud)
            self._create_resources()
            starting.callback(self.clear)
            self.before_serving()
            starting.enter_context(self.sockets)
            starting.enter_context(self._server)
            self._running = starting.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    @contextmanager
    def configured(self) -> Iterator[None]:
        """Put this stack's settings in the environment, in place of the user's AWS settings."""
        hidden = [name for name in os.environ if name.startswith("AWS_")]
        before = {name: os.environ.pop(name, None) for name in {*hidden, *self.environment}}
        os.environ.update({name: value for name, value in self.environment.items() if value})
        aws.forget_clients()
        try:
            yield
        finally:
            for name, value in before.items():
                if value is None:
                    os.environ.pop(name, None)
                else:
                    os.environ[name] = value
            aws.forget_clients()

    def handle(self, request: Request) -> Response:
        """Answer a request as the server would, with no socket."""
        for prefix, app in self._mounts.items():
            if request.path.startswith(prefix):
                return app(request)
            if f"{request.path}/" == prefix:
                query = f"?{request.query}" if request.query else ""
                return Response(308, headers=(("Location", prefix + query),))
        return self.gateway(request)

    def post(self, url: str, body: object) -> Response:
        """Deliver a webhook, with no socket."""
        return self.gateway(Request.webhook(url, body))

    def event(self, request: Request) -> dict[str, Any]:
        """The event that API Gateway makes of a request."""
        return self.gateway.route(request)[1]

    def invoke(self, function: str, event: Mapping[str, Any]) -> Any:
        """Run a function, named by its folder. What it raises is raised here."""
        return self.functions[function].invoke(event)

    def mount(self, prefix: str, app: App) -> None:
        """Send what is under a prefix, such as `/topia/`, to another app. It sees the whole path."""
        self._mounts = self._mounts | {prefix: app}

    def warm_up(self) -> None:
        """Load now what the first click would wait for."""
        for function in self.functions.values():
            if function.is_routed:
                function.load()
        aws.dynamodb().describe_table(TableName=self.table_name)

    def items(self) -> list[dict[str, Any]]:
        """All that the table holds, as DynamoDB sends it."""
        pages = self._dynamodb.get_paginator("scan").paginate(TableName=self.table_name)
        return [item for page in pages for item in page["Items"]]

    def restore(self, items: list[dict[str, Any]]) -> None:
        """Make the table hold exactly these."""
        self.clear()
        for item in items:
            self._dynamodb.put_item(TableName=self.table_name, Item=item)

    def clear(self) -> None:
        """Empty the table."""
        for item in self.items():
            self._dynamodb.delete_item(TableName=self.table_name, Key={"pk": item["pk"], "sk": item["sk"]})

    def _serve(self, request: Request) -> Response:
        response = self.handle(request)
        if request.method not in ("GET", "HEAD"):
            self.after_change()
        return response

    def _settings(self) -> dict[str, str]:
        declared = {
            name: value
            for function in self.functions.values()
            for name, value in function.spec.environment.items()
        }
        unproxied = ",".join(filter(None, [HOST, os.environ.get("no_proxy") or os.environ.get("NO_PROXY")]))
        local = {
            "AWS_ENDPOINT_URL": self._cloud.url,
            "no_proxy": unproxied,
            "INTERACTIVE_KEY": KEY,
            "INTERACTIVE_SECRET": SECRET,
            "INTERACTIVE_SECRET_ARN": "",
            # Nothing listens there: the real Topia is never the default.
            "INSTANCE_DOMAIN": f"{HOST}:9",
            "INSTANCE_PROTOCOL": "http",
            "APP_URL": f"{self.url}/api/",
            "S3_BUCKET": f"{self.url}/art/",
            "SOCKET_URL": self.sockets.url,
            "SOCKET_API_URL": self.sockets.management_url,
            "SHEETS_QUEUE_URL": "",
            "PARLOR_BACKEND": "local",
        }
        return declared | OFFLINE | local

    def _create_resources(self) -> None:
        # Not the functions' clients: their timeouts are short, and moto loads a service at its first call.
        self._dynamodb, s3 = boto3.client("dynamodb"), boto3.client("s3")
        schema = self._template.table_schema()
        self._dynamodb.create_table(TableName=self.table_name, BillingMode="PAY_PER_REQUEST", **schema)
        s3.create_bucket(Bucket=self._bucket)
        for name, path in pictures().items():
            s3.put_object(
                Bucket=self._bucket,
                Key=f"art/{name}",
                Body=path.read_bytes(),
                ContentType="image/png",
                ACL="public-read",
            )

    def _art(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return Response.of_json({"message": "Method Not Allowed"}, 405)
        return cloud(Request("GET", f"/{self._bucket}{request.path}"))
