"""Another world in the same service. It has a process of its own, so that the benchmark's work is not in its waits."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import cycle
from time import perf_counter

from benchmarks.crowds.gestures import sneak
from benchmarks.crowds.scenes import hall
from benchmarks.crowds.tab import Tab
from benchmarks.serving import ROOT, Running
from bridge.net.client import linked
from bridge.pairing import Pairings

PAUSE_SECONDS = 0.005


@asynccontextmanager
async def bystander(running: Running) -> AsyncIterator[Callable[[], Awaitable[list[float]]]]:
    """Gives a function for its longest waits since the last call: for a pong, and for a plain step's verdicts."""
    _, token = Pairings(running.home).add("bystander", "")
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, running.url, token, cwd=ROOT, stdin=pipe, stdout=pipe
    )

    async def longest_waits() -> list[float]:
        assert process.stdin and process.stdout
        process.stdin.write(b"\n")
        return [float(each) for each in (await process.stdout.readline()).split()]

    try:
        yield longest_waits
    finally:
        await process.communicate(b"")


async def _stand_by(url: str, token: str) -> None:
    async with linked(url, "bystander", token=token) as (socket, _):
        tab, steps = Tab(socket), cycle([sneak(1), sneak(-1)])
        await tab.open(hall(20, 1), "homebrew")
        await tab.snapshot()
        while True:
            asked, longest = asyncio.create_task(asyncio.to_thread(sys.stdin.readline)), [0.0, 0.0]
            while not asked.done():
                for number, act in enumerate([Tab.settle, next(steps)]):
                    began = perf_counter()
                    await act(tab)
                    longest[number] = max(longest[number], perf_counter() - began)
                    await asyncio.sleep(PAUSE_SECONDS)
                tab.received.clear()
            if not asked.result():
                return
            print(*longest, flush=True)


if __name__ == "__main__":
    asyncio.run(_stand_by(*sys.argv[1:]))
