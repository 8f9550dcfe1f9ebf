"""Powertools' router, for a process that may answer several requests at once, as `parlor dev` does."""

from collections import deque
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from aws_lambda_powertools.event_handler.api_gateway import Router
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2

from parlor import http


class Routes(Router):
    """A resolver holds the request that it answers, so each request is lent one. Lambda needs only one."""

    def __init__(self, **options: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._options = options
        self._idle: deque[APIGatewayHttpResolver] = deque()

    def resolver(self) -> APIGatewayHttpResolver:
        # With `debug` left to POWERTOOLS_DEV, each event could be printed, with its cookie.
        app = APIGatewayHttpResolver(debug=False, **self._options)
        app.include_router(self)
        return app

    def resolve(self, event: APIGatewayProxyEventV2, **context: Any) -> http.Response:
        try:
            app = self._idle.pop()
        except IndexError:
            app = self.resolver()
        try:
            # Powertools keeps the event on its class, which threads share. This attribute hides that one.
            app.current_event, app.context = event, context
            return app.resolve(event.raw_event, None)  # type: ignore[arg-type]
        finally:
            self._idle.append(app)
