"""The module's own main-thread time for one move, from Chromium's profiler. It needs the test tools."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from playwright.async_api import async_playwright

from benchmarks.scenes import SPACE, large_scene
from benchmarks.serving import service
from tests.browser.harness import World, dnd5e
from tests.browser.harness.chromium import launch

MOVES = 40
LONG_RUN_MOVES = 3_000
# With no animation, and each awaiting its verdict.
HURRY = """async (id, count) => {
  const token = standin.find(id);
  for (let number = 0; number < count; number++) {
    const x = token._source.x + (number % 2 ? -100 : 100);
    await token.update({x}, {animate: false});
    while (token.flags["stealth-bridge"].seenBy.at.x !== x) await new Promise((resolve) => setTimeout(resolve));
  }
  canvas.tokens.history.length = 0;
}"""


def measure() -> dict[str, float]:
    return asyncio.run(_measure())


async def _measure() -> dict[str, float]:
    async with async_playwright() as playwright, service() as running:
        browser = await launch(playwright)
        world = World(browser, running.url)
        try:
            sneak, (x, y) = _lay_out(world)
            gm, player = await world.join("gm"), await world.join("player")
            await gm.chat(f"/stealth pair {running.code}")
            await gm.wait_for("(id) => standin.find(id).flags['stealth-bridge'].seenBy", sneak)
            pages = [await page.raw.context.new_cdp_session(page.raw) for page in (gm, player)]

            async def walk() -> None:
                for number in range(MOVES):
                    await gm.move(sneak, [(x + (number + 1) % 2, y)])

            async def hurry(moves: int) -> float:
                """Gives the size of the GM's heap afterwards."""
                await gm.run(HURRY, sneak, moves)
                await gm.forget_frames()
                await pages[0].send("HeapProfiler.collectGarbage")
                return float((await pages[0].send("Runtime.getHeapUsage"))["usedSize"])

            early_heap = await hurry(LONG_RUN_MOVES // 10)
            first = await _profile(pages, walk)
            late_heap = await hurry(LONG_RUN_MOVES)
            last = await _profile(pages, walk)
        finally:
            await world.close()
            await browser.close()
    return {
        "moduleGmMs": first[0] / MOVES,
        "modulePlayerMs": first[1] / MOVES,
        "moduleLongRunTimeGrowth": last[0] / first[0],
        "moduleLongRunHeapGrowth": late_heap / early_heap,
    }


def _lay_out(world: Any) -> tuple[str, tuple[float, float]]:
    """The large scene's tokens, without its walls: those cost the module nothing, and the stand-in a great deal."""
    world.scene(size=(130, 130), light="dim")
    sneaks = []
    for number, token in enumerate(large_scene()["tokens"]):
        at, flags = (token["x"] / SPACE, token["y"] / SPACE), token["flags"]
        owner = "player" if number in (1, 2, 3, 4) else None
        placed = world.token(token["name"], at, owner=owner, system=dnd5e(wis=20), flags=flags)
        sneaks += [(placed, at)] if token["disposition"] == 1 else []
    return sneaks[0]


async def _profile(pages: list[Any], play: Callable[[], Awaitable[None]]) -> list[float]:
    for page in pages:
        await page.send("Profiler.enable")
        await page.send("Profiler.setSamplingInterval", {"interval": 200})
        await page.send("Profiler.start")
    await play()
    return [_own_milliseconds((await page.send("Profiler.stop"))["profile"]) for page in pages]


def _own_milliseconds(profile: Any) -> float:
    """Time in the module's files, and in the browser's built-in functions that they call."""
    nodes = {node["id"]: node for node in profile["nodes"]}
    is_ours = {}
    waiting = [(profile["nodes"][0]["id"], False)]
    while waiting:
        node, inherited = waiting.pop()
        url = nodes[node]["callFrame"]["url"]
        is_ours[node] = "/modules/stealth-bridge/" in url if url else inherited
        waiting += [(child, is_ours[node]) for child in nodes[node].get("children", ())]
    samples = zip(profile["samples"], profile["timeDeltas"], strict=True)
    return float(sum(delta for node, delta in samples if is_ours[node]) / 1000)
