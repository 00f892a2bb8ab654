"""The order in which the worlds' threads get to work."""

import threading
import time

import pytest

from bridge import turns
from bridge.turns import give_way, in_turn

PATIENCE = 60


@pytest.fixture(autouse=True)
def own_queue(monkeypatch):
    monkeypatch.setattr(turns, "_queue", turns._Queue())
    monkeypatch.setattr(turns, "TURN_SECONDS", PATIENCE)
    monkeypatch.setattr(turns, "LEAST_TURN_SECONDS", -1)


def queued(work):
    """A thread that has joined the queue."""
    last, thread = turns._queue.last, threading.Thread(target=in_turn()(work), daemon=True)
    thread.start()
    while turns._queue.last is last:
        time.sleep(0.001)
    return thread


def finish(*threads):
    for thread in threads:
        thread.join(PATIENCE / 2)
        assert not thread.is_alive()


def test_work_is_done_in_the_order_in_which_it_came():
    order = []
    with in_turn():
        threads = [queued(lambda number=number: order.append(number)) for number in range(5)]
        order.append("first")
    finish(*threads)
    assert order == ["first", 0, 1, 2, 3, 4]


def test_long_work_lets_those_who_wait_go_first():
    order = []
    with in_turn():
        threads = [queued(lambda number=number: order.append(number)) for number in range(2)]
        give_way()
        order.append("long")
    finish(*threads)
    assert order == [0, 1, "long"]


def test_work_that_never_gives_way_keeps_nobody_waiting_past_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.01)
    done = []
    with in_turn():
        finish(queued(lambda: done.append("other")))
        assert done == ["other"]


def test_work_that_fails_ends_its_turn():
    done = []
    with pytest.raises(ZeroDivisionError), in_turn():
        other = queued(lambda: done.append(1))
        divmod(1, 0)
    finish(other)
    assert done == [1]
