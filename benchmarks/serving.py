"""The service in a process of its own, as in play."""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from bridge.net.client import TableClient, linked
from bridge.reading.fields import Document

ROOT = Path(__file__).resolve().parent.parent
_PAIR = re.compile(r"/stealth pair (\S+) (ws://\S+)")


class Running(NamedTuple):
    url: str
    code: str
    home: Path
    pid: int
    start_seconds: float

    def cpu_seconds(self) -> float:
        """Of all its threads, to the nanosecond. The number is what Linux's `clock_getcpuclockid` gives."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def megabytes(self, *, peak: bool = False) -> float | None:
        """None where there is no /proc."""
        status = Path(f"/proc/{self.pid}/status")
        match = re.search(rf"Vm{'HWM' if peak else 'RSS'}:\s*(\d+)", status.read_text()) if status.exists() else None
        return int(match[1]) / 1024 if match else None


@asynccontextmanager
async def service(environment: Mapping[str, str] | None = None, source: Path = ROOT) -> AsyncIterator[Running]:
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bridge", "serve", "--port", "0"),
            env={**os.environ, "STEALTH_BRIDGE_HOME": home, "PYTHONPATH": str(source), **(environment or {})},
            cwd=home,
            stdout=asyncio.subprocess.PIPE,
        )
        assert process.stdout is not None
        try:
            while not (match := _PAIR.search(line := (await process.stdout.readline()).decode())):
                if not line:
                    raise SystemExit("The service ended before it listened.")
            output = asyncio.create_task(process.stdout.read())  # a full pipe would stop it
            yield Running(match[2], match[1], Path(home), process.pid, time.perf_counter() - began)
            output.cancel()
        finally:
            if process.returncode is None:
                process.terminate()
            await process.wait()


@asynccontextmanager
async def table_on(running: Running, scene: Document) -> AsyncIterator[TableClient]:
    async with linked(running.url, "benchmark", code=running.code) as (socket, _):
        table = TableClient(socket, scene, roll=lambda _: 15)
        await table.lead()
        yield table


@asynccontextmanager
async def table_for(scene: Document) -> AsyncIterator[TableClient]:
    async with service() as running, table_on(running, scene) as table:
        yield table
