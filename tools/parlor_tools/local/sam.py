"""Lets functions that `sam local` runs in containers use a local stack's table and simulated world."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from parlor_tools.cli import CommandError
from parlor_tools.local.cloud import cloud
from parlor_tools.local.stack import LocalStack
from parlor_tools.project import SAMPLES
from parlor_tools.serving import Request, Response
from parlor_tools.simulator.playground.demo import Demo

_CLICKS = {
    "reset": ("admin", "reset"),
    "select-player-1": ("player1", "select-player/1"),
    "select-player-2": ("player2", "select-player/2"),
    "click": ("player1", "click/3"),
    "click-2": ("player2", "click/4"),
}
_BODIES = {"ada": "player1", "ben": "player2", "dev": "admin"}
_WRITES = (".UpdateItem", ".DeleteItem", ".TransactWriteItems")


class SamServices:
    """An App with all that a function calls: DynamoDB, its secret, the sockets and Topia."""

    def __init__(self, stack: LocalStack, demo: Demo) -> None:
        self._stack, self._demo = stack, demo

    def __call__(self, request: Request) -> Response:
        target = request.headers.get("x-amz-target", "")
        if target.startswith("DynamoDB_"):
            response = cloud(request)
            if target.endswith(_WRITES):
                self._stack.after_change()
            return response
        if target == "secretsmanager.GetSecretValue":
            return Response.of_json({"SecretString": self._stack.environment["INTERACTIVE_SECRET"]})
        if request.path.startswith("/sockets/"):
            return self._stack.sockets.post(request)
        return self._demo.simulator(request)

    def write_files(self, folder: Path, address: str) -> None:
        """`address` is the host and port at which a container finds this App."""
        try:
            for name, content in [("env.json", self._variables(address)), *self._events()]:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}. Give --sam another.") from None

    def _variables(self, address: str) -> dict[str, dict[str, str]]:
        """Every variable that the template declares, or one in the user's shell would take its place."""
        declared = {name for each in self._stack.functions.values() for name in each.spec.environment}
        values = {name: self._stack.environment[name] for name in sorted(declared)} | {
            "AWS_ENDPOINT_URL_DYNAMODB": f"http://{address}",
            "AWS_ENDPOINT_URL_SECRETS_MANAGER": f"http://{address}",
            "INSTANCE_DOMAIN": address,
            "INTERACTIVE_SECRET_ARN": "local",
            "SOCKET_API_URL": f"http://{address}/sockets",
        }
        return {"Parameters": values}

    def _events(self) -> Iterator[tuple[str, Any]]:
        """The key asset stands for every button, since those get their ids only when they are dropped."""
        demo = self._demo
        key = next(iter(demo.boards.values())).key
        bodies = {role: demo.world.webhook_body(person, key) for role, person in demo.people.items()}
        for name, role in _BODIES.items():
            yield f"bodies/{name}.json", bodies[role]
        for name, (role, route) in _CLICKS.items():
            yield f"{name}.json", self._stack.event(Request.webhook(f"/api/{route}", bodies[role]))
        for path in SAMPLES.glob("*.json"):
            content = path.read_bytes()
            event = json.loads(content)
            if event.get("routeKey", "").startswith(("POST /api/drawer/", "POST /api/admin/")):
                body = json.loads(event["body"])
                own = bodies[_BODIES[body["username"].lower()]]
                yield path.name, event | {"body": json.dumps(body | own)}
            elif b"SAMPLE-" not in content.replace(b"SAMPLE-TOKEN", b""):  # The answer to `open` has that.
                yield path.name, event
