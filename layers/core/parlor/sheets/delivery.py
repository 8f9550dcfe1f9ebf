"""What becomes of a batch of queued rows: each is added, left to wait, or set aside as a dead letter."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import BaseModel, Field, ValidationError

from parlor import aws, clock
from parlor.clock import Deadline
from parlor.errors import Unavailable
from parlor.settings import SHEETS, Settings
from parlor.sheets.spreadsheet import Outage, Rejected, append
from parlor.telemetry import begin_request, logger, measure

Record = Mapping[str, Any]
"""A message, as Lambda hands it over from SQS."""

# Google refuses a whole batch for one cell over 50,000 characters, and an emoji can count as two.
_Cell = Annotated[str, Field(max_length=25_000)]


class _Message(BaseModel):
    format: Literal[1]
    row: list[_Cell] = Field(min_length=7, max_length=7)


def handler(event: Mapping[str, Any], context: LambdaContext) -> dict[str, Any]:
    begin_request(context)
    records = event["Records"]
    # Before anything can fail, because WaitingRowsAlarm watches this.
    now_ms = clock.now() * 1000
    queued_ms = [int(record.get("attributes", {}).get("SentTimestamp", now_ms)) for record in records]
    measure({}, {"RowAge": now_ms - min(queued_ms, default=now_ms)})
    deadline = Deadline.after(context.get_remaining_time_in_millis() / 1000)
    waiting = deliver(records, Settings.load(SHEETS), deadline)
    return {"batchItemFailures": [{"itemIdentifier": record["messageId"]} for record in waiting]}


def deliver(records: Sequence[Record], settings: Settings, deadline: Deadline) -> list[Record]:
    """Returns the records that must stay in the queue."""
    readable, rows, hopeless, waiting = [], [], [], []
    for record in records:
        try:
            rows.append(_Message.model_validate_json(record["body"]).row)
            readable.append(record)
        except ValidationError:
            logger.error("row unreadable", message_id=record["messageId"])
            hopeless.append(record)
    try:
        if rows:
            append(rows, settings, deadline)
            logger.info("rows added", rows=len(rows))
    except (Outage, Unavailable) as outage:
        logger.warning("rows waiting", rows=len(rows), cause=str(outage))
        waiting = readable
    except Rejected as rejection:
        logger.error("rows rejected", rows=len(rows), cause=str(rejection))
        hopeless += readable
    return waiting + [record for record in hopeless if not _set_aside(record, settings, deadline)]


def _set_aside(record: Record, settings: Settings, deadline: Deadline) -> bool:
    """Left to the queue, a hopeless row would hold up its board's rows, and the alarm, for days."""
    try:
        aws.retry(
            lambda: aws.sqs().send_message(
                QueueUrl=settings.sheets_dead_letters_url,
                MessageBody=record["body"],
                MessageGroupId=record["attributes"]["MessageGroupId"],
                MessageDeduplicationId=record["messageId"],
            ),
            deadline,
        )
    except aws.AWS_ERRORS as error:
        logger.warning("sqs failed", error=aws.error_code(error))
        return False
    return True
