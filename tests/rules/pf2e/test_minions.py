"""A familiar has no row in the tracker. The goblin's Perception DC is 12."""

from dataclasses import replace

import pytest

from rules.model.outcome import Roll
from rules.model.scene import Combat, Combatant
from tests.rules.pf2e.pathfinder import Encounter, goblin, perception, rogue, stealth
from tests.rules.playing import buttons, card

FIGHT = Combat("fight", combatants=(Combatant("rogue"), Combatant("goblin")), masters={"cat": "rogue"})


def asked(outcome):
    return [(each.token, each.check, each.secret) for each in outcome.requests if isinstance(each, Roll)]


def gathered(**cat):
    play = Encounter(rogue(0, 0, sneak=None), rogue(0, 1, "cat", **cat), goblin(4, 0))
    assert asked(play.apply(FIGHT)) == []
    return play


def take_turn(play, current, round=1):
    return play.apply(replace(play.scene.combat, round=round, current=current))


@pytest.mark.parametrize(("total", "state"), [(11, "observed"), (12, "unnoticed")])
def test_a_sneaking_minion_rolls_once_with_its_master_and_gets_a_verdict_with_the_last_roll(total, state):
    play = gathered()
    assert asked(play.initiative(rogue=perception(20))) == [("cat", "initiative", True)]
    assert asked(play.initiative(cat=stealth(total))) == []
    assert play.state("goblin", "cat") == "unnoticed"
    last = play.initiative(goblin=perception(15))  # before the cat's roll, but after its master's
    assert (play.state("goblin", "cat"), asked(last)) == (state, [])
    assert not any("start" in str(button) for button in buttons(card(last)))


def test_a_minion_that_is_not_sneaking_rolls_nothing_and_has_its_own_roll_when_it_hides():
    play = gathered(sneak=None)
    assert asked(play.initiative(rogue=perception(20), goblin=perception(5))) == []
    take_turn(play, "rogue")
    assert asked(play.check("cat", "hide", 20, cover=12)) == []
    assert play.state("goblin", "cat") == "hidden"


def test_a_minion_shares_its_masters_turn():
    def begun():
        play = gathered()
        play.initiative(rogue=perception(20), goblin=perception(5), cat=stealth(25))
        take_turn(play, "rogue")
        assert play.state("goblin", "cat") == "unnoticed"
        return play

    play = begun()
    take_turn(play, "goblin")  # its success stood without cover until now
    assert play.state("goblin", "cat") == "observed"
    play = begun()
    play.deed("cat", "act")
    assert play["cat"].sneak is None
