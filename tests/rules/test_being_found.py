import pytest

from rules.model.outcome import Move
from rules.sets import RULE_SETS
from tests.rules.playing import Play, buttons, card, codes, crowd, goblin, guard, lamp, rogue, text

FIFTH = ["homebrew", "dnd5e-2014", "dnd5e-2024"]
FURTHER = guard(20, 1, id="further", senses={"blindsight": 10}, sight_range=0, passive_bonus=30)


def yard(*more, rules="homebrew", **options):
    """Dark, but for the spaces from (5, 0) to (7, 0), which a guard watches from far off."""
    play = Play(rogue(0, 0), guard(6, 12), lamp(6, 0, bright=6), *more, rules=rules, options=options, light="dark")
    play.hide("rogue", 25)
    return play


@pytest.mark.parametrize("rules", FIFTH)
def test_a_move_stops_at_the_first_finding_and_nobody_further_on_finds_anything(rules):
    assert len(yard(FURTHER, rules=rules).move("rogue", (20, 0)).findings) == 2
    play = yard(FURTHER, rules=rules, stop_when_found=True)
    outcome = play.move("rogue", (20, 0))
    assert (play.place("rogue"), play.state("further", "rogue")) == ((5, 0), "unnoticed")
    assert "found.stopped" in codes(card(outcome))
    assert "set-back" not in buttons(card(outcome))
    play.press(card(outcome), "undo")
    assert (play.place("rogue"), play.state("guard", "rogue")) == ((0, 0), "unnoticed")


def test_a_pathfinder_guard_stops_where_he_comes_round_the_cover():
    play = Play(rogue(6, 0), guard(30, 0), lamp(6, 0, bright=6), rules="pf2e", options={"stop_when_found": True})
    play.set("guard", sight_range=30)
    play.turn("rogue")
    play.hide("rogue", 25)
    outcome = play.move("guard", (8, 0))
    assert (len(outcome.findings), play.place("guard")) == (1, (12, 0))


@pytest.mark.parametrize("checkpoint", [5, 9])
def test_the_rest_of_a_drag_with_checkpoints_does_not_count(checkpoint):
    play = yard(FURTHER, stop_when_found=True)
    play.move("rogue", (checkpoint, 0))
    assert not play.move("rogue", (20, 0), continues=True).findings
    assert play.place("rogue") == (5, 0)
    play.move("rogue", (3, 0))
    play.move("rogue", (1, 0), continues=True)
    assert play.place("rogue") == (1, 0)


def test_a_crowds_glance_stops_nobody_and_is_no_news():
    play = Play(
        rogue(0, 0), *crowd(12, 2, 2), light="dark", options={"stop_when_found": True, "tell_when_found": "always"}
    )
    play.hide("rogue", 1)
    outcome = play.move("rogue", (20, 0))
    assert outcome.findings
    assert (card(outcome, "rogue").lines, any(isinstance(each, Move) for each in outcome.requests)) == ([], False)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    ("ruling", "sees", "told"),
    [
        ("never", True, ""),
        ("seen", False, ""),
        ("seen", True, "rogue has been found by guard."),
        ("always", True, "rogue has been found by guard."),
        ("always", False, "Someone has found rogue."),
    ],
)
def test_a_player_is_told_by_ruling_and_otherwise_the_gm_has_a_button(rules, ruling, sees, told):
    hero = rogue(0, 0, senses={"darkvision": 60} if sees else {})
    play = Play(hero, guard(3, 0), rules=rules, options={"tell_when_found": ruling}, light="dark")
    play.hide("rogue", 30)
    outcome = play.move("guard", (-3, 0))  # and runs into her
    assert text(card(outcome, "rogue")) == told
    assert ("tell-found" in buttons(card(outcome))) == (not told)
    if not told:
        pressed = play.press(card(outcome), "tell-found")
        assert codes(card(pressed, "rogue")) == ["found.by" if sees else "found.by-someone"]


@pytest.mark.parametrize("ruling", ["seen", "always"])
def test_a_finder_whom_the_character_does_not_observe_adds_nothing_to_what_its_player_reads(ruling):
    told = []
    for lurkers in ([], [goblin(9, 12, id="lurker")]):
        play = yard(lamp(6, 12, bright=5, id="torch"), *lurkers, tell_when_found=ruling)
        outcome = play.move("rogue", (6, 0))
        told.append((len(outcome.findings), text(card(outcome, "rogue"))))
    assert told == [(1, "rogue has been found by guard."), (2, "rogue has been found by guard.")]


def test_a_finding_that_was_taken_back_cannot_be_told():
    play = yard()
    found = card(play.move("rogue", (6, 0)))
    play.press(found, "undo")
    outcome = play.press(found, "tell-found")
    assert (codes(outcome.answer), outcome.requests) == (["found.by-nobody"], [])
