"""A function of the template, run in this process as Lambda would run it."""

import importlib.util
import json
import sys
import threading
import uuid
from collections.abc import Callable, Mapping
from typing import Any

from parlor import clock
from parlor_tools.local.template import FunctionSpec


class Context:
    """The second argument of a handler, as far as the handlers read it."""

    def __init__(self, spec: FunctionSpec) -> None:
        self.aws_request_id = str(uuid.uuid4())
        self._ends_at = clock.now() + spec.timeout

    def get_remaining_time_in_millis(self) -> int:
        return max(int((self._ends_at - clock.now()) * 1000), 0)


class Function:
    # One for all functions: threads that import overlapping packages can see them half made.
    _loading = threading.Lock()

    def __init__(self, spec: FunctionSpec) -> None:
        self.spec = spec
        self.name = spec.folder.name
        self.is_routed = bool(spec.routes or spec.socket_routes)
        self._handler: Callable[[Any, Context], Any] | None = None

    def load(self) -> Callable[[Any, Context], Any]:
        """The cold start. Every function's module is `app`, so each is given a name of its own here."""
        with self._loading:
            if self._handler is None:
                name = f"parlor_function_{self.name}"
                found = importlib.util.spec_from_file_location(name, self.spec.folder / "app.py")
                assert found is not None
                assert found.loader is not None
                module = sys.modules[name] = importlib.util.module_from_spec(found)
                found.loader.exec_module(module)
                self._handler = module.handler
            return self._handler

    def invoke(self, event: Mapping[str, Any]) -> Any:
        """The handler's reply. As on Lambda, only JSON goes in or comes out."""
        handler = self._handler or self.load()
        return json.loads(json.dumps(handler(json.loads(json.dumps(event)), Context(self.spec))))
