"""While one world is worked on, the others go on, and nothing else touches that one."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from bridge.net.client import TableClient, linked
from bridge.net.worker import Worker
from tests.bridge.bazaar import bazaar
from tests.browser.harness import until


class Latch:
    """Holds the thread that calls it, until it is opened."""

    def __init__(self):
        self.is_reached, self._opened = False, threading.Event()
        self.open = self._opened.set

    def __call__(self, *_):
        self.is_reached = True
        assert self._opened.wait(60)

    async def reached(self):
        await until(lambda: self.is_reached, "the thread to get there")


@pytest.fixture
def latch():
    latch = Latch()
    yield latch
    latch.open()


@asynccontextmanager
async def playing(service):
    async with linked(service.url, "tomb", code=service.codes.code) as (socket, _):
        client = TableClient(socket, bazaar(guards=1), roll=None)
        await client.lead()
        yield client


async def test_a_world_is_judged_while_another_is_held_up_whose_moves_then_count_in_order(service, latch):
    async with playing(service) as slow:
        [session] = service.sessions.open
        places = []
        session.world.listeners += [latch, lambda scene: places.append(scene.engine.scene.tokens["west"].body.y)]
        for y in (400, 300, 200):
            data = slow.document("token", "west") | {"y": y}
            await slow.send("change", changes=[{"kind": "token", "id": "west", "data": data, "path": [data]}])
        await latch.reached()
        async with playing(service) as other:
            await other.move("rogue", (500, 900))
            assert (other.flags("rogue")["seenBy"]["at"]["y"], places) == (900, [])
        latch.open()
        await slow.settle()
        assert places[:3] == [450, 350, 250]


async def test_a_call_whose_caller_gives_up_is_finished_before_the_next_begins(latch):
    worker, order = Worker(), []
    first = asyncio.create_task(worker.call(lambda: (latch(), order.append("first"))))
    await latch.reached()
    first.cancel()
    second = asyncio.create_task(worker.call(order.append, "second"))
    await asyncio.wait([first])
    assert not worker.is_idle
    latch.open()
    await second
    assert (order, worker.is_idle) == (["first", "second"], True)


@pytest.mark.parametrize("patience", [0, 60])
async def test_a_call_s_result_or_error_reaches_its_caller_whether_or_not_the_loop_waits(monkeypatch, patience):
    def fail():
        raise TimeoutError("its own")

    monkeypatch.setattr("bridge.net.worker.TURN_SECONDS", patience)
    worker = Worker()
    assert await worker.call(divmod, 7, 2) == (3, 1)
    with pytest.raises(TimeoutError, match="its own"):
        await worker.call(fail)


async def test_the_loop_does_not_stand_still_for_a_world_whose_last_call_was_slow(monkeypatch, latch):
    worker = Worker()
    monkeypatch.setattr("bridge.net.worker.TURN_SECONDS", -1)
    await worker.call(int)
    monkeypatch.setattr("bridge.net.worker.TURN_SECONDS", 120)
    held = asyncio.create_task(worker.call(latch))
    await latch.reached()
    assert not held.done()
    latch.open()
    await held


async def test_a_long_job_lets_a_call_go_first_where_it_yields(latch):
    worker, order = Worker(), []

    def job():
        latch()
        yield
        order.append("job")
        return "answer"

    working = asyncio.create_task(worker.finish(job()))
    await latch.reached()
    calling = asyncio.create_task(worker.call(order.append, "call"))
    await asyncio.sleep(0)
    latch.open()
    assert (await working, await calling, order) == ("answer", None, ["call", "job"])


async def test_a_world_s_thread_ends_with_its_link(service):
    def threads():
        return {thread for thread in threading.enumerate() if thread.name.startswith("world")}

    others = threads()
    async with playing(service):
        [thread] = threads() - others
    await until(lambda: not thread.is_alive(), "the thread to end")
