import gc
import sys
import weakref

import pytest

from bridge.net.collector import Collector, collecting_seldom
from bridge.net.session import Sessions
from tests.browser.harness.waiting import until


class Knot:
    """Only a collection can free it."""

    def __init__(self, blocks):
        self.itself, self.ballast = self, [object() for _ in range(blocks)]


@pytest.fixture
def collector():
    gc.collect()
    gc.disable()
    yield Collector()
    gc.enable()


def test_a_little_garbage_is_not_worth_a_pause_and_a_lot_is(collector):
    little = weakref.ref(Knot(10))
    collector.collect_if_grown()
    assert little() is not None

    lot = weakref.ref(Knot(sys.getallocatedblocks() // 2))
    collector.collect_if_grown()
    assert (little(), lot()) == (None, None)


def test_worlds_that_stay_cost_one_pause_and_those_that_leave_make_no_room_for_garbage(collector):
    size = sys.getallocatedblocks()
    worlds = [object() for _ in range(size)]
    collector.collect_if_grown()
    little = weakref.ref(Knot(10))
    collector.collect_if_grown()
    assert little() is not None

    worlds.clear()
    collector.collect_if_grown()
    lot = weakref.ref(Knot(size // 2))
    collector.collect_if_grown()
    assert lot() is None


def test_while_anyone_plays_only_a_great_deal_of_garbage_is_worth_a_pause(collector):
    size = sys.getallocatedblocks()
    some = weakref.ref(Knot(size // 2))
    collector.collect_if_grown(is_lull=False)
    assert some() is not None

    Knot(2 * size)
    collector.collect_if_grown(is_lull=False)
    assert some() is None


def test_growth_that_more_scenes_than_ever_account_for_stops_no_game(collector):
    size = sys.getallocatedblocks()
    knot = weakref.ref(Knot(3 * size))
    for scenes in (200, 200):
        collector.collect_if_grown(is_lull=False, scenes=scenes)
    assert knot() is not None

    Knot(9 * size)
    collector.collect_if_grown(is_lull=False, scenes=200)
    assert knot() is None


async def test_young_garbage_goes_though_nothing_grows(collector):
    async with collecting_seldom(Sessions(print)):
        knot = weakref.ref(Knot(10))
        await until(lambda: knot() is None)
