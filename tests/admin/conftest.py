import socket
from dataclasses import dataclass
from math import inf

import pytest

from parlor import aws, clock
from parlor.store.table import Table
from parlor_tools.admin.table import AdminTable
from parlor_tools.cli import main
from parlor_tools.local.console import NO_METRICS
from parlor_tools.serving import HOST, Server
from tests.admin.deployment import Deployment
from tests.canvas.conftest import board, lobby, place, profile, time, topia  # noqa: F401
from tests.canvas.test_stored_formats import sample


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        """What was printed, without the padding."""
        return [" ".join(line.split()) for line in self.out.splitlines()]

    @property
    def failures(self):
        return [line.removeprefix("FAIL ") for line in self.lines if line.startswith("FAIL ")]

    @property
    def error(self):
        """The one line of a command that could not start."""
        [line] = self.err.splitlines()
        assert (self.status, self.out) == (1, "")
        return line.removeprefix("parlor: ")


@pytest.fixture
def parlor(capsys, monkeypatch):
    for name, value in NO_METRICS.items():  # The functions run in this process, and would print them.
        monkeypatch.setenv(name, value)

    def run(*words):
        capsys.readouterr()
        return Run(main(words), *capsys.readouterr())

    return run


@pytest.fixture
def admin(parlor, stack):
    """Runs a command on the stack's table."""
    return lambda *words: parlor(*words, "--table", stack.table_name)


@pytest.fixture
def table(stack):
    return Table(stack.table_name, clock.Deadline(inf))


@pytest.fixture
def released(stack, time):  # noqa: F811
    """What 1.1.0 stored when Ann had beaten Bob in the lobby, a minute ago."""
    for item in sample("results-format-1"):
        aws.dynamodb().put_item(TableName=stack.table_name, Item=item)
    time.skip(1798204061 + 60 - time.now())


@pytest.fixture
def dump(stack):
    """All that the table holds, as text."""
    return lambda: str(aws.dynamodb().scan(TableName=stack.table_name)["Items"])


@pytest.fixture
def before_its_write(monkeypatch):
    """Lets players act once, between a command's reading and its first commit."""

    def arrange(act):
        acts = [act]

        def commit(*arguments):
            while acts:
                acts.pop()()
            return Table.commit(*arguments)

        monkeypatch.setattr(AdminTable, "commit", commit)

    return arrange


@pytest.fixture
def deployment(stack, monkeypatch):
    deployment = Deployment(stack)
    with Server(deployment) as cloudformation:
        for service in ("CLOUDFORMATION", "LAMBDA"):
            monkeypatch.setenv(f"AWS_ENDPOINT_URL_{service}", cloudformation.url)
        yield deployment


@pytest.fixture
def closed():
    """The URL of a port of ours that refuses connections."""
    with socket.socket() as unheard:
        unheard.bind((HOST, 0))
        yield f"http://{HOST}:{unheard.getsockname()[1]}"
