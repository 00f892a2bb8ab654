"""Keeps Python's garbage collector out of the way of moves."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

CHECK_SECONDS = 600
GROWTH_WORTH_A_PAUSE = 1.25
NEVER = 2**30


class Collector:
    """A full collection visits every wall of every world, so it waits until memory has grown. In play it does not."""

    def __init__(self) -> None:
        self._fewest_blocks = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > self._fewest_blocks * GROWTH_WORTH_A_PAUSE:
            gc.collect()
            self._fewest_blocks = sys.getallocatedblocks()
        else:
            self._fewest_blocks = min(self._fewest_blocks, blocks)


@asynccontextmanager
async def collecting_seldom() -> AsyncIterator[None]:
    """Left to Python, loading a large scene would set off several full collections."""

    async def collect() -> None:
        collector = Collector()
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            collector.collect_if_grown()

    gc.freeze()  # the compiler leaves a great many objects behind
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], NEVER)
    collecting = asyncio.create_task(collect())
    try:
        yield
    finally:
        collecting.cancel()
        gc.set_threshold(*usual)
