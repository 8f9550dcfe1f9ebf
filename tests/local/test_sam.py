"""SAM's own tools against ours. There is no Docker: a built function runs under Lambda's runtime client."""

import json
import os
import subprocess
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from bench.native import build_native
from parlor_tools.local.template import Template
from parlor_tools.offline import OFFLINE
from parlor_tools.project import TEMPLATE
from tests.deploy.built import BUILT_TEMPLATE, SAM_TOOLS
from tests.deploy.runtime import BuiltFunction
from tests.local.test_dev import dev

pytestmark = pytest.mark.built

FROM_SAM = Path(__file__).with_name("sam")
BODY = {
    "assetId": "SAMPLE-ASSET",
    "interactiveNonce": "SAMPLE-NONCE-ADA",
    "interactivePublicKey": "local-interactive-key",
    "sceneDropId": "sample-scene",
    "urlSlug": "sample-world",
    "visitorId": 1,
}


def sam(program, *words):
    return json.loads(subprocess.check_output([SAM_TOOLS / program, *words], env=os.environ | OFFLINE))


@pytest.mark.parametrize("kind", ["aws-proxy", "http-api-proxy"])
def test_sam_still_generates_the_frozen_event(kind):
    words = [
        "local",
        "generate-event",
        "apigateway",
        kind,
        "--path",
        "api/click/3",
        "--body",
        json.dumps(BODY),
    ]
    assert sam("sam", *words) == json.loads((FROM_SAM / f"{kind}.json").read_bytes())


def test_built_functions_play_in_the_world_of_parlor_dev_with_the_variables_that_sam_gives_them(tmp_path):
    build, files = (
        build_native(tmp_path / "build", "core", extras=(f"awslambdaric=={version('awslambdaric')}",)),
        tmp_path / "sam",
    )
    path = os.pathsep.join(str(build.packages(layer)) for layer in ("core", "extras"))
    specs = {spec.logical_id: spec for spec in Template({"Web": "on"}, BUILT_TEMPLATE).functions()}
    with ExitStack() as running:
        arguments = ("--port", "0", "--sam", str(files), "--sam-host", "127.0.0.1")
        _, (topia, _) = running.enter_context(dev(tmp_path, *arguments))
        environments = sam("python", FROM_SAM / "resolve.py", TEMPLATE, files / "env.json")

        def start(name):
            # A call that the file failed to point at `parlor dev` would end at a closed port of ours.
            environment = environments[name] | {"AWS_ENDPOINT_URL": OFFLINE["AWS_ENDPOINT_URL"]}
            environment |= {"AWS_EC2_METADATA_DISABLED": "true", "PYTHONPATH": f"{specs[name].folder}:{path}"}
            assert environment["INSTANCE_DOMAIN"].startswith("127.0.0.1:")
            command = build.command("-m", "awslambdaric", "app.handler")
            return running.enter_context(
                BuiltFunction(specs[name]).running(command, environment, tmp_path / name)
            )

        def answer(function, event):
            reply = function.invoke(json.loads((files / f"{event}.json").read_bytes()))
            assert reply["statusCode"] == 200, function.logged()
            return json.loads(reply["body"])

        reset, seat, click, rooms = (
            start(f"{each}Function") for each in ("Reset", "SelectPlayer", "Click", "Rooms")
        )
        answer(reset, "reset")
        answer(seat, "select-player-1")
        answer(seat, "select-player-2")
        answer(click, "click")
        view = httpx.get(f"{topia}view?role=player1", timeout=60).json()
        assert "It's Ben's turn" in [asset["text"] for asset in view["assets"]]
        assert view["progress"]["turn"] == "player2"

        drawer = start("DrawerFunction")
        token, look = answer(drawer, "drawer-open")["token"], files / "drawer-view.json"
        look.write_text(look.read_text().replace("SAMPLE-TOKEN", token))
        with connect(f"{environments['DrawerFunction']['SOCKET_URL']}?token={token}") as listener:
            answer(drawer, "drawer-move-2")
            answer(drawer, "drawer-move")
            assert json.loads(listener.recv(30))["version"] + 1 == answer(drawer, "drawer-view")["version"]

        code = answer(rooms, "room-create")["code"]
        posts = {"/api/click/4": (files / "bodies/ben.json").read_text(), f"/api/rooms/{code}/join": "{}"}
        move, join = sam("python", FROM_SAM / "start_api.py", TEMPLATE, json.dumps(posts))
        assert (move[0], join[0]) == ("ClickFunction", "RoomsFunction")
        assert click.invoke(move[1])["statusCode"] == 200
        with connect(f"{environments['PagesFunction']['SOCKET_URL']}?room={code}") as listener:
            assert rooms.invoke(join[1])["statusCode"] == 200
            assert json.loads(listener.recv(30)) == {"version": 2}
