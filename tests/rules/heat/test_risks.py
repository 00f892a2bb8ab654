"""What the GM is told could spoil a route, against what then happens on the walk."""

import pytest

from rules.geometry.parts import Door
from rules.model.memory import Spot
from rules.model.scene import Clue, Initiative, Sneak
from tests.rules.playing import SPACE, Play, card, codes, crowd, door, guard, lamp, rogue, text, wall, zone

PIT = zone(3, 0, 4, 1, "pit", clue=Clue("traps", "", 25, is_trap=True))
GOAL = Spot(6.5 * SPACE, 0.5 * SPACE)


def corridor(*things, result=20, **options):
    """One space wide and dark, with the rogue at its west end."""
    walker = rogue(0.5, 0.5, sneak=Sneak("first", result))
    return Play(walker, *things, light="dark", bounds=(0, 0, 7 * SPACE, SPACE), **options)


def listener():
    return guard(3.5, 3.5)


def risks(play):
    return play.gm("heat", "rogue", to=GOAL).answer


def walk(play):
    return [code for each in play.move("rogue", (6.5, 0.5)).requests for code in codes(each)]


def test_an_empty_corridor_has_no_risks_and_a_player_is_told_of_none():
    assert codes(risks(corridor())) == []
    play = corridor(PIT, listener(), lamp(3.5, 0.5, dim=40), result=2)
    answer = play.player("heat", "rogue", to=GOAL).answer
    assert answer.data["route"] and codes(answer) == []


def test_a_total_that_falls_short_is_named():
    # The guard's passive Perception is 12.
    assert "rogue has Stealth 11, and the route needs 12." in text(risks(corridor(listener(), result=11)))
    assert codes(risks(corridor(listener(), result=12))) == []
    play = corridor(listener(), result=None)
    assert codes(risks(play)) == ["risk.no-total"]
    play.set("rogue", sneak=None)
    assert codes(risks(play)) == ["risk.not-sneaking"]


def test_a_hopeless_route_names_those_who_then_find_the_token():
    play = corridor(listener(), guard(2.5, 3.5, id="blind", conditions=["blinded"]), lamp(3.5, 0.5, bright=1))
    assert "On the way it is found, whatever the roll, by: guard." in text(risks(play))
    assert "card.found" in walk(play)
    play.move("rogue", (0.5, 0.5))
    play.set("rogue", sneak=None)
    assert codes(risks(play))[:2] == ["risk.not-sneaking", "risk.found"]


@pytest.mark.parametrize(("rules", "total"), [("pf2e", 25), ("homebrew", None)])
def test_stealth_for_initiative_is_a_total_only_in_pathfinder(rules, total):
    play = corridor(listener(), result=None, rules=rules)
    play.set("rogue", initiative=Initiative("stealth", 25))
    answer = risks(play)
    assert (answer.data["result"], "risk.no-total" in codes(answer)) == (total, total is None)


def test_a_start_that_needs_more_than_the_way_on_is_named():
    lit = corridor(guard(0.5, 3.5), lamp(0.5, 0.5, bright=1), result=20)
    assert codes(risks(lit))[0] == "risk.exposed-here"
    assert "card.found" in codes(card(lit.hide("rogue", 20)))
    # Only the first space is within the 30 ft that the guard hears.
    heard = corridor(guard(-5.5, 0.5), result=5)
    assert text(risks(heard)) == "Where it stands now, a Hide needs more than the route does: Stealth 12."


def test_a_trap_is_named_while_it_would_go_off():
    play = corridor(PIT)
    assert text(risks(play)) == "It leads into a trap that has not been found (pit, a trap, DC 25)."
    assert "clues.card.sprung" in walk(play)
    play.move("rogue", (0.5, 0.5))
    assert codes(risks(play)) == []
    play.gm("arm", clue="zone:pit")
    assert codes(risks(play)) == ["risk.trap"]
    play.gm("clue", "rogue", clue="zone:pit")
    assert codes(risks(play)) == walk(play) == []


@pytest.mark.parametrize(
    ("things", "dashing", "options", "is_asked"),
    [
        ([lamp(2.5, 0.5, bright=1), guard(3.5, 3.5, conditions=["blinded"])], False, {}, True),
        ([lamp(2.5, 0.5, bright=1), guard(3.5, 3.5, conditions=["blinded"])], True, {}, False),
        ([lamp(2.5, 0.5, bright=1), guard(3.5, 3.5, conditions=["blinded"])], False, {"reroll": "never"}, False),
        ([lamp(2.5, 0.5, bright=1)], False, {}, False),
        ([listener()], False, {}, False),
    ],
)
def test_a_long_move_is_named_if_it_calls_for_a_new_check(things, dashing, options, is_asked):
    play = corridor(*things, options=options)
    play.set("rogue", dashing=dashing)
    assert ("It makes 30 ft of movement, partly in bright light. Past 15 ft" in text(risks(play))) == is_asked
    assert ("card.reroll" in walk(play)) == is_asked


def test_a_door_is_named_if_it_is_secret_or_opened_within_earshot():
    secret = wall(2, 0, 2, 1, "panel", door=Door.SECRET, clue=Clue("doors", "", 25))
    play = corridor(secret)
    answer = risks(play)
    assert (codes(answer), answer.data["route"]["opensAt"]) == (["risk.secret-doors"], [1])
    play.gm("mark-door", "rogue", clue="wall:panel")
    assert codes(risks(play)) == []

    play = corridor(door(1, 0, 1, 1), listener())
    assert codes(risks(play)) == ["risk.doors"]
    assert "card.reroll" in codes(card(play.swing()))


def test_patrols_and_a_crowd_are_named():
    round = (Spot(0, 20 * SPACE), Spot(SPACE, 20 * SPACE))
    assert codes(risks(corridor(guard(0, 20, patrol=round), *crowd(3.5, 1.5)))) == ["risk.patrols", "risk.bystanders"]


def test_in_pathfinder_contact_and_each_sneak_call_for_a_roll():
    play = corridor(guard(9.5, 0.5), result=None, rules="pf2e")
    assert "It comes within the senses of guard. That calls for initiative" in text(risks(play))
    assert "pf2e.card.contact" in walk(play)
    play.move("rogue", (0.5, 0.5))
    play.turn("rogue")
    assert "It is 30 ft long, and each Sneak of up to 15 ft is a new roll." in text(risks(play))
