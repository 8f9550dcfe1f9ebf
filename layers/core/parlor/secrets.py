"""Secrets from Secrets Manager, kept between invocations."""

from pydantic import SecretStr

from parlor import aws, clock
from parlor.errors import Unavailable
from parlor.telemetry import logger

# How long a rotated secret takes to reach every warm function.
KEEP_SECONDS = 60

_kept: dict[str, tuple[str, float]] = {}


def read_secret(given: SecretStr, arn: str, deadline: clock.Deadline) -> str:
    """The secret as given, or else the one at this ARN. While that cannot be read, the last stays in use."""
    if given:
        return given.get_secret_value()
    secret, stale_at = _kept.get(arn, ("", 0.0))
    if clock.now() < stale_at:
        return secret
    try:
        tries = 1 if secret else aws.TRIES  # With a secret in hand, a player should not wait for more.
        reply = aws.retry(lambda: aws.secrets_manager().get_secret_value(SecretId=arn), deadline, tries)
        secret = reply["SecretString"].strip()
    except aws.AWS_ERRORS as error:
        logger.warning("secrets manager failed", error=aws.error_code(error))
        if not secret:
            raise Unavailable("The app's secret could not be read. Please try again.") from None
    _kept[arn] = (secret, clock.now() + KEEP_SECONDS)
    return secret
