"""What is kept from one `parlor invoke` to the next, in a file of the user's."""

import os
import tempfile
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from parlor_tools.simulator import Asset


class State(BaseModel):
    format: Literal[1] = 1
    assets: list[Asset] = []
    items: list[dict[str, Any]] = []
    owned: dict[str, dict[str, int]] = {}
    """Each profile's badges, by their id in the catalogue."""
    room_code: str = ""
    match_id: str = ""
    done: set[str] = set()
    """The paths of the steps that need not be taken again."""

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that a command which is stopped leaves the old one whole."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(self.model_dump_json().encode())
        Path(draft.name).replace(path)


def state_path() -> Path:
    folder = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return Path(folder) / "parlor" / "invoke.json"
