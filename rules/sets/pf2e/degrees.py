"""Pathfinder's four degrees of success."""

from enum import IntEnum
from functools import lru_cache

CRITICAL_MARGIN = 10


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3


_DEGREES = tuple(Degree)


@lru_cache(1024)  # one Hide meets the same few DCs many times
def degree_of(total: int, die: int | None, dc: int) -> Degree:
    """A natural 20 moves the result one step up, and a natural 1 one step down."""
    steps = (total > dc - CRITICAL_MARGIN) + (total >= dc) + (total >= dc + CRITICAL_MARGIN) + (die == 20) - (die == 1)
    return _DEGREES[min(max(steps, 0), len(_DEGREES) - 1)]
