"""Whom the service listens to and writes to, and the framing."""

import json
import random

import pytest

from bridge.limits import MAX_MESSAGE_BYTES
from bridge.net.login.channel import Channel, Frame
from bridge.protocol.incoming import LONGEST_READ_AT_ONCE
from tests.bridge.login.hosting import EVENT
from tests.browser.harness import until

both_versions = pytest.mark.parametrize("generation", [13, 14])


async def relayed_from(host, name, count):
    async def has_all():
        return sum(each["sender"] == host.users[name] for each in await host.relayed()) >= count

    await until(has_all)


async def test_a_player_gets_no_answer_even_with_the_code_the_token_and_the_gms_link(host):
    await host.connect()
    gm = await host.paired_tab("gm")
    code = host.codes.code
    for link, credentials in (("a", {"code": code}), ("b", {"token": gm.token})):
        await (await host.tab("ann", link)).hello(**credentials, user=host.users["gm"], sender=host.users["gm"])
    ann = await host.tab("ann", gm.link)
    await ann.frame(close=True)
    await ann.socket.emit(EVENT, {"type": "relay", "link": gm.link, "close": True}, {}, host.users["gm"])
    for nonsense in (None, "text", 10**300, [[]], {"type": "relay", "link": {}}):
        await ann.emit(nonsense)
    promotion = {"updates": [{"_id": host.users["ann"], "role": 4}]}
    await ann.emit({"type": "User", "action": "update", "operation": promotion, "result": promotion["updates"]})
    await relayed_from(host, "ann", 10)

    assert await gm.is_answered()
    assert (host.codes.code, len(host.sessions.open), host.interruptions) == (code, 1, [])
    assert {tuple(each["recipients"]) for each in await host.sent_by_service()} == {(host.users["gm"],)}


@both_versions
async def test_a_large_world_with_half_an_emoji_in_a_user_s_name_is_joined(host):
    host.user("x" * LONGEST_READ_AT_ONCE + "\ud83d")
    await host.connect()
    assert (await host.paired_tab("gm")).token


async def test_it_follows_promotions_and_demotions_its_own_too(host):
    await host.connect()
    await host.set_role("ann", 3)
    ann = await host.paired_tab("ann")
    await host.set_role("ann", 2)
    await until(lambda: ann.is_closed and not host.sessions.open)
    again = await host.tab("ann", "again")
    await again.hello(token=ann.token)
    await relayed_from(host, "ann", 2)
    await host.paired_tab("gm")
    assert not any(each["data"].get("link") == "again" for each in await host.sent_by_service())

    await host.set_role("Stealth", 4)
    await until(lambda: host.interruptions == ["login.gm-account"] and not host.sessions.open)
    await host.set_role("Stealth", 1)
    await until(lambda: len(host.joins) == 2)


async def test_a_gm_needs_a_pairing_for_this_world_and_loses_the_link_when_it_is_revoked(host):
    await host.connect()
    paired = await host.paired_tab("gm")
    attempts = [
        ({"code": "AAA-AA1"}, "bad-code"),
        ({"token": "made up"}, "bad-token"),
        ({"token": paired.token, "world": "another"}, "bad-token"),
        ({"token": paired.token, "protocol": 2}, "update-service"),
        ({"type": "lead"}, "bad-message"),
    ]
    for number, (hello, reason) in enumerate(attempts):
        tab = await host.tab("gm", f"tab{number}")
        await tab.hello(**hello)
        assert (await tab.next())["reason"] == reason
        await until(lambda tab=tab: tab.is_closed)
    host.pairings.revoke([pairing.id for pairing in host.pairings.all()])
    assert (await paired.next())["reason"] == "bad-token"
    await until(lambda: paired.is_closed)


async def test_each_tab_has_a_session_that_a_missing_frame_or_the_gms_leaving_ends(host):
    await host.connect()
    first, second = await host.paired_tab("gm", "first"), await host.paired_tab("gm", "second")
    assert len(host.sessions.open) == 2
    first.sent += 1
    await first.send(type="ping")
    await until(lambda: first.is_closed)
    assert await second.is_answered()

    forgotten = await host.tab("gm", "from before a restart")
    forgotten.sent = 7
    await forgotten.send(type="ping")
    await until(lambda: forgotten.is_closed)
    await host.cut("gm")
    await until(lambda: not host.sessions.open)


@pytest.mark.parametrize("seed", range(3))
async def test_any_message_crosses_whole_in_frames_below_a_megabyte(seed):
    dice = random.Random(seed)
    sizes = [1, 63_999, 64_000, 64_001, 128_000, dice.randrange(600_000, 900_000)]
    messages = ["".join(dice.choices('a"\\я🙂', k=size)).encode() for size in dice.sample(sizes, len(sizes))]
    far = Channel("link", None)

    async def carry(frame):
        assert len(json.dumps(frame, ensure_ascii=False).encode()) < 1_000_000
        far.take(Frame.model_validate(frame))

    near = Channel("link", carry)
    for message in messages:
        await near.write(message)
    assert [await far.read() for _ in messages] == messages


async def test_a_message_that_never_ends_ends_its_channel():
    channel = Channel("link", None)
    for number in range(3):
        channel.take(Frame(type="relay", link="link", n=number, text="x" * MAX_MESSAGE_BYTES, more=True))
    assert not channel.is_open
    assert await channel.read() is None
