"""What the rules write ahead for an attack roll."""

import pytest

from rules.engine.parts import Feature, RuleSet
from rules.model.outcome import Tags
from rules.sets import RULE_SETS
from rules.sets.pf2e.strikes import IS_OFF_GUARD
from tests.rules.pf2e.pathfinder import Encounter, goblin, perception, rogue, stealth
from tests.rules.playing import card, codes


@pytest.fixture
def play(monkeypatch):
    wary = Feature("wary", IS_OFF_GUARD.changed_by(lambda *_: False, of=lambda target, *_: target))
    monkeypatch.setitem(RULE_SETS, "pf2e", RuleSet("pf2e", [*RULE_SETS["pf2e"].parts, wary], "anonymous"))
    play = Encounter(rogue(0, 0), goblin(4, 0), goblin(4, 1, "sharp", perception_dc=30), goblin(4, 2, "third"))
    play.rolled = play.initiative(rogue=stealth(15), goblin=perception(5), sharp=perception(5), third=perception(5))
    return play


def test_everyone_is_off_guard_to_a_sneak_but_those_who_observe_it(play):
    assert play.rolled.standings["rogue"].hints.attacking == Tags(["off-guard"], {"sharp": ()})


def test_the_hint_follows_a_targets_features_though_no_state_changes(play):
    def on_guard(outcome):
        return set(outcome.standings["rogue"].hints.attacking.by)

    assert on_guard(play.set("third", features=frozenset({"wary"}))) == {"sharp", "third"}
    assert on_guard(play.apply(goblin(90, 90, "far", features=frozenset({"wary"})))) == {"sharp", "third", "far"}
    assert on_guard(play.set("third", features=frozenset())) == {"sharp", "far"}


@pytest.mark.parametrize(("counted", "code"), [(True, "pf2e.card.off-guard-counted"), (False, "pf2e.card.off-guard")])
def test_the_card_says_whether_the_roll_has_counted_it(play, counted, code):
    assert codes(card(play.deed("rogue", "attack", targets=("goblin",), off_guard=counted), "rogue")) == [code]
