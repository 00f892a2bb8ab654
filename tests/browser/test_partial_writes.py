"""The module stores the service's patches in both of Foundry's spellings, and a late one shows nothing."""

import pytest

from tests.browser.faults import Yard, sneak
from tests.browser.harness import until
from tests.browser.linking import inject, sent

PATCH = """async (id, patch) => {
  const {store} = await import(foundry.utils.getRoute("modules/stealth-bridge/scripts/link/writes.mjs"));
  const token = standin.find(id);
  globalThis.storing = store(token.parent, [{token: id, patches: [patch]}], {mark: "late", isLate: true, proceed() {}});
}"""


@pytest.mark.parametrize("generation", [13, 14])
async def test_patches_keep_a_crowd_s_verdicts_right_and_a_late_one_shows_nothing(world, service):
    yard = Yard(world, service)
    world.user("deputy", role=4)
    thief = world.token("Thief", (9, 1), disposition=1, stealth=sneak("thief", 1))
    guards = [world.token("Guard", (8 + number % 5, 3 + number // 5)) for number in range(20)]
    gm, _ = await yard.open()
    deputy = await world.join("deputy")

    async def finders():
        return set((await world.flags(thief))["seenBy"]["states"])

    before = await finders()
    assert before >= set(guards)
    await gm.delete(guards[0])
    await gm.wait_for("() => wire.received.at(-1).writes?.some(({patches}) => patches)")
    await yard.comes_to_rest(gm)
    assert await finders() == before - {guards[0]}
    assert guards[0] not in str(await world.flags(thief))
    assert guards[1] not in str((await world.writes("Token"))[-1])

    # One that was made for another sneak is refused, or, if it is already on its way, overlooked by every page.
    at = (await world.flags(yard.ghost))["seenBy"]["at"]
    showing = {"key": "seenBy", "expect": {"sneak": "other", "at": at}, "set": {f"states.{yard.hero}": "observed"}}
    writes = [{"token": yard.ghost, "patches": [showing]}]
    await inject(gm, {"type": "verdicts", "scene": yard.scene, "batch": -1, "writes": writes})

    async def answers():
        return [ack["ok"] for ack in await sent(gm, "ack") if ack["batch"] == -1]

    assert await until(answers) == [False]
    await world.hold_writes(type="Token", user="deputy")
    await deputy.run(PATCH, yard.ghost, showing | {"expect": {"sneak": "ghost", "at": at}})
    await world.wait_until_held()
    await yard.set_flags(gm, yard.ghost, **sneak("again", 41))
    await yard.comes_to_rest(gm)
    await service.kill()  # so that nobody mends it before a frame is drawn
    await world.release_writes()
    await gm.wait_for("(id) => !standin.find(id).flags['stealth-bridge'].seenBy", yard.ghost)
    await service.start()
    await yard.comes_to_rest(gm)
    await yard.never_showed(yard.ghost)
    await yard.set_flags(gm, yard.ghost, **sneak("clumsy", 1))
    await yard.ann.wait_until_drawn(yard.ghost)
