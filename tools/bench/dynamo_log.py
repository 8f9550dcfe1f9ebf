"""What the functions in this process ask of DynamoDB."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from parlor import aws


@dataclass(frozen=True)
class DynamoCall:
    operation: str
    reply: dict[str, Any]
    transacted: int = 0

    @property
    def items(self) -> int:
        """How many it read or wrote."""
        return self.transacted or self.items_read

    @property
    def items_read(self) -> int:
        return int(self.reply.get("ScannedCount", 1))

    @property
    def item(self) -> dict[str, dict[str, str]]:
        """As it was read, or as a write left it."""
        return dict(self.reply.get("Item") or self.reply.get("Attributes") or {})

    @property
    def item_bytes(self) -> int:
        """Of the item, or of all that a query read.

        As DynamoDB counts: names and strings in UTF-8, and a number as a byte for two digits, plus one.
        """
        return sum(
            len(name.encode()) + (len(value["S"].encode()) if "S" in value else (len(value["N"]) + 3) // 2)
            for item in self.reply.get("Items", [self.item])
            for name, value in item.items()
        )


@contextmanager
def dynamo_log() -> Iterator[list[DynamoCall]]:
    calls: list[DynamoCall] = []

    def count(params: dict[str, Any], context: dict[str, Any], **_: object) -> None:
        if "UpdateExpression" in params:  # So that the item's size is known.
            params["ReturnValues"] = "ALL_NEW"
        context["transacted"] = len(params.get("TransactItems", ()))

    def note(model: Any, parsed: dict[str, Any], context: dict[str, Any], **_: object) -> None:
        calls.append(DynamoCall(model.name, parsed, context["transacted"]))

    events = aws.dynamodb().meta.events
    events.register("before-parameter-build.dynamodb", count)
    events.register("after-call.dynamodb", note)
    try:
        yield calls
    finally:
        events.unregister("before-parameter-build.dynamodb", count)
        events.unregister("after-call.dynamodb", note)
