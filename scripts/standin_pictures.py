"""Makes the manual's pictures of the module: the shipped files and the real service, in the stand-in for Foundry.

Run it from the repository's root: python scripts/standin_pictures.py [NAME ...]

To add a picture, write a function that lays out its world and gives the element to show, and list it in `PICTURES`.
"""

import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Locator, async_playwright

from tests.browser.harness import Service, World, dnd5e
from tests.browser.harness.chromium import launch
from tests.browser.linking import pair, perform

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"


async def panel(world: Any, service: Any) -> Locator:
    """A guard has found one of two thieves, and a goblin lies in wait."""
    world.scene("Warehouse", light="dim")
    world.wall((14, 0), (14, 12))
    world.token("Mira", (3, 3), owner="ann", stealth={"sneak": {"id": "mira", "result": 17}})
    tobin = world.token("Tobin", (3, 6), owner="bob")
    world.token("Captain", (8, 5), system=dnd5e(wis=14, perception=1, darkvision=60))
    world.token("Guard", (8, 8), system=dnd5e(perception=1))
    world.token("Cook", (17, 9), system=dnd5e(), statuses=["sleeping"])
    world.token("Goblin", (17, 2), system=dnd5e(wis=8), stealth={"sneak": {"id": "goblin", "result": 15}})
    gm = await pair(await world.join("gm"), service)
    await gm.raw.set_viewport_size({"width": 1280, "height": 1000})
    await perform(gm, "hide", [tobin], result=12)
    await gm.chat("/stealth panel")
    window: Locator = gm.raw.locator("#stealth-bridge-panel")
    await window.get_by_role("button", name="Observers of Mira").click()
    await window.get_by_role("button", name="Observers of Goblin").click()
    await window.get_by_text("Found by Captain").wait_for()
    await perform(gm, "object", [tobin])
    await window.get_by_text("Awaiting you: 1").wait_for()
    await window.evaluate("(window) => window.style.height = 'auto'")
    await gm.run("() => document.activeElement.blur()")
    return window


async def player(world: Any, service: Any) -> Locator:
    """A rogue leaves a thicket and is dragged past a lamp. She has heard a goblin, and has yet to see it."""
    world.scene("Yard", size=(10, 7), light="dim")
    world.light((5, 2), bright=8, dim=15)
    world.tile((1, 2), (2, 1), stealth={"cover": 12})
    world.token("Guard", (5, 4), system=dnd5e(perception=1))
    mira = world.token("Mira", (1, 2), owner="ann", stealth={"sneak": {"id": "mira", "result": 17}})
    world.token("Goblin", (8, 4), stealth={"sneak": {"id": "goblin", "result": 20}, "pins": {mira: "hidden"}})
    await pair(await world.join("gm"), service)
    ann = await world.join("ann")
    await ann.raw.locator("#stealth-bridge-gauge li").first.wait_for()
    await ann.drag(mira, [(7, 2)])
    await ann.raw.get_by_text("after this move").wait_for()
    await ann.js("standin.render()")
    board: Locator = ann.raw.locator("#ui-middle")
    return board


PICTURES: dict[str, Callable[[Any, Any], Awaitable[Locator]]] = {"panel": panel, "player": player}


async def make(name: str, browser: Browser, home: Path) -> None:
    service: Any = Service(home)
    await service.start()
    world: Any = World(browser, service.url)
    try:
        await (await PICTURES[name](world, service)).screenshot(path=FOLDER / f"{name}.png")
    finally:
        await world.close()
        await service.close()


async def main(names: list[str]) -> None:
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for name in names:
            with tempfile.TemporaryDirectory() as home:
                await make(name, browser, Path(home))
            print(FOLDER / f"{name}.png")
        await browser.close()


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PICTURES.keys():
        sys.exit(f"No such picture: {', '.join(sorted(unknown))}. There are: {', '.join(PICTURES)}.")
    asyncio.run(main(sys.argv[1:] or [*PICTURES]))
