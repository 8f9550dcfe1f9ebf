"""Releases to deploy. Their layers are built for this machine, where the emulator runs them."""

import io
import platform
import shutil
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from bench.native import build_script, lambda_python
from lifecycle.checks import Failure
from parlor_tools.project import ROOT

FIRST_RELEASE = "2f59c9b"
LAYERS = {"CoreLayer": "core", "GoogleLayer": "google"}

_CACHE = ROOT / ".aws-sam/lifecycle"


@dataclass(frozen=True)
class Build:
    source: Path
    """Holds template.yaml and functions/."""
    layers: dict[str, Path]
    """A zip for each layer's logical id. SAM uploads a zip as it is, and would pack a folder every time."""

    def with_line(self, line: str, layer: Path) -> "Build":
        """This build, with a line added to parlor/__init__.py. The new core layer is written to `layer`."""
        with zipfile.ZipFile(self.layers["CoreLayer"]) as old, zipfile.ZipFile(layer, "w") as new:
            path = Path("python/parlor/__init__.py")
            bytecode = f"{path.parent}/__pycache__/{path.stem}."
            for entry in old.namelist():
                if entry != str(path) and not entry.startswith(bytecode):
                    new.writestr(entry, old.read(entry))
            new.writestr(str(path), old.read(str(path)) + line.encode())
        return replace(self, layers=self.layers | {"CoreLayer": layer})


def build(source: Path, folder: Path) -> Build:
    """Build a checkout's layers with its own script, unless `folder` has them already."""
    script = build_script(source)
    target = script["Target"](platform.machine(), lambda_python()[1])

    def zipped(layer: str) -> Path:
        archive, files = folder / f"{layer}-{target.python}.zip", folder / layer
        if not archive.exists():
            shutil.rmtree(files, ignore_errors=True)
            script["assemble"](layer, files, target)
            # Not compressed, because the emulator unpacks it at every cold start.
            with zipfile.ZipFile(unfinished := archive.with_suffix(".part"), "w") as packed:
                for path in files.rglob("*"):
                    packed.write(path, path.relative_to(files))
            unfinished.rename(archive)
            shutil.rmtree(files)
        return archive

    with ThreadPoolExecutor() as threads:
        return Build(source, dict(zip(LAYERS, threads.map(zipped, LAYERS.values()), strict=True)))


def first_release() -> Build:
    """Taken from git's history, and kept between runs."""
    folder = _CACHE / FIRST_RELEASE
    command = ["git", "archive", "--format=zip", FIRST_RELEASE, "template.yaml", "functions", "layers"]
    archived = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archived.returncode:
        raise Failure(
            f"The first release, {FIRST_RELEASE}, is not in this checkout's history."
            " In a shallow clone, run `git fetch --unshallow`."
        )
    zipfile.ZipFile(io.BytesIO(archived.stdout)).extractall(folder / "source")
    return build(folder / "source", folder)
