"""What a winning move costs on a board that shows standings, after few games and after many."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import cycle

from bench.board import TYPICAL_GAME, play
from bench.dynamo_log import dynamo_log
from bench.figures import Figure, Line, at_most
from bench.harness import Harness
from bench.trips import count_trips
from parlor import aws, clock
from parlor.games import SEATS
from parlor.match import Match, Player, new_seed
from parlor.match.commands import Command, Move, Sit, apply
from parlor.match.events import Finished
from parlor.store import results
from parlor.store.table import Item, Key, Table, deserialize, serialize

FEW, MANY = 10, 10_000

_PLAYERS = 200


def measure(harness: Harness, many: int = MANY) -> Iterator[Line]:
    yield "A winning move with standings=on"
    costs = []
    for count in (FEW, many):
        board = harness.board("?standings=on")
        *before, (_, win), _ = [board.build(), *board.game()]
        play(before)
        seed(harness.stack.table_name, board.world.slug, count)
        with dynamo_log() as calls:
            trips = count_trips(harness.topia, win)
        harness.stack.clear()
        yield at_most(f"Round trips at {count:,} results", trips, 2)
        costs.append([(call.operation, call.items) for call in calls])
        shown = f"{len(calls)} on {sum(call.items for call in calls)}"
        target = "the same" if count == many else ""
        yield Figure(f"DynamoDB calls, and items, at {count:,} results", shown, target, costs[0] == costs[-1])


@dataclass(frozen=True)
class _Memory(Table):
    """Has the one call that scoring makes, so that seeding needs no transaction for each game."""

    items: dict[Key, Item] = field(default_factory=dict)

    def get(self, key: Key) -> Item | None:
        return self.items.get(key)


def seed(table_name: str, world: str, count: int) -> None:
    """Store so many games of a typical length, with their standings, as ending them would."""
    table, finished = _Memory(table_name, clock.Deadline.after(0)), _finished_game()
    for number in range(count):
        now = clock.now() - (count - number)  # In order, as they are played. moto sorts at every query.
        first, second = (Player(f"profile:{(2 * number + n) % _PLAYERS:020}", "Someone") for n in (0, 1))
        events = [replace(finished, match=replace(finished.match, players=(first, second)))]
        for write in results.record(table, events, results.Place(world, "seeded"), now, keep_days=1).writes:
            stamped = serialize(write.key._asdict() | write.changes | {"version": 1, "writes": ""})
            table.items[write.key] = deserialize(stamped)
    for item in table.items.values():
        aws.dynamodb().put_item(TableName=table_name, Item=serialize(item))


def _finished_game() -> Finished:
    match, players = Match.new("connect-4", {}, new_seed()), (Player("1", ""), Player("2", ""))
    commands: list[Command] = [*map(Sit, SEATS), *(Move({"column": column}) for column in TYPICAL_GAME)]
    for command, player in zip(commands, cycle(players)):
        match, events = apply(match, command, player, clock.now())
    return next(each for each in events if isinstance(each, Finished))
