"""DynamoDB for the simulation: moto's own evaluation of each call, behind delays and faults."""

from collections.abc import Callable
from random import Random
from typing import Any

from botocore.exceptions import ClientError, ReadTimeoutError

from parlor_tools.local.cloud import call_dynamodb, take_written_keys
from parlor_tools.scheduler import Scheduler
from soak.invocation import Invocation, current

TABLE = "soak"
_READ_TIMEOUT_SECONDS = 2
_INDEX_LAG_SECONDS = 1
_FAULTS = ("throttled", "failed", "failed after", "timed out after", "lands late")
_SCHEMA = {
    "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
    "AttributeDefinitions": [{"AttributeName": name, "AttributeType": "S"} for name in ("pk", "sk")],
}

Json = dict[str, Any]


class Database:
    """Has the methods of boto3's client that the canvas calls."""

    def __init__(
        self, scheduler: Scheduler, random: Random, witness: Callable[[Invocation, "Database"], None]
    ) -> None:
        """`witness` is called after each write."""
        self.fault_rate = 0.0
        self._scheduler, self._random, self._witness = scheduler, random, witness
        self._items: dict[tuple[str, str], Json] = {}
        self._standings: list[tuple[float, list[Json]]] = []
        self._tokens: set[str] = set()
        """Of the transactions that have been made."""
        call_dynamodb("DeleteTable", {"TableName": TABLE})
        call_dynamodb("CreateTable", {"TableName": TABLE, "BillingMode": "PAY_PER_REQUEST", **_SCHEMA})

    def items(self, partition: str) -> list[Json]:
        """Those whose partition key starts so, in the order that they were first written."""
        return [item for (pk, _), item in self._items.items() if pk.startswith(partition)]

    def board(self, scene: str) -> Json:
        return next((item for item in self.items("world#") if item["sk"]["S"] == f"board#{scene}"), {})

    def get_item(self, **call: Any) -> Json:
        def read(_: Invocation) -> Json:
            item = self._items.get(_key_of(call))
            return {"Item": item} if item else {}

        assert call["ConsistentRead"]
        return self._call(read)

    def query(self, **call: Any) -> Json:
        """Of a world's boards, or of the leaders' index, which has the standings of a moment ago."""
        if "IndexName" not in call:
            assert call["ConsistentRead"]
            return self._call(lambda _: {"Items": self.items(call["ExpressionAttributeValues"][":pk"]["S"])})

        def read(_: Invocation) -> Json:
            moment = self._scheduler.now() - _INDEX_LAG_SECONDS
            items = next((items for at, items in reversed(self._standings) if at <= moment), [])
            return {"Items": sorted(items, key=lambda item: item["rank"]["S"])[: call["Limit"]]}

        assert call["IndexName"] == "leaders"
        return self._call(read)

    def update_item(self, **call: Any) -> Json:
        return self._call(lambda writer: self._write(writer, "UpdateItem", call))

    def transact_write_items(self, **call: Any) -> Json:
        def write(writer: Invocation) -> Json:
            if call["ClientRequestToken"] in self._tokens:
                return {}
            if self._random.random() < self.fault_rate / 2:
                conflict = {"Code": "TransactionCanceledException"}, [{"Code": "TransactionConflict"}]
                error, reasons = self._random.choice(
                    (conflict, ({"Code": "TransactionInProgressException"}, []))
                )
                return {"Error": error, "CancellationReasons": reasons}
            if "Error" not in (reply := self._write(writer, "TransactWriteItems", call)):
                self._tokens.add(call["ClientRequestToken"])
                self._standings.append((self._scheduler.now(), self.items("standings")))
            return reply

        return self._call(write)

    def _write(self, writer: Invocation, operation: str, call: Json) -> Json:
        reply = call_dynamodb(operation, call)
        for key in take_written_keys(TABLE):
            read = {"TableName": TABLE, "Key": key}
            self._items[_key_of(read)] = reply.get("Attributes") or call_dynamodb("GetItem", read)["Item"]
        if "Error" not in reply:
            self._witness(writer, self)
        return reply

    def _call(self, effect: Callable[[Invocation], Json]) -> Json:
        caller, random, sleep = current.get(), self._random, self._scheduler.sleep
        fault = random.choice(_FAULTS) if random.random() < self.fault_rate else None
        caller.has_met_dynamodb_fault |= bool(fault)
        caller.step()
        sleep(random.expovariate(100))
        if fault == "lands late":  # After the caller has given up on it, and perhaps tried again.
            self._scheduler.spawn(lambda: effect(caller), after=_READ_TIMEOUT_SECONDS + random.random() / 5)
        reply: Any = effect(caller) if fault in (None, "failed after", "timed out after") else {}
        times_out = fault in ("timed out after", "lands late")
        sleep(_READ_TIMEOUT_SECONDS if times_out else random.expovariate(100))
        caller.step()
        if times_out:
            raise ReadTimeoutError(endpoint_url="dynamodb")
        if fault:
            code, status = (
                ("ThrottlingException", 400) if fault == "throttled" else ("InternalServerError", 500)
            )
            reply = {"Error": {"Code": code}, "ResponseMetadata": {"HTTPStatusCode": status}}
        if "Error" in reply:
            raise ClientError(reply, "soak")
        return dict(reply)


def _key_of(call: Json) -> tuple[str, str]:
    return call["Key"]["pk"]["S"], call["Key"]["sk"]["S"]
