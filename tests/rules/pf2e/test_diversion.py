"""Create a Diversion. The goblin's Perception DC is 12, and the rogue stands in the open, in bright light."""

import pytest

from rules.model.events import Removed
from tests.rules.pf2e.pathfinder import Encounter, fight, goblin, rogue
from tests.rules.playing import card, codes, zone


def watched(*things, enemy=None, start=fight):
    return start(rogue(0, 0, sneak=None), goblin(4, 0, **enemy or {}), *things)


def divert(play, total, die=None, **values):
    return play.check("rogue", "divert", total, die, **{"variant": "gesture"} | values)


@pytest.mark.parametrize(
    ("total", "die", "state"), [(12, 10, "hidden"), (11, 10, "observed"), (11, 20, "hidden"), (12, 1, "observed")]
)
def test_meeting_the_dc_hides_it_with_no_cover(total, die, state):
    play = watched()
    divert(play, total, die)
    assert play.state("goblin", "rogue") == state


def test_the_command_asks_for_a_secret_deception_check_that_comes_back_as_the_diversion():
    play = watched()
    (roll,) = play.player("divert", "rogue", variant="trick").answer.rolls
    assert (roll.check, roll.secret, roll.deed["variant"]) == ("deception", True, "trick")
    assert codes(card(play.roll([roll], 12))) == ["pf2e.card.diverted"]
    assert play.explain("goblin", "rogue").reasons[-1].code == "pf2e.reason.diverted"


@pytest.mark.parametrize(
    ("variant", "enemy", "state"),
    [
        ("distracting-words", {"conditions": ["deafened"]}, "observed"),
        ("distracting-words", {"at": (7, 0)}, "observed"),
        ("distracting-words", {}, "hidden"),
        ("gesture", {"conditions": ["deafened"], "at": (7, 0)}, "hidden"),
        ("trick", {"conditions": ["blinded"], "senses": {"blindsight": 60}}, "observed"),
    ],
)
def test_words_must_be_heard_and_the_rest_seen(variant, enemy, state):
    play = watched(enemy=enemy)
    divert(play, 30, variant=variant)
    assert play.state("goblin", "rogue") == state


def test_targets_narrow_the_chosen():
    play = watched(goblin(0, 4, "other"))
    divert(play, 30, targets=("other",))
    assert play.states() == {"rogue": {"goblin": "observed", "other": "hidden"}}


@pytest.mark.parametrize("cover", [[], [zone(0, 0, 0, 0, cover=12)]])
def test_it_ends_with_the_turn_even_in_cover(cover):
    play = watched(*cover)
    divert(play, 12)
    play.turn("goblin", round=3)
    assert play.state("goblin", "rogue") == "observed"


def test_a_step_keeps_it_and_a_strike_finds_the_target_off_guard_and_ends_it():
    play = watched()
    divert(play, 12)
    play.move("rogue", (1, 0))
    play.player("step", "rogue")
    assert play.state("goblin", "rogue") == "hidden"
    assert any("off-guard" in code for code in codes(card(play.deed("rogue", "attack", targets=("goblin",)), "rogue")))
    assert play["rogue"].sneak is None


@pytest.mark.parametrize(("total", "state"), [(10, "hidden"), (9, "observed")])
def test_a_hide_that_succeeds_replaces_it(total, state):
    play = watched(zone(0, 0, 0, 0, cover=12))
    divert(play, 12)
    play.check("rogue", "hide", total)
    play.turn("goblin", round=3)
    assert play.state("goblin", "rogue") == state


def test_a_sneak_into_cover_replaces_it():
    play = watched(zone(0, 2, 0, 2, cover=12))
    divert(play, 12)
    play.move("rogue", (0, 2))
    play.check("rogue", "sneak", 12)
    play.turn("goblin", round=3)
    assert play.state("goblin", "rogue") == "undetected"


@pytest.mark.parametrize(("round", "total", "state"), [(12, 15, "observed"), (12, 16, "hidden"), (13, 12, "hidden")])
def test_met_or_not_a_creature_has_four_more_for_ten_rounds(round, total, state):
    play = watched()
    divert(play, 5)
    play.turn("rogue", round)
    divert(play, total)
    assert play.state("goblin", "rogue") == state


def test_the_bonus_ends_with_the_encounter():
    play = watched()
    divert(play, 5)
    play.apply(Removed("combat", "fight"))
    divert(play, 12)
    assert play.state("goblin", "rogue") == "hidden"


def test_outside_an_encounter_it_lasts_for_one_move_and_the_bonus_until_the_gm_stands_down():
    play = watched(start=Encounter)
    divert(play, 12)
    assert play.state("goblin", "rogue") == "hidden"
    play.move("rogue", (0, 2))
    divert(play, 15)
    assert play.state("goblin", "rogue") == "observed"
    play.gm("standdown")
    divert(play, 12)
    assert play.state("goblin", "rogue") == "hidden"
