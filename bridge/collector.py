"""Keeps Python's garbage collector out of the way of moves."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

FULL_COLLECTION_SECONDS = 600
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
    collecting = asyncio.create_task(collect())
    try:
        yield
    finally:
        collecting.cancel()
        gc.set_threshold(*usual)
