"""The stand-in's Node process, and its test controls."""

import asyncio
import json
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


class Server:
    def __init__(self):
        self._process = None
        self._turn = asyncio.Lock()

    async def start(self, config):
        """Return the port."""
        node = shutil.which("node")
        assert node, "The browser tests need Node on PATH."
        pipe = asyncio.subprocess.PIPE
        script = ROOT / "tests" / "standin" / "server" / "main.mjs"
        self._process = await asyncio.create_subprocess_exec(node, script, stdin=pipe, stdout=pipe, limit=2**28)
        return await self._exchange(config)

    async def ask(self, command, argument=None):
        return await self._exchange([command, argument])

    async def _exchange(self, message):
        async with self._turn:
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            line = await self._process.stdout.readline()
        assert line, "The stand-in server ended; its standard error says why. Has `npm ci` been run?"
        answer = json.loads(line)
        assert "error" not in answer, answer["error"]
        return answer["result"]

    async def stop(self):
        if self._process:
            self._process.stdin.close()
            await self._process.wait()
