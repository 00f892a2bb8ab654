"""`stealth-bridge doctor`: say what stands between this computer and a working game."""

import json
import socket
from argparse import Namespace
from collections.abc import Iterator
from enum import StrEnum
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from bridge import VERSION
from bridge.cli.terminal import Terminal, program
from bridge.errors import InputError
from bridge.installing import data_folder, module_in
from bridge.net.address import DEFAULT_PORT, LOOPBACK
from bridge.net.module_package import MANIFEST_NAME, changed_file, installed_version
from bridge.pairing import Pairings, home_folder
from bridge.private_files import can_write_in
from bridge.reading.fields import dig, shortened, text
from bridge.reading.flags import MODULE_ID
from rules.model.lines import Line, say


class Mark(StrEnum):
    OK = "ok"
    NOTE = "note"
    FIX = "fix"


Diagnosis = tuple[Mark, Line]
ANSWER_SECONDS = 5  # Windows takes two to refuse a connection


def run(arguments: Namespace, terminal: Terminal) -> int:
    if arguments.port == 0:  # a service can be started on any free port, but not looked for there
        raise InputError(say("serve.bad-port", port=0))
    diagnoses = [_port(arguments.port), *_foundry(arguments.data_path), _pairings(home_folder())]
    terminal.table([[say(f"doctor.mark.{mark}"), line] for mark, line in diagnoses])
    if any(mark is Mark.FIX for mark, _ in diagnoses):
        return 1
    terminal.tell(say("doctor.well"))
    return 0


def _port(port: int) -> Diagnosis:
    connection = HTTPConnection(LOOPBACK, port, timeout=ANSWER_SECONDS)
    try:
        connection.request("GET", "/health")
        health = json.loads(connection.getresponse().read(4096))
    except ConnectionRefusedError:
        return Mark.FIX, _idle_port(port)
    except (OSError, HTTPException, ValueError, RecursionError):
        health = None
    finally:
        connection.close()
    if dig(health, "service") != MODULE_ID:
        return Mark.FIX, say("doctor.stranger", port=port)
    if (running := text(dig(health, "version"))) != VERSION:
        return Mark.FIX, say("doctor.other-version", port=port, running=shortened(running), version=VERSION)
    return Mark.OK, say("doctor.running", port=port)


def _idle_port(port: int) -> Line:
    """Nothing listens there, but Windows keeps whole ranges of ports for itself."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return say("serve.port-refused", port=port)
    command = program() if port == DEFAULT_PORT else f"{program()} --port {port}"
    return say("doctor.stopped", port=port, command=command)


def _foundry(given: Path | None) -> Iterator[Diagnosis]:
    try:
        data = data_folder(given)
    except InputError as error:
        yield (Mark.FIX, error.line) if given else (Mark.NOTE, say("doctor.no-data"))
        return
    yield Mark.OK, say("doctor.data", path=str(data))
    command = f"{program()} install-module" + (f' --data-path "{given}"' if given else "")
    yield _module(module_in(data), command)


def _module(folder: Path, command: str) -> Diagnosis:
    if not folder.is_dir():
        return Mark.FIX, say("doctor.no-module", command=command)
    if (installed := installed_version(folder)) is None:
        return Mark.FIX, say("doctor.module-damaged", file=MANIFEST_NAME, command=command)
    if installed != VERSION:
        return Mark.FIX, say("doctor.module-version", installed=installed, version=VERSION, command=command)
    if name := changed_file(folder):
        return Mark.FIX, say("doctor.module-damaged", file=name, command=command)
    return Mark.OK, say("doctor.module", version=installed)


def _pairings(home: Path) -> Diagnosis:
    if not can_write_in(home):
        return Mark.FIX, say("doctor.home-unwritable", path=str(home))
    try:
        places = sorted({(pairing.world, pairing.origin) for pairing in Pairings(home).all()})
    except InputError as error:
        return Mark.FIX, error.line
    if not places:
        return Mark.FIX, say("doctor.unpaired")
    worlds = [say("doctor.pairing", world=world, origin=origin) if origin else world for world, origin in places]
    return Mark.OK, say("doctor.paired", worlds=worlds)
