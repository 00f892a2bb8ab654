"""Keeps Python's garbage collector, and its other threads, out of the way of moves."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

FULL_COLLECTION_SECONDS = 600
SWITCH_SECONDS = 0.0001
NEVER = 2**30


@asynccontextmanager
async def collecting_seldom() -> AsyncIterator[None]:
    """A full collection visits every wall of every world, and loading a large scene would set off several."""

    async def collect() -> None:
        while True:
            await asyncio.sleep(FULL_COLLECTION_SECONDS)
            gc.collect()

    gc.freeze()  # the compiler leaves a great many objects behind
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], NEVER)
    # While a thread indexes a large scene, a move waits this long after each call into the kernel.
    sys.setswitchinterval(SWITCH_SECONDS)
    collecting = asyncio.create_task(collect())
    try:
        yield
    finally:
        collecting.cancel()
        gc.set_threshold(*usual)
