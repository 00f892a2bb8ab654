"""Runs every check and test, after fetching what they need. Its arguments go to pytest, and skip the checks."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from environment import PYTHON, ROOT, prepare

SHELL = "chromium-headless-shell"
CHECKS = {
    "ruff": ["python", "-m", "ruff", "check", "."],
    "format": ["python", "-m", "ruff", "format", "--check", "."],
    "mypy": ["python", "-m", "mypy", "--strict"],
    "imports": ["python", "-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    "eslint": ["npm", "run", "--silent", "lint"],
    "tsc": ["npm", "run", "--silent", "types"],
}
CORES = os.cpu_count() or 1
# Two runs side by side, so that no process pays for both Chromium and coverage. A browser test often waits.
IN_BROWSER = ["python", "-m", "pytest", "-q", "tests/browser", "-n", str(min(CORES + 1, 6)), "--dist", "worksteal"]
THE_REST = ["python", "-m", "slipcover", "-m", "pytest", "-q", "--ignore", "tests/browser"]
THE_REST += ["-n", str(min(max(CORES // 2, 2), 4)), "--dist", "worksteal"]


def located(command: Sequence[str]) -> list[str]:
    program = str(PYTHON) if command[0] == "python" else shutil.which(command[0])
    if program is None:
        sys.exit(f"{command[0]} is not installed. The tests need Node.js 20 or later, from nodejs.org.")
    return [program, *command[1:]]


def run(*command: str) -> bool:
    print(f"\n$ {' '.join(command)}", flush=True)
    return subprocess.call(located(command), cwd=ROOT) == 0


def run_quietly(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        located(command),
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def fetch_node_packages() -> bool:
    installed = ROOT / "node_modules" / ".package-lock.json"
    is_current = installed.exists() and installed.stat().st_mtime >= (ROOT / "package-lock.json").stat().st_mtime
    return is_current or run("npm", "ci", "--no-audit", "--no-fund")


def fetch_debian_package(name: str) -> bool:
    """Only as root, as on a CI machine: this script never asks for a password."""
    may_install = shutil.which("apt-get") is not None and sys.platform == "linux" and os.geteuid() == 0
    return may_install and run("apt-get", "update", "-qq") and run("apt-get", "install", "-y", "-qq", name)


def fetch_chromium() -> bool:
    """The headless shell where Debian has it, since a page costs half as much there; else any Chromium."""
    if os.environ.get("STEALTH_BRIDGE_CHROMIUM") or shutil.which(SHELL) or fetch_debian_package(SHELL):
        return True
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return True
    return fetch_debian_package("chromium") or run("python", "-m", "playwright", "install", "chromium")


def fetch_programs() -> bool:
    if not (shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        fetch_debian_package("nginx-light")  # without it, the test of the reverse proxy is skipped
    return fetch_chromium()


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process that a test starts compiles the source anew
    with ThreadPoolExecutor(1) as one_by_one, ThreadPoolExecutor(1) as beside:
        fetches = [one_by_one.submit(fetch_node_packages), one_by_one.submit(fetch_programs)]
        prepare("test")
        checks = {name: one_by_one.submit(run_quietly, *each) for name, each in CHECKS.items() if not sys.argv[1:]}
        # Or each process would compile the kernel for itself.
        if not run("python", "-c", "from rules.engine import warm_up; warm_up()"):
            return 1
        if not all(fetch.result() for fetch in fetches):
            sys.exit("Could not fetch what the tests need; the cause is above.")
        if sys.argv[1:]:
            return 0 if run("python", "-m", "pytest", "-q", *sys.argv[1:]) else 1
        checks["tests"] = beside.submit(run_quietly, *THE_REST)
        failed = [] if run(*IN_BROWSER) else ["browser tests"]
        for name, check in checks.items():
            done = check.result()
            print(f"\n$ {' '.join(CHECKS.get(name, THE_REST))}\n{done.stdout}", end="")
            failed += [name] if done.returncode else []
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
