"""An admin's AWS account, with each of its faults put in one line."""

import argparse
import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import boto3
from botocore import exceptions
from botocore.config import Config

from parlor.aws import error_code
from parlor_tools.admin.terminal import clipped
from parlor_tools.cli import CommandError

_CONFIG = Config(connect_timeout=5, read_timeout=15, retries={"mode": "standard", "total_max_attempts": 3})
NOT_AWS = "The reply did not come from AWS. Check AWS_ENDPOINT_URL."
_BAD_CREDENTIALS = ("Expired", "InvalidClientToken", "UnrecognizedClient", "Signature")
_MISSING = ("NotFound", "NonExistent", "DoesNotExist")


class Missing(CommandError):
    """What was asked about does not exist."""


@dataclass(frozen=True)
class Stack:
    status: str
    outputs: dict[str, str]
    parameters: dict[str, str]


def add_account_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--region", help="default: AWS_REGION, AWS_DEFAULT_REGION, then the profile's")
    parser.add_argument("--profile", help="default: the AWS CLI's")


@dataclass(frozen=True)
class Account:
    region: str | None
    profile: str | None
    _clients: dict[str, Any] = field(default_factory=dict, compare=False)

    def stack(self, name: str) -> Stack:
        """A deployed Parlor stack."""
        [found] = self.read(f"stack {name}", "cloudformation", "describe_stacks", StackName=name)["Stacks"]
        outputs = {each["OutputKey"]: each["OutputValue"] for each in found.get("Outputs", ())}
        if not {"HealthUrl", "TableName"} <= outputs.keys():
            raise CommandError(
                f"The stack {name} ({found['StackStatus']}) lacks Parlor's outputs. It is another app's,"
                " or its first deploy has not succeeded: see its events in CloudFormation."
            )
        parameters = {each["ParameterKey"]: each["ParameterValue"] for each in found.get("Parameters", ())}
        return Stack(found["StackStatus"], outputs, parameters)

    def read(self, subject: str, service: str, operation: str, /, **parameters: Any) -> dict[str, Any]:
        """Make a call about a subject, such as "stack parlor", or raise CommandError."""
        try:
            reply: dict[str, Any] = getattr(self.client(service), operation)(**parameters)
        except Exception as error:
            raise self.explain(error, subject, service) from None
        return reply

    def client(self, service: str) -> Any:
        if service not in self._clients:
            self._clients[service] = self._session.client(service, config=_CONFIG)  # type: ignore[call-overload]
        return self._clients[service]

    def explain(self, error: Exception, subject: str, service: str) -> CommandError:
        """What a call raised, as something that the admin can put right."""
        if isinstance(error, exceptions.ClientError):
            return self._refusal(error, subject, f"{service}:{error.operation_name}")
        if isinstance(error, exceptions.BotoCoreError | ValueError):  # A bad endpoint is a ValueError.
            return CommandError(_explain(error))
        return CommandError(NOT_AWS)  # What botocore raises on a reply that it cannot parse depends on it.

    @cached_property
    def _session(self) -> boto3.Session:
        # SAM reads AWS_REGION and boto3 does not, so the stack would be looked for elsewhere.
        region = self.region or os.environ.get("AWS_REGION") or None
        session = boto3.Session(region_name=region, profile_name=self.profile)
        if not session.region_name:
            raise exceptions.NoRegionError
        return session

    def _refusal(self, error: exceptions.ClientError, subject: str, action: str) -> CommandError:
        code, message = error_code(error), error.response.get("Error", {}).get("Message", "")
        if "AccessDenied" in code:
            return CommandError(f"Access denied. Use credentials that allow {action} on the {subject}.")
        if any(word in code for word in _BAD_CREDENTIALS):
            return CommandError(f"AWS refused your credentials ({code}). Sign in again, or use --profile.")
        if any(word in code for word in _MISSING) or "does not exist" in message:
            region = self._session.region_name
            return Missing(f"There is no {subject} in {region}. Check the name, --region and --profile.")
        return CommandError(f"{action} failed: {clipped(f'{code} {message}'.strip(), 200)}")


def _explain(error: Exception) -> str:
    match error:
        case exceptions.NoCredentialsError():
            return "No AWS credentials were found. Run `aws configure` or `aws sso login`, or use --profile."
        case exceptions.NoRegionError():
            return "No AWS region is set. Give the stack's with --region."
        case exceptions.ConnectionError() | exceptions.HTTPClientError():
            where = error.kwargs.get("endpoint_url", "its endpoint")
            return f"AWS does not answer at {where}. Check your network, --region and AWS_ENDPOINT_URL."
    return clipped(" ".join(str(error).split()), 200)
