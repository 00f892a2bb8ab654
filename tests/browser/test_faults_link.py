"""The service, the link or the leading tab fails while a search's verdicts are being written."""

import pytest

from tests.browser.faults import Yard
from tests.browser.harness import MODULE_ID, until
from tests.browser.linking import noticed, pair, perform, reach, sent, state_of


@pytest.fixture
def yard(world, service):
    return Yard(world, service)


async def search_and_hold_its_verdicts(yard):
    await yard.world.hold_writes(type="Token", user="gm")
    await yard.search(20)
    await yard.world.wait_until_held()


@pytest.mark.parametrize("fault", ["service killed", "link cut", "ruling changed"])
async def test_a_service_that_starts_afresh_mid_batch_does_not_judge_the_search_again(yard, world, service, fault):
    world.user("deputy", role=4)
    gm, _ = await yard.open()
    deputy = fault == "ruling changed" and await world.join("deputy")
    await search_and_hold_its_verdicts(yard)
    if fault == "ruling changed":
        await deputy.set_setting(f"{MODULE_ID}.rulings", {"hearingRange": 25})
        await gm.wait_for("game.settings.get('stealth-bridge', 'rulings').hearingRange")
    else:
        welcomes = "wire.received.filter(({type}) => type === 'welcome').length"
        before = await gm.js(welcomes)
        if fault == "service killed":
            await service.kill()
            await service.start()
        else:
            await gm.run("() => wire.socket.close()")
        await gm.wait_for(f"{welcomes} > {before}")
    await world.release_writes()
    await gm.wait_for("wire.sent.filter(({type}) => type === 'lead').length > 1")
    assert await perform(gm, "recheck", [])
    await yard.goblin_is_found_once(gm)


async def test_a_reload_between_the_write_and_its_cards_loses_no_card(yard, world):
    gm, _ = await yard.open()
    await search_and_hold_its_verdicts(yard)
    await gm.raw.goto(f"{world.url}/api/status")
    await world.release_writes()
    await gm.reload()
    await reach(gm, "leading")
    await yard.goblin_is_found_once(gm)


async def test_a_write_that_foundry_never_answers_is_given_up_and_counts_once_when_it_lands(yard, world):
    gm, _ = await yard.open()
    await gm.raw.clock.install()
    await search_and_hold_its_verdicts(yard)
    await gm.raw.clock.fast_forward(15_100)
    await gm.wait_for("wire.sent.some(({type, ok}) => type === 'ack' && !ok)")
    await world.release_writes()
    await yard.goblin_is_found_once(gm)


async def test_a_hidden_tab_whose_timers_do_not_run_still_judges_and_keeps_the_lead(yard, world):
    gm, ann = await yard.open()
    await gm.run("""() => {
      Object.defineProperty(document, "hidden", {value: true});
      document.dispatchEvent(new Event("visibilitychange"));
      globalThis.setTimeout = globalThis.setInterval = globalThis.requestAnimationFrame = () => 0;
    }""")
    world.pages.remove(gm)  # it draws no more frames to wait for
    second = await world.join("gm")
    await reach(second, "standby")
    assert await perform(ann, "search", [yard.hero], result=20)
    await yard.goblin_is_found_once(second)
    assert [await state_of(gm), await state_of(second)] == ["leading", "standby"]


@pytest.mark.parametrize("successor", ["gm", "deputy"])
async def test_another_tab_or_gm_judges_what_the_leader_never_heard_back_on(yard, world, service, successor):
    world.user("deputy", role=4)
    gm, _ = await yard.open()
    other = await world.join(successor)
    await (reach(other, "standby") if successor == "gm" else pair(other, service, "standby"))
    await gm.run("() => wire.isStalled = true")
    await yard.search(20)
    await gm.close()
    await reach(other, "leading")
    await yard.goblin_is_found_once(other)


async def test_what_is_done_with_no_gm_online_counts_once_and_a_move_is_judged_where_it_ends(yard, world):
    gm, ann = await yard.open()
    await gm.close()
    await ann.wait_for("!game.users.activeGM")
    assert await perform(ann, "search", [yard.hero], result=20)
    assert await perform(ann, "hide", [yard.hero], result=18)
    await ann.move(yard.hero, [(9, 9), (3, 3)])
    await yard.never_showed(yard.goblin)
    await yard.goblin_is_found_once(await world.join("gm"))
    flags = await world.flags(yard.hero)
    assert (flags["sneak"]["result"], flags["seenBy"]["at"]["x"], flags["seenBy"]["states"]) == (18, 300, {})


async def test_a_hide_whose_answer_comes_too_late_is_rolled_once(yard, world):
    gm, ann = await yard.open()
    await ann.raw.clock.install()
    await gm.run("""() => wire.rewrite = (message) => message.type !== "command" ? message
      : (wire.late = message, {type: "ping", id: "x"})""")
    await ann.queue_dice(17, 3, 3)
    await ann.chat("/stealth hide")
    await gm.wait_for("wire.late")
    await ann.raw.clock.fast_forward(10_100)
    await noticed(ann, "Sneaking: Ann")
    await gm.run("() => (wire.rewrite = (message) => message, wire.socket.send(JSON.stringify(wire.late)))")

    async def is_answered():
        return [each for each in await world.relayed() if each["data"]["type"] == "answer"]

    await until(is_answered)
    await yard.comes_to_rest(gm)
    await world.settle()
    assert (await world.flags(yard.hero))["sneak"]["result"] == 17
    assert await ann.js("standin.queuedDice") == [3, 3]


async def test_a_tab_that_was_cut_off_from_foundry_leads_again_only_if_it_missed_nothing(yard, world):
    gm, _ = await yard.open()
    await world.cut("gm")
    await gm.wait_for("wire.sent.filter(({type}) => type === 'lead').length === 2")

    await gm.run("() => game.socket.disconnect()")
    await yard.search(20)
    await gm.run("() => game.socket.connect()")
    await noticed(gm, "Reload it")
    assert (await state_of(gm), len(await sent(gm, "lead"))) == ("down", 2)
    await gm.reload()
    await yard.goblin_is_found_once(gm)
