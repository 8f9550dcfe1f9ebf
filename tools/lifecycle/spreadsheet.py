"""Where the Sheets function's rows end up. Google's own checks are tested in tests/sheets."""

import json

from parlor_tools.serving import Request, Response


class Spreadsheet:
    """An app for `Server`, in place of both of Google's hosts."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []

    def __call__(self, request: Request) -> Response:
        if request.path == "/token":
            return Response.of_json({"access_token": "token", "expires_in": 3600})
        self.rows += json.loads(request.body)["values"]
        return Response.of_json({})

    def winners(self, world: str) -> list[str]:
        return [name for *_, name, _game, _event, where in self.rows if where == world]
