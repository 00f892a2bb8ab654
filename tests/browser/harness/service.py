"""The real service, as a process of its own."""

import asyncio
import contextlib
import re
import socket
import tempfile
from pathlib import Path

from .forking import start_command
from .server import ROOT
from .waiting import until

CODE = re.compile(r"/stealth pair ([A-Z2-9]{3}-[A-Z2-9]{3}(?: user:\w+)?)")
ACCOUNT, PASSWORD = "Stealth", "correct horse · пароль"
FIRST_START = 180
"""Seconds: the first start compiles the kernel."""


def reserve_port():
    """A loopback port that refuses connections, and that nobody else gets while the socket is open."""
    reserved = socket.socket()
    reserved.bind(("127.0.0.1", 0))
    return reserved


class Service:
    def __init__(self, home):
        self.home = home
        self._reserved = reserve_port()
        self.port = self._reserved.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}"
        self.output = []
        self._variables = {"STEALTH_BRIDGE_HOME": str(home)}
        self._codes = []
        self._process = self._reader = None
        self._logs = tempfile.TemporaryDirectory()

    async def start(self):
        """Start, or start again on the same port and with the same pairings."""
        self._reserved.close()
        self._codes.clear()
        log = Path(self._logs.name) / "output"
        log.write_bytes(b"")
        arguments = [*await self._command(), "--port", str(self.port)]
        self._process = await asyncio.to_thread(start_command, arguments, self._variables, ROOT, log)
        self._reader = asyncio.create_task(self._read(log))
        await until(lambda: self._codes or self._reader.done(), "the service to listen", FIRST_START)
        assert self._codes, "The service ended:\n" + "\n".join(self.output)

    async def _command(self):
        return ["serve"]

    async def _read(self, log):
        seen, rest, is_running = set(), b"", True
        with log.open("rb") as file:
            while is_running:
                await asyncio.sleep(0.1 if seen else 0.02)
                is_running = self._process.is_alive()
                *lines, rest = (rest + file.read()).split(b"\n")
                for line in (each.decode("utf-8", "replace").rstrip() for each in lines):
                    print(f"service: {line}")
                    self.output.append(line)
                    self._codes.extend(set(CODE.findall(line)) - seen)
                    seen.update(self._codes)

    async def next_code(self):
        """A pairing code that this method has not yet returned."""
        await until(lambda: self._codes, "a new pairing code")
        return self._codes.pop(0)

    async def kill(self):
        if self._process and self._process.is_alive():
            self._process.kill()
            await self._reader
            # Connections that are still closing may hold the port themselves.
            self._reserved = socket.socket()
            with contextlib.suppress(OSError):
                self._reserved.bind(("127.0.0.1", self.port))

    async def close(self):
        await self.kill()
        if self._reader:
            await self._reader
        self._reserved.close()
        self._logs.cleanup()


class LoginService(Service):
    """`stealth-bridge connect`. It needs a running world, so it starts when the first code is asked for."""

    def serve(self, world):
        self._world = world
        self._variables["STEALTH_BRIDGE_PASSWORD"] = PASSWORD
        self.account = world.user(ACCOUNT, password=PASSWORD)

    async def _command(self):
        return ["connect", await self._world.start(), "--user", ACCOUNT]

    async def next_code(self):
        """With the account's address after it, as the service prints it."""
        if self._process is None:
            await self.start()
        return await super().next_code()
