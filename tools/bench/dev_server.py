"""`parlor dev --topia` in a process of its own, calling a simulator in this one."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.native import extract
from parlor_tools.local.stack import KEY, SECRET
from parlor_tools.serving import Server
from parlor_tools.simulator import Simulator


@contextmanager
def parlor_dev(seed: int | None = None, release: str | None = None) -> Iterator[tuple[Simulator, str]]:
    """Yields the simulator, and the URL for a key asset's webhook. With `release`, that commit runs."""
    topia = Simulator(KEY, SECRET, seed=seed)
    # None of the user's settings: an APP_URL would send the buttons' clicks elsewhere.
    environment = {"PATH": os.environ["PATH"], "INTERACTIVE_KEY": KEY, "INTERACTIVE_SECRET": SECRET}
    with Server(topia) as server, TemporaryDirectory() as folder:
        if release:
            extract(release, Path(folder))
            environment["PYTHONPATH"] = os.pathsep.join(
                f"{folder}/{each}" for each in ("layers/core", "tools")
            )
        command = [sys.executable, "-m", "parlor_tools", "dev", "--port", "0", "--topia", server.url]
        with subprocess.Popen(
            [*command, "--env-file", os.devnull], env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            assert process.stdout is not None
            try:
                if not (first_line := process.stdout.readline()):
                    raise RuntimeError("`parlor dev` did not start.")
                threading.Thread(target=process.stdout.read).start()  # Or its log would fill the pipe.
                yield topia, first_line.split()[-1]
            finally:
                process.terminate()
