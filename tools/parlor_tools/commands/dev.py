"""`parlor dev`: the whole app on this machine, with a simulated Topia world."""

import argparse
import errno
import gc
import os
import signal
import socket
import sys
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from parlor_tools.cli import CommandError
from parlor_tools.dev_settings import DEFAULT_PORT, DevSettings, host_name
from parlor_tools.envfile import read_env_file
from parlor_tools.serving import EVERY_ADDRESS, HOST, Server

# The stack is imported where it is started, so that a mistake in the command is answered at once.
if TYPE_CHECKING:
    from parlor_tools.local import LocalStack
    from parlor_tools.simulator.playground.demo import Demo

_DEFAULT_ENV_FILE = Path(".env")
_DOCUMENT = "/openapi.json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", help=f"default: PORT, then {DEFAULT_PORT}; 0 takes any free port"
    )
    parser.add_argument(
        "--host",
        metavar="ADDRESS",
        nargs="?",
        type=host_name,
        default=HOST,
        const=EVERY_ADDRESS,
        help="let others on the network in: at this address of this machine, or with none at all of them",
    )
    parser.add_argument(
        "--web", choices=("on", "off"), default="on", help="as the template's Web parameter; default: on"
    )
    parser.add_argument("--data", metavar="DIR", type=Path, help="keep the games here, over a restart")
    topia_or_sam = parser.add_mutually_exclusive_group()
    topia_or_sam.add_argument(
        "--topia",
        metavar="URL",
        help="call this server in place of the simulator, with INTERACTIVE_KEY and INTERACTIVE_SECRET",
    )
    topia_or_sam.add_argument(
        "--sam", metavar="DIR", type=Path, help="write an --env-vars file and events for `sam local` here"
    )
    parser.add_argument(
        "--sam-host",
        metavar="NAME",
        type=host_name,
        default="host.docker.internal",
        help="what a container calls this machine; default: %(default)s",
    )
    parser.add_argument("--env-file", metavar="FILE", type=Path, help="default: .env, if there is one")


def run(arguments: argparse.Namespace) -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    env_file = arguments.env_file or (_DEFAULT_ENV_FILE if _DEFAULT_ENV_FILE.is_file() else None)
    saved = read_env_file(env_file) if env_file else {}
    settings = DevSettings.choose(
        arguments.port, arguments.topia, os.environ, saved, for_sam=arguments.sam is not None
    )
    with ExitStack() as running:
        url = _start(running, settings, arguments)
        print(_welcome(url, settings, env_file, arguments), flush=True)
        while not stop.wait(0.5):  # On Windows, a wait without an end cannot be interrupted.
            pass


def _start(running: ExitStack, settings: DevSettings, arguments: argparse.Namespace) -> str:
    from parlor_tools.invoke.examples import Examples, document_of
    from parlor_tools.local.console import log_to
    from parlor_tools.local.data import open_data
    from parlor_tools.local.topia import simulated_topia
    from parlor_tools.simulator.playground import Playground

    data = running.enter_context(open_data(arguments.data)) if arguments.data else None
    stack, demo = _listen(settings, arguments.host, arguments.web), None
    stack.mount(_DOCUMENT, document_of(stack))
    if arguments.topia is None:
        simulator = running.enter_context(simulated_topia(stack))
        page = Playground(simulator, stack.environment["APP_URL"], stack.table_name, stack.post)
        stack.mount("/topia/", page)
        stack.mount("/api/", Examples(stack, simulator))
        demo = page.demo
    if data:
        stack.before_serving = partial(data.restore, stack, demo)
        stack.after_change = partial(data.save, stack, demo)
    running.enter_context(log_to(sys.stdout))
    running.enter_context(stack).warm_up()
    if data:
        running.callback(data.save, stack, demo, is_last=True)
    if demo and arguments.sam:
        _serve_sam(running, stack, demo, arguments)
    gc.freeze()  # Or some click would wait while all that has been loaded is searched for garbage.
    return stack.url


def _listen(settings: DevSettings, host: str, web: str) -> "LocalStack":
    from parlor_tools.local import LocalStack
    from parlor_tools.local.console import NO_METRICS

    try:
        socket.gethostbyname(host)
        stack = LocalStack(settings.port, settings.for_functions | NO_METRICS, host, web)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | UnicodeError):
            raise CommandError(f"{host} is not an address of this machine. Try --host alone.") from None
        raise CommandError(
            f"Cannot listen on port {settings.port}: {os.strerror(number)}. "
            "Choose another with --port or PORT."
        ) from None
    return stack


def _serve_sam(running: ExitStack, stack: "LocalStack", demo: "Demo", arguments: argparse.Namespace) -> None:
    from parlor_tools.local.sam import SamServices

    services = SamServices(stack, demo)
    server = running.enter_context(Server(services, host=arguments.host))
    services.write_files(arguments.sam, f"{arguments.sam_host}:{server.server_port}")


def _welcome(url: str, settings: DevSettings, env_file: Path | None, arguments: argparse.Namespace) -> str:
    simulated = arguments.topia is None
    lines = [f"Topia world:    {url}/topia/" if simulated else f"Key's webhook:  {url}/api/reset"]
    if arguments.web == "on":
        lines.append(f"Browser games:  {url}/")
    if arguments.host not in (HOST, "localhost"):
        lines.append(_warning(arguments))
    if not simulated:
        lines.append(f"Calling Topia at {settings.for_functions['INSTANCE_DOMAIN']}.")
    if settings.used:
        source = f"the environment and {env_file}" if env_file else "the environment"
        lines.append(f"Using {', '.join(settings.used)} from {source}.")
    if settings.ignored:
        lines.append(f"Ignoring {', '.join(settings.ignored)}, so that nothing in production is reached.")
    if folder := arguments.sam:
        files = f"--env-vars {folder / 'env.json'} --event {folder / 'reset.json'}"
        lines.append(f"To build the board with SAM: sam local invoke ResetFunction {files}")
    lasting = (
        f"Games are kept in {arguments.data}." if arguments.data else "Games last until you press Ctrl-C."
    )
    document = f"OpenAPI: {url}{_DOCUMENT}" + ("" if simulated else " (its examples need the simulator)")
    return "\n".join([*lines, f"To list the boards: {_boards_command()}", document, lasting])


def _warning(arguments: argparse.Namespace) -> str:
    warning = "Warning: anyone who can reach that address can play."
    if arguments.topia is None:
        warning += " The simulator is open to them too, with its admin."
    return f"{warning} So is the table, for SAM." if arguments.sam else warning


def _boards_command() -> str:
    """The running stack has put its settings in the environment."""
    names = ("AWS_ENDPOINT_URL", "AWS_REGION", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
    settings = " ".join(f"{name}={os.environ[name]}" for name in names)
    return f"{settings} parlor boards --table {os.environ['TABLE_NAME']}"
