"""What a winning move costs on a board that shows standings, after few games and after many."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bench.board import play
from bench.dynamo_log import dynamo_log
from bench.figures import Figure, Line, at_most
from bench.harness import Harness
from bench.trips import count_trips
from parlor import aws, clock
from parlor.match import Match, Player
from parlor.match.commands import Resign, Sit, apply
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
        _seed(harness.stack.table_name, board.world.slug, count)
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


def _seed(table_name: str, world: str, count: int) -> None:
    table, now = _Memory(table_name, clock.Deadline.after(0)), clock.now()
    for number in range(count):
        match = Match.new("connect-4", {}, "seed")
        winner, loser = (Player(f"profile:{(2 * number + n) % _PLAYERS}", "Someone") for n in (0, 1))
        for command, actor in ((Sit(1), winner), (Sit(2), loser), (Resign(), loser)):
            match, events = apply(match, command, actor, now)
        for write in results.record(table, events, results.Place(world, "seeded"), now, keep_days=1).writes:
            stamped = serialize(write.key._asdict() | write.changes | {"version": 1, "writes": ""})
            table.items[write.key] = deserialize(stamped)
    for item in table.items.values():
        aws.dynamodb().put_item(TableName=table_name, Item=serialize(item))
