import json

import pytest

from parlor_tools.serving import Response, Server
from tests.simulator.caller import HOOK, TEXT, Caller


def test_a_drop_sent_twice_makes_two_assets(app):
    ids = [app.drop().json()["id"] for _ in range(2)]
    assert [(a.id, a.x, a.y, a.bottom) for a in app.world.named("piece", "scene-1")] == [
        (each, 1, 2, "under.png") for each in ids
    ]


LINK = {
    "clickType": "link",
    "clickableLink": "https://app.test/page?sceneDropId=old",
    "clickableLinkTitle": "App",
    "isOpenLinkInDrawer": True,
    "isForceLinkInIframe": True,
}


def test_a_link_is_dropped_copied_and_changed_but_never_shown(app):
    menu = app.world.asset(app.drop(**LINK).json()["id"])
    twin, path = app.world.copy(menu), f"assets/{menu.id}"
    app.call("PUT", f"{path}/change-click-type", LINK | {"clickableLink": "https://app.test/new"})
    assert (menu.link, twin.link) == ("https://app.test/new", LINK["clickableLink"])
    assert "app.test" not in f"{app.listing()} {app.call('GET', path).text}"
    assert app.drop(clickType="link").status_code == 400


def test_a_drawer_gets_its_visitors_credentials_after_the_links_own_query(app):
    menu, bob = app.world.asset(app.drop(**LINK).json()["id"]), app.world.enter("Bob")
    url, body = app.world.drawer_url(bob, menu), app.world.drawer_body(bob, menu)
    assert url.startswith(f"{menu.link}&assetId={menu.id}&")
    assert (body["sceneDropId"], body["visitorId"], body["interactiveNonce"]) == ("scene-1", "2", bob.nonce)

    opening = {"droppedAssetId": menu.id, "link": menu.link, "shouldOpenInDrawer": True, "title": "App"}
    app.call("PUT", f"visitors/{bob.id}/open-iframe", opening)
    assert ([each.url for each in app.world.drawers_for(bob)], app.world.drawers_for(app.ann)) == ([url], [])
    assert app.call("PUT", "visitors/9/open-iframe", opening).status_code == 404


def test_edits_show_in_the_listing(app):
    path = f"assets/{app.drop().json()['id']}"
    app.call("PUT", f"{path}/set-webimage-layers", {"bottom": "", "top": "over.png"})
    app.call("PUT", f"{path}/set-position", {"x": 5, "y": 6, "yOrderAdjust": 7})
    app.world.move_scene("scene-1", 10, 20)
    piece = app.listing()["piece"]
    assert (piece["topLayerURL"], piece["position"]) == ("over.png", {"x": 15, "y": 26})
    assert (piece["bottomLayerURL"], piece["text"], "dataObject" in piece) == ("", None, False)


def test_one_call_makes_several_edits_and_leaves_the_rest(app):
    piece = app.world.asset(app.drop().json()["id"])
    app.call("PUT", f"assets/{piece.id}", {"layer1": "over.png", "position": {"x": 0, "y": 6}})
    assert app.call("PUT", f"assets/{piece.id}", {"layer1": "", "colour": "red"}).status_code == 400
    assert (piece.bottom, piece.top, piece.x, piece.y, piece.y_order) == ("under.png", "over.png", 0, 6, 75)


def test_text_is_black_unless_it_is_given_a_colour(app):
    for colour in ({}, {"textColor": "#ffffff"}):
        app.call("POST", "assets", TEXT | colour)
    black, white = app.world.named("label")
    assert (black.text_color, white.text_color) == ("", "#ffffff")
    app.call("PUT", f"assets/{black.id}", {"text": "Bye", "textColor": "#ff0000"})
    assert (black.text, black.text_color) == ("Bye", "#ff0000")


def test_only_an_asset_that_carries_our_key_exists(app):
    ids = app.key.id, app.world.place("sofa").id, "gone"
    found = [app.call("GET", f"dropped-asset/{each}/exists").json()["exists"] for each in ids]
    assert found == [True, False, False]


def test_everyone_in_the_world_is_listed_and_a_guest_has_no_profile(app):
    guest = app.world.enter("Gus")
    assert app.call("GET", "visitors").json() == app.prove().json() | {
        "2": {"username": "Gus", "isAdmin": False}
    }
    assert "profileId" not in app.world.webhook_body(guest, app.key)


def test_a_dotted_path_changes_one_value_deep_in_the_data(app):
    app.key.data_object = {"seat": {"name": "Ann", "id": 1}, "count": 2}
    update = {"dataObject": {"seat.name": "Bob", "count.wins": 3}, "analytics": []}
    app.call("PUT", f"assets/{app.key.id}/update-data-object", update)
    assert app.key.data_object == {"seat": {"name": "Bob", "id": 1}, "count": {"wins": 3}}


def test_data_is_merged_by_its_top_level_keys(app):
    app.key.data_object = {"kept": 1, "seat": {"name": "Ann"}}
    update = {"dataObject": {"seat": {}}, "analytics": [{"analyticName": "joins", "urlSlug": "hall"}]}
    app.call("PUT", f"assets/{app.key.id}/update-data-object", update)
    assert app.call("GET", f"assets/{app.key.id}/data-object").json() == {"kept": 1, "seat": {}}
    assert [entry.name for entry in app.world.analytics] == ["joins"]


def test_a_copy_has_the_webhooks_of_its_original_and_data_of_its_own(app):
    twin = app.world.copy(app.key, scene_id=None)
    twin.data_object["mine"] = True
    assert (twin.webhooks, app.key.data_object) == ([HOOK], {})
    assert "sceneDropId" not in app.world.webhook_body(app.ann, twin)


def test_two_webhooks_make_one_click_two_requests(app):
    app.hook(app.key)
    assert app.world.click(app.ann, app.key, post=lambda url, _: url) == [HOOK, HOOK]


def test_a_click_is_posted_over_http_with_its_query(app):
    with Server(lambda request: Response.of_json([request.query, json.loads(request.body)])) as server:
        app.world.set_webhook(app.key, f"{server.url}/api/reset?size=8x7")
        [reply] = app.world.click(app.ann, app.key)
        assert reply.json() == ["size=8x7", app.world.webhook_body(app.ann, app.key)]

        app.world.set_webhook(app.key, server.url.replace("http", "https"))
        with pytest.raises(ValueError, match="only to http"):
            app.world.click(app.ann, app.key)


def test_a_seed_gives_the_same_ids_nonces_and_faults():
    def run(seed):
        app = Caller(seed)
        app.topia.fault_rate, app.topia.fault_kinds = 0.5, ("429", "5xx")
        return app.ann.nonce, [app.drop().json() for _ in range(20)]

    assert run(7) == run(7) != run(8)
