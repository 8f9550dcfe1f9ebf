"""boto3's clients, kept between invocations, and retries that know how much time is left."""

import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, HTTPClientError
from botocore.exceptions import ConnectionError as ConnectionFailed

from parlor import ON_LAMBDA, clock

if TYPE_CHECKING:
    from types_boto3_apigatewaymanagementapi import ApiGatewayManagementApiClient
    from types_boto3_dynamodb import DynamoDBClient
    from types_boto3_secretsmanager import SecretsManagerClient
    from types_boto3_sqs import SQSClient

T = TypeVar("T")

AWS_ERRORS = (BotoCoreError, ClientError)
TRIES = 5
CALL_SECONDS = 3
"""The longest that one try can take. Keep this much time in hand beyond any deadline given to `retry`."""

# botocore's own retries know nothing of Lambda's remaining time.
_CONFIG = Config(
    connect_timeout=1,
    read_timeout=2,
    retries={"total_max_attempts": 1},
    tcp_keepalive=True,
    parameter_validation=not ON_LAMBDA,  # The tests have checked the requests' shapes, and AWS does again.
)
_BUSY = ("Throttl", "ThroughputExceeded", "LimitExceeded", "TransactionConflict", "InProgress")

# Clients may be shared between threads, but the session that makes them may not.
_session_lock = threading.Lock()
_session = cache(boto3.Session)


class OutOfTime(BotoCoreError):
    """The call was not made."""


@cache
def dynamodb() -> "DynamoDBClient":
    with _session_lock:
        return _session().client("dynamodb", config=_CONFIG)


@cache
def sqs() -> "SQSClient":
    with _session_lock:
        return _session().client("sqs", config=_CONFIG)


@cache
def secrets_manager() -> "SecretsManagerClient":
    with _session_lock:
        return _session().client("secretsmanager", config=_CONFIG)


@cache
def websocket_api(url: str) -> "ApiGatewayManagementApiClient":
    with _session_lock:
        return _session().client("apigatewaymanagementapi", endpoint_url=url, config=_CONFIG)


def forget_clients() -> None:
    """For a process whose AWS endpoint has changed, which never happens on Lambda."""
    for cached in (dynamodb, sqs, secrets_manager, websocket_api):
        cached.cache_clear()


def retry(call: Callable[[], T], deadline: clock.Deadline, tries: int = TRIES) -> T:
    """Make a call that is safe to repeat, again after a transient fault. No try starts after the deadline."""
    if deadline.remaining <= 0:
        raise OutOfTime
    return clock.retry(call, when=_is_transient, tries=tries, deadline=deadline)


def error_code(error: Exception) -> str:
    """What went wrong, in a word that holds nothing from the request."""
    if isinstance(error, ClientError):
        return error.response.get("Error", {}).get("Code", "")
    return type(error).__name__


def error_codes(error: Exception) -> list[str]:
    """Its code, and for a transaction that was cancelled, one for each of its writes."""
    reasons: Any = error.response.get("CancellationReasons", []) if isinstance(error, ClientError) else []
    return [error_code(error), *(reason.get("Code", "") for reason in reasons)]


def _is_transient(error: Exception) -> bool:
    if isinstance(error, ClientError):
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
        return status >= 500 or status == 429 or any(word in " ".join(error_codes(error)) for word in _BUSY)
    return isinstance(error, HTTPClientError | ConnectionFailed)
