"""The leading tab is closed between a batch's writes and the end of its requests."""

import pytest

from tests.browser.faults import Yard, sneak
from tests.browser.harness import MODULE_ID
from tests.browser.linking import pair, reach

# From the first write that fits, none of this page's gets out.
FALL_SILENT = """(pattern) => {
  const emit = game.socket.emit.bind(game.socket);
  game.socket.emit = (name, request, ...rest) => {
    if (name !== "modifyDocument") return emit(name, request, ...rest);
    globalThis.isSilent ||= new RegExp(pattern).test(JSON.stringify(request));
    if (!isSilent) emit(name, request, ...rest);
  };
}"""
CARD, SET_BACK, ROLL = '"type":"ChatMessage"', '"placed":true', '"deeds":.*"kind":"reroll"'
ALL_DONE = '"type":"Setting".*"value":"{}"'


@pytest.fixture
def yard(world, service):
    return Yard(world, service)


async def close_when_silent(page):
    await page.wait_for("globalThis.isSilent")
    await page.close()


@pytest.mark.parametrize("moment", [CARD, ALL_DONE], ids=["before", "after"])
async def test_another_gm_posts_each_owed_card_once(yard, world, service, moment):
    world.user("deputy", role=4)
    gm, _ = await yard.open()
    deputy = await pair(await world.join("deputy"), service, "standby")
    # An earlier card with the same words must not pass for the one that is owed.
    await yard.search(5)
    await yard.comes_to_rest(gm)
    await gm.run(FALL_SILENT, moment)
    await yard.search(5)
    await close_when_silent(gm)
    await reach(deputy, "leading")
    await yard.comes_to_rest(deputy)
    assert await yard.cards("card.search-fails") == 2


@pytest.mark.parametrize("moment", [ROLL, ALL_DONE], ids=["before", "after"])
async def test_an_automatic_new_check_is_rolled_once_however_late_the_gm_returns(yard, world, moment):
    world.setting(f"{MODULE_ID}.rulings", {"reroll": "auto"})
    gm, _ = await yard.open()
    await gm.run(FALL_SILENT, moment)
    await gm.run("() => Date.now = ((now) => () => now() - 86_400_000)(Date.now)")
    await yard.do(gm, yard.ghost, kind="tool", sneak="ghost")
    await close_when_silent(gm)
    await yard.comes_to_rest(await world.join("gm"))
    rolls = [write for write in await world.writes("Token") if "'kind': 'reroll'" in str(write["operation"])]
    assert (len(rolls), await yard.cards("card.rerolled")) == (1, 1)


@pytest.mark.parametrize(("moves_on", "ends_at"), [(False, (400, 200)), (True, (800, 0))], ids=["waits", "moves on"])
async def test_an_owed_set_back_is_made_unless_the_token_has_moved_on(yard, world, moves_on, ends_at):
    gm, ann = await yard.open()
    await yard.set_flags(ann, yard.hero, **sneak("ann", 30))
    await yard.comes_to_rest(gm)
    await gm.run(FALL_SILENT, SET_BACK)
    await ann.move(yard.hero, [(8, 2)])
    await close_when_silent(gm)
    if moves_on:
        await ann.move(yard.hero, [(8, 0)])
    await yard.comes_to_rest(await world.join("gm"))
    stored = await world.stored(yard.hero)
    assert ((stored["x"], stored["y"]), await yard.cards("card.ran-into")) == (ends_at, 1)


async def test_a_leader_that_loses_its_service_finishes_its_cards_before_it_hands_over(yard, world, service):
    world.user("deputy", role=4)
    gm, _ = await yard.open()
    deputy = await pair(await world.join("deputy"), service, "standby")
    await world.hold_writes(type="ChatMessage", user="gm")
    await yard.search(20)
    await world.wait_until_held()
    await gm.run("() => (wire.isStalled = true, wire.socket.close())")
    await reach(gm, "down")
    await world.release_writes()
    await reach(deputy, "leading")
    await yard.goblin_is_found_once(deputy)
    writes = [write["type"] for write in await world.writes() if write["user"] == gm.user]
    assert writes[-3:] == ["ChatMessage", "Setting", "Setting"]  # the outbox, then the lease
