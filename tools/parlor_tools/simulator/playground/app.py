"""The page's files, and the small API behind it."""

from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from parlor_tools.serving import HOST, Request, Response
from parlor_tools.simulator.bodies import explain
from parlor_tools.simulator.delivery import Post, post_to_loopback
from parlor_tools.simulator.playground.catalog import catalog
from parlor_tools.simulator.playground.demo import Demo
from parlor_tools.simulator.profiles import PROFILES
from parlor_tools.simulator.replies import Refused
from parlor_tools.simulator.simulator import Simulator

PREFIX = "/topia/"
STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FILES = {"": STATIC / "index.html"} | {
    f"static/{path.name}": path for path in STATIC.iterdir() if path.suffix in MEDIA_TYPES
}
POLICY = (
    f"default-src 'self'; frame-src 'self' http://{HOST}:* http://localhost:*;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Person(BaseModel):
    role: str


class NewPeople(BaseModel):
    kind: Literal["visitor", "guest"]
    count: int = Field(ge=1, le=100)


class Look(Person):
    board: str = ""
    toasts: int | None = Field(None, ge=0)
    particles: int | None = Field(None, ge=0)


class Target(BaseModel):
    asset: str


class Click(Person, Target):
    pass


class Rename(Person):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]


class NewBoard(BaseModel):
    game: str
    options: dict[str, str] = {}


class Faults(BaseModel):
    delay: float = Field(ge=0, le=1)
    fault_rate: float = Field(ge=0, le=1)


class ProfileChoice(BaseModel):
    name: str


class Playground:
    """An App to mount at `/topia/`, beside the app whose routes are under `api_url`."""

    def __init__(
        self, simulator: Simulator, api_url: str, table_name: str, post: Post = post_to_loopback
    ) -> None:
        self.demo = Demo(simulator, api_url, table_name, post)
        self._host = urlsplit(api_url).hostname or HOST

    def __call__(self, request: Request) -> Response:
        name = request.path.removeprefix(PREFIX)
        try:
            if request.method == "POST":
                _check_origin(request.headers, self._host)
                return Response.of_json(self._act(name, request.body))
            if request.method not in ("GET", "HEAD"):
                raise Refused(405, "Only GET and POST are allowed.")
            return _file(FILES[name]) if name in FILES else Response.of_json(self._read(name, request.query))
        except ValidationError as error:
            return Response.of_json({"message": explain(error)}, 400)
        except Refused as refused:
            return Response.of_json({"message": str(refused)}, refused.status)

    def _read(self, name: str, query: str) -> object:
        match name:
            case "games":
                return catalog()
            case "profiles":
                return {name: profile.description for name, profile in PROFILES.items()}
            case "view":
                look = Look.model_validate(dict(parse_qsl(query)))
                return self.demo.view(look.role, look.board, look.toasts, look.particles)
        raise Refused(404, "There is no such page.")

    def _act(self, name: str, body: bytes) -> object:
        match name:
            case "click":
                click = Click.model_validate_json(body)
                return self.demo.click(click.role, click.asset)
            case "place":
                board = NewBoard.model_validate_json(body)
                return self.demo.place_board(board.game, board.options)
            case "delete":
                self.demo.delete(Target.model_validate_json(body).asset)
            case "rename":
                person = Rename.model_validate_json(body)
                self.demo.rename(person.role, person.name)
            case "add":
                people = NewPeople.model_validate_json(body)
                self.demo.add_people(people.kind, people.count)
            case "leave" | "refresh" | "close_drawer":
                getattr(self.demo, name)(Person.model_validate_json(body).role)
            case "faults":
                faults = Faults.model_validate_json(body)
                self.demo.simulator.delay, self.demo.simulator.fault_rate = faults.delay, faults.fault_rate
            case "profile":
                chosen = ProfileChoice.model_validate_json(body).name
                if chosen not in PROFILES:
                    raise Refused(400, f"The profile must be one of: {', '.join(PROFILES)}.")
                self.demo.simulator.use(chosen)
            case _:
                raise Refused(404, "There is no such action.")
        return {}


def _check_origin(headers: dict[str, str], own_host: str) -> None:
    """Any site open in the same browser can post to loopback, or point a name of its own at it."""
    host = headers.get("host", HOST)
    own = f"http://{host}"
    if host.partition(":")[0] not in (own_host, HOST, "localhost") or headers.get("origin", own) != own:
        raise Refused(403, f"Only the simulator's own page, on {own_host} or localhost, may do that.")


def _file(path: Path) -> Response:
    headers = {
        "Content-Type": f"{MEDIA_TYPES[path.suffix]}; charset=utf-8",
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
    }
    return Response(200, path.read_bytes(), tuple(headers.items()))
