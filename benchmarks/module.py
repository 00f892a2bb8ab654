"""The module's own main-thread time for a move in the crowded hall. It needs the test tools."""

import argparse
import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from playwright.async_api import async_playwright

from benchmarks.crowds.scenes import FRIEND, SIDE, hall
from benchmarks.scenes import SPACE
from benchmarks.serving import service
from tests.browser.harness import World, dnd5e
from tests.browser.harness.chromium import launch
from tests.browser.harness.world import SHIPPED_MODULE

TOKENS, SNEAKS, PLAYERS_OWN = 100, 20, 4
MOVES, ROUNDS = 30, 5
LONG_RUN_MOVES = 1_000
# With no animation, and each awaiting its verdict.
HURRY = """async (id, count) => {
  const token = standin.find(id);
  for (let number = 0; number < count; number++) {
    const y = token._source.y + (number % 2 ? 100 : -100);
    await token.update({y}, {animate: false});
    while (token.flags["stealth-bridge"].seenBy.at.y !== y) await new Promise((resolve) => setTimeout(resolve));
  }
  canvas.tokens.history.length = 0;
}"""

Times = Counter[str]  # milliseconds, by function
Mover = tuple[str, tuple[float, float], int]  # its id, its place, and the way to the free row beside it


def measure(module: Path = SHIPPED_MODULE, *, long_run: bool = True, details: bool = False) -> dict[str, float]:
    return asyncio.run(_measure(module, long_run, details))


async def _measure(module: Path, long_run: bool, details: bool) -> dict[str, float]:
    async with async_playwright() as playwright, service() as running:
        browser = await launch(playwright)
        world = World(browser, running.url, modules=(module,))
        try:
            sneak, guard = _lay_out(world)
            gm, player = await world.join("gm"), await world.join("player")
            await gm.chat(f"/stealth pair {running.code}")
            await gm.wait_for("(id) => standin.find(id).flags['stealth-bridge'].seenBy", sneak[0])
            await player.select(sneak[0])  # which gives the player a gauge
            pages = [await page.devtools() for page in (gm, player)]

            async def walk(mover: Mover) -> None:
                token, (x, y), aside = mover
                for number in range(MOVES):
                    await gm.move(token, [(x, y + aside * ((number + 1) % 2))])

            async def per_move(mover: Mover) -> list[float]:
                """The GM has the token selected, as in a drag, and so looks through its eyes."""
                await gm.select(mover[0])
                rounds = [await _profile(pages, partial(walk, mover)) for _ in range(ROUNDS)]
                for name, spent in sum((times[0] for times in rounds), Times()).most_common(15 if details else 0):
                    print(f"{spent / MOVES / ROUNDS:8.3f}  {name}")
                return [median(times.total() / MOVES for times in page) for page in zip(*rounds, strict=True)]

            async def hurry(moves: int) -> float:
                """Gives the size of the GM's heap afterwards."""
                await gm.select()
                await gm.run(HURRY, sneak[0], moves)
                await gm.forget_frames()
                await pages[0].send("HeapProfiler.collectGarbage")
                return float((await pages[0].send("Runtime.getHeapUsage"))["usedSize"])

            early_heap = await hurry(LONG_RUN_MOVES // 10)
            of_sneak, of_guard = await per_move(sneak), await per_move(guard)
            figures = {
                "moduleGmMs": of_sneak[0],
                "moduleGmGuardMs": of_guard[0],
                "modulePlayerMs": max(of_sneak[1], of_guard[1]),
            }
            if long_run:
                figures["moduleLongRunHeapGrowth"] = await hurry(LONG_RUN_MOVES) / early_heap
                figures["moduleLongRunTimeGrowth"] = (await per_move(sneak))[0] / of_sneak[0]
            return figures
        finally:
            await world.close()
            await browser.close()


def _lay_out(world: Any) -> tuple[Mover, Mover]:
    scene = hall(TOKENS, SNEAKS)
    world.scene(size=(SIDE, SIDE), environment=scene["environment"])
    for wall in scene["walls"]:
        x0, y0, x1, y1 = (pixels / SPACE for pixels in wall["c"])
        world.wall((x0, y0), (x1, y1))
    for lamp in scene["lights"]:
        world.light((lamp["x"] / SPACE - 0.5, lamp["y"] / SPACE - 0.5), **lamp["config"])
    placed = []
    for number, token in enumerate(scene["tokens"]):
        at, sheet = (token["x"] / SPACE, token["y"] / SPACE), token["sheet"]
        system = dnd5e(wis=10 + 2 * sheet["wis"], **sheet["senses"])
        owner = "player" if token["disposition"] == FRIEND and number < PLAYERS_OWN else None
        fields = {key: token[key] for key in ("disposition", "flags")}
        placed.append((world.token(token["name"], at, owner=owner, system=system, **fields), at))
    return (*placed[0], -1), (*placed[-2], 1)


async def _profile(pages: list[Any], play: Callable[[], Awaitable[None]]) -> list[Times]:
    """Plays twice: for each page's CPU time, and for the module's share of it. The profiler's own cost stays out."""

    async def cpu_milliseconds(page: Any) -> float:
        metrics = (await page.send("Performance.getMetrics"))["metrics"]
        return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

    for page in pages:
        await page.send("Performance.enable")
    before = [await cpu_milliseconds(page) for page in pages]
    await play()
    spent = [await cpu_milliseconds(page) - start for page, start in zip(pages, before, strict=True)]
    for page in pages:
        await page.send("Profiler.enable")
        await page.send("Profiler.setSamplingInterval", {"interval": 200})
        await page.send("Profiler.start")
    await play()
    profiles = [(await page.send("Profiler.stop"))["profile"] for page in pages]
    return [_own_times(profile, total) for profile, total in zip(profiles, spent, strict=True)]


def _own_times(profile: Any, total: float) -> Times:
    """Time in the module's files, and in the browser's built-in functions that they call."""
    nodes = {node["id"]: node for node in profile["nodes"]}
    owners = {}
    waiting = [(profile["nodes"][0]["id"], "")]
    while waiting:
        node, inherited = waiting.pop()
        frame = nodes[node]["callFrame"]
        file = frame["url"].partition("/modules/stealth-bridge/")[2]
        owners[node] = f"{file} {frame['functionName']}" if file else "" if frame["url"] else inherited
        waiting += [(child, owners[node]) for child in nodes[node].get("children", ())]
    busy = [node for node in profile["samples"] if nodes[node]["callFrame"]["functionName"] != "(idle)"]
    counts = Counter(owners[node] for node in busy if owners[node])
    return Counter({name: count * total / len(busy) for name, count in counts.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="DIR", help="also measure this other copy of foundry-module")
    parser.add_argument("--details", action="store_true", help="list the dearest functions on the GM's page")
    arguments = parser.parse_args()
    for module in filter(None, (SHIPPED_MODULE, arguments.against)):
        figures = measure(module.resolve(), long_run=False, details=arguments.details)
        print(module, *(f"  {key:16} {value:6.2f}" for key, value in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
