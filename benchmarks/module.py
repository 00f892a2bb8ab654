"""The module's own main-thread time for one move, from Chromium's profiler. It needs the test tools."""

import asyncio
import os
import shutil
from typing import Any

from playwright.async_api import async_playwright

from benchmarks.scenes import SPACE, large_scene
from benchmarks.serving import service
from tests.browser.conftest import CHROMIUM_FLAGS
from tests.browser.harness import World, dnd5e

MOVES = 40


def measure() -> dict[str, float]:
    return asyncio.run(_measure())


async def _measure() -> dict[str, float]:
    async with async_playwright() as playwright, service() as running:
        executable = os.environ.get("STEALTH_BRIDGE_CHROMIUM") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)
        world = World(browser, running.url)
        try:
            sneak, (x, y) = _lay_out(world)
            gm, player = await world.join("gm"), await world.join("player")
            await gm.chat(f"/stealth pair {running.code}")
            await gm.wait_for("(id) => standin.find(id).flags['stealth-bridge'].seenBy", sneak)
            profilers = [await _start_profiler(page) for page in (gm, player)]
            for number in range(MOVES):
                await gm.move(sneak, [(x + (number + 1) % 2, y)])
            times = [_own_milliseconds((await each.send("Profiler.stop"))["profile"]) / MOVES for each in profilers]
        finally:
            await world.close()
            await browser.close()
    return {"moduleGmMs": times[0], "modulePlayerMs": times[1]}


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


async def _start_profiler(page: Any) -> Any:
    session = await page.raw.context.new_cdp_session(page.raw)
    await session.send("Profiler.enable")
    await session.send("Profiler.setSamplingInterval", {"interval": 100})
    await session.send("Profiler.start")
    return session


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
