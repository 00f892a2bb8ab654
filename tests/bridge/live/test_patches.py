"""Partial writes leave the flags that whole ones would, in a tenth of the bytes."""

import json
from copy import deepcopy
from random import Random

import pytest

from bridge.live import patches
from bridge.live.keyed_sets import with_keyed_sets, with_listed_sets
from bridge.live.patches import patch_between, patched
from bridge.live.world import World
from bridge.net.module_side import store, unwritten
from bridge.protocol.outgoing import as_json
from rules.sets import RULE_SETS
from tests.bridge.bazaar import token

KEYS = ["a", "b", "c", "d", "e", "sneak", "x.y", "-=a", "==b", "", "constructor", "__proto__"]
PARTIAL = ["partial-writes"]


def some_value(dice, depth):
    if depth and dice.random() < 0.6:
        keys = dice.sample(KEYS[:5] if dice.random() < 0.8 else KEYS, dice.randint(0, 5))
        return {key: some_value(dice, depth - 1) for key in keys}
    return dice.choice([None, 0, 1.5, "text", [], [1, None]])


def changed(dice, value):
    if not isinstance(value, dict) or dice.random() < 0.1:
        return some_value(dice, 2) if dice.random() < 0.3 else value
    return {key: changed(dice, item) for key, item in value.items() if dice.random() < 0.9}


def test_a_patch_gives_the_wanted_value_and_names_no_key_that_foundry_would_misread(monkeypatch):
    monkeypatch.setattr(patches, "SMALL_FLAG_BYTES", 0)
    dice, made = Random(1), 0
    for _ in range(2000):
        stored = {"v": 1, "body": some_value(dice, 3)}
        wanted = {"v": 1, "body": changed(dice, stored["body"])}
        if patch := patch_between("memory", stored, wanted):
            made += bool(patch.set or patch.unset)
            assert patched(stored, json.loads(as_json(patch))) == wanted
            assert {key for path in [*patch.set, *patch.unset] for key in path.split(".")} <= {"body", *KEYS[:5]}
    assert made > 200


@pytest.mark.parametrize("other", [{"sneak": "two"}, {"at": {"x": 1, "y": 0}}, {"token": "copy"}, {"scene": "cellar"}])
def test_a_verdict_on_another_sneak_place_token_or_scene_is_written_whole(other):
    verdict = {"v": 1, "sneak": "one", "token": "rogue", "scene": "hall", "at": {"x": 0, "y": 0}}
    verdict["states"] = {f"guard{number}": "observed" for number in range(50)}
    patch = patch_between("seenBy", verdict, verdict | {"states": verdict["states"] | {"guard0": "hidden"}})
    assert (patch.set, patch.expect) == ({"states.guard0": "hidden"}, {"sneak": "one", "at": {"x": 0, "y": 0}})
    assert patch_between("seenBy", verdict, verdict | other) is None


def test_only_long_sorted_lists_of_plain_ids_become_keys_and_all_come_back():
    ids = [f"guard{number}" for number in range(9)]
    lists = {"short": ids[:8], "route": ids[::-1], "twice": [*ids, ids[-1]], "dots": [*ids, "z.z"], "sums": [1] * 9}
    memory = {"inner": {"found": ids}} | lists
    assert with_keyed_sets(memory) == {"inner": {"found": {"as_set": dict.fromkeys(ids, 1)}}} | lists
    assert with_listed_sets(with_keyed_sets(memory)) == with_listed_sets(memory) == memory


class Field:
    """By daylight, six sneaks have been found by each of 120 guards."""

    def __init__(self, accepts, rules="homebrew", tokens=None):
        sneaks = [token(f"sneak{n:011}", n, 0, 1, sneak={"id": "one", "result": 5}) for n in range(6)]
        guards = [token(f"guard{n:011}", n % 12, 2 + n // 12, -1) for n in range(120)]
        self.tokens = deepcopy(tokens) or {each["_id"]: each for each in sneaks + guards}
        self.sneak, self.guard = self.tokens["sneak00000000000"], self.tokens["guard00000000119"]
        self.header = {"grid": {"size": 100}, "environment": {"globalLight": {"enabled": True, "bright": True}}}
        self.world, self.requests = World(), []
        self.send("lead", rules=rules, accepts=accepts)
        self.send("snapshot", header=self.header)
        self.send("part", tokens=list(self.tokens.values()))
        self.first_writes = self.store(self.send("ready"))

    def send(self, type, **fields):
        replies = self.world.receive(json.dumps({"type": type, "scene": "field", **fields}))
        return [json.loads(as_json(reply)) for reply in replies]

    def report(self, document, *, is_deleted=False):
        if is_deleted:
            del self.tokens[document["_id"]]
        change = {"kind": "token", "id": document["_id"], "data": None if is_deleted else document}
        return self.send("change", changes=[change])

    def store(self, replies):
        """Stores and acknowledges each batch, and gives all their writes."""
        writes = []
        for batch in replies:
            for write in batch["writes"]:
                document = self.tokens[write["token"]] if write["token"] else self.header
                store(document, unwritten(document, write))
            writes += batch["writes"]
            self.requests += batch["requests"]
            replies += self.send("ack", batch=batch["batch"], ok=True)
        return writes

    def flags(self, document):
        return document.setdefault("flags", {}).setdefault("stealth-bridge", {})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_guard_s_leaving_takes_a_tenth_of_the_bytes_and_leaves_the_same_flags(rules):
    whole, partial = Field([], rules), Field(PARTIAL, rules)
    writes = [field.store(field.report(field.guard, is_deleted=True)) for field in (whole, partial)]
    assert "patches" not in json.dumps(writes[0]) and "as_set" not in json.dumps(whole.tokens)
    assert 0 < len(json.dumps(writes[1])) < len(json.dumps(writes[0])) / 10
    assert with_listed_sets(partial.tokens) == whole.tokens


def test_memory_that_was_stored_in_either_form_is_read_by_the_other():
    whole, partial = Field([]), Field(PARTIAL)
    for accepts, stored, expected in ((PARTIAL, whole, partial), ([], partial, whole)):
        reopened = Field(accepts, tokens=stored.tokens)
        assert reopened.tokens == expected.tokens != stored.tokens
        assert reopened.requests == [] != stored.requests  # nobody is found a second time
    assert [write for write in Field(PARTIAL, tokens=partial.tokens).first_writes if write["token"]] == []


def test_a_flag_that_somebody_else_wrote_during_a_batch_is_written_again_whole():
    field = Field(PARTIAL)
    in_flight = field.report(field.guard, is_deleted=True)
    field.flags(field.sneak)["seenBy"]["states"]["stranger"] = "observed"
    assert field.report(field.sneak) == []
    last = field.store(in_flight)[-1]
    assert (last["token"], "patches" in last) == (field.sneak["_id"], False)
    assert len(field.flags(field.sneak)["seenBy"]["states"]) == 119


def test_after_a_failed_batch_the_flags_come_whole():
    field = Field(PARTIAL)
    assert all("patches" in write for write in field.store(field.report(field.guard, is_deleted=True)))
    [batch] = field.report(field.tokens["guard00000000118"], is_deleted=True)
    field.send("ack", batch=batch["batch"], ok=False)
    [again] = field.world.pass_second()
    assert [(write.patches, len(write.flags["seenBy"]["states"])) for write in again.writes] == [([], 118)] * 6
