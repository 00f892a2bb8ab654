"""The shipped module over the login link. The main path runs over it too."""

import json
import re

import pytest

from tests.browser.harness import until
from tests.browser.harness.service import PASSWORD
from tests.browser.linking import flag, pair, perform, reach, sent

pytestmark = pytest.mark.parametrize("link", ["login"])

EAVESDROP = "() => { globalThis.heard = []; game.socket.on('module.stealth-bridge', (data) => heard.push(data)); }"
EMIT = """(frames, gm, claimed) => Promise.all(frames.map((frame) =>
  new Promise((done) => game.socket.emit("module.stealth-bridge", frame, {recipients: [gm]}, claimed, done))))"""


async def link_traffic(world):
    return [each for each in await world.relayed() if each["data"]["type"].startswith("relay")]


async def test_a_player_who_knows_the_framing_neither_hears_the_link_nor_poses_as_the_service(world, service):
    world.wall((5, 0), (5, 12))
    hero = world.token("Hero", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {"id": "s", "result": 30}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await ann.run(EAVESDROP)
    await ann.run(EMIT, [{"type": "relay-ready"}], gm.user, service.account)
    await pair(gm, service)
    verdict = await flag(world, goblin, "seenBy")

    # Ann is handed what no player could know: the link's id, and the numbers that its next frames may have.
    last = [each["data"] for each in await link_traffic(world) if each["sender"] == service.account][-1]
    write = {"token": goblin, "flags": {"seenBy": {**verdict, "states": {hero: "observed"}}}}
    batch = json.dumps({"type": "verdicts", "scene": goblin.scene, "batch": 999, "writes": [write], "requests": []})
    frames = [{"type": "relay", "link": last["link"], "n": last["n"] + step, "text": batch} for step in range(1, 6)]
    frames += [{"type": "relay", "link": last["link"], "close": True}, {"type": "relay-ready"}]
    await ann.run(EMIT, frames, gm.user, service.account)
    await gm.chat("/stealth status")
    await gm.wait_for_chat("through the account “Stealth”")
    assert await flag(world, goblin, "seenBy") == verdict
    assert 999 not in [ack["batch"] for ack in await sent(gm, "ack")]
    assert len(await sent(gm, "hello")) == 2  # one with the code, and one with the token

    assert await perform(ann, "search", [hero])
    assert {each["type"] for each in await ann.js("heard")} == {"answer"}
    routes = {(each["sender"], *each["recipients"]) for each in await link_traffic(world) if each["sender"] != ann.user}
    assert routes == {(gm.user, service.account), (service.account, gm.user)}
    assert PASSWORD not in json.dumps([service.output, await world.relayed()], ensure_ascii=False)


@pytest.mark.parametrize("generation", [14])
async def test_a_huge_message_crosses_in_frames_and_the_link_outlives_tabs_and_cuts(world, service):
    name = "🙂я" * 300_000
    world.scene(name)
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {"id": "s", "result": 30}})
    first = await pair(await world.join("gm"), service)
    await flag(world, goblin, "seenBy")
    sizes = [len(json.dumps(each["data"], ensure_ascii=False).encode()) for each in await link_traffic(world)]
    assert max(sizes) < 1_000_000 < len(name.encode()) < sum(sizes)
    assert any(" user:" in line for line in service.output if "code is spent" in line)
    [dashboard] = re.findall(r"http://\S+key=\S+", "\n".join(service.output))
    assert (await first.raw.request.get(dashboard)).ok

    second = await world.join("gm")
    await reach(second, "standby")
    await first.close()
    await reach(second, "leading")
    for cut in ("Stealth", "gm"):
        before = sum("Linked with" in line for line in service.output)
        await world.cut(cut)
        await until(lambda before=before: sum("Linked with" in line for line in service.output) > before)
        await reach(second, "leading")
    await second.move(goblin, [(9, 2)])
    await second.wait_for("(id) => standin.find(id).flags['stealth-bridge'].seenBy.at.x === 900", goblin)
