"""The thread in which one world's work is done, so that no other world waits for it."""

import asyncio
import sys
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from time import perf_counter, thread_time
from typing import Any, ParamSpec, TypeVar

from bridge.turns import TURN_SECONDS, a_turn, begin_work, give_way

P = ParamSpec("P")
T = TypeVar("T")

# A busy thread keeps the others waiting this long after each of their calls to the system or the kernel.
SWITCH_SECONDS = 0.0002
SLICE_SECONDS = 0.01  # after which a world's long jobs take turns


def switch_threads_often() -> None:
    """Has Python share its time finely. With its own interval, 5 ms, one move could wait a tenth of a second."""
    sys.setswitchinterval(SWITCH_SECONDS)


class Worker:
    """Makes calls one at a time and in order. One that has begun is finished, even if its caller is cancelled."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "world")  # it ends when the worker is dropped
        self._calls: set[Future[Any]] = set()
        self._slices: set[Future[Any]] = set()
        self._was_slow = False  # then so is the next call, most likely

    @property
    def is_idle(self) -> bool:
        """Whether the event loop may use the world itself, until it next awaits something."""
        return not (self._calls or self._slices)

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The event loop stands still for a short call: each time that it woke, the two would trade places."""
        has_turn = self.is_idle and not self._was_slow

        def work() -> T:
            if has_turn:
                begin_work()
            began = thread_time()
            result = function(*args, **kwargs)
            self._was_slow = thread_time() - began > TURN_SECONDS
            return result

        if not has_turn:
            return await _tracked(self._thread.submit(work), self._calls)
        with a_turn(), suppress(TimeoutError):
            (future := self._thread.submit(work)).exception(TURN_SECONDS)
        return future.result() if future.done() else await _tracked(future, self._calls)

    async def finish(self, job: Generator[None, None, T]) -> T:
        """Runs a long job to its end. Wherever it yields, it lets any waiting call go first."""
        result: list[T] = []
        while not result:
            result = await _tracked(self._thread.submit(self._advance, job), self._slices)
        return result[0]

    def _advance(self, job: Generator[None, None, T]) -> list[T]:
        until = perf_counter() + SLICE_SECONDS
        try:
            next(job)  # so that a stream of calls cannot starve it
            while not self._calls and perf_counter() < until:
                give_way()
                next(job)
        except StopIteration as done:
            return [done.value]
        return []


async def _tracked(future: Future[T], unfinished: set[Future[Any]]) -> T:
    unfinished.add(future)
    future.add_done_callback(unfinished.discard)
    return await asyncio.wrap_future(future)
