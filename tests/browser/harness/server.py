"""The stand-in's Node process, and its test controls. One process serves one world after another, on one port."""

import asyncio
import atexit
import json
import shutil
import subprocess
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
_spare = []


class _Node:
    """Its pipes are plain ones, so that it can outlive a test's event loop."""

    def __init__(self):
        node = shutil.which("node")
        assert node, "The browser tests need Node on PATH."
        script = ROOT / "tests" / "standin" / "server" / "main.mjs"
        self._process = subprocess.Popen([node, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._turn = threading.Lock()
        atexit.register(self._process.communicate)

    def exchange(self, message):
        with self._turn:
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()
            return self._process.stdout.readline()


class Server:
    def __init__(self):
        self._node = None

    async def start(self, config):
        """Return the port."""
        self._node = _spare.pop() if _spare else _Node()
        return await self.ask("open", config)

    async def ask(self, command, argument=None):
        line = await asyncio.to_thread(self._node.exchange, [command, argument])
        assert line, "The stand-in server ended; its standard error says why. Has `npm ci` been run?"
        answer = json.loads(line)
        assert "error" not in answer, answer["error"]
        return answer["result"]

    async def stop(self):
        if self._node:
            await self.ask("close")
            _spare.append(self._node)
            self._node = None
