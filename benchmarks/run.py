"""Measures stealth-bridge beside its peers, in one run and on one thread each. Needs `embreex` and `shapely`."""

import argparse
import asyncio
import json
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

sys.path.append(str(Path(__file__).parent.parent))

from benchmarks import heat, load
from benchmarks.moves import Walker
from benchmarks.rays import Peers, scattered, seconds
from benchmarks.scenes import large_scene
from benchmarks.serving import service, table_on
from bridge.errors import InputError
from bridge.reading.files import read_scene_file
from bridge.reading.scene_reader import read_scene
from rules.engine import Engine
from rules.geometry.space import warm_up
from rules.sets import RULE_SETS

GOALS = {
    "timesEmbree": "2 or more",
    "timesShapely": "500 or more",
    "moveOverPing": "10 or less",
    "recheckOverEmbree": "1.5 or less",
    "growth10x": "3 or less",
    "heatOverRays": "5 or less",
    "worldsOverOne": "5 or less",
    "worldsOverOneWhileLoading": "5 or less",
    "memoryMb": "under 300",
    "moduleGmMs": "under 2",
    "moduleGmGuardMs": "under 2",
    "modulePlayerMs": "under 2",
}


def in_process(*, quick: bool) -> dict[str, float]:
    scene = read_scene(large_scene()).scene
    peers = Peers(scene, [token.body for token in scene.tokens.values()])
    race = peers.race(shapely_share=10 if quick else 1, rounds=21)
    engine = Engine(scene, RULE_SETS["homebrew"])
    engine.start()

    def recheck() -> None:
        engine.apply([scene.settings])  # which puts every pair in doubt

    recheck_seconds, embree_seconds = seconds(recheck, peers.embree, rounds=21)
    return {
        "timesEmbree": race.embree / race.ours,
        "timesShapely": race.shapely / race.ours,
        "recheckOverEmbree": recheck_seconds / embree_seconds,
        "raysMs": race.ours * 1000,
        "embreeMs": race.embree * 1000,
        "shapelyMs": race.shapely * 1000,
        "recheckMs": recheck_seconds * 1000,
    }


async def over_a_socket(*, quick: bool) -> dict[str, float]:
    async with (
        service() as running,
        table_on(running, large_scene()) as table,
        service() as second,
        table_on(second, large_scene(10)) as huge_table,
    ):
        walker, huge_walker = Walker(table), Walker(huge_table)
        rounds = [(*await walker.pings(), await walker.step()) for _ in range(600 if quick else 3000)][100:]
        growth = [(await walker.step(), await huge_walker.step()) for _ in range(300 if quick else 1500)][100:]
        (pings, frames, steps), (small_steps, huge_steps) = zip(*rounds, strict=True), zip(*growth, strict=True)
        doors = [wall for wall in table.scene["walls"] if wall.get("door")][:100]
        toggles = [await walker.toggle(door) for door in doors]
        began = perf_counter()
        await table.lead()
        load_seconds = perf_counter() - began
        figures = {
            "moveOverPing": median(steps) / median(pings),
            "moveOverPingFrame": median(steps) / median(frames),
            "growth10x": median(huge_steps) / median(small_steps),
            "pingMs": median(pings) * 1000,
            "moveMs": median(steps) * 1000,
            "moveP99Ms": quantiles(steps, n=100)[-1] * 1000,
            "doorMs": median(toggles) * 1000,
            "loadMs": load_seconds * 1000,
            "warmStartS": second.start_seconds,
        }
        return figures | ({"memoryMb": peak} if (peak := running.megabytes(peak=True)) else {})


async def cold_start() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as cache:
        async with service({"NUMBA_CACHE_DIR": cache}) as running:
            peak = running.megabytes(peak=True)
            return {"coldStartS": running.start_seconds} | ({"coldStartMemoryMb": peak} if peak else {})


def real_maps(folder: Path) -> dict[str, float]:
    figures: dict[str, float] = {}
    for file in sorted(folder.iterdir()):
        try:
            scene = read_scene_file(file.read_bytes())[0].scene
        except (InputError, OSError):
            continue  # a README, say
        if len(scene.walls) >= 40:
            race = Peers(scene, scattered(scene, 100)).race(shapely_share=10, rounds=11)
            own = {"walls": race.walls, "raysMs": race.ours * 1000}
            own |= {"timesEmbree": race.embree / race.ours, "timesShapely": race.shapely / race.ours}
            figures |= {f"{file.stem}.{key}": value for key, value in own.items()}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and none of the slow measurements")
    parser.add_argument("--json", action="store_true", help="print one flat JSON object")
    parser.add_argument("--maps", type=Path, metavar="DIR", help="also race the engines on the scene files in DIR")
    parser.add_argument("--browser", action="store_true", help="also profile the module; needs the test tools")
    parser.add_argument("--load", action="store_true", help="also run 200 worlds in one service")
    parser.add_argument("--events", type=int, metavar="N", help="also play N events in one world")
    arguments = parser.parse_args()

    warm_up()
    figures = in_process(quick=arguments.quick) | asyncio.run(over_a_socket(quick=arguments.quick))
    figures |= heat.measure(arguments.quick)
    if not arguments.quick:
        figures |= asyncio.run(cold_start())
    if arguments.load:
        figures |= asyncio.run(load.many_worlds())
    if arguments.events:
        figures |= asyncio.run(load.long_run(arguments.events))
    if arguments.browser:
        figures |= import_module("benchmarks.module").measure()
    if arguments.maps:
        figures |= real_maps(arguments.maps)

    if arguments.json:
        print(json.dumps({key: round(value, 3) for key, value in figures.items()}))
        return
    width = max(map(len, figures))
    for key, value in figures.items():
        print(f"{key:{width}}  {value:10.2f}  {GOALS.get(key, '')}".rstrip())


if __name__ == "__main__":
    main()
