"""The GM's cards as two groups meet, and as their encounter ends."""

import pytest

from rules.model.events import Removed
from tests.rules.pf2e.pathfinder import SNEAKING, Encounter, goblin, perception, rogue, stealth, tracker
from tests.rules.playing import buttons, card, codes, text, wall


def test_a_group_with_a_member_in_plain_view_is_not_a_sneaking_group():
    play = Encounter(rogue(0, 0), goblin(4, 0, sneak=SNEAKING), goblin(4, 2, "orc"), light="dim")
    assert buttons(card(play.opening)) == ["roll-initiative", "roll-in-secret", "pass"]
    report = card(play.initiative(rogue=stealth(22), goblin=stealth(20), orc=perception(5)))
    assert "pf2e.card.not-met" not in codes(report)
    assert "seen or heard by the enemy: orc." in text(report)
    assert buttons(report) == ["pass", "start"]


def test_a_member_whom_no_enemy_senses_leaves_both_sides_sneaking():
    play = Encounter(rogue(0, 0), goblin(4, 0, sneak=SNEAKING), goblin(7, 0, "orc"), wall(5.5, -9, 5.5, 9), light="dim")
    assert buttons(card(play.opening)) == ["roll-in-secret", "pass"]
    report = card(play.initiative(rogue=stealth(22), goblin=stealth(20), orc=perception(5)))
    assert "pf2e.card.not-met" in codes(report)


def test_one_who_was_on_the_contact_card_gives_no_second_one_but_a_newcomer_does():
    play = Encounter(rogue(0, 0), rogue(0, 1, "friend", sneak=None), goblin(4, 0))
    assert "pf2e.card.contact" in codes(card(play.opening))
    assert "pf2e.card.contact" not in codes(card(play.hide("friend")))
    assert "pf2e.card.contact" not in codes(card(play.hide("goblin")))
    assert "pf2e.card.contact" in codes(card(play.apply(rogue(0, 2, "newcomer"))))


def test_running_into_an_enemy_offers_initiative_outside_an_encounter_only():
    play = Encounter(rogue(0, 0), goblin(4, 0, sneak=SNEAKING), goblin(4, 2, "second", sneak=SNEAKING), light="dim")
    collision = card(play.move("rogue", (6, 0)))
    assert tracker(play.press(collision, "roll-initiative")) == [("roll", dict.fromkeys(play.scene.tokens))]
    play.turn("rogue")
    collision = card(play.move("rogue", (3, 2), (5, 2)))
    assert "card.ran-into" in codes(collision)
    assert "roll-initiative" not in buttons(collision)


@pytest.mark.parametrize("friend", [None, SNEAKING])
def test_the_rolls_of_an_encounter_that_has_ended_are_not_judged_again(friend):
    play = Encounter(rogue(0, 0), rogue(0, 1, "friend", sneak=friend), goblin(4, 0), light="dim")
    play.gather()
    play.initiative(rogue=stealth(25), friend=stealth(15) if friend else perception(15), goblin=perception(20))
    play.turn("rogue")
    play.deed("rogue", "attack", targets=("goblin",))
    for outcome in (play.apply(Removed("combat", "fight")), play.hide("rogue")):
        assert "pf2e.card.initiative" not in codes(card(outcome))


@pytest.mark.parametrize(("total", "found"), [(12, []), (11, [("goblin", "rogue")]), (2, [("goblin", "rogue")])])
def test_an_initiative_roll_that_gives_a_sneak_away_is_one_finding(total, found):
    play = Encounter(rogue(0, 0), goblin(4, 0), light="dim")
    play.gather()
    outcome = play.initiative(rogue=stealth(total), goblin=perception(1))
    assert [(observer.id, target.id) for observer, target, _ in outcome.findings] == found
    assert play.turn("rogue").findings == []


@pytest.mark.parametrize("others", [[], [goblin(4, 3, "second", sneak=SNEAKING)]])
def test_after_a_collision_a_winner_is_told_that_someone_is_near_only_if_there_are_more(others):
    play = Encounter(rogue(0, 0), goblin(4, 0, sneak=SNEAKING), *others, light="dim")
    play.move("rogue", (6, 0))
    play.gather()
    outcome = play.initiative(rogue=stealth(22), goblin=stealth(20), **{each.id: stealth(20) for each in others})
    assert codes(card(outcome, "rogue")) == ["pf2e.card.someone-near"] * len(others)
