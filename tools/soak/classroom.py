"""Judges what `classroom=on` adds: who leaves and joins the line, who is called, and one seat for each child.

A function reads the clock and the other board at some moment of its run. So a change is allowed by a reason
that held at any such moment, and is required only by one that held at all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from parlor_tools.simulator import World
from soak.invocation import CLOCK_TICK, Invocation
from soak.referees import Position
from soak.referees.line import KEPT_SECONDS, Line

_MOST_RACES_LOST = 7


class Classroom:
    def __init__(self, world: World, now: Callable[[], float], tally: Counter[str]) -> None:
        self.world, self.now, self._tally = world, now, tally
        self.complaints: list[str] = []
        self._history: defaultdict[str, list[tuple[float, Position]]] = defaultdict(list)
        """By scene, each position and when it was stored."""

    def note(self, scene: str, position: Position) -> None:
        self._history[scene].append((self.now(), position))

    def without_lapsed(self, click: Invocation, position: Position, now: float) -> Position:
        return replace(position, line=position.line.without(position.line.lapsed(click.visitor.name, now)))

    def without_leavers(
        self, click: Invocation, before: Position, stored: Line, seats: Collection[str]
    ) -> Position:
        """The position that a click was judged in: without those who lost their place, each for a reason."""
        clicker, gone = click.visitor.name, []
        lapsed = before.line.lapsed(clicker, self.now())
        for waiter in before.line:
            name = waiter.name
            if name in seats or name in stored.names:
                continue
            reasons = {
                "too late": name in lapsed,
                "left the world": not self._is_present(name),
                "sits elsewhere": self._may_sit_elsewhere(click, name),
            }
            reason = next((reason for reason, holds in reasons.items() if holds), None)
            self._require(bool(reason), f"{click} took {name} out of the line for no reason")
            self._tally[f"places lost ({reason})"] += 1
            gone.append(name)
        late = before.line.lapsed(clicker, click.began_at) - {*gone, clicker}
        self._require(not late, f"{click} left {late} in line, too late for their seats")
        return replace(before, line=before.line.without(gone))

    def check_write(self, click: Invocation, before: Position, after: Position, stored: Line) -> None:
        """`after` is the referee's, and has the line without a newcomer or a new call."""
        name, names = click.visitor.name, after.line.names
        self._tally["places given back"] += len(names) > len(before.line)
        self._require(after.is_classroom or not stored, f"{click} made a line at an ordinary board")
        is_left_out = name not in (*after.seats, *names) and not after.has_seat_for(name)
        may_join = click.asks_for_seat and is_left_out and not self._sits_elsewhere(click, name)
        must_join = may_join and self._is_present(name) and not self._may_sit_elsewhere(click, name)
        lawful = [[*names, name]] * may_join + [names] * (not must_join)
        self._require(stored.names in lawful, f"{click} left the line {stored.names}, not {lawful[0]}")
        self._tally["places taken in line"] += stored.names != names

        kept = dict(after.line)
        for place, (waiter, until) in enumerate(stored):
            if place >= after.openings:
                is_right = not until
            elif kept.get(waiter):
                is_right = until == kept[waiter]
            else:
                is_right = click.began_at - CLOCK_TICK <= until - KEPT_SECONDS <= self.now()
            self._require(is_right, f"{click} left a seat kept for {waiter} until {until}, in {stored}")

        is_rematch = after.rematches > before.rematches
        for seated in filter(None, after.seats):
            if is_rematch or seated not in before.seats:
                self._require(not self._sits_elsewhere(click, seated), f"{click} gave {seated} a second seat")
                self._tally["kept seats taken"] += seated in before.line.names

    def check_refusal(self, click: Invocation, meanwhile: list[Position]) -> None:
        """A child who gets no seat is in line, unless that could not be stored."""
        name = click.visitor.name
        is_left_out = all(
            each.is_classroom and name not in (*each.seats, *each.line.names) and not each.has_seat_for(name)
            for each in meanwhile
        )
        is_unstored = click.has_met_dynamodb_fault or len(meanwhile) > _MOST_RACES_LOST
        is_away = not self._is_present(name) or self._may_sit_elsewhere(click, name)
        is_wrong = click.asks_for_seat and is_left_out and not (is_unstored or is_away)
        self._require(not is_wrong, f"{click} was refused, and got no place in line")

    def check_end(self, scene: str) -> None:
        """After a click on a seat with no faults, nobody is in line who should have lost their place."""
        now, line = self.now(), self._history[scene][-1][1].line
        others = [history[-1][1] for other, history in self._history.items() if other != scene]
        for name in line.names:
            is_away = not self._is_present(name) or any(each.holds(name, now) for each in others)
            self._require(not is_away, f"{name} is still in line, but has left or sits elsewhere")

    def is_held_elsewhere(self, click: Invocation, meanwhile: list[Position]) -> bool:
        """Whether a seat at the other board is a reason to refuse this click. For a rematch, either's is."""
        name = click.visitor.name
        players = {
            player for each in meanwhile if each.is_over and name in each.seats for player in each.seats
        }
        return any(self._may_sit_elsewhere(click, each) for each in {name, *filter(None, players)})

    def _may_sit_elsewhere(self, click: Invocation, name: str) -> bool:
        return any(self._seats_elsewhere(click, name, click.began_at))

    def _sits_elsewhere(self, click: Invocation, name: str) -> bool:
        seats = self._seats_elsewhere(click, name, self.now())
        return bool(seats) and all(seats)

    def _seats_elsewhere(self, click: Invocation, name: str, now: float) -> list[bool]:
        """For each position that the other board has had during this click, whether it holds this child."""
        history = next((each for scene, each in self._history.items() if scene != click.scene), [])
        first = max(sum(at < click.began_at for at, _ in history) - 1, 0)
        return [position.holds(name, now) for _, position in history[first:]]

    def _is_present(self, name: str) -> bool:
        return any(visitor.name == name for visitor in self.world.visitors)

    def _require(self, condition: bool, complaint: str) -> None:
        if not condition:
            self.complaints.append(complaint)
