"""Runs the dashboards' long work between the players' moves."""

import asyncio
from collections.abc import Generator
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.001
# A move takes several turns of the loop to get from its socket to its answer, and should wait for one slice at most.
TURNS_BETWEEN = 12


class Pacer:
    """One for all dashboards, so that more of them make each other slower, and not the game."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, job: Generator[None, None, T]) -> T:
        while True:
            async with self._turn:
                for _ in range(TURNS_BETWEEN):
                    await asyncio.sleep(0)
                until = perf_counter() + SLICE_SECONDS
                try:
                    next(job)
                    while perf_counter() < until:
                        next(job)
                except StopIteration as done:
                    result: T = done.value
                    return result
