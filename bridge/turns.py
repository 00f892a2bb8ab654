"""Has the worlds' threads take turns. Python would share its time evenly, and so make every one of their moves late."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, local
from time import perf_counter

# A move takes about this long. Work that takes longer goes on beside those whose turn has come.
TURN_SECONDS = 0.004
LEAST_TURN_SECONDS = 0.001  # or two long jobs would spend their time on changing places


class _Turn:
    def __init__(self) -> None:
        self.began = 0.0
        self.has_begun, self.is_over = Event(), Event()

    def begin(self, ahead: "_Turn | None") -> None:
        if ahead:
            ahead.has_begun.wait()
            ahead.is_over.wait(ahead.began + TURN_SECONDS - perf_counter())
        self.began = perf_counter()
        self.has_begun.set()


class _Queue:
    """There is one for the process, as there is one interpreter's lock."""

    def __init__(self) -> None:
        self.last: _Turn | None = None
        self._joining = Lock()

    def wait(self) -> _Turn:
        turn = _Turn()
        with self._joining:
            ahead, self.last = self.last, turn
        turn.begin(ahead)
        return turn


class _Own(local):
    turn: _Turn | None = None


_queue, _own = _Queue(), _Own()


@contextmanager
def in_turn() -> Iterator[None]:
    """Waits for those who came first, though for none longer than a turn."""
    _own.turn = _queue.wait()
    try:
        yield
    finally:
        _own.turn.is_over.set()
        _own.turn = None


def give_way() -> None:
    """Lets those who are waiting go first. Long work calls it often; outside a turn it does nothing."""
    turn = _own.turn
    if turn and (now := perf_counter()) > turn.began + LEAST_TURN_SECONDS:
        if turn is _queue.last:
            turn.began = now
        else:
            turn.is_over.set()
            _own.turn = _queue.wait()
