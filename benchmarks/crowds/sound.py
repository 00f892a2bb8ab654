"""What sound round corners costs: a move beside the last commit that had none, and a loud noise in plain steps."""

import argparse
import asyncio
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.crowds.gestures import GESTURES, drag
from benchmarks.crowds.racing import RELEASE, ROUNDS, Racer, checkout, plain_steps, race, racer
from benchmarks.crowds.scenes import ENEMY, FRIEND
from benchmarks.crowds.tables import row, table
from benchmarks.scenes import ROOM, large_scene
from benchmarks.serving import ROOT
from bridge.errors import InputError
from bridge.reading.fields import Document
from bridge.reading.files import scene_documents
from bridge.reading.flags import MODULE_ID
from bridge.reading.scene_reader import read_scene

STRAIGHT_SOUND = "51238a6"
IN_THE_HALL = ("sneak-step", "guard-step", "sneak", "guard", "party", "torch")
MOVERS, SPACES_MOVED, NOISE_FEET = 20, 3, 300


def peopled(document: Document, tokens: int) -> Document:
    """Each token stands within two spaces of some wall's end, so in and around the buildings. Every fifth sneaks."""
    scene, dice = read_scene(document).scene, Random(1)
    size, ends = scene.settings.environment.space, [(each.wall.x0, each.wall.y0) for each in scene.walls.values()]
    spaces: dict[tuple[float, ...], None] = {}
    while len(spaces) < tokens:
        spaces[tuple((at // size + dice.randint(-2, 2)) * size for at in dice.choice(ends))] = None
    cast = [
        {"_id": f"token{number:011}", "name": f"Token {number}", "x": x, "y": y, "disposition": ENEMY}
        | ({} if number % 5 else {"disposition": FRIEND, "flags": {MODULE_ID: {"sneak": {"id": "a", "result": 15}}}})
        for number, (x, y) in enumerate(spaces)
    ]
    return {"_id": "map"} | document | {"tokens": cast}


def maps_in(folder: Path) -> Iterator[tuple[str, Document]]:
    for file in sorted(folder.iterdir()):
        try:
            document = scene_documents(file.read_bytes())[0]
        except (InputError, OSError):
            continue  # a README, say
        if len(document.get("walls", ())) >= 40:
            yield file.stem, document


async def moves(racers: list[Racer], scene: Document, side: int) -> list[float]:
    """The mean cost to each of one side's moves, made by turns. A move's cost is the median of its rounds."""
    size = read_scene(scene).scene.settings.environment.space
    for each in racers:
        await each.tab.open(deepcopy(scene), "homebrew")
        await each.tab.snapshot()
    movers = [number for number, token in enumerate(scene["tokens"]) if token["disposition"] == side][:MOVERS]
    totals = [0.0 for _ in racers]
    for number in movers:
        costs: list[list[float]] = [[] for _ in racers]
        for turn in range(ROUNDS):
            for each, own in zip(racers, costs, strict=True):
                token, spaces = each.tab.scene["tokens"][number], (-1) ** turn * SPACES_MOVED
                own.append(await each.cpu_of(partial(drag, each.tab, [token], spaces, size)))
        totals = [total + median(own) for total, own in zip(totals, costs, strict=True)]
    return [total / len(movers) for total in totals]


def all_doors(is_open: bool) -> Document:
    scene = large_scene()
    return scene | {"walls": [wall | ({"ds": int(is_open)} if wall.get("door") else {}) for wall in scene["walls"]]}


NOISY_SCENES: dict[str, Callable[[], Document]] = {
    "Half the doors open": large_scene,
    "All open": partial(all_doors, True),
    "All closed": partial(all_doors, False),
}


async def noise(today: Racer, scene: Document) -> tuple[float, int]:
    """The median cost of the GM's noise in rooms near the middle, and how many spaces the last one spread over."""
    await today.tab.open(scene, "homebrew")
    await today.tab.snapshot()
    answers: list[Document] = []

    async def make(room: int) -> None:
        at = (room + 0.45) * ROOM
        answers.append(await today.tab.command("noise", to=[at, at, 0, None], feet=NOISE_FEET))

    costs = [await today.cpu_of(partial(make, room)) for room in range(10, 19)]
    return median(costs), len(answers[-1]["data"]["spaces"])


async def measure(chosen: argparse.Namespace) -> None:
    async with racer(checkout(STRAIGHT_SOUND)) as before, racer(ROOT) as today:
        racers, columns = [today, before], ("ms", f"{STRAIGHT_SOUND}, ms", "Times as much (goal: 1.5 or less)")
        async with racer(checkout(RELEASE)) as released:
            step, *_ = await plain_steps(released, *racers)
        table(f"Moves in the hall, {chosen.tokens} tokens: the service's CPU time", "Gesture", *columns)
        for gesture in (GESTURES[each] for each in IN_THE_HALL):
            ours, theirs = await race(racers, gesture, partial(gesture.scene, "hall", chosen.tokens))
            row(gesture.title, ours * 1000, theirs * 1000, f"{ours / theirs:.2f}")
        if chosen.maps:
            table(f"A move of {SPACES_MOVED} spaces on real maps, {chosen.tokens} tokens", "Map", "Who", *columns)
            for name, document in maps_in(chosen.maps):
                for who, side in (("A sneak", FRIEND), ("A guard", ENEMY)):
                    ours, theirs = await moves(racers, peopled(document, chosen.tokens), side)
                    row(name, who, ours * 1000, theirs * 1000, f"{ours / theirs:.2f}")
        title = f"A {NOISE_FEET} ft noise on 5,000 walls, where a plain step is {step * 1000:.2f} ms"
        table(title, "Scene", "Spaces", "ms", "Plain steps (goal: 20 or less)")
        for name, scene in NOISY_SCENES.items():
            cost, spaces = await noise(today, scene())
            row(name, spaces, cost * 1000, cost / step)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowds.sound", description=__doc__)
    parser.add_argument("--maps", type=Path, metavar="DIR", help="also move on the scene files in DIR")
    parser.add_argument("--tokens", type=int, default=100)
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
