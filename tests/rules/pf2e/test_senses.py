"""What each sense gives, and what conceals."""

from math import inf

import pytest

from tests.rules.pf2e.pathfinder import Encounter, fight, goblin, rogue, stealth
from tests.rules.playing import lamp, wall, zone

DEAF = {"conditions": ["deafened"]}


def senses(acuity=None, **ranges):
    ranges = {name.replace("_", "-"): feet for name, feet in ranges.items()}
    return {"senses": ranges, "acuity": dict.fromkeys(ranges, acuity) if acuity else {}}


@pytest.mark.parametrize(
    ("light", "observer", "target", "seen"),
    [
        ("bright", {}, [], "observed"),
        ("dim", {}, [], "concealed"),
        ("dim", senses(low_light_vision=inf), [], "observed"),
        ("dim", senses(darkvision=inf), [], "observed"),
        ("dim", senses(echolocation=40), [], "observed"),
        ("dark", {}, [], "hidden"),
        ("dark", senses(low_light_vision=inf), [], "hidden"),
        ("dark", senses(darkvision=inf), [], "observed"),
        ("dark", senses(echolocation=20), [], "observed"),
        ("dark", senses(echolocation=15), [], "hidden"),
        ("dark", senses(echolocation=40) | DEAF, [], "unnoticed"),
        ("dark", DEAF, [], "unnoticed"),
        ("dark", senses(scent=30) | DEAF, [], "undetected"),
        ("dark", senses("imprecise", scent=30) | DEAF, [], "hidden"),
        ("dark", senses("precise", scent=30), [], "observed"),
        ("dark", senses(tremorsense=30) | DEAF, [], "hidden"),
        ("bright", {"conditions": ["blinded"]}, [], "hidden"),
        ("bright", {"conditions": ["unconscious"]}, [], "unnoticed"),
        ("bright", {"conditions": ["dazzled"]}, [], "concealed"),
        ("bright", senses(echolocation=40) | {"conditions": ["dazzled"]}, [], "observed"),
        ("bright", {}, ["concealed"], "concealed"),
        ("bright", {}, ["invisible"], "hidden"),
        ("bright", senses(see_invisibility=inf), ["invisible"], "concealed"),
        ("bright", senses(echolocation=40), ["invisible"], "observed"),
    ],
)
def test_the_best_sense_sets_the_state_at_twenty_feet(light, observer, target, seen):
    play = Encounter(rogue(0, 0, sneak=None, conditions=target), goblin(4, 0, **observer), light=light)
    pair = play.explain("goblin", "rogue")
    is_concealed = "pf2e.word.concealed" in [reason.code for reason in pair.reasons]
    assert (pair.state, is_concealed) == (("observed", True) if seen == "concealed" else (seen, False))


@pytest.mark.parametrize(("sight", "state"), [("low-light-vision", "hidden"), ("darkvision", "observed")])
def test_magical_darkness_needs_darkvision(sight, state):
    play = Encounter(rogue(0, 0, sneak=None), goblin(4, 0, senses={sight: inf}), lamp(0, 0, 10, is_darkness=True))
    assert play.state("goblin", "rogue") == state


def test_mist_conceals_from_darkvision_too():
    sneak, mist = rogue(0, 0, initiative=stealth(11)), zone(0, 0, 0, 0, obscured="light")
    assert Encounter(sneak, goblin(4, 0, **senses(darkvision=inf)), mist).state("goblin", "rogue") == "hidden"


@pytest.mark.parametrize(
    ("own", "feet", "state"), [(None, 30, "hidden"), (None, 35, "unnoticed"), (15, 20, "unnoticed"), (60, 60, "hidden")]
)
def test_the_scenes_hearing_range_takes_the_place_of_the_ruling(own, feet, state):
    play = Encounter(rogue(0, 0, initiative=stealth(5)), goblin(feet / 5, 0), light="dark", hearing_range=own)
    assert play.state("goblin", "rogue") == state


def test_a_vague_sense_gives_undetected_at_best_on_a_failure():
    play = Encounter(rogue(0, 0, initiative=stealth(0)), goblin(4, 0, **senses(scent=30) | DEAF), light="dark")
    assert play.state("goblin", "rogue") == "undetected"


def test_tremorsense_loses_one_that_stands_still_through_its_turn():
    play = fight(rogue(0, 0, sneak=None), goblin(4, 0, **senses(tremorsense=60)), wall(2.5, -9, 2.5, 9))
    assert play.state("goblin", "rogue") == "hidden"
    play.turn("goblin", 3)
    assert play.state("goblin", "rogue") == "unnoticed"
    assert "pf2e.reason.stood-still" in [line.code for line in play.explain("goblin", "rogue").reasons]
    play.move("rogue", (0, 1))
    assert play.state("goblin", "rogue") == "hidden"
