"""Runs every function of a deployment, and has each make every kind of call that it can."""

import httpx
from websockets.sync.client import connect

from tests.deploy.runtime import PATIENCE_SECONDS


def upload_and_remove_the_art(deployment):
    for kind in ("Create", "Delete"):
        event = deployment.cloudformation.event(deployment.cloudformation_url, kind, deployment.bucket)
        deployment.functions["ArtworkFunction"].invoke(event)
    return [answer["Status"] for answer in deployment.cloudformation.answers]


def win_on_the_canvas(deployment):
    """Bo keeps the drawer open and moves there once, while Di waits in line. Returns the last status."""
    world = deployment.topia.world("my-world")
    ada, bo = world.enter("Ada", "profile-ada"), world.enter("Bo", "profile-bo")
    di, teacher = world.enter("Di", "profile-di"), world.enter("Teacher", "profile-teacher", admin=True)
    key = world.place_key(f"{deployment.url}/api/reset?classroom=on")

    def click(visitor, route):
        (asset,) = [
            each
            for each in world.assets
            if any(url.partition("?")[0].endswith(route) for url in each.webhooks)
        ]
        (reply,) = world.click(visitor, asset)
        return reply.status

    def in_the_drawer(command, **fields):
        body = world.drawer_body(bo, world.named("menu")[0]) | fields
        return drawer.post(f"/api/drawer/{command}", json=body)

    def in_the_admin_tab(route, **fields):
        body = world.drawer_body(teacher, world.named("menu")[0]) | fields
        return drawer.post(f"/api/admin/{route}", json=body).raise_for_status().json()

    assert click(ada, "/reset") == 200
    with browser(deployment) as drawer:
        drawer.get(world.drawer_url(bo, world.named("menu")[0])).raise_for_status()
        token = in_the_drawer("open").raise_for_status().json()["token"]
        with listening(deployment, f"token={token}"):
            assert [click(ada, "/select-player/1"), click(bo, "/select-player/2")] == [200, 200]
            assert [click(di, "/select-player/1"), click(ada, "/click/0")] == [409, 200]
            in_the_drawer("move", move={"column": 1}).raise_for_status()
            for _ in range(2):
                assert [click(ada, "/click/0"), click(bo, "/click/1")] == [200, 200]
            # Any request sends a row that is still owed, so the queue is down until each function has tried.
            deployment.trail.refusing = "sqs"
            assert click(ada, "/click/0") == 200
            status = world.named("gameText", key.scene_id)[0].text
            click(bo, "/select-player/1")
            in_the_drawer("resign")
            standings = drawer.get("/api/drawer/standings", headers={"Authorization": f"Bearer {token}"})
            assert [row["name"] for row in standings.json()["rows"]] == ["Ada"]
            in_the_admin_tab("reset-standings")
            deployment.trail.refusing = None
            assert click(ada, "/reset") == 200
            ordinary = in_the_admin_tab("add", options={"standings": True})["scene"]
            (seated,) = world.click(ada, world.named("player1", ordinary)[0])  # This reads the top five.
            assert seated.status == 200
            in_the_admin_tab("remove", scene=ordinary)
            in_the_admin_tab("forget", player=in_the_admin_tab("report")["players"][1]["id"])
            deployment.sockets.drop()
    logged = "".join(function.logged() for function in deployment.functions.values())
    assert [secret for secret in (token, ada.nonce, bo.nonce, teacher.nonce) if secret in logged] == []
    return status


def click_with_a_stale_nonce(deployment):
    world = deployment.topia.world("my-world")
    body = world.webhook_body(world.enter("Cy", "profile-cy"), world.named("reset", "scene-1")[0])
    with browser(deployment) as topia:
        return topia.post("/api/reset", json=body | {"interactiveNonce": "stale"}).status_code


def send_the_row_and_a_dead_letter(deployment):
    deployment.queue.send("unreadable")
    deployment.queue.feed(deployment.functions["SheetsFunction"].invoke)
    return deployment.google.tabs["Sheet1"], deployment.dead_letters.take()


def browser(deployment):
    return httpx.Client(base_url=deployment.url, timeout=PATIENCE_SECONDS, trust_env=False)


def listening(deployment, query):
    return connect(f"{deployment.sockets.url}?{query}", proxy=None, open_timeout=PATIENCE_SECONDS)


def move_in_a_room(deployment):
    with browser(deployment) as ada:
        room = ada.post("/api/rooms", json={"game": "connect-4", "bot": "easy"}).raise_for_status().json()
        with listening(deployment, f"room={room['code']}"):
            view = ada.post(f"/api/rooms/{room['code']}/moves", json={"move": {"column": 3}})
            deployment.sockets.drop()
        return view.raise_for_status().json()


def move_at_the_booth(deployment):
    with browser(deployment) as ada, browser(deployment) as bo:
        ada.post("/api/queue", json={"name": "Ada", "game": "connect-4"}).raise_for_status()
        match = bo.post("/api/queue", json={"name": "Bo", "game": "connect-4"}).json()["matchId"]
        with listening(deployment, f"room={match}"):
            ada.post(f"/api/match/{match}/place", json={"column": 3}).raise_for_status()
            deployment.sockets.drop()
        return bo.get("/api/wall").raise_for_status().json()
