"""Long work is written as a generator that yields wherever a player's move may be let in."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]


def finish(job: Work[T]) -> T:
    """All of its steps at once, for a caller that keeps nobody waiting."""
    try:
        while True:
            next(job)
    except StopIteration as done:
        result: T = done.value
        return result
