"""The handshake and the conversation, over real sockets."""

import json
import sys

import pytest
from websockets.asyncio.client import connect

from bridge.errors import InputError
from bridge.net.client import TableClient, linked
from bridge.pairing import CODE_SECONDS, LOCKOUT_SECONDS, PairingCodes, Pairings
from bridge.protocol.wording import word
from bridge.server import serving
from tests.bridge.bazaar import bazaar


async def first_reply(service, message, origin=None):
    async with connect(f"{service.url}/link", origin=origin, proxy=None) as socket:
        await socket.send(message if isinstance(message, str) else json.dumps(message))
        reply = json.loads(await socket.recv())
        if reply["type"] == "refused":
            assert [each async for each in socket] == []
        return reply


def hello(**fields):
    return {"type": "hello", "protocol": 1, "world": "tomb"} | fields


async def test_a_code_buys_one_lasting_token(tmp_path):
    async with serving(tmp_path, 0, lambda line: None) as service:
        code = service.codes.code
        token = (await first_reply(service, hello(code=code.lower().replace("-", " "))))["token"]
        assert (await first_reply(service, hello(code=code)))["reason"] == "bad-code"
    async with serving(tmp_path, 0, lambda line: None) as service:
        welcome = await first_reply(service, hello(token=token))
    assert (welcome["type"], "token" in welcome) == ("welcome", False)
    stored = tmp_path / "pairings.json"
    assert token not in stored.read_text()
    assert sys.platform == "win32" or stored.stat().st_mode & 0o777 == 0o600


async def test_a_token_opens_one_world_from_one_site(service):
    home = "https://foundry.example"
    token = (await first_reply(service, hello(code=service.codes.code), home))["token"]
    assert (await first_reply(service, hello(token=token), home))["type"] == "welcome"
    assert (await first_reply(service, hello(token=token), "https://other.example"))["reason"] == "bad-token"
    assert (await first_reply(service, hello(token=token, world="crypt"), home))["reason"] == "bad-token"


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (hello(), "bad-token"),
        (hello(token="guess"), "bad-token"),
        ({"type": "snapshot", "scene": "bazaar", "header": {}}, "bad-message"),
        ("not JSON", "bad-message"),
        (hello(protocol=0), "update-module"),
        ({"type": "hello", "protocol": 2}, "update-service"),
    ],
)
async def test_nothing_is_heard_without_a_token_or_in_another_version(service, message, reason):
    assert (await first_reply(service, message))["reason"] == reason


def test_a_code_expires_and_guessing_locks_pairing_for_a_while():
    now, announced = [0], []
    codes = PairingCodes(announced.append, lambda: now[0])
    now[0] += CODE_SECONDS
    assert not codes.redeem(codes.code)
    assert announced == [codes.code]
    guessed_at = codes.code
    assert [codes.redeem("000-000") for _ in range(5)] == [False] * 5
    assert codes.code != guessed_at
    assert not codes.redeem(codes.code)
    now[0] += LOCKOUT_SECONDS
    assert codes.redeem(codes.code)


def test_a_code_typed_on_a_russian_keyboard_is_understood():
    codes = PairingCodes(lambda code: None)
    codes.code = "ABC-EHK"
    assert codes.redeem("авс-енк")


def test_a_damaged_pairings_file_is_named_and_left_alone(tmp_path):
    (tmp_path / "pairings.json").write_text('{"version": 2}')
    with pytest.raises(InputError) as refusal:
        Pairings(tmp_path).add("tomb", "")
    assert "pairings.json" in word(refusal.value.line)
    assert (tmp_path / "pairings.json").read_text() == '{"version": 2}'


async def test_verdicts_follow_changes_and_a_second_snapshot_writes_nothing(service):
    async with linked(service.url, "tomb", code=service.codes.code) as (socket, _):
        table = TableClient(socket, bazaar(id="first"), roll=lambda roll: 10)
        await table.update("token", "east", hidden=True)  # unheard: this tab does not lead yet
        assert table.received == []
        await table.lead()
        assert "west" not in table.flags("rogue")["seenBy"]["states"]
        await table.update("token", "east", hidden=False)
        seen_by = table.flags("rogue")["seenBy"]
        assert (seen_by["states"]["west"], seen_by["states"]["east"]) == ("observed", "observed")
        assert (seen_by["sneak"], seen_by["token"], seen_by["at"]["x"]) == ("first", "rogue", 500)
        assert table.flags("west")["alertness"] == "high"
        table.received.clear()
        await table.lead()
        assert table.received == []


async def test_of_two_tabs_with_one_pairing_only_the_later_leader_is_heard(service):
    async with linked(service.url, "tomb", code=service.codes.code) as (first, welcome):
        await TableClient(first, bazaar(), roll=None).lead()
        async with linked(service.url, "tomb", token=welcome["token"]) as (second, _):
            await TableClient(second, bazaar(), roll=None).lead()
            said = [json.loads(message) async for message in first]
            assert [each["reason"] for each in said if each["type"] != "ping"] == ["replaced"]


async def test_worlds_with_one_id_share_nothing(service):
    async with (
        linked(service.url, "tomb", code=service.codes.code) as (one, _),
        linked(service.url, "tomb", code=service.codes.code) as (other, _),
    ):
        flanked, watched = TableClient(one, bazaar(), roll=None), TableClient(other, bazaar(guards=1), roll=None)
        for table in (flanked, watched, flanked):
            await table.lead()
        assert "west" in flanked.flags("rogue")["seenBy"]["states"]
        assert "west" not in watched.flags("rogue")["seenBy"]["states"]
