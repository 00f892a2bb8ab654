"""Many worlds in one process, and one world over a great many events."""

import asyncio
import gc
import json
import random
from collections.abc import Iterator
from contextlib import AsyncExitStack
from copy import deepcopy
from itertools import count, islice
from statistics import median, quantiles
from time import perf_counter

from benchmarks.moves import Walker, side_step
from benchmarks.scenes import rooms_scene
from benchmarks.serving import Running, service, table_on
from bridge.net.client import TableClient, flags_of, linked
from bridge.net.module_side import change_of, snapshot_of
from bridge.pairing import Pairings
from bridge.reading.fields import Document

WORLDS = 200
MOVE_SECONDS = 0.5
HUGE_WALLS, LOADS = 50_000, 5


def ordinary_scene() -> Document:
    return rooms_scene(walls=500, lights=20, tokens=30)


async def _join(stack: AsyncExitStack, running: Running, scene: Document) -> TableClient:
    _, token = Pairings(running.home).add("load", "")
    socket, _ = await stack.enter_async_context(linked(running.url, "load", token=token))
    return TableClient(socket, scene, roll=lambda _: 15)


async def _play(walkers: list[Walker], pause: float, finished: asyncio.Task[object]) -> list[float]:
    """Each world moves at random moments, `pause` apart on average, so that moves do collide."""
    latencies = []

    async def play(walker: Walker, dice: random.Random) -> None:
        due = perf_counter() + dice.triangular(0, 2 * pause, 0)  # what is left of a pause at a random moment
        while not finished.done():
            await asyncio.sleep(due - perf_counter())
            is_counted = not finished.done()
            latency = await walker.step()
            latencies.extend([latency] * is_counted)
            due += dice.uniform(0, 2 * pause)

    await asyncio.gather(*(play(walker, random.Random(seed)) for seed, walker in enumerate(walkers)))
    return latencies


async def many_worlds() -> dict[str, float]:
    def p99(latencies: list[float]) -> float:
        return quantiles(latencies, n=100, method="inclusive")[-1] * 1000

    async with service() as running, AsyncExitStack() as stack:
        walkers = []
        for _ in range(WORLDS):
            table = await _join(stack, running, ordinary_scene())
            await table.lead()
            walkers.append(Walker(table))
            if len(walkers) == 1:
                await walkers[0].step()
                alone = p99(await _play(walkers, MOVE_SECONDS / 2, asyncio.create_task(asyncio.sleep(50))))
        huge = rooms_scene(walls=HUGE_WALLS, lights=2_000, tokens=30)
        messages = [json.dumps(message) for message in ({"type": "lead"}, *snapshot_of(huge))]
        loaders = [await _join(stack, running, deepcopy(huge)) for _ in range(LOADS)]

        async def load_huge_scene(table: TableClient) -> float:
            began = perf_counter()
            for message in messages:
                await table.socket.send(message)
                await asyncio.sleep(0.005)  # in one burst, this process would be slow to read the others' verdicts
            await table.settle()
            return perf_counter() - began

        # A pause of this process would count as the service's.
        gc.collect()
        gc.disable()
        together = p99(await _play(walkers, MOVE_SECONDS, asyncio.create_task(asyncio.sleep(20))))
        peak, loads = running.megabytes(peak=True), []
        for table in loaders:
            loading = asyncio.create_task(load_huge_scene(table))
            loads.append((p99(await _play(walkers, MOVE_SECONDS, loading)), await loading))
        gc.enable()
        while_loading, load_seconds = map(median, zip(*loads, strict=True))
        figures = {
            "worldsOverOne": together / alone,
            "worldsOverOneWhileLoading": while_loading / alone,
            "oneWorldP99Ms": alone,
            "worldsP99Ms": together,
            "worldsWhileLoadingP99Ms": while_loading,
            "hugeLoadS": load_seconds,
        }
        return figures | ({"worldsMemoryMb": peak} if peak else {})


def _events(table: TableClient) -> Iterator[list[Document]]:
    """Steps, doors, new Hides, and tokens that are replaced by new ones, whose ids must not pile up."""

    dice, doors = random.Random(4), [wall for wall in table.scene["walls"] if wall.get("door")]
    for number in count():
        token, draw = dice.choice(table.scene["tokens"]), dice.random()
        if draw < 0.05:
            door = dice.choice(doors)
            door["ds"] = 1 - door["ds"]
            yield [change_of("wall", door)]
        elif draw < 0.07:
            gone = change_of("token", token, data=None)
            token["_id"] = f"token{number:011}x"
            table.index()
            yield [gone, change_of("token", token)]
        elif draw < 0.12 and "sneak" in flags_of(token):
            flags_of(token)["sneak"] = {"id": f"hide{number}", "result": dice.randrange(5, 25)}
            yield [change_of("token", token)]
        else:
            yield [change_of("token", token, path=side_step(token))]


async def long_run(events: int) -> dict[str, float]:
    """Memory at the end over that after a tenth, and a move at the end over one in a service that has just started."""
    async with service() as running, table_on(running, ordinary_scene()) as table:
        early = None
        for number, changes in enumerate(islice(_events(table), events)):
            await table.send("change", changes=changes)
            if number % 10 == 9:  # waiting after each would take most of the time
                await table.settle()
                table.received.clear()
            if number == events // 10:
                early = running.megabytes()
        async with service() as fresh, table_on(fresh, deepcopy(table.scene)) as twin:
            old, new = Walker(table), Walker(twin)
            olds, news = zip(*[(await old.step(), await new.step()) for _ in range(1000)], strict=True)
        late = running.megabytes()
    figures = {"longRunEvents": events, "longRunMoveOverFresh": median(olds) / median(news)}
    return figures | ({"longRunMemoryGrowth": late / early, "longRunMemoryMb": late} if early and late else {})
