"""One fault at a time, each in the order of events that makes it hardest."""

import json

import pytest

from bridge.live.flag_writer import ACK_SECONDS
from bridge.net.module_side import store, stored_flags, unwritten
from rules.sets import RULE_SETS
from tests.simulation import foundry
from tests.simulation.checks import deeds_told
from tests.simulation.module import Link
from tests.simulation.spy import Spy

SEARCH = {"deed1": {"kind": "search", "total": 20, "dc": 1}}


class Hall:
    """A dim scene in which the goblin's 15 hides it from Ann's 10."""

    def __init__(self):
        self.spy = Spy("homebrew")
        self.link = Link(self.spy.rules, {})
        self.scene = foundry.scene("hall", 0.5)
        self.tokens = self.scene["token"]
        self.tokens["goblin"] = foundry.token("goblin", 3, 1, -1, sneak={"id": "one", "result": 15})
        self.store(self.snapshot())

    def said(self):
        while self.link.up:
            self.link.serve()
        said = {message["type"]: message for message in self.link.down}
        self.link.down.clear()
        return said

    def snapshot(self):
        self.link.snapshot(self.scene)
        return self.said()

    def report(self, id, path=None, **flags):
        if flags:
            foundry.replace_flags(self.tokens[id], flags)
        change = {"kind": "token", "id": id, "data": self.tokens.get(id), "path": path}
        self.link.send("change", "hall", changes=[change])
        return self.said()

    def store(self, said, *, ok=True):
        """Makes the writes, whatever it then tells the service."""
        for write in said["verdicts"]["writes"]:
            if document := self.tokens.get(write["token"]):
                store(document, unwritten(document, write))
        self.link.send("ack", "hall", batch=said["verdicts"]["batch"], ok=ok)
        return self.said()

    def wait(self, seconds):
        for _ in range(seconds):
            self.link.pass_second()
        return self.said()

    def flags(self, id):
        return stored_flags(self.tokens[id])


@pytest.fixture
def hall():
    return Hall()


def test_a_batch_that_is_never_acknowledged_is_sent_again_without_its_requests(hall):
    lost = hall.report("ann", deeds=SEARCH)["verdicts"]
    assert hall.wait(ACK_SECONDS) == {}
    said = hall.wait(2)
    assert lost["requests"] and (said["verdicts"]["writes"], said["verdicts"]["requests"]) == (lost["writes"], [])
    assert "resend" in said


def test_a_failed_batch_that_was_stored_after_all_is_still_overwritten(hall):
    found = hall.report("ann", deeds=SEARCH)
    hall.link.send("command", "hall", id=1, action="undo", user={"gm": True})
    hall.store(found, ok=False)
    assert hall.flags("goblin")["seenBy"]["states"] == {"ann": "observed"}
    hall.store(hall.wait(1))
    assert hall.flags("goblin")["seenBy"]["states"] == {}


def test_a_later_edit_holds_whether_or_not_a_failed_one_was_stored(hall):
    def command(action):
        hall.link.send("command", "hall", id=1, action=action, tokens=["guard"], user={"gm": True})
        return hall.said()

    alarm = command("alarm")
    command("standdown")
    hall.store(alarm, ok=False)
    assert hall.flags("guard")["alertness"] == "high"
    hall.store(hall.wait(1))
    assert hall.flags("guard")["alertness"] == "low"


def test_an_error_in_the_rules_is_told_once_and_loses_neither_an_unwritten_finding_nor_a_deed(hall):
    in_flight = hall.report("goblin", sneak={"id": "two", "result": 15})
    hall.report("ann", deeds=SEARCH)
    hall.spy.failing = {"hall"}
    said = hall.report("bob", deeds={"deed2": {"kind": "search", "total": 20, "dc": 2}})
    assert said["problem"]["line"]["code"] == "link.internal-error" and "resend" in said
    assert hall.snapshot() == {}
    first = hall.store(in_flight)
    hall.store(first)
    assert hall.flags("goblin")["seenBy"]["states"] == {"ann": "observed"}

    hall.spy.failing = set()
    second = hall.snapshot()
    hall.store(second)
    assert [deeds_told(said["verdicts"]["requests"]) for said in (first, second)] == [[1], [2]]
    assert hall.flags("goblin")["seenBy"]["states"] == {"ann": "observed", "bob": "observed"}


def test_a_deed_counts_once_when_its_token_is_deleted_and_brought_back(hall):
    in_flight = hall.report("goblin", deeds={"deed1": {"kind": "attack", "sneak": "one", "dc": 1}})
    goblin = hall.tokens.pop("goblin")
    hall.report("goblin")
    hall.store(in_flight)
    hall.tokens["goblin"] = goblin
    again = hall.report("goblin")
    hall.store(again)
    assert deeds_told(in_flight["verdicts"]["requests"] + again["verdicts"]["requests"]) == [1]
    assert "sneak" not in hall.flags("goblin") and not hall.flags("goblin")["deeds"]


@pytest.mark.parametrize(
    ("doer", "deed"), [("ann", SEARCH), ("goblin", {"deed1": {"kind": "attack", "sneak": "one", "dc": 1}})]
)
def test_a_restart_before_a_deletion_is_undone_leaves_the_flags_as_one_judgement_would(hall, doer, deed):
    undisturbed = Hall()
    undisturbed.store(undisturbed.report(doer, deeds=deed))

    in_flight = hall.report(doer, deeds=deed)
    deleted = hall.tokens.pop(doer)
    hall.report(doer)
    said = hall.store(in_flight)
    if "verdicts" in said:
        hall.store(said)
    hall.tokens[doer] = deleted
    hall.link = Link(hall.spy.rules, {})
    hall.store(hall.snapshot())
    assert hall.tokens == undisturbed.tokens


def test_a_token_that_has_yet_to_be_set_back_finds_nobody_from_where_it_never_got(hall):
    # Straight through the goblin, and on through the wall to the guard's side, where the guard lies in wait.
    hall.scene["wall"]["north"]["c"] = [400, -900, 400, 1500]  # so that no sound goes round
    hall.snapshot()
    hall.store(hall.report("guard", sneak={"id": "wait", "result": 1}))
    hall.tokens["ann"]["x"] = 500
    in_flight = hall.report("ann", path=[{"x": 500, "y": 100}])
    assert [each["to"]["x"] for each in in_flight["verdicts"]["requests"] if each["kind"] == "move"] == [200]
    hall.report("ann", busy=True)
    assert hall.store(in_flight) == {}
    assert hall.flags("guard")["seenBy"]["states"] == {}


def test_a_listener_that_fails_is_told_once_and_stops_no_verdict(hall):
    hall.link.world.listeners.append(lambda scene: json.loads("{"))
    said = hall.report("ann", deeds=SEARCH)
    assert said["problem"]["line"]["code"] == "link.listener-failed"
    assert hall.store(said) == {}
    assert hall.flags("goblin")["seenBy"]["states"] == {"ann": "observed"}


def test_a_deleted_finder_leaves_no_trace_for_a_fresh_snapshot_to_clear(hall):
    hall.store(hall.report("ann", deeds=SEARCH))
    del hall.tokens["ann"]
    hall.store(hall.report("ann"))
    assert hall.snapshot() == {}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_two_hides_made_in_combat_during_an_outage_are_both_judged(hall, rules):
    hall.link = Link(RULE_SETS[rules], {})
    combatants = [{"tokenId": id, "initiative": 10} for id in hall.tokens]
    hall.scene["combat"] = {"_id": "fight", "round": 1, "current": "ann", "combatants": combatants}
    for id in ("ann", "bob"):
        foundry.replace_flags(hall.tokens[id], {"sneak": {"id": id, "result": 15}})
    said = hall.snapshot()
    assert "problem" not in said
    hall.store(said)
    assert [hall.flags(id)["seenBy"]["sneak"] for id in ("ann", "bob")] == ["ann", "bob"]
