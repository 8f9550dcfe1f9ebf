"""A stack's table, read and changed by the functions' own code with an admin's credentials."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from botocore import xform_name

from parlor.aws import error_code
from parlor.clock import Deadline
from parlor.store.table import Table
from parlor_tools.admin.account import NOT_AWS, Account, add_account_arguments
from parlor_tools.admin.target import unquoted
from parlor_tools.admin.terminal import print_lines
from parlor_tools.cli import CommandError

# What a race with a player raises. The commit loop deals with these.
_RACE_CODES = ("ConditionalCheckFailedException", "TransactionConflictException")


@dataclass(frozen=True)
class AdminTable(Table):
    """Its calls raise CommandError, which says what to put right."""

    account: Account = field(kw_only=True)

    def _send(self, operation: str, request: dict[str, Any]) -> Any:
        try:
            reply = getattr(self.account.client("dynamodb"), xform_name(operation))(**request)
        except Exception as error:
            if error_code(error) in _RACE_CODES:
                raise
            raise self.account.explain(error, f"table {self.name}", "dynamodb") from None
        if operation in ("Query", "Scan") and "Items" not in reply:
            raise CommandError(NOT_AWS)
        return reply


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--stack", metavar="NAME", type=unquoted, help="default: parlor")
    source.add_argument("--table", metavar="NAME", type=unquoted, help="use this table, with no stack")
    add_account_arguments(parser)


def open_table(arguments: argparse.Namespace) -> AdminTable:
    account = Account(arguments.region, arguments.profile)
    name = arguments.table or account.stack(arguments.stack or "parlor").outputs["TableName"]
    return AdminTable(name, Deadline(inf), account=account)


def add_yes_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="make the change, instead of only showing it")


def is_confirmed(arguments: argparse.Namespace, plan: Iterable[str]) -> bool:
    """Show what would be done. Returns whether to do it."""
    print_lines([*plan, "", *([] if arguments.yes else ["Nothing was changed. Add --yes to do this."])])
    return bool(arguments.yes)
