"""The one table, and the conditional writes that every kind of item is changed by."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from boto3.dynamodb.types import TypeDeserializer, TypeSerializer
from botocore import xform_name

from parlor import aws
from parlor.clock import Deadline
from parlor.errors import Unavailable
from parlor.telemetry import logger

# An item remembers who made its last commits, so that a writer whose reply was lost can tell that it won.
_REMEMBERED_WRITES = 24
_WRITE_ID_LENGTH = 8
# More than fit before any deadline. DynamoDB may need five seconds to settle a transaction that timed out.
_COMMIT_TRIES = 40

Item = dict[str, Any]
"""An item's attributes, as boto3 reads them: a number is a Decimal."""


class Key(NamedTuple):
    pk: str
    sk: str


class ConditionFailed(Exception):
    """A write was not made. `item` is what stands in the table, or None if that is nothing or not known."""

    def __init__(self, item: Item | None) -> None:
        super().__init__()
        self.item = item


@dataclass(frozen=True)
class Write:
    """An item's next version, to be stored only if `before` is still the latest."""

    key: Key
    before: Item | None
    changes: Item
    unless_set: Item = field(default_factory=dict)
    """Attributes to write only where the item lacks them."""


@dataclass(frozen=True)
class Table:
    """The table, for the length of one request. Its calls raise Unavailable when DynamoDB keeps failing."""

    name: str
    deadline: Deadline
    tries: int = aws.TRIES

    def get(self, key: Key) -> Item | None:
        return (
            deserialize(self._call("GetItem", **self._at(key), ConsistentRead=True).get("Item", {})) or None
        )

    def query_backwards(self, start: Key, limit: int) -> list[Item]:
        """The item at this key, and those that sort before it in its partition, last first."""
        request = {
            "KeyConditionExpression": "pk = :pk AND sk <= :sk",
            "ScanIndexForward": False,
            "Limit": limit,
        }
        values = {":pk": start.pk, ":sk": start.sk}
        return list(islice(self._pages("Query", values, ConsistentRead=True, **request), limit))

    def query(self, partition: str, *, prefix: str = "") -> Iterator[Item]:
        """A partition's items in order: all, or those whose sort key has a prefix."""
        bound = " AND begins_with(sk, :sk)" if prefix else ""
        values = {":pk": partition} | ({":sk": prefix} if prefix else {})
        return self._pages("Query", values, KeyConditionExpression=f"pk = :pk{bound}", ConsistentRead=True)

    def query_between(
        self, partition: str, first: str, last: str, limit: int | None = None
    ) -> Iterator[Item]:
        """A partition's items in order, from one sort key to another, both included."""
        if first > last:  # DynamoDB would refuse the request.
            return iter(())
        request = {"KeyConditionExpression": "pk = :pk AND sk BETWEEN :first AND :last"}
        values = {":pk": partition, ":first": first, ":last": last}
        page = {"Limit": limit} if limit else {}
        return islice(self._pages("Query", values, ConsistentRead=True, **request, **page), limit)

    def query_index(self, index: str, attribute: str, value: str, page_size: int) -> Iterator[Item]:
        """In order, and perhaps a moment out of date. A page is read only when it is reached."""
        request = {"KeyConditionExpression": f"{attribute} = :pk", "IndexName": index, "Limit": page_size}
        return self._pages("Query", {":pk": value}, **request)

    def scan(self, prefix: str = "") -> Iterator[Item]:
        """Every item, or those whose partition key has a prefix. No function's role allows this."""
        only = {"FilterExpression": "begins_with(pk, :pk)"} if prefix else {}
        return self._pages("Scan", {":pk": prefix} if prefix else {}, ConsistentRead=True, **only)

    def commit(self, write: Write, alongside: Sequence[Write] = ()) -> Item:
        """Make all these writes, or make none and raise ConditionFailed.

        The reply is the first's item as it stands, which can be a later version than the one written.
        A commit that failed may have landed, so it is tried until the deadline, to learn whether it did.
        """
        write_id = secrets.token_urlsafe(_WRITE_ID_LENGTH)[:_WRITE_ID_LENGTH]
        table = replace(self, tries=_COMMIT_TRIES)
        try:
            if alongside:
                return table._transact([write, *alongside], write_id)
            changes, expect = _next_version(write, write_id)
            return table.update(write.key, changes, expect=expect, unless_set=write.unless_set)
        except ConditionFailed as failed:
            if failed.item and write_id in str(failed.item.get("writes")):
                return failed.item
            raise

    def update(self, key: Key, changes: Item, *, expect: Item, unless_set: Item | None = None) -> Item:
        """Change attributes if others are as expected, or else raise ConditionFailed. None means absent."""
        request = self._update_request(key, changes, expect, unless_set or {})
        return deserialize(self._call("UpdateItem", **request, ReturnValues="ALL_NEW")["Attributes"])

    def set(self, key: Key, changes: Item, *, expect: Item) -> None:
        """As `update`, but the item is not sent back."""
        self._call("UpdateItem", **self._update_request(key, changes, expect, {}))

    def delete(self, key: Key) -> None:
        self._call("DeleteItem", **self._at(key))

    def _at(self, key: Key) -> dict[str, Any]:
        return {"TableName": self.name, "Key": serialize(key._asdict())}

    def _transact(self, writes: Sequence[Write], write_id: str) -> Item:
        updates: list[Any] = [
            {"Update": self._update_request(each.key, *_next_version(each, write_id), each.unless_set)}
            for each in writes
        ]
        token = secrets.token_hex(16)  # With one token, DynamoDB takes every try for the same transaction.
        self._call("TransactWriteItems", TransactItems=updates, ClientRequestToken=token)
        if item := self.get(writes[0].key):  # A transaction returns nothing.
            return item
        raise ConditionFailed(None)

    def _update_request(self, key: Key, changes: Item, expect: Item, unless_set: Item) -> dict[str, Any]:
        terms = _Placeholders()
        name, value = terms.name, terms.value
        sets = [f"{name(k)} = {value(v)}" for k, v in changes.items() if v is not None]
        sets += [f"{name(k)} = if_not_exists({name(k)}, {value(v)})" for k, v in unless_set.items()]
        removes = [name(k) for k, v in changes.items() if v is None]
        conditions = [
            f"attribute_not_exists({name(k)})" if v is None else f"{name(k)} = {value(v)}"
            for k, v in expect.items()
        ]
        clauses = [f"{verb} {', '.join(each)}" for verb, each in (("SET", sets), ("REMOVE", removes)) if each]
        return self._at(key) | {
            "UpdateExpression": " ".join(clauses),
            "ConditionExpression": " AND ".join(conditions),
            "ExpressionAttributeNames": terms.names,
            "ExpressionAttributeValues": serialize(terms.values),
            "ReturnValuesOnConditionCheckFailure": "ALL_OLD",
        }

    def _pages(self, operation: str, values: Item, **request: Any) -> Iterator[Item]:
        request |= {"TableName": self.name} | (
            {"ExpressionAttributeValues": serialize(values)} if values else {}
        )
        while True:
            reply = self._call(operation, **request)
            yield from map(deserialize, reply["Items"])
            if "LastEvaluatedKey" not in reply:
                return
            request["ExclusiveStartKey"] = reply["LastEvaluatedKey"]

    def _send(self, operation: str, request: dict[str, Any]) -> Any:
        return getattr(aws.dynamodb(), xform_name(operation))(**request)

    def _call(self, operation: str, **request: Any) -> Any:
        try:
            return aws.retry(lambda: self._send(operation, request), self.deadline, self.tries)
        except aws.AWS_ERRORS as error:
            if "ConditionalCheckFailed" in " ".join(aws.error_codes(error)):
                response = getattr(error, "response", {})
                found = response.get("CancellationReasons", [response])[0].get("Item")
                raise ConditionFailed(deserialize(found) if found else None) from None
            logger.warning("dynamodb failed", operation=operation, error=aws.error_code(error))
            raise Unavailable from None


def _next_version(write: Write, write_id: str) -> tuple[Item, Item]:
    """The changes to make, and what to expect."""
    writes = write.before["writes"] if write.before else "." * _WRITE_ID_LENGTH * _REMEMBERED_WRITES
    version = write.before["version"] if write.before else None
    stamp = {"version": (version or 0) + 1, "writes": writes[_WRITE_ID_LENGTH:] + write_id}
    return write.changes | stamp, {"version": version}


def key_of(item: Item) -> Key:
    return Key(item["pk"], item["sk"])


def as_read(item: Item, *names: str) -> Item:
    """The condition that these attributes are unchanged. A NULL is left out, since None means absent."""
    return {name: item.get(name) for name in names if name not in item or item[name] is not None}


def serialize(item: Item) -> dict[str, Any]:
    return {name: TypeSerializer().serialize(value) for name, value in item.items()}


def deserialize(attributes: Mapping[str, Any]) -> Item:
    return {name: TypeDeserializer().deserialize(value) for name, value in attributes.items()}


class _Placeholders:
    """For the names and values in an expression."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.values: Item = {}

    def name(self, attribute: str) -> str:
        self.names[placeholder := f"#n{len(self.names)}"] = attribute
        return placeholder

    def value(self, value: object) -> str:
        self.values[placeholder := f":v{len(self.values)}"] = value
        return placeholder
