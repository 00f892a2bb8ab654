"""Gives a short call the interpreter to itself. Threads that shared it evenly would all end late, and cost more."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import local
from time import perf_counter, sleep

TURN_SECONDS = 0.003  # a move takes less. Work that takes longer goes on in the background
AFTERMATH_SECONDS = 0.0005  # in which the event loop sends the answer, and reads what has come meanwhile
NAP_SECONDS = 0.001
# So that a stream of moves cannot starve the background.
MOST_NAPS, LEAST_RUN_SECONDS = 10, 0.001


class _Floor:
    """There is one for the process, as there is one interpreter's lock."""

    taken_until = 0.0


class _Own(local):
    runs_until = 0.0


_floor, _own = _Floor(), _Own()


@contextmanager
def a_turn() -> Iterator[None]:
    """Meanwhile, work in the background pauses where it can."""
    _floor.taken_until = perf_counter() + TURN_SECONDS
    yield
    _floor.taken_until = min(_floor.taken_until, perf_counter() + AFTERMATH_SECONDS)


def begin_work() -> None:
    """The turn may be this thread's own."""
    _own.runs_until = perf_counter() + TURN_SECONDS


def give_way() -> None:
    """Waits for a gap between the others' turns. Long work calls it often."""
    if _own.runs_until < perf_counter() < _floor.taken_until:
        for _ in range(MOST_NAPS):
            sleep(NAP_SECONDS)
            if perf_counter() > _floor.taken_until:
                return
        _own.runs_until = perf_counter() + LEAST_RUN_SECONDS
