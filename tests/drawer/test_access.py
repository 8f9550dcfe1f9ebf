"""Who may read a board, listen to it and change it."""

import json

import jwt
from websockets.sync.client import connect

from parlor import aws, notify
from parlor.drawer import routes
from parlor.web.websocket import MOST_FOR_ONE, MOST_LISTENERS
from parlor_tools.serving import Request
from tests.canvas.board import WIN
from tests.drawer.drawer import Drawer, drawers
from tests.web.test_secrecy import fleet

UNAUTHORIZED = (401, "unauthorized")


def claims(token):
    return jwt.decode(token, options={"verify_signature": False})


def listen(drawer, connection_id, token=None):
    context = {"routeKey": "$connect", "connectionId": connection_id}
    event = {"requestContext": context, "queryStringParameters": {"token": token or drawer.token}}
    return drawer.board.stack.invoke("doorbell", event)["statusCode"]


def listeners(board):
    return list(json.loads(board.item()["listeners"]))


def test_a_change_needs_topias_proof_and_the_token_is_none(board, place):
    ann, elsewhere = Drawer(board, board.ann), place(scene="scene-2", at=(9000, 0)).built()
    before = board.snapshot()
    for wrong in (
        {"interactiveNonce": ann.token},
        {"visitorId": board.bob.id},
        {"interactivePublicKey": "x"},
    ):
        assert ann.refusal("resign", **wrong) == ann.refusal("open", **wrong) == UNAUTHORIZED
    assert ann.refusal("resign", assetId=elsewhere.one("menu").id) == (403, "wrong_scene")
    assert board.snapshot() == before
    board.world.leave(board.ann)
    assert ann.refusal("resign") == UNAUTHORIZED


def test_only_topia_says_who_is_an_admin(lobby):
    assert Drawer(lobby, lobby.admin).opened["isAdmin"]
    assert not Drawer(lobby, lobby.ann).do("open", isAdmin=True)["isAdmin"]


def test_a_token_is_refused_if_it_is_changed_forged_or_old(board, time):
    ann, bob, _ = drawers(board)
    header, _, signature = bob.token.split(".")
    secret = board.stack.environment["INTERACTIVE_SECRET"]
    wrong = [
        f"{header}.{ann.token.split('.')[1]}.{signature}",
        jwt.encode(claims(ann.token), secret),
        jwt.encode(claims(ann.token), None, "none"),
        "é",
    ]
    for route in ("view", "standings"):
        for header in ("", ann.token, *(f"Bearer {each}" for each in wrong)):
            assert ann.get(route, header).status == 401
    assert {listen(ann, "a=", each) for each in wrong} == {401}
    assert ann.get("view", f"bearer  {ann.token} ").status == 200
    time.skip(15 * 60)
    assert (ann.get("view").status, listen(ann, "a=")) == (401, 401)


def test_a_token_follows_its_player_to_a_new_visit_and_not_their_visitor_id(board):
    ann = Drawer(board, board.ann)
    board.world.leave(board.ann)
    heir = Drawer(board, board.world.enter("Zed", "zed-id", visitor_id=board.ann.id))
    assert (ann.view["seat"], heir.view["seat"]) == (1, 0)


def test_guests_who_share_a_visitor_id_share_no_secrets(place):
    board = place().built()
    earlier, gus, hal = (Drawer(board, board.world.enter(name, None, visitor_id=99)) for name in "EGH")
    board.configure("?game=battleship")
    board.reset(board.eve)
    board.sit(board.ann, 1)
    hal.do("sit", seat=2)
    hal.do("move", move={"fleet": fleet(True)})
    heir = Drawer(board, board.world.enter("Ivy", None, visitor_id=99))
    assert [view["seat"] for view in (earlier.view, gus.view, hal.view, heir.view)] == [0, 0, 2, 0]
    assert heir.opened["view"]["state"] == earlier.view["state"] != hal.view["state"]
    assert heir.refusal("resign") == (409, "unknown_player")


def test_a_view_is_one_read_and_asks_topia_nothing(board, topia):
    ann, calls = Drawer(board, board.ann), []
    topia.calls.clear()
    aws.dynamodb().meta.events.register("before-call.dynamodb", lambda model, **_: calls.append(model.name))
    assert ann.view["seat"] == 1
    assert (calls, list(topia.calls)) == (["GetItem"], [])


def test_no_nonce_token_or_profile_id_gets_out_and_no_cookie_is_set(place, log):
    board = place(query="?standings=on").built()
    guest = Drawer(board, board.world.enter("Gus", None))
    guest.do("sit", seat=2)
    ann = Drawer(board, board.ann)
    ann.do("sit", seat=1)
    ann.do("move", move={"column": 0})
    guest.do("move", move={"column": 0})
    guest.do("resign")
    listen(ann, "a=")
    shown = f"{ann.view}{guest.view}{guest.get('standings')}{claims(ann.token)}{claims(guest.token)}"
    kept = f"{log()}{board.item()}"
    nonces = [each.credentials["interactiveNonce"] for each in (ann, guest)]
    assert [each for each in (*nonces, ann.token, guest.token) if each in shown + kept] == []
    assert ("Ann" in shown, "ann-id" in shown) == (True, False)
    request = Request("POST", "/api/drawer/open", "", {}, json.dumps(ann.credentials).encode())
    assert "cookie" not in str(board.stack.handle(request).headers).lower()


def test_onlookers_cannot_crowd_the_players_out_of_the_socket(board):
    ann, bob, _ = drawers(board)
    crowd = [Drawer(board, board.world.enter(f"Fan {n}", f"fan-{n}")) for n in range(7)]
    statuses = [listen(fan, f"{n}.{tab}=") for n, fan in enumerate(crowd) for tab in range(MOST_FOR_ONE)]
    assert statuses == [200] * MOST_LISTENERS + [409]
    assert {listen(bob, "bob="), *(listen(ann, f"ann.{tab}=") for tab in range(5))} == {200}
    assert listeners(board)[MOST_LISTENERS:] == ["bob=", "ann.2=", "ann.3=", "ann.4="]
    board.stack.invoke("doorbell", {"requestContext": {"routeKey": "$disconnect", "connectionId": "bob="}})
    assert "bob=" not in listeners(board)


def test_a_socket_hears_of_a_move_made_in_either_place(board, monkeypatch):
    monkeypatch.setattr(notify, "NOTIFY_SECONDS", 60)
    ann, bob, _ = drawers(board)
    with connect(f"{board.stack.sockets.url}?token={bob.token}", proxy=None, open_timeout=60) as socket:
        versions = [ann.do("move", move={"column": 0})["version"]]
        board.press(board.bob, 1)
        versions.append(ann.view["version"])
        assert [json.loads(socket.recv(60)) for _ in versions] == [{"version": each} for each in versions]
        board.stack.sockets.drop(disconnect=False)


def test_the_standings_hold_the_winners_and_ones_own_score(place, monkeypatch):
    monkeypatch.setattr(routes, "MOST_ROWS", 1)
    board = place(query="?standings=on&badges=on").built()
    for loser, winner in ((board.bob, board.ann), (board.bob, board.ann), (board.bob, board.eve)):
        board.resigned(loser, winner)
    ann, bob, eve = (each.get("standings").body for each in drawers(board))
    best = {"place": 1, "name": "Ann", "wins": 2, "losses": 0, "draws": 0, "isYou": True}
    assert (ann["rows"], ann["you"], bob["rows"]) == ([best], best, [best | {"isYou": False}])
    assert [(each["you"]["place"], each["you"]["losses"]) for each in (bob, eve)] == [(None, 3), (None, 0)]
    assert ann["badges"][0] == {"name": "First Win", "earnedBy": "Win a game against another person."}


def test_a_board_without_standings_shows_none(board):
    board.play(*WIN)
    assert Drawer(board, board.ann).get("standings").body == {"rows": [], "you": None, "badges": []}
