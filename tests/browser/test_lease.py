"""One tab leads, and another takes over when it cannot."""

from tests.browser.harness import MODULE_ID, Service, until
from tests.browser.linking import flag, pair, perform, reach, sent, state_of


async def verdict_writers(world):
    return [write["user"] for write in await world.writes("Token") if "seenBy" in str(write["operation"])]


async def test_two_tabs_of_one_gm_write_once_and_hand_over_on_reload_and_close(world, service):
    goblin = world.token("Goblin", (8, 2))
    first, second = await world.join("gm"), await world.join("gm")
    await first.chat(f"/stealth pair {await service.next_code()}")

    async def leader_and_other():
        pages = {await state_of(page): page for page in (first, second)}
        return pages.keys() == {"leading", "standby"} and (pages["leading"], pages["standby"])

    leader, other = await until(leader_and_other)
    assert await perform(other, "blend", [goblin])
    await flag(world, goblin, "seenBy")
    assert len(await verdict_writers(world)) == 1

    # If the release does not get out of the page in time, either tab may be the first to find the lease dead.
    await leader.reload()
    leader, other = await until(leader_and_other, patience=60)
    await leader.close()
    await reach(other, "leading")
    assert len(await verdict_writers(world)) == 1


async def test_a_leader_that_misses_one_query_keeps_the_lead(world, service):
    world.user("deputy", role=4)
    gm = await pair(await world.join("gm"), service)
    deputy = await pair(await world.join("deputy"), service, "standby")
    await deputy.run("() => (globalThis.now = performance.now(), performance.now = () => now)")
    await gm.run("""() => {
      const emit = game.socket.emit.bind(game.socket);
      globalThis.answers = 0;
      game.socket.emit = (name, data, ...rest) => {
        if (data?.type !== "lease-alive" || answers++) emit(name, data, ...rest);
      };
    }""")
    await deputy.run("() => Hooks.callAll('stealth-bridge.leaseChanged')")
    await gm.wait_for("answers")
    await deputy.run("() => (now += 3_100, Hooks.callAll('stealth-bridge.leaseChanged'))")
    await gm.wait_for("answers > 1")
    await world.settle()
    assert [write["user"] for write in await world.writes("Setting")] == [gm.user]


async def test_a_second_gm_takes_over_when_the_leader_loses_its_service(world, service, tmp_path):
    world.user("deputy", role=4)
    goblin = world.token("Goblin", (8, 2))
    gm = await pair(await world.join("gm"), service)
    other = Service(tmp_path)
    try:
        await other.start()
        deputy = await world.join("deputy", settings={f"{MODULE_ID}.serviceUrl": other.url})
        await pair(deputy, other, "standby")
        assert await sent(deputy, "lead") == []
        await service.kill()
        await reach(deputy, "leading")
        assert await perform(gm, "blend", [goblin])
        await flag(world, goblin, "seenBy")
    finally:
        await other.close()
    assert await verdict_writers(world) == [deputy.user]


async def test_a_lease_left_by_a_crashed_tab_is_cleared_even_with_no_service(world):
    world.setting(f"{MODULE_ID}.lease", {"tab": "crashed", "user": world.users["gm"]})
    gm = await world.join("gm")
    await gm.wait_for("!game.settings.get('stealth-bridge', 'lease').tab")
    assert await state_of(gm) == "unpaired"


async def test_a_leader_that_was_cut_off_from_foundry_does_not_lead_beside_its_successor(world, service):
    world.user("deputy", role=4)
    world.scene()
    gm = await pair(await world.join("gm"), service)
    deputy = await pair(await world.join("deputy"), service, "standby")
    await gm.run("() => game.socket.disconnect()")
    await reach(deputy, "leading")
    await gm.run("() => game.socket.connect()")
    await gm.wait_for("(id) => game.settings.get('stealth-bridge', 'lease').user === id", deputy.user)
    await until(lambda: sent(gm, "drop"))
    await reach(deputy, "leading")
    assert await state_of(gm) == "standby"
