"""The heat map: its cost beside that of its rays alone, and what it does to the time that a move takes."""

import asyncio
from dataclasses import replace
from itertools import count
from statistics import median
from time import perf_counter

from benchmarks.moves import Walker
from benchmarks.scenes import SPACE, large_scene
from benchmarks.serving import table_for
from bridge.net.client import TableClient
from bridge.reading.fields import Document
from bridge.reading.scene_reader import read_scene
from rules.engine import Engine, Space
from rules.heat.lattice import Lattice
from rules.model.events import Command
from rules.model.outcome import Answer
from rules.sets import DEFAULT_RULES, RULE_SETS

SIDE, OBSERVERS = 100, 20


def measure(quick: bool) -> dict[str, float]:
    return _against_rays(rounds=5 if quick else 25) | asyncio.run(_during_moves(maps=3 if quick else 12))


def _against_rays(rounds: int) -> dict[str, float]:
    scene = read_scene(large_scene()).scene
    hider = next(token for token in scene.tokens.values() if token.sneak)
    # Every fourth enemy, so that they are spread over the map and as many spaces as may be are in someone's senses.
    observers = {token.id: token for token in [each for each in scene.tokens.values() if each.is_enemy_of(hider)][::4]}
    scene.tokens = {hider.id: hider, **observers}
    scene.settings = replace(scene.settings, bounds=(0, 0, SIDE * SPACE, SIDE * SPACE))
    points = Lattice(scene.settings, hider.body, SIDE * SIDE).points
    assert (len(points), len(observers)) == (SIDE * SIDE, OBSERVERS)
    space = Space(scene.settings.environment, [each.wall for each in scene.walls.values()], scene.lamps.values())
    engine = Engine(scene, RULE_SETS[DEFAULT_RULES], space=space)
    engine.start()

    rays, maps = [], []
    for _ in range(rounds):  # by turns, so that a busy moment of the machine falls on both alike
        began = perf_counter()
        space.count_lines_to(hider.body, points, observers)
        between = perf_counter()
        job = engine.command(Command("heat", (hider.id,))).answer
        assert job is not None and not isinstance(job, Answer)
        list(job)
        rays.append(between - began)
        maps.append(perf_counter() - between)
    return {"heatMs": 1000 * median(maps), "heatOverRays": median(maps) / median(rays)}


async def _during_moves(maps: int) -> dict[str, float]:
    """Only moves that begin and end while a map is being worked out count, and as many with none after each map."""
    alone: list[float] = []
    during: list[float] = []
    async with table_for(large_scene()) as table:
        answers = _Answers(table)
        walker, hider = Walker(table), table.scene["tokens"][0]["_id"]
        for number in range(maps):
            await table.send("command", id=f"map{number}", action="heat", tokens=[hider], user={"gm": True})
            for steps in count():
                elapsed = await walker.step()
                if answers.count > number:
                    alone += [await walker.step() for _ in range(steps)]
                    break
                during.append(elapsed)
    return {"moveDuringHeat": median(during) / median(alone)}


class _Answers:
    """Counts the maps that reach a table, whose own record a `Walker` clears after every step."""

    def __init__(self, table: TableClient) -> None:
        self.count = 0
        take = table.take

        async def take_and_count(message: Document) -> None:
            if message["type"] == "answer":
                assert message["ok"], message
                self.count += 1
            await take(message)

        table.take = take_and_count  # type: ignore[method-assign]
