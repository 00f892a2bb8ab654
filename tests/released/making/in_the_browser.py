"""Plays an evening with the released module and service, and ends it with the GM's tab closing while a card is owed."""

import json
import shutil

from playwright.async_api import async_playwright

from tests.browser.harness import MODULE_ID, Service, World, dnd5e
from tests.browser.linking import flag, pair
from tests.browser.test_faults_handover import CARD, FALL_SILENT

CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")


async def record_evening(home):
    """Gives the stored world, what the GM's browser kept, and what was said on the link."""
    service = Service(home)
    async with async_playwright() as playwright:
        world = World(await playwright.chromium.launch(executable_path=CHROMIUM), service.url)
        try:
            await service.start()
            kept, conversation = await _play(world, service)
            stored = await world.stored()
        finally:
            await world.close()
            await service.close()
    return stored, kept, conversation


async def _play(world, service):
    world.setting(f"{MODULE_ID}.rules", "homebrew")
    world.scene("Cellar", light="dim")
    world.wall((7, 0), (7, 4))
    door = world.door((7, 4), (7, 5))
    ranger = world.token("Ranger", (2, 2), owner="ann", system=dnd5e(wis=12, dex=14))
    goblin, ghost = world.token("Goblin", (9, 2)), world.token("Ghost", (9, 8))
    rat = world.token("Rat", (12, 10), stealth={"sneak": {"id": "first", "result": 16}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.set_setting(f"{MODULE_ID}.rulings", {"hearingRange": 45, "ties": "observer"})
    await pair(gm, service)
    await flag(world, rat, "seenBy")
    for token, name, face in ((goblin, "Goblin", 5), (ghost, "Ghost", 20)):
        await gm.select(token)
        await gm.queue_dice(face)
        await gm.chat("/stealth hide")
        await gm.wait_for_chat(f"Now sneaking: {name}")
    await gm.set_door(door, "open")
    await gm.move(goblin, [(9, 6), (5, 6)])
    await ann.wait_until_drawn(goblin)
    await gm.select(goblin)
    await gm.chat("/stealth why")
    await gm.wait_for("wire.received.filter(({type}) => type === 'answer').length === 3")
    await ann.queue_dice(14)
    await ann.roll_skill(ranger, "ste")
    await ann.raw.locator(".stealth-bridge-card button").wait_for()
    await world.settle()
    conversation = await gm.js("({sent: wire.sent, received: wire.received})")
    kept = await gm.js("({...localStorage})")

    await gm.run(FALL_SILENT, CARD)
    await ann.queue_dice(17)
    await ann.chat("/stealth search")
    await gm.wait_for("globalThis.isSilent")
    await gm.close()
    return {key: json.loads(value) for key, value in kept.items() if key.startswith(MODULE_ID)}, conversation
