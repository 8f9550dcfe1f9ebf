"""The functions as they are deployed, each in a process of its own, where its CPU and memory can be told."""

import json
import os
import re
import secrets
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import boto3
from cryptography.hazmat.primitives.asymmetric.rsa import generate_private_key
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from bench.board import Board
from bench.harness import Harness
from parlor_tools.local.console import NO_METRICS
from parlor_tools.local.gateway import Gateway
from parlor_tools.project import ROOT
from parlor_tools.serving import Request, Response, Server

CAN_RUN = sys.platform == "linux"
SKIPPED = "Skipped: the built functions run only on Linux."

_RUNTIME = str(Path(__file__).with_name("runtime.py"))


class Process(ExitStack):
    """One cold start of the `app.py` in a folder, and the invocations that follow it."""

    def __init__(self, harness: Harness, folder: Path, environment: Mapping[str, str], *layers: str) -> None:
        super().__init__()
        ours, theirs = os.pipe()
        path = os.pathsep.join(map(str, (folder, *map(harness.build.packages, layers))))
        self._process = self.enter_context(
            subprocess.Popen(
                harness.build.command(_RUNTIME, str(theirs)),
                env={**environment, "PYTHONPATH": path},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs],
                text=True,
            )
        )
        os.close(theirs)
        self._answers = self.enter_context(os.fdopen(ours))
        self.cpu_seconds: list[float] = []
        """Of the start, and then of each invocation."""
        self.modules = set(self._answer())

    def invoke(self, event: Mapping[str, Any]) -> Any:
        print(json.dumps(event), file=self._process.stdin, flush=True)
        return self._answer()

    @property
    def peak_megabytes(self) -> float:
        # Not getrusage: its figure starts from that of the process which forked.
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def _answer(self) -> Any:
        if not (line := self._answers.readline()):
            raise RuntimeError("The built function died.")
        answer = json.loads(line)
        self.cpu_seconds.append(answer["cpu"])
        return answer["reply"]


class Built(ExitStack):
    """The stack's table and Topia, behind functions that start cold at their first event."""

    def __init__(self, harness: Harness, release: str | None = None) -> None:
        """With `release`, Parlor's own code is that commit's."""
        super().__init__()
        self._layers = [harness.build.add_release(release), "core"] if release else ["core"]
        self._harness, settings = harness, harness.stack.environment
        self._gateway = Gateway(harness.stack.functions.values(), "bench.test")
        self._processes: dict[str, Process] = {}
        self.last_cpu_seconds = 0.0
        self.stand_in_url = self.enter_context(Server(_accept)).url
        # As on Lambda: the secrets are in Secrets Manager, and the metrics are written.
        self.environment = {name: value for name, value in settings.items() if name not in NO_METRICS} | {
            "AWS_LAMBDA_INITIALIZATION_TYPE": "on-demand",
            "INTERACTIVE_SECRET": "",
            "INTERACTIVE_SECRET_ARN": _stored(settings["INTERACTIVE_SECRET"]),
        }

    def process(self, function: str) -> Process:
        if function not in self._processes:
            layers, environment = self._layers, self.environment
            if function == "sheets":
                layers, environment = ["core", "google"], environment | self._sheets_settings()
            process = Process(self._harness, ROOT / "functions" / function, environment, *layers)
            self._processes[function] = self.enter_context(process)
        return self._processes[function]

    def board(self, query: str = "") -> Board:
        return Board(self._harness.new_world(), f"{self._harness.stack.url}/api/reset{query}", self.post)

    def post(self, url: str, body: object) -> Response:
        return self.handle(Request.webhook(url, body))

    def handle(self, request: Request) -> Response:
        function, event = self._gateway.route(request)
        process = self.process(function.name)
        reply = process.invoke(event)
        self.last_cpu_seconds = process.cpu_seconds[-1]
        return Response(reply["statusCode"], reply["body"].encode())

    def _sheets_settings(self) -> dict[str, str]:
        return {
            "GOOGLESHEETS_SHEET_ID": "bench",
            "GOOGLESHEETS_CLIENT_EMAIL": "bench@example.com",
            "GOOGLESHEETS_PRIVATE_KEY_ARN": _stored(new_google_key()),
            "GOOGLESHEETS_ENDPOINT_URL": self.stand_in_url,
            "SHEETS_DEAD_LETTERS_URL": "no-such-queue",
        }


def new_google_key() -> str:
    key = generate_private_key(65537, 2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def _accept(_: Request) -> Response:
    """Stands in for Google's sign-in, its spreadsheet, and CloudFormation."""
    return Response.of_json({"access_token": "bench", "expires_in": 3600})


def _stored(secret: str) -> str:
    return boto3.client("secretsmanager").create_secret(Name=secrets.token_hex(4), SecretString=secret)["ARN"]
