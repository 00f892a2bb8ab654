"""`stealth-bridge doctor`: say what stands between this computer and a working table."""

import json
import socket
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Literal

from bridge import VERSION
from bridge.cli.commands.install_module import data_folder
from bridge.cli.terminal import Terminal, program
from bridge.errors import InputError
from bridge.net.address import DEFAULT_PORT, LOOPBACK
from bridge.net.module_package import MANIFEST_NAME, module_files
from bridge.pairing import Pairings, home_folder
from bridge.reading.fields import dig, shortened, text
from bridge.reading.flags import MODULE_ID
from rules.model.lines import Line, say

Finding = tuple[Literal["ok", "note", "fix"], Line]
ANSWER_SECONDS = 5  # Windows takes two to refuse a connection


def run(arguments: Namespace, terminal: Terminal) -> int:
    if arguments.port == 0:  # a service can be started on any free port, but not looked for there
        raise InputError(say("serve.bad-port", port=0))
    findings = [_port(arguments.port), *_foundry(arguments.data_path), _pairings(home_folder())]
    terminal.table([[say(f"doctor.mark.{mark}"), line] for mark, line in findings])
    if any(mark == "fix" for mark, _ in findings):
        return 1
    terminal.tell(say("doctor.well"))
    return 0


def _port(port: int) -> Finding:
    connection = HTTPConnection(LOOPBACK, port, timeout=ANSWER_SECONDS)
    try:
        connection.request("GET", "/health")
        health = json.loads(connection.getresponse().read(4096))
    except ConnectionRefusedError:
        return "fix", _idle_port(port)
    except (OSError, HTTPException, ValueError, RecursionError):
        health = None
    finally:
        connection.close()
    if dig(health, "service") != MODULE_ID:
        return "fix", say("doctor.stranger", port=port)
    if (running := text(dig(health, "version"))) != VERSION:
        return "fix", say("doctor.other-version", port=port, running=shortened(running), version=VERSION)
    return "ok", say("doctor.running", port=port)


def _idle_port(port: int) -> Line:
    """Nothing listens there, but Windows keeps whole ranges of ports for itself."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return say("serve.port-refused", port=port)
    command = program() if port == DEFAULT_PORT else f"{program()} --port {port}"
    return say("doctor.stopped", port=port, command=command)


def _foundry(given: Path | None) -> Iterator[Finding]:
    try:
        data = data_folder(given)
    except InputError as error:
        yield ("fix", error.line) if given else ("note", say("doctor.no-data"))
        return
    yield "ok", say("doctor.data", path=str(data))
    command = f"{program()} install-module" + (f' --data-path "{given}"' if given else "")
    yield _module(data / "modules" / MODULE_ID, command)


def _module(folder: Path, command: str) -> Finding:
    if not folder.is_dir():
        return "fix", say("doctor.no-module", command=command)
    try:
        installed = text(dig(json.loads(_content(folder / MANIFEST_NAME) or b""), "version"))
    except ValueError:
        return "fix", say("doctor.module-damaged", file=MANIFEST_NAME, command=command)
    if installed != VERSION:
        return "fix", say("doctor.module-version", installed=shortened(installed), version=VERSION, command=command)
    for name, content in sorted(module_files().items()):
        # A manifest rightly differs, by where it was installed from.
        if name != MANIFEST_NAME and _content(folder / name) != content:
            return "fix", say("doctor.module-damaged", file=name, command=command)
    return "ok", say("doctor.module", version=installed)


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _pairings(home: Path) -> Finding:
    try:
        tempfile.TemporaryFile(dir=next(folder for folder in (home, *home.parents) if folder.exists())).close()
    except (OSError, StopIteration):
        return "fix", say("doctor.home-unwritable", path=str(home))
    try:
        places = sorted({(pairing.world, pairing.origin) for pairing in Pairings(home).all()})
    except InputError as error:
        return "fix", error.line
    if not places:
        return "fix", say("doctor.unpaired")
    worlds = [say("doctor.pairing", world=world, origin=origin) if origin else world for world, origin in places]
    return "ok", say("doctor.paired", worlds=worlds)
