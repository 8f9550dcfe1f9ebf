"""The people at the board and in its drawer: they mostly do what makes sense, and often twice."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from parlor_tools.scheduler import Scheduler, Task
from parlor_tools.simulator import Asset, Simulator, Visitor, is_write
from soak.invocation import NEXT_DOOR
from soak.judge import Judge
from soak.plan import Plan
from soak.referees.line import IDLE_SECONDS, KEPT_SECONDS
from soak.referees.position import ABANDONED_SECONDS, GUEST, profile_of

_MOST_BURSTS_IN_A_GAME = 150
_MOST_PATIENT_CLICKS = 40
_COMMANDS = (*["resign", "claim", "here"] * 2, "resign", "rematch", "stand")
_PLAYERS: dict[str | None, int] = {"line": 5, "two boards": 4, "farming": 2}

Click = Callable[[str, Visitor, str, dict[str, Any]], None]


class Wish(NamedTuple):
    name: str
    route: str
    said: dict[str, Any]
    scene: str | None = None
    """If it is not for the board at which they play."""


class Crowd:
    def __init__(
        self, scheduler: Scheduler, random: Random, topia: Simulator, judge: Judge, click: Click, plan: Plan
    ) -> None:
        self._scheduler, self._random, self._topia = scheduler, random, topia
        self._judge, self._world, self._click, self._plan = judge, judge.world, click, plan
        self._clicks: list[Task[None]] = []
        self._drawer_share = random.choice((0, 0.3, 0.5, 0.8))
        names = [*(f"{GUEST} {n}" for n in range(plan.guests)), "Ann", "Bob", "Eve", "Ida", "Max"]
        names = names[: _PLAYERS.get(plan.lesson, 3)]
        self.people = {
            name: self._world.enter(name, profile_of(name), admin=name == "Root") for name in (*names, "Root")
        }

    def play(self, mishaps: tuple[str, ...]) -> None:
        """Returns when every click has been answered."""
        random = self._random
        pace, bursts = random.choice((0.15, 0.4, 1.5)), random.randrange(8, 22)
        if self._plan.lesson:
            self._begin_lesson()
            bursts = 2 if self._plan.lesson == "farming" else bursts // 3 + 1  # A class clicks more in each.
        if self._plan.is_whole_game:
            for _ in range(_MOST_BURSTS_IN_A_GAME):
                if self._judge.positions[-1].is_over:
                    break
                self._burst(pace, patience=0.9, may_quit=not self._judge.positions[-1].game.moves)
            bursts = max(bursts // 3, 2)
        schedule = {random.randrange(bursts): mishap for mishap in mishaps}
        for burst in range(bursts):
            if burst in schedule:
                getattr(self, f"_{schedule[burst]}")()
            if self._has_class:
                self._dawdle()
            self._burst(pace, patience=0.3 if self._judge.version else 0.7, may_quit=True)
        for task in self._clicks:
            task.result()

    def _burst(self, pace: float, patience: float, *, may_quit: bool) -> None:
        """One click, or several at once. `patience` is the chance that people then wait for an answer."""
        random = self._random
        wishes = [self._sensible(), *(self._in_class(may_quit=may_quit) if self._has_class else ())]
        while random.random() < 0.3:
            wishes.append(random.choice((wishes[0], self._sensible(), self._wild())))
        for wish in wishes:
            if may_quit or wish.route not in ("reset", "drawer/resign"):
                self._act(wish)
        if random.random() < patience:
            self._clicks[-1].join()
        self._scheduler.sleep(random.expovariate(1 / pace) + (13 if random.random() < 0.03 else 0))

    def _act(self, wish: Wish) -> None:
        random, scene = self._random, wish.scene or self._judge.scene
        click = partial(self._click, scene, self.people[wish.name], wish.route, wish.said)
        # Some second clicks come after the first was answered, either side of a double click's limit.
        after = random.random() / 20 if random.random() < 0.8 else random.uniform(0.2, 0.7)
        self._clicks.append(self._scheduler.spawn(click, after))

    @property
    def _has_class(self) -> bool:
        return bool(self._plan.lesson and self._judge.version)

    @property
    def _players(self) -> list[str]:
        return [name for name in self.people if name != "Root"]

    @property
    def _standing(self) -> list[str]:
        return [name for name in self._players if name not in self._judge.positions[-1].seats]

    def _sensible(self) -> Wish:
        return self._in_either_place(*self._sensible_click())

    def _in_either_place(self, name: str, route: str) -> Wish:
        """That click, or what someone in the drawer would do in its place."""
        random, position = self._random, self._judge.positions[-1]
        kind, _, number = route.partition("/")
        if not self._judge.version or random.random() >= self._drawer_share:
            return Wish(name, route, {})
        if kind == "reset":
            return self._command(name, "resign" if position.is_playing else "stand")
        if kind == "select-player":
            if position.is_over and name in position.seats:
                return self._command(name, "rematch")
            return Wish(name, "drawer/sit", {"bot": True} if number == "bot" else {"seat": int(number)})
        if random.random() < 0.2:
            return self._command(random.choice((name, *self._players)), random.choice(_COMMANDS))
        game = position.game.press(int(number))
        while game and game.held:
            game = game.press(random.choice(game.sensible_buttons()))
        return (
            self._command(name, "move", move=game.moves[-1][1])
            if game and game.moves
            else Wish(name, route, {})
        )

    def _command(self, name: str, command: str, **said: Any) -> Wish:
        """Most name the version that the drawer shows, which may be behind."""
        behind = self._random.choice((None, None, 0, 0, 0, 0, 0, 1))
        seen = {} if behind is None else {"version": max(self._judge.version - behind, 1)}
        return Wish(name, f"drawer/{command}", said | seen)

    def _sensible_click(self) -> tuple[str, str]:
        random, position = self._random, self._judge.positions[-1]
        name, seated = random.choice(self._players), [each for each in position.seats if each in self.people]
        if not self._judge.version:
            return random.choice((name, "Root")), "reset"
        if called := [each for each in position.line.called if each in self.people]:
            free_seats = [seat for seat in (1, 2) if position.is_over or not position.seats[seat - 1]]
            return random.choice(called), f"select-player/{random.choice(free_seats or [1])}"
        if None in position.seats:
            if seated and self._plan.has_bot and random.random() < 0.7:
                return str(seated[0]), "select-player/bot"
            return random.choice(self._standing or [name]), f"select-player/{position.seats.index(None) + 1}"
        if position.is_over:
            rematch = [(str(each), f"select-player/{position.seats.index(each) + 1}") for each in seated[:1]]
            return random.choice([(name, "reset"), *rematch])
        mover = position.seats[position.turn - 1] if position.turn else random.choice(seated or [None])
        if mover not in self.people:  # A guest has refreshed, and lost their seat.
            return random.choice([*map(str, seated), "Root"]), "reset"
        return str(mover), f"click/{random.choice(position.game.sensible_buttons())}"

    def _wild(self) -> Wish:
        random = self._random
        button = random.randrange(self._judge.positions[0].game.buttons)
        seat = random.choice((1, 2, "bot") if self._plan.has_bot else (1, 2))
        routes = ("reset", f"select-player/{seat}", *[f"click/{button}"] * 3)
        return self._in_either_place(random.choice(list(self.people)), random.choice(routes))

    def _in_class(self, *, may_quit: bool) -> Iterator[Wish]:
        """Children queue, push in, cling to a seat, give up early and try the board next door."""
        random, position = self._random, self._judge.positions[-1]
        seat = f"select-player/{random.choice((1, 2))}"
        if self._standing and random.random() < (0.6 if position.line.called else 0.2 * may_quit):
            yield self._in_either_place(random.choice(self._standing), seat)
        if position.line and random.random() < 0.1:
            name = f"Late {len(self.people)}"  # Clicks that are under way have not seen them in the world.
            self.people[name] = self._world.enter(name, name)
            yield Wish(name, seat, {})
        for name in (each for each in self._players if each in position.seats):
            if position.is_playing and position.both_have_moved and may_quit and random.random() < 0.7:
                yield random.choice((Wish(name, "reset", {}), *[self._command(name, "resign")] * 2))
            elif position.line.called and random.random() < 0.2:
                own = position.seats.index(name) + 1 if position.is_over else "bot"
                yield self._in_either_place(name, f"select-player/{own}")
        if self._plan.lesson == "two boards" and may_quit and random.random() < 0.4:
            yield Wish(
                random.choice(self._players), random.choice((seat, seat, seat, "reset")), {}, NEXT_DOOR
            )

    def _dawdle(self) -> None:
        """A kept seat is not taken, the room falls quiet, or someone in line goes home."""
        random, line = self._random, self._judge.positions[-1].line
        if line.called and random.random() < 0.25:
            self._scheduler.sleep(KEPT_SECONDS - random.random() / 2)
        elif random.random() < 0.03:
            self._scheduler.sleep(IDLE_SECONDS + random.choice((-random.random(), 2 * KEPT_SECONDS)))
        elif line and random.random() < 0.1 and (name := random.choice(line.names)) in self._players:
            for task in self._clicks:  # Under mild faults, whoever clicks stays until it is drawn.
                task.join()
            self._replace(name, f"{name}0")

    def _begin_lesson(self) -> None:
        """Two move once each, and others queue. Farmers give up and go again, until it stops counting."""
        random, judge = self._random, self._judge
        for _ in range(_MOST_PATIENT_CLICKS):
            position = judge.positions[-1]
            seated = [name for name in self._players if name in position.seats]
            if judge.scores.unranked if self._plan.lesson == "farming" else position.both_have_moved:
                break
            if position.is_playing and position.both_have_moved and seated:
                self._act(self._command(random.choice(seated), "resign"))
            elif position.is_over and (guests := [name for name in seated if not profile_of(name)]):
                self._replace(guests[0], f"{guests[0]}0")  # A second tab is another guest.
                self._act(Wish(random.choice(self._players), "reset", {}))
            else:
                self._act(self._sensible())
            self._clicks[-1].join()
        for name in self._standing[: random.randint(1, 3)]:
            self._act(self._in_either_place(name, "select-player/1"))

    @property
    def _dropped(self) -> list[Asset]:
        """At the board at which they play."""
        key, scene = self._judge.key, self._judge.scene
        return [asset for asset in self._world.assets if asset.scene_id == scene and asset is not key]

    def _delete(self) -> None:
        if assets := self._dropped:
            self._world.delete(self._random.choice(assets))

    def _copy(self) -> None:
        if assets := self._dropped:
            self._world.copy(self._random.choice(assets))

    def _move(self) -> None:
        self._world.move_scene(self._judge.scene, 5000, -3000)

    def _refresh(self) -> None:
        """A guest comes back as someone else."""
        name = self._random.choice(self._players)
        self._replace(name, profile_of(name) or f"{name}0")

    def _replace(self, leaver: str, name: str) -> None:
        self._world.leave(self.people.pop(leaver))
        self.people[name] = self._world.enter(name, profile_of(name))

    def _walk_away(self) -> None:
        """The player whose turn it is makes no move. The other claims, just as they may come back."""
        random, position = self._random, self._judge.positions[-1]
        if not (position.turn and position.is_playing and set(position.seats) <= self.people.keys()):
            return
        absent, waiter = (str(position.seats[seat - 1]) for seat in (position.turn, 3 - position.turn))
        self._scheduler.sleep(ABANDONED_SECONDS)
        if random.random() < 0.4:
            self._act(random.choice((self._command(absent, "here"), self._sensible())))
        self._act(random.choice((Wish(waiter, "reset", {}), self._command(waiter, "claim"))))
        self._clicks[-1].join()

    def _outage(self) -> None:
        outage = self._topia.fail(is_write, times=None)
        self._scheduler.spawn(outage.cancel, after=self._random.uniform(1, 10))
