"""The layers as `sam build` makes them, but for this Linux machine, where they can be run and measured."""

import io
import platform
import runpy
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

from parlor_tools.project import ROOT


@dataclass(frozen=True)
class NativeBuild:
    python: str
    """Lambda's version of Python if this machine has it, or else the running one."""
    folder: Path

    def command(self, *arguments: str) -> list[str]:
        """Python with no packages but those on PYTHONPATH, and, as on Lambda, no writing of bytecode."""
        return [self.python, "-S", "-P", "-B", *arguments]

    def packages(self, layer: str) -> Path:
        """What to put on PYTHONPATH for a layer."""
        return self.folder / layer / "python"

    def add_release(self, commit: str) -> str:
        """Make a layer of that name, with the package `parlor` from git's history."""
        archive = subprocess.check_output(
            ["git", "archive", "--format=zip", f"{commit}:layers/core"], cwd=ROOT
        )
        zipfile.ZipFile(io.BytesIO(archive)).extractall(self.packages(commit))
        subprocess.run([self.python, "-m", "compileall", "-q", self.packages(commit)], check=True)
        return commit


def build_native(folder: Path, *layers: str, extras: tuple[str, ...] = ()) -> NativeBuild:
    """Build layers (`core`, `google`) in an empty folder. Packages in `extras` make a layer of that name."""
    script = runpy.run_path(str(ROOT / "layers/core/assemble.py"))
    python, version = script["find_python"](script["LAMBDA"].python), script["LAMBDA"].python
    if python is None:
        python, version = sys.executable, f"{sys.version_info.major}.{sys.version_info.minor}"
    build, target = NativeBuild(python, folder), script["Target"](platform.machine(), version)
    for layer in layers:
        script["assemble"](layer, folder / layer, target)
    if extras:
        script["install"](list(extras), build.packages("extras"), target)
        script["compile_bytecode"](build.packages("extras"), version)
    return build
