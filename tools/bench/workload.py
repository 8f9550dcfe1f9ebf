"""Work for every built function: a few events of one kind each, so that the first compares with the rest."""

import json
import secrets
from functools import partial
from typing import Any

import boto3

from bench.board import play
from bench.built import Built
from bench.harness import Harness
from parlor.games import GAMES
from parlor.web.players import COOKIE
from parlor_tools.project import ROOT
from parlor_tools.serving import App, Request

EVENTS = 4


def run_every_function(harness: Harness, functions: Built) -> None:
    harness.stack.clear()
    _canvas(functions)
    _web(harness.stack.handle, functions)
    bucket = f"art-{secrets.token_hex(4)}"
    boto3.client("s3").create_bucket(Bucket=bucket)
    upload = dict.fromkeys(("StackId", "RequestId", "LogicalResourceId"), "bench") | {
        "RequestType": "Create",
        "ResponseURL": functions.stand_in_url,
    }
    row = {"messageId": "1", "body": json.dumps({"format": 1, "row": ["cell"] * 7})}
    for _ in range(EVENTS):
        send_as(functions.handle, "", "GET", "/api/system/health")
        if functions.process("sheets").invoke({"Records": [row]})["batchItemFailures"]:
            raise RuntimeError("A row was not added.")
        functions.process("artwork").invoke(
            upload | {"ResourceProperties": {"Bucket": bucket, "BucketUrl": ""}}
        )
    if not boto3.client("s3").list_objects_v2(Bucket=bucket)["KeyCount"]:
        raise RuntimeError("The art was not uploaded.")


def play_hard_bots(functions: Built) -> None:
    """A room of each game, with a first move where the view lists some, which the bot answers."""
    send = partial(send_as, functions.handle, secrets.token_hex(4), "POST")
    for game in GAMES.values():
        view = send("/api/rooms", game=game.id, bot="hard" if game.has_bot else None)
        for move in view["state"].get("legal", [])[:1]:
            send(f"/api/rooms/{view['code']}/moves", move=move)


def _canvas(functions: Built) -> None:
    boards = [functions.board() for _ in range(EVENTS)]
    play(board.build() for board in boards)
    play(seat for board in boards[: EVENTS // 2] for seat in board.seats())
    play([step for step in boards[0].game() if step[0] == "Move"][:EVENTS])
    for turn in range(EVENTS):
        boards[1].command(boards[1].players[turn % 2], "move", move={"column": turn})
        boards[1].command(boards[1].admin, "../admin/boards")


def _web(local: App, functions: Built) -> None:
    """The local stack sets the games up, so that the first event of `rooms` and of `booth` is a move."""
    players = ("Ada", "Ben")
    code = send_as(local, "Ada", "POST", "/api/rooms", game="connect-4")["code"]
    send_as(local, "Ben", "POST", f"/api/rooms/{code}/join")
    match_id = [send_as(local, name, "POST", "/api/queue", name=name, game="connect-4") for name in players][
        -1
    ]["matchId"]
    connect = json.loads((ROOT / "events/socket-connect.json").read_bytes())
    for turn in range(EVENTS):
        send = partial(send_as, functions.handle, players[turn % 2])
        for room in (code, match_id):  # So that each move has a socket to notify.
            connect["requestContext"]["connectionId"] = secrets.token_hex(4)
            reply = functions.process("doorbell").invoke(connect | {"queryStringParameters": {"room": room}})
            if reply["statusCode"] != 200:
                raise RuntimeError(f"A socket was answered {reply['statusCode']}.")
        send("POST", f"/api/rooms/{code}/moves", move={"column": turn})
        send("POST", f"/api/match/{match_id}/place", column=turn)
        send("GET", f"/r/{code}")


def send_as(app: App, player: str, method: str, path: str, **body: object) -> Any:
    """A request that must succeed. Returns the API's JSON, or None for a page."""
    headers = {"cookie": f"{COOKIE}={player:_<43}", "content-type": "application/json"}
    response = app(Request(method, path, "", headers, json.dumps(body).encode() if body else b""))
    if response.status != 200:
        raise RuntimeError(f"{method} {path} was answered {response.status}.")
    return response.json() if path.startswith("/api/") else None
