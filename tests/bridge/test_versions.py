"""What a module of another version is told."""

import json

from websockets.asyncio.client import connect

from bridge import VERSION
from bridge.net.old_module import spelt_out
from bridge.protocol.outgoing import encode
from rules.model.lines import say


async def problems(service, version, **credentials):
    async with connect(f"{service.url}/link", proxy=None) as socket:
        hello = {"type": "hello", "protocol": 1, "version": version, "world": "w", **credentials}
        lead = {"type": "lead", "rules": "homebrew"}
        for message in (hello, lead, lead, {"type": "ping", "id": 1}):
            await socket.send(json.dumps(message))
        heard = []
        while (message := json.loads(await socket.recv()))["type"] != "pong":
            heard.append(message)
    return heard[0].get("token"), [each["line"]["args"] for each in heard if each["type"] == "problem"]


async def test_a_gm_is_told_once_of_a_module_that_is_older_or_newer_and_never_of_another_program(service):
    token, told = await problems(service, "0.1.0", code=service.codes.code)
    assert [(each["installed"], each["version"]) for each in told] == [("0.1.0", VERSION)]
    for version in ("0.1.0", VERSION, "my-bot", "", None, 3, {"major": 1}):
        assert await problems(service, version, token=token) == (None, [])
    assert len((await problems(service, "12.0.0", token=token))[1]) == 1


def test_only_lines_that_the_first_module_lacks_are_spelt_out_and_nothing_that_is_stored():
    new, old = encode(say("how.pinpointed")), encode(say("word.someone"))
    card = {"kind": "card", "lines": [old, {"code": "card.finder", "args": {"name": "{Ann}", "how": new}}]}
    sent = json.loads(spelt_out(json.dumps({"writes": [new], "requests": [card]}).encode()))
    kept, finder = sent["requests"][0]["lines"]
    assert (sent["writes"], kept, finder["code"], finder["args"]["name"]) == ([new], old, "card.finder", "{Ann}")
    assert finder["args"]["how"]["code"] == "module.chat.entry"
    assert [text.isascii() for text in finder["args"]["how"]["args"].values()] == [True, False]
