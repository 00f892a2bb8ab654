"""Keeps Python's garbage collector out of the way of moves."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bridge.net.session import Sessions

LULL_SECONDS = 60
GROWTH_WORTH_A_PAUSE = 1.25
GROWTH_WORTH_A_PAUSE_IN_PLAY = 3
YOUNG_OBJECTS, YOUNG_ROUNDS = 4000, 2  # most of what a step makes is gone before Python would look at it
YOUNG_SECONDS = 0.2
NEVER = 2**30


class Collector:
    """Decides on full collections. One visits every wall of every world, and no thread runs meanwhile."""

    def __init__(self) -> None:
        self._fewest_blocks = sys.getallocatedblocks()
        self._most_scenes = 0

    def collect_if_grown(self, *, is_lull: bool = True, scenes: int = 0) -> None:
        """Collects once memory has grown: by a little if nobody is playing, and otherwise only by a lot."""
        blocks = sys.getallocatedblocks()
        if scenes > self._most_scenes and not is_lull:  # what has grown is no garbage
            self._most_scenes, self._fewest_blocks = scenes, blocks
        elif blocks > self._fewest_blocks * (GROWTH_WORTH_A_PAUSE if is_lull else GROWTH_WORTH_A_PAUSE_IN_PLAY):
            gc.collect()
            self._fewest_blocks = sys.getallocatedblocks()
        else:
            self._fewest_blocks = min(self._fewest_blocks, blocks)


@asynccontextmanager
async def collecting_seldom(sessions: Sessions) -> AsyncIterator[None]:
    """Takes over full collections from Python, which would make several while a large scene loads."""

    async def collect() -> None:
        collector = Collector()
        while True:
            await asyncio.sleep(LULL_SECONDS)
            is_lull = all(each.resting_seconds >= LULL_SECONDS for each in sessions.open)
            collector.collect_if_grown(is_lull=is_lull, scenes=sum(len(each.world.scenes) for each in sessions.open))

    async def collect_the_young() -> None:
        """Python counts only net growth, so with many worlds the young pile up until a look at them takes 20 ms."""
        while True:
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)

    gc.freeze()  # the compiler leaves a great many objects behind
    usual = gc.get_threshold()
    gc.set_threshold(YOUNG_OBJECTS, YOUNG_ROUNDS, NEVER)
    tasks = [asyncio.create_task(collect()), asyncio.create_task(collect_the_young())]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        gc.set_threshold(*usual)
