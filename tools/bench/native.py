"""The layers as `sam build` makes them, but for this Linux machine, where they can be run and measured."""

import io
import platform
import runpy
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from parlor_tools.project import ROOT


@dataclass(frozen=True)
class NativeBuild:
    python: str
    folder: Path

    def command(self, *arguments: str) -> list[str]:
        """Python with no packages but those on PYTHONPATH, and, as on Lambda, no writing of bytecode."""
        return [self.python, "-S", "-P", "-B", *arguments]

    def packages(self, layer: str) -> Path:
        """What to put on PYTHONPATH for a layer."""
        return self.folder / layer / "python"

    def add_release(self, commit: str) -> str:
        """Make a layer of that name, with the package `parlor` from git's history."""
        extract(f"{commit}:layers/core", self.packages(commit))
        subprocess.run([self.python, "-m", "compileall", "-q", self.packages(commit)], check=True)
        return commit


def extract(tree: str, folder: Path) -> None:
    """Copy a commit from git's history, or with `commit:path` a part of it."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", tree], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)


@cache
def lambda_python() -> tuple[str, str]:
    """Lambda's version of Python if this machine has it, or else the running one; and its version."""
    script = build_script(ROOT)
    version = script["LAMBDA"].python
    if python := script["find_python"](version):
        return python, version
    return sys.executable, f"{sys.version_info.major}.{sys.version_info.minor}"


def build_script(source: Path) -> dict[str, Any]:
    return runpy.run_path(str(source / "layers/core/assemble.py"))


def build_native(folder: Path, *layers: str, extras: tuple[str, ...] = ()) -> NativeBuild:
    """Build layers (`core`, `google`) in an empty folder. Packages in `extras` make a layer of that name."""
    script, (python, version) = build_script(ROOT), lambda_python()
    build, target = NativeBuild(python, folder), script["Target"](platform.machine(), version)
    for layer in layers:
        script["assemble"](layer, folder / layer, target)
    if extras:
        script["install"](list(extras), build.packages("extras"), target)
        script["compile_bytecode"](build.packages("extras"), version)
    return build
