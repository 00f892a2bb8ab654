"""Asks pip whether all that the service needs comes ready-built, for each system and Python. It needs the network.

It fails where the answer is not the one that the manual gives.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

from environment import ROOT
from packaging.requirements import Requirement

PYTHONS = ("3.11", "3.12", "3.13", "3.14")


@dataclass(frozen=True)
class System:
    """A kind of computer: its wheels' tags, and the values by which a requirement can name it."""

    name: str
    tags: tuple[str, ...]
    sys_platform: str
    platform_machine: str

    def needs(self, requirements: Iterable[str], python: str) -> list[Requirement]:
        """Those that apply here. pip itself would judge their conditions by the computer that it runs on."""
        values = {
            "extra": "",
            "os_name": "nt" if self.sys_platform == "win32" else "posix",
            "platform_machine": self.platform_machine,
            "platform_system": {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}[self.sys_platform],
            "python_full_version": f"{python}.0",
            "python_version": python,
            "sys_platform": self.sys_platform,
        }
        return [each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate(values)]

    def pip_options(self, python: str) -> list[str]:
        return [*(f"--platform={tag}" for tag in self.tags), f"--python-version={python}", "--only-binary=:all:"]


def _linux(machine: str) -> tuple[str, ...]:
    """With glibc 2.28, as in Debian 10. pip does not take a tag of this form to include the older ones."""
    return f"manylinux2014_{machine}", *(f"manylinux_2_{minor}_{machine}" for minor in range(17, 29))


WINDOWS = System("Windows", ("win_amd64",), "win32", "AMD64")
INTEL_MAC = System("Intel Mac", ("macosx_12_0_x86_64",), "darwin", "x86_64")
SYSTEMS = (
    WINDOWS,
    System("Apple silicon Mac", ("macosx_12_0_arm64",), "darwin", "arm64"),
    INTEL_MAC,
    System("Linux x86-64", _linux("x86_64"), "linux", "x86_64"),
    System("Linux Arm", _linux("aarch64"), "linux", "aarch64"),
)
WITHOUT_WHEELS = {(INTEL_MAC, "3.14")}


class NoWheelsError(Exception):
    """What pip said."""


def dependencies() -> list[str]:
    listed: list[str] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return listed


def resolve(system: System, python: str) -> list[dict[str, Any]]:
    """pip's report on each wheel that it would install."""
    wanted = [f"{each.name}{each.specifier}" for each in system.needs(dependencies(), python)]
    with tempfile.TemporaryDirectory() as target:
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--dry-run", "--report=-", "--target", target]
        done = subprocess.run([*command, *system.pip_options(python), *wanted], capture_output=True, check=False)
    if done.returncode:
        raise NoWheelsError(done.stderr.decode(errors="replace").strip())
    wheels: list[dict[str, Any]] = json.loads(done.stdout)["install"]
    return wheels


def main() -> int:
    surprises = 0
    for system, python in product(SYSTEMS, PYTHONS):
        try:
            versions = {each["metadata"]["name"]: each["metadata"]["version"] for each in resolve(system, python)}
            has_wheels, answer = True, f"numba {versions['numba']}, numpy {versions['numpy']}"
        except NoWheelsError as error:
            has_wheels, answer = False, str(error).splitlines()[-1]
        is_surprise = has_wheels == ((system, python) in WITHOUT_WHEELS)
        surprises += is_surprise
        print(f"{system.name:18} {python}  {answer}{'  <- unexpected' if is_surprise else ''}", flush=True)
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
