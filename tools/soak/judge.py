"""Watches every write, drop and reply, and holds them against the referee."""

import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import Any

from parlor_tools.simulator import Asset, Call, World
from parlor_tools.simulator.inventory import Inventory
from soak.classroom import Classroom
from soak.database import Database
from soak.invocation import CLOCK_TICK, Invocation
from soak.referees import Expected, Position
from soak.referees.line import Line, Waiter
from soak.referees.position import BOT
from soak.scores import Scores

DOUBLE_CLICK_SECONDS = 0.5


def seen_from(key: Asset, asset: Asset) -> Expected:
    link = asset.link.replace(f"={key.scene_id or key.id}", "={scene}")
    return Expected(
        asset.unique_name,
        round(asset.x - key.x),
        round(asset.y - key.y),
        asset.text or (asset.top or asset.bottom).rpartition("/")[2],
        " and ".join(url.partition("/api/")[2] for url in (*asset.webhooks, link) if url),
    )


def canvas_of(world: World, key: Asset) -> Counter[Expected]:
    """What stands in a key asset's scene, in the referee's terms."""
    scene_id = key.scene_id or key.id
    return Counter(
        seen_from(key, each) for each in world.assets if each.scene_id == scene_id and each is not key
    )


class Judge:
    def __init__(
        self, key: Asset, empty: Position, room: Classroom, scores: Scores, *, shows_standings: bool
    ) -> None:
        """One for each board. Those of one world share its classroom and its scores."""
        self.world, self._now, self._room, self.scores = room.world, room.now, room, scores
        self.key, self.scene, self._shows_standings = key, key.scene_id or key.id, shows_standings
        self.complaints: list[str] = []
        self.positions = [empty]
        """By version."""
        self._accepted: list[Invocation] = []
        """The click that made each version after 0, or the last before it that changed more than the line."""
        self._routes: dict[Expected, str] = {}
        """Every asset of any version so far, without its route, and that route."""
        self.drawn = 0
        """The last version that the item says is drawn."""
        self._stored: dict[str, Any] = {}
        self._analytics: Counter[tuple[str, str | None]] = Counter()
        self._condemned: set[str] = set()
        self._rebuilt_in = 1
        """The version of the first build, or of an admin's last rebuild."""
        self._menu_id = ""
        """Of the menu that has stood since then."""

    @property
    def version(self) -> int:
        return len(self.positions) - 1

    def written(self, click: Invocation, database: Database) -> None:
        """After every write, each finished game has its one result, and the standings add up."""
        results, standings = (
            [json.loads(item["record"]["S"]) for item in database.items(kind)]
            for kind in ("results", "standings")
        )
        item = database.board(self.scene)
        self.drawn = json.loads(item.get("ledger", {"S": "{}"})["S"]).get("version", 0)
        self._check_board(click, item, ended_at=results[-1]["ended_at"] if results else 0)
        if self.drawn >= self._rebuilt_in and not self.world.asset(self._menu_id):
            menus = self.world.named("menu", self.scene)
            self._menu_id = menus[0].id if len(menus) == 1 else ""
        found = [
            {"names": [player["name"] for player in each["players"]]}
            | {name: each[name] for name in ("winner", "ending", "moves")}
            for each in results
        ]
        self._require(found == self.scores.results, f"{click} left {found}, not {self.scores.results}")
        tallies = {each["name"]: (each["wins"], each["losses"], each["draws"]) for each in standings}
        self._require(
            tallies == self.scores.standings, f"{click} left {tallies}, not {self.scores.standings}"
        )

    def _check_board(self, click: Invocation, item: dict[str, Any], ended_at: float) -> None:
        """A write leaves the board alone, changes only its line, or adds this click to it."""
        version, board = int(item["version"]["N"]), json.loads(item["board"]["S"])
        if (version, board) == (self.version, self._stored):
            return
        self._require(version == self.version + 1, f"{click} wrote version {version} over {self.version}")
        is_refused = board["line"] != self._stored.get("line") and board == self._stored | {
            "line": board["line"]
        }
        line = Line(Waiter(name, kept_until) for name, *_, kept_until in board["line"])
        seats = tuple(player and player["name"] for player in board["match"]["players"])
        before = self._room.without_leavers(click, self.positions[-1], line, seats)
        after = before if is_refused else self._played(click, before, board, ended_at)
        after = replace(after, used_at=board["clicked_at"])
        self._room.check_write(click, before, after, line)
        after = replace(after, line=line)
        self.positions.append(after)
        self._room.note(self.scene, after)
        self._accepted += self._accepted[-1:] if is_refused else [click]
        self._routes |= {asset._replace(route=""): asset.route for asset in after.canvas()}
        self._stored = board

        found = seats, tuple(map(tuple, board["match"]["moves"])), tuple(board["held"])
        wanted = after.seats, after.game.moves, after.game.held
        self._require(found == wanted, f"{click} stored {found}, not {wanted}")

    def _played(
        self, click: Invocation, before: Position, board: dict[str, Any], ended_at: float
    ) -> Position:
        """Where a click that was accepted leads. It must be stored once, and be lawful."""
        self._require(not click.commits, f"{click} was stored twice")
        click.commits += 1
        after = before.after(click.visitor, click.route, click.said, self._now()) if self.version else before
        self._require(after is not None, f"{click} was accepted against the rules")
        is_double = self._repeats(click, self.version, DOUBLE_CLICK_SECONDS - CLOCK_TICK)
        self._require(not is_double, f"{click} was accepted, but is a double click")
        self._require(not self._is_stale(click, self.version), f"{click} was accepted, but is stale")
        after = (after or before).after_bot(board["match"]["moves"])
        self._require(not after.waits_for_bot, f"{click} left the bot to move")
        after = self._timed(click, before, after, board["match"])
        is_recent = int(click.began_at) <= board["clicked_at"] <= self._now()
        self._require(is_recent or after.stage == before.stage, f"{click} left the idle clock running")
        if click.route == "reset" and click.visitor.admin:
            self._rebuilt_in, self._menu_id = self.version + 1, ""
        if self.version:
            self._analytics.update(after.analytics(before, click.visitor, click.route))
            self.scores.count(before, after, click.visitor, click.route, ended_at)
        return replace(after, top_five=self.scores.top_five) if self._shows_standings else after

    def _timed(self, click: Invocation, before: Position, after: Position, match: dict[str, Any]) -> Position:
        """A move, a game's start or "I'm here" starts the wait again, at some moment of its click."""
        if not after.is_playing:
            return after
        since = max(match["began_at"] or 0, match["waiting_since"] or 0)
        starts_again = after.stage != before.stage or click.route == "drawer/here"
        is_right = click.began_at <= since <= self._now() if starts_again else since == before.waiting_since
        self._require(is_right, f"{click} left the wait to count from {since}")
        return replace(after, waiting_since=since)

    def answered(self, click: Invocation, status: int, reply: dict[str, Any]) -> None:
        code = reply.get("code")
        self._require(click.get_remaining_time_in_millis() > 0, f"{click} ran out of time")
        self._require(status != 500, f"{click} crashed")
        if status == 200 and click.route != "reset" and not self._was_done_already(click):
            self._require(click.commits == 1, f"{click} got 200, but is not stored")
        if 400 <= status < 500:
            self._require(not click.commits, f"{click} got {status}, but is stored")
        if status in (403, 404, 409):
            meanwhile = self.positions[click.first_version :]
            is_fair = not all(
                self._room.without_lapsed(click, each, now).after(click.visitor, click.route, click.said, now)
                for each in meanwhile
                for now in (click.began_at, self._now())
            )
            is_fair = (
                self._room.is_held_elsewhere(click, meanwhile) if code == "seated_elsewhere" else is_fair
            )
            is_fair = self._is_stale(click, click.first_version) if code == "stale_version" else is_fair
            is_double = self._repeats(click, click.first_version, DOUBLE_CLICK_SECONDS + CLOCK_TICK)
            is_bot_unseen = BOT in meanwhile[0].seats and click.first_drawn < click.first_version
            is_outraced = code == "in_progress" and (len(meanwhile) > 1 or is_double or is_bot_unseen)
            self._require(is_fair or is_outraced, f"{click} was refused with {code} for no reason")
            self._room.check_refusal(click, meanwhile)
        if click.route.startswith("drawer/") and (status == 200 or "view" in reply):
            self._check_view(click, reply.get("view", reply))

    def _check_view(self, click: Invocation, view: dict[str, Any]) -> None:
        self._require(view["version"] >= click.first_version, f"{click} was shown an old version")
        position = self.positions[view["version"]]
        names = tuple(player and player["name"] for player in view["players"])
        found = names, view["seat"], view["turn"], view["winner"], [each["name"] for each in view["line"]]
        turn = position.turn if position.is_playing else None
        wanted = (
            position.seats,
            position.seat_of(click.visitor) or 0,
            turn,
            position.result or None,
            position.line.names,
        )
        self._require(found == wanted, f"{click} was shown {found}, not {wanted}")

    def deleting(self, asset_id: str) -> None:
        is_in_use = asset_id == self._menu_id and self.world.asset(asset_id)
        self._require(not is_in_use, "the menu was deleted, though open drawers sign with it")
        self._condemned.add(asset_id)

    def dropping(self, call: Call, *, may_replace_buttons: bool) -> None:
        """Nothing is drawn before it is stored, and nothing is dropped on top of its twin."""
        body = call.body
        name, at = body["uniqueName"], (body["position"]["x"], body["position"]["y"])
        look = body.get("text") or (body["layer1"] or body["layer0"]).rpartition("/")[2]
        dropped = Expected(name, round(at[0] - self.key.x), round(at[1] - self.key.y), look)
        self._require(dropped in self._routes, f"{dropped} was dropped, but is not stored")
        twins = [a for a in self.world.named(name) if (a.x, a.y) == at and a.id not in self._condemned]
        is_replacement = may_replace_buttons and bool(self._routes.get(dropped)) and name != "menu"
        self._require(not twins or is_replacement, f"a second {name} was dropped at {at}")

    def edited(self, call: Call) -> None:
        """In most games a piece is a button's picture, so edits too must wait for what is stored."""
        asset = self.world.asset(call.path.partition("/assets/")[2].partition("/")[0])
        if asset and (asset.hooks or asset.text):  # A marker's edit may overtake its move.
            shown = seen_from(self.key, asset)._replace(route="")
            self._require(shown in self._routes, f"{shown} was drawn, but is not stored")

    def counting(self, call: Call) -> None:
        names = [entry["analyticName"] for entry in call.body["analytics"]]
        followers = {second for first, second in pairwise([*names, None]) if first == "ties"}
        self._require(followers <= {"ties", "completions"}, f"completions do not follow ties in {names}")

    def check_canvas(self, when: str) -> None:
        wanted, found = self.positions[-1].canvas(), canvas_of(self.world, self.key)
        self._require(
            found == wanted, f"{when}, missing {list(wanted - found)}, extra {list(found - wanted)}"
        )

    def check_end(self, item: dict[str, Any], *, may_repeat_analytics: bool) -> None:
        sent = Counter(
            (analytic.name, analytic.profile_id)
            for analytic in self.world.analytics
            if analytic.asset_id == self.key.id
        )
        is_right = sent.keys() == self._analytics.keys() and sent >= self._analytics
        is_exact = may_repeat_analytics or sent == self._analytics
        self._require(is_right and is_exact, f"analytics were {dict(sent)}, not {dict(self._analytics)}")
        left = [name for name in item if name.startswith(("lease", "effect", "sending"))]
        self._require(not left, f"the item still holds {left}")

    def check_badges(self, inventory: Inventory, *, are_granted: bool) -> None:
        for name in self.scores.standings:
            owned, earned = inventory.owned_by(name), self.scores.badges(name) if are_granted else {}
            self._require(owned == earned, f"{name} owns {owned}, not {earned}")
        told = {toast.title.removeprefix("New badge: ") for toast in self.world.toasts}
        granted = {badge for name in self.scores.standings for badge in inventory.owned_by(name)}
        self._require(granted <= told, f"nobody was told of {granted - told}")

    def _is_stale(self, click: Invocation, version: int) -> bool:
        """Whether the game has moved on from the version that it names, or else from this one."""
        since = self.positions[click.said.get("version", version) :]
        is_extended = click.route == "drawer/here" and since[0].extensions != since[-1].extensions
        return is_extended or any(each.stage != since[0].stage for each in since)

    def _was_done_already(self, click: Invocation) -> bool:
        """A resent seat or "I'm here", or a rematch that both ask for, succeeds and changes nothing."""
        seated = [each for each in self.positions[click.first_version :] if each.seat_of(click.visitor)]
        match click.route, click.said:
            case "drawer/here", _:
                return self._is_stale(click, self.version)
            case "drawer/rematch", _:
                return any(each.rematches and each.is_playing for each in seated)
            case "drawer/sit", {"seat": seat}:
                return any(each.seat_of(click.visitor) == seat for each in seated)
        return click.route == "drawer/sit" and any(BOT in each.seats for each in seated)

    def _repeats(self, click: Invocation, version: int, seconds: float) -> bool:
        """Whether the same person made that version with the same move button, so close in time."""
        return click.route.startswith("click/") and any(
            (first.visitor.profile_id or first.visitor.id) == (click.visitor.profile_id or click.visitor.id)
            and first.route == click.route
            and abs(first.arrived_at - click.arrived_at) < seconds
            for first in self._accepted[:version][-1:]
        )

    def _require(self, condition: bool, complaint: str) -> None:
        if not condition:
            self.complaints.append(complaint)
