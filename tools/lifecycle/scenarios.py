"""What an admin does with a stack, and what must hold after each step."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bench.built import new_google_key
from lifecycle.builds import Build
from lifecycle.checks import Failure, expect, wait_for
from lifecycle.games import CanvasGame, WebGame
from lifecycle.spreadsheet import Spreadsheet
from lifecycle.stack import Stack
from parlor_tools.simulator import Simulator

KEY, SECRET = "lifecycle-key", "a-lifecycle-secret-that-guards-nothing"
DOMAIN = "games.example.com"


@dataclass(frozen=True)
class Setup:
    current: Build
    first_release: Build
    topia: Simulator
    topia_host: str
    spreadsheet: Spreadsheet

    def topia_parameters(self, secret: str = SECRET) -> dict[str, str]:
        simulator = {"InstanceDomain": self.topia_host, "InstanceProtocol": "http"}
        return {"InteractiveKey": KEY, "InteractiveSecret": secret} | simulator


def updates(stack: Stack, setup: Setup) -> None:
    """A new stack, whose games go on while its options are turned on and off."""
    stack.deploy(setup.current, **setup.topia_parameters())
    _check_health_and_art(stack)
    first = CanvasGame(stack, setup.topia, "first")
    first.start()
    first.move_with_the_drawer()
    first.move_with_the_drawer()
    stack.report("created, and a game begun on the canvas and in the drawer")

    stack.deploy(setup.current, Web="on", **_sheets_parameters(stack), **_domain_parameters(stack))
    web, second = WebGame(stack), CanvasGame(stack, setup.topia, "second")
    web.start()
    web.move()
    second.start()
    _check_domain(stack, second, web)
    first.finish()
    _check_row(setup, "first")
    stack.report("Web, Sheets and a domain on: the win reached the spreadsheet, and a web game begun")

    stack.deploy(setup.current, Web="off", SheetId="")
    expect("The lobby's status", stack.browser().get(f"https://{DOMAIN}/").status_code, 404)
    expect("The queues", [kind for kind in stack.leftovers() if kind == "queue"], [])
    second.finish(with_the_drawer=True)
    stack.report("Web and Sheets off: a game won, with one player in the drawer")

    newer = setup.current.with_line('__version__ = "new"', stack.folder / "new.zip")
    stack.deploy(newer, Web="on")
    expect("The version", stack.browser().get(stack.outputs["HealthUrl"]).json()["appVersion"], "new")
    web.finish()
    first.reset()
    first.move()
    expect("The rows of a win with Sheets off", setup.spreadsheet.winners("second"), [])
    stack.report("a new layer, and Web on again: the web game won")

    _check_deletion(stack, stack.delete)


def upgrade(stack: Stack, setup: Setup) -> None:
    """The first release, with its secret rotated and its games half played, is brought up to date."""
    parameters = setup.topia_parameters("the-secret-before-it-was-rotated") | _sheets_parameters(stack)
    stack.deploy(setup.first_release, Web="on", **parameters)
    secrets = stack.emulator.client("secretsmanager")
    secrets.put_secret_value(SecretId=stack.outputs["TopiaSecretArn"], SecretString=SECRET)
    canvas, web = CanvasGame(stack, setup.topia, "upgraded"), WebGame(stack)
    for game in (canvas, web):
        game.start()
        game.move()
        game.move()
    outputs, resources = stack.outputs, dict(stack.resources)
    stack.report("the first release created, and two games begun")

    stack.deploy(setup.current)
    for name in ("Table", "Api", "TopiaSecret", "SocketApi", "ArtBucket", "Logs", "SheetsQueue"):
        expect(name, stack.resources[name], resources[name])
    for name in outputs.keys() - {"ArtUrl"}:
        expect(name, stack.outputs.get(name), outputs[name])
    expect("The old art's status", stack.browser().get(f"{outputs['ArtUrl']}board.png").status_code, 200)
    _check_health_and_art(stack)
    expect("The menus before a click", canvas.world.named("menu"), [])
    canvas.move()
    canvas.finish(with_the_drawer=True)
    web.finish()
    _check_row(setup, "upgraded")
    stack.report("upgraded: the same table, API and secret, a menu at the next click, and both games won")
    canvas.use_the_admin_tab()
    stack.report("the Admin tab: a board added and removed, and a player forgotten")

    _check_deletion(stack, stack.delete_with_sam)


def rollback(stack: Stack, setup: Setup) -> None:
    """A first deploy that fails after its table is made leaves nothing behind."""
    broken = setup.current.with_line("raise OSError", stack.folder / "broken.zip")
    with suppress(Failure):
        stack.deploy(broken, **setup.topia_parameters())
    expect("What failed", list(stack.failed_resources()), ["Artwork"])
    made = [
        each["LogicalResourceId"] for each in stack.events() if each["ResourceStatus"] == "CREATE_COMPLETE"
    ]
    expect("The table was made", "Table" in made, True)
    expect("What is left", stack.leftovers(), [])
    stack.report("failed, and left nothing behind")


def _sheets_parameters(stack: Stack) -> dict[str, str]:
    secrets = stack.emulator.client("secretsmanager")
    key = secrets.create_secret(Name=f"google-{stack.name}", SecretString=new_google_key())["ARN"]
    return {"SheetId": "sheet", "GoogleClientEmail": "parlor@example.com", "GoogleKeyArn": key}


def _domain_parameters(stack: Stack) -> dict[str, str]:
    certificate = stack.emulator.client("acm").request_certificate(DomainName=DOMAIN)
    return {"DomainName": DOMAIN, "CertificateArn": certificate["CertificateArn"]}


def _check_health_and_art(stack: Stack) -> None:
    with stack.browser() as browser:
        for method in ("GET", "HEAD"):
            expect(
                f"{method} on health", browser.request(method, stack.outputs["HealthUrl"]).status_code, 200
            )
        expect("The board's picture", browser.get(f"{stack.outputs['ArtUrl']}board.png").content[1:4], b"PNG")


def _check_domain(stack: Stack, canvas: CanvasGame, web: WebGame) -> None:
    hosts = {url.split("/")[2] for asset in canvas.world.assets for url in asset.webhooks}
    expect("The webhooks' hosts", hosts, {DOMAIN})
    described = stack.emulator.client("apigatewayv2").get_domain_name(DomainName=DOMAIN)
    target = described["DomainNameConfigurations"][0]["ApiGatewayDomainName"]
    expect("DnsTarget", stack.outputs["DnsTarget"], target)
    expect("HEAD on the lobby", stack.browser().head(f"https://{DOMAIN}/").status_code, 200)
    # Even on a page that was opened at the API's own address.
    page = stack.browser().get(stack.outputs["HealthUrl"].replace("api/system/health", f"r/{web.code}"))
    expect("The room's link is on the domain", f'"https://{DOMAIN}/r/{web.code}"' in page.text, True)


def _check_row(setup: Setup, world: str) -> None:
    wait_for("the spreadsheet's row", lambda: setup.spreadsheet.winners(world))
    expect("The spreadsheet's winners", setup.spreadsheet.winners(world), ["Ada"])


def _check_deletion(stack: Stack, delete: Callable[[], None]) -> None:
    # A call that IAM denies need not fail its request.
    denied = [line for line in stack.complaints() if "AccessDenied" in str(line) or line["level"] == "ERROR"]
    expect("The log's errors and denied calls", denied, [])
    delete()
    expect("What is left", stack.leftovers(), ["table"])
    stack.report("deleted, all but the table")
