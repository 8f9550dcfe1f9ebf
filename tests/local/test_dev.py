import errno
import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from argparse import ArgumentTypeError
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

import httpx
import pytest
from websockets.sync.client import connect

from parlor import aws
from parlor.pages.rendering import qr_code
from parlor_tools import serving
from parlor_tools.cli import CommandError, main
from parlor_tools.dev_settings import DevSettings, host_name
from parlor_tools.envfile import read_env_file
from parlor_tools.local import data
from parlor_tools.local.data import open_data
from parlor_tools.serving import HOST, Server
from parlor_tools.simulator import Simulator
from parlor_tools.simulator.playground.demo import Demo

COMMAND = [sys.executable, "-m", "parlor_tools", "dev"]
BARE = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
NODE_ENV = Path(__file__).with_name("node.env")
CREDENTIALS = {"INTERACTIVE_KEY": "their-key", "INTERACTIVE_SECRET": "their-secret-" * 3}


@contextmanager
def dev(folder, *arguments, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], cwd=folder, env=BARE | environment, **pipes) as process:
        try:
            yield process, [process.stdout.readline().rpartition(" ")[2].strip() for _ in range(2)]
        finally:
            process.kill()


def stop(process, how):
    process.send_signal(how)
    assert process.wait(60) == 0
    assert process.stderr.read() == ""
    return process.stdout.read()


def test_with_no_settings_it_serves_a_world_and_stops_on_ctrl_c(tmp_path):
    (tmp_path / ".env").mkdir()  # A common name for a virtual environment.
    with dev(tmp_path, PORT="0", AWS_PROFILE="production") as (process, (topia, games)):
        assert topia == f"{games}topia/"
        with httpx.Client(base_url=games, timeout=60) as client:
            key = client.get("topia/view?role=player1").json()["assets"][0]["id"]
            (reply,) = client.post("topia/click", json={"role": "player1", "asset": key}).json()
            assert reply["body"] == {"message": "Game created successfully"}
            assert client.get("api/games").status_code == 200
        log = stop(process, signal.SIGINT)
    assert [json.loads(line)["message"] for line in log.splitlines() if line.startswith("{")] == ["click"]


@pytest.mark.slow
def test_it_calls_another_topia_with_the_key_in_the_env_file_and_stops_on_sigterm(tmp_path):
    saved = CREDENTIALS | {"APP_URL": "http://127.0.0.1:9/api/", "S3_BUCKET": "http://127.0.0.1:9/"}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in saved.items()))
    simulator = Simulator(*CREDENTIALS.values())
    world = simulator.world("theirs")
    with Server(simulator) as topia, dev(tmp_path, "--port", "0", "--topia", topia.url) as (process, urls):
        webhook, games = urls
        world.click(world.enter("Ada"), world.place_key(webhook))
        assert world.named("player1")[0].webhooks == [f"{games}api/select-player/1"]
        assert httpx.get(world.named("board")[0].top, timeout=60).content.startswith(b"\x89PNG")
        log = stop(process, signal.SIGTERM)
    assert "Ignoring APP_URL, S3_BUCKET" in log
    assert CREDENTIALS["INTERACTIVE_SECRET"] not in log


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server((HOST, 0)) as busy:
        port = str(busy.getsockname()[1])
        done = subprocess.run(
            [*COMMAND, "--port", port], cwd=tmp_path, env=BARE, capture_output=True, text=True
        )
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"parlor: Cannot listen on port {port}: Address already in use.")


@pytest.mark.parametrize(
    ("flag", "environment", "file", "port"),
    [(None, "", "", 3000), (None, "", "1", 1), (None, " 2 ", "1", 2), ("3", "junk", "1", 3)],
)
def test_the_port_comes_from_the_flag_then_the_environment_then_the_file(flag, environment, file, port):
    assert DevSettings.choose(flag, None, {"PORT": environment}, {"PORT": file}).port == port


@pytest.mark.parametrize("port", ["web", "-1", "65536", "80.0", "８０"])
def test_a_bad_port_is_named(port):
    with pytest.raises(CommandError, match=r"^PORT must be a number"):
        DevSettings.choose(None, None, {"PORT": port}, {})


@pytest.mark.parametrize("url", ["http://127.0.0.1:9", " http://127.0.0.1:9/api/v1/ ", "127.0.0.1:9"])
def test_topia_s_url_is_taken_as_people_type_it(url):
    chosen = DevSettings.choose(None, url, CREDENTIALS, {}).for_functions
    assert chosen == CREDENTIALS | {"INSTANCE_PROTOCOL": "http", "INSTANCE_DOMAIN": "127.0.0.1:9"}


@pytest.mark.parametrize(
    "url", ["", "4000", "ftp://a", "http://", "http://a:b", "http://a/b", "http://u:p@a", "http://["]
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(CommandError, match="--topia must be"):
        DevSettings.choose(None, url, CREDENTIALS, {})


def test_another_topia_needs_the_key_and_the_secret():
    with pytest.raises(CommandError, match="needs INTERACTIVE_KEY and INTERACTIVE_SECRET"):
        DevSettings.choose(None, "http://127.0.0.1:9", {"INTERACTIVE_KEY": " "}, {})


def test_nothing_in_a_node_app_s_settings_points_at_production():
    node = read_env_file(NODE_ENV)
    assert set(DevSettings.choose(None, None, {}, node).for_functions) == set(CREDENTIALS)
    assert set(DevSettings.choose(None, None, node, {}).for_functions) == set(CREDENTIALS)


def test_another_topia_can_be_given_a_tunnel_s_address_in_the_environment():
    tunnel = {"APP_URL": "https://tunnel.example/api/"}
    chosen = DevSettings.choose(None, "http://127.0.0.1:9", tunnel, read_env_file(NODE_ENV)).for_functions
    assert chosen["APP_URL"] == tunnel["APP_URL"]


def click(client, role, webhook):
    assets = client.get(f"topia/view?role={role}").json()["assets"]
    asset = next(each["id"] for each in assets if (each["webhook"] or "").startswith(webhook))
    return client.post("topia/click", json={"role": role, "asset": asset}).json()[0]["status"]


@pytest.mark.slow
def test_with_the_web_off_a_drawer_hears_a_click_and_its_secrets_stay_out_of_the_log(tmp_path):
    with dev(tmp_path, "--port", "0", "--web", "off") as (process, (topia, _)):
        with httpx.Client(base_url=topia.removesuffix("topia/"), timeout=60) as client:
            assert client.get("api/games").status_code == 404
            click(client, "player1", "/api/reset")
            (menu,) = (
                each for each in client.get("topia/view?role=admin").json()["assets"] if each["is_link"]
            )
            client.post("topia/click", json={"role": "admin", "asset": menu["id"]})
            page = client.get(client.get("topia/view?role=admin").json()["drawer"]["url"])
            credentials = dict(page.url.params)
            token = client.post("api/drawer/open", json=credentials).json()["token"]
            assert client.get("api/drawer/nothing", params=credentials).status_code == 404
            address = re.findall(r"ws://127\.0\.0\.1:\d+/live", page.text)[0]
            with connect(f"{address}?token={token}") as listener:
                click(client, "player1", "/api/select-player/1")
                assert json.loads(listener.recv(30)) == {"version": 2}
        log = stop(process, signal.SIGINT)
    assert "$connect" in log
    assert token not in log
    assert credentials["interactiveNonce"] not in log


def refusal(folder, *arguments):
    done = subprocess.run(
        [*COMMAND, "--port", "0", *arguments], cwd=folder, env=BARE, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


@pytest.mark.slow
def test_games_and_the_world_outlast_a_kill_and_a_new_port(tmp_path):
    def canvas(client):
        view = client.get("topia/view?role=player1").json()
        return view["assets"], view["boards"], view["people"], view["progress"]

    with (
        dev(tmp_path, "--port", "0", "--data", "kept") as (_, (_, url)),
        httpx.Client(base_url=url, timeout=60) as client,
    ):
        client.post("topia/rename", json={"role": "player1", "name": "ゆき"})
        client.post("topia/add", json={"kind": "guest", "count": 2})
        client.post("topia/place", json={"game": "reversi"})
        assert [click(client, "player1", each) for each in ("/api/reset", "/api/select-player/1")] == [
            200
        ] * 2
        code = client.post("api/rooms", json={"game": "checkers"}).json()["code"]
        before = canvas(client)
        assert "kept is in use by another `parlor dev`" in refusal(tmp_path, "--data", "kept")
    with (
        dev(tmp_path, "--port", "0", "--data", "kept") as (process, (_, url)),
        httpx.Client(base_url=url, timeout=60) as client,
    ):
        assert canvas(client) == before
        assert client.get(f"api/rooms/{code}").json()["game"] == "checkers"
        assert (
            click(client, "player2", "/api/select-player/2")
            == click(client, "player1", "/api/click/3")
            == 200
        )
        assert "Games are kept in kept." in stop(process, signal.SIGTERM)
    with closing(sqlite3.connect(tmp_path / "kept/parlor.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM items").fetchone() == (2,)


@contextmanager
def kept(stack, folder):
    """As `parlor dev --data` runs, but in this process. Yields the world's people, and the way to save."""
    simulator = Simulator(stack.environment["INTERACTIVE_KEY"], stack.environment["INTERACTIVE_SECRET"])
    demo = Demo(simulator, stack.environment["APP_URL"], stack.table_name)
    with open_data(folder) as saved:
        saved.restore(stack, demo)
        yield demo, partial(saved.save, stack, demo)


def test_a_folder_in_format_1_opens_whole_and_badges_are_kept_from_then_on(stack, tmp_path):
    sample = Path(__file__).with_name("data-format-1.json").read_text(encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "parlor.sqlite")) as database, database:
        database.execute("CREATE TABLE saved (id INTEGER PRIMARY KEY, json TEXT)")
        database.execute("INSERT INTO saved VALUES (1, ?)", [sample])
    for badges in (1, 2):
        with kept(stack, tmp_path) as (demo, save):
            assert (stack.items(), len(demo.world.named("claimedSpace"))) == (json.loads(sample)["items"], 2)
            demo.simulator.inventory.grant("profile-player1", f"item-{badges}", 1)
            assert len(demo.simulator.inventory.owned_by("profile-player1")) == badges
            save()


def test_only_what_has_changed_is_saved(stack, tmp_path):
    keys = [{"pk": {"S": "results"}, "sk": {"S": str(number)}} for number in range(3)]
    with kept(stack, tmp_path) as (_, save):
        stack.restore(keys)
        save()
        aws.dynamodb().delete_item(TableName=stack.table_name, Key=keys[0])
        aws.dynamodb().put_item(TableName=stack.table_name, Item=keys[1] | {"new": {"S": "yes"}})
        with patch.object(data, "call_dynamodb", wraps=data.call_dynamodb) as read:
            save()
        assert [call.args[1]["Key"] for call in read.call_args_list] == keys[:2]
    with kept(stack, tmp_path):
        assert sorted(stack.items(), key=len) == [keys[2], keys[1] | {"new": {"S": "yes"}}]


@pytest.mark.parametrize(
    ("file", "cause"), [("kept", "it is not a folder"), ("kept/parlor.sqlite", "is damaged, or from a later")]
)
def test_data_that_cannot_be_read_is_named_and_left_alone(tmp_path, file, cause):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("Not a database. " * 20)
    with pytest.raises(CommandError, match=cause), open_data(tmp_path / "kept"):
        pass
    assert (tmp_path / file).read_text() == "Not a database. " * 20


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has more than one loopback address.")
@pytest.mark.slow
def test_at_another_address_the_links_the_socket_and_the_simulator_all_work(tmp_path):
    with dev(tmp_path, "--port", "0", "--host", "127.0.0.2") as (process, (_, url)):
        assert url.startswith("http://127.0.0.2:")
        with httpx.Client(base_url=url, timeout=60, headers={"Origin": url.rstrip("/")}) as client:
            assert click(client, "admin", "/api/reset") == 200
            code = client.post("api/rooms", json={"game": "checkers"}).json()["code"]
            page = client.get(f"r/{code}").text
            assert str(qr_code(f"{url}r/{code}")) in page
            assert "127.0.0.1" not in page
            with connect(re.findall(r"ws://127\.0\.0\.2:\d+/live", page)[0] + f"?room={code}") as listener:
                httpx.post(f"{url}api/rooms/{code}/join", timeout=60)
                assert json.loads(listener.recv(30)) == {"version": 2}
        assert "The simulator is open to them too" in stop(process, signal.SIGINT)


def test_a_server_on_every_address_is_found_at_the_network_s(monkeypatch):
    monkeypatch.setattr(serving, "get_interface_ip", lambda family: "127.0.0.3")
    assert (serving.address_of("0.0.0.0"), serving.address_of("127.0.0.2")) == ("127.0.0.3", "127.0.0.2")


@pytest.mark.parametrize("typed", ["", "http://127.0.0.2", "127.0.0.2:3000", "::1"])
def test_a_host_is_a_bare_name_or_address(typed):
    with pytest.raises(ArgumentTypeError, match="no http:// and no port"):
        host_name(typed)


def test_an_address_of_another_machine_is_named(monkeypatch, capsys):
    def refuse(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "")

    monkeypatch.setattr(socket, "create_server", refuse)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert main(["dev", "--host", "127.0.0.2", "--env-file", os.devnull]) == 1
    assert (
        capsys.readouterr().err == "parlor: 127.0.0.2 is not an address of this machine. Try --host alone.\n"
    )


def test_the_user_s_secret_is_never_served_to_sam():
    chosen = DevSettings.choose(None, None, {}, CREDENTIALS, for_sam=True)
    assert (chosen.for_functions, chosen.ignored) == ({}, list(CREDENTIALS))
