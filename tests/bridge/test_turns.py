"""Long work gives way to other worlds' moves. The clock is the test's own."""

import pytest

from bridge import turns
from bridge.turns import TURN_SECONDS, a_turn, begin_work, give_way


class Clock:
    def __init__(self):
        self.now, self.meanwhile = 100.0, lambda: None

    def sleep(self, seconds):
        self.now += seconds
        self.meanwhile()

    def spent_on(self, work):
        began = self.now
        work()
        return self.now - began


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    fakes = {"perf_counter": lambda: clock.now, "sleep": clock.sleep, "_floor": turns._Floor(), "_own": turns._Own()}
    for name, fake in fakes.items():
        monkeypatch.setattr(turns, name, fake)
    return clock


def move():
    with a_turn():
        pass


def test_long_work_goes_straight_on_while_nobody_moves(clock):
    move()
    clock.now += 1
    assert clock.spent_on(give_way) == 0


def test_long_work_waits_for_the_end_of_a_turn_but_a_turn_s_own_work_does_not(clock):
    with a_turn():
        assert TURN_SECONDS <= clock.spent_on(give_way) < 2 * TURN_SECONDS
    with a_turn():
        begin_work()
        assert clock.spent_on(give_way) == 0


def test_work_that_outlasts_its_turn_does_not_wait_for_itself(clock):
    with a_turn():
        begin_work()
        clock.now += 1.01 * TURN_SECONDS
    assert clock.spent_on(give_way) == 0


def test_a_stream_of_moves_slows_long_work_and_does_not_stop_it(clock):
    clock.meanwhile = move
    move()
    assert 0 < clock.spent_on(give_way) < 0.02
    assert clock.spent_on(give_way) == 0
