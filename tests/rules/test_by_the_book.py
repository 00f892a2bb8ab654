import pytest

from rules.model.scene import Alertness
from tests.rules.playing import Play, card, codes, door, goblin, guard, rogue, text, wall

BOTH = pytest.mark.parametrize("rules", ["dnd5e-2014", "dnd5e-2024"])
HALF, THREE_QUARTERS = wall(0.5, -5, 0.5, -0.1), wall(0.5, -5, 0.5, 0.1)


def hidden_from(observer, result, *things, rules="dnd5e-2014", **settings):
    play = Play(rogue(0, 0), observer, *things, rules=rules, **settings)
    play.hide("rogue", result)
    return play


def is_found(observer, result, *things, **settings):
    return hidden_from(observer, result, *things, **settings).state(observer.id, "rogue") in ("observed", "hidden")


@BOTH
@pytest.mark.parametrize(
    ("observer", "light", "score"),
    [
        (guard(8, 0, alertness=Alertness.CARELESS), "bright", 12),
        (goblin(8, 0, alertness=Alertness.HIGH), "bright", 9),
        (guard(8, 0), "dim", 7),
        (guard(6, 0), "dim", 12),  # its ears are not hampered
        (goblin(8, 0), "dim", 9),
        (goblin(8, 0), "dark", 4),
        (guard(8, 0, perception_mode="advantage"), "dim", 12),
        (guard(8, 0, perception_mode="advantage", keen=["sight"]), "bright", 17),
        (guard(4, 0, wis=1, keen=["hearing", "smell"]), "dark", 18),
        (goblin(8, 0, wis=1, senses={"darkvision": 60, "tremorsense": 60}), "dark", 11),
        (guard(4, 0, conditions=["sleeping"]), "bright", 7),
    ],
)
def test_passive_perception_is_the_books_by_the_sense_that_serves_best(rules, observer, light, score):
    assert hidden_from(observer, 30, rules=rules, light=light).explain(observer.id, "rogue").perception == score


@BOTH
def test_a_closed_door_gives_the_listener_disadvantage(rules):
    assert hidden_from(guard(4, 0), 30, door(2, -9, 2, 9), rules=rules).explain("guard", "rogue").perception == 7


@BOTH
def test_cover_adds_nothing_to_stealth_and_a_finding_raises_no_alertness(rules):
    play = hidden_from(guard(8, 0, wis=5), 16, THREE_QUARTERS, rules=rules)
    assert (play.explain("guard", "rogue").stealth, play.state("guard", "rogue")) == (16, "observed")
    assert play["guard"].alertness == "low"


@pytest.mark.parametrize(
    ("observer", "things", "light", "in_2014", "in_2024"),
    [
        (guard(8, 0), [], "bright", True, True),
        (guard(8, 0), [], "dim", False, True),
        (goblin(8, 0), [], "dim", True, True),
        (goblin(8, 0), [], "dark", False, True),
        (guard(4, 0), [], "dark", False, False),
        (guard(8, 0), [HALF], "bright", False, True),
        (guard(8, 0), [THREE_QUARTERS], "bright", False, False),
    ],
)
def test_what_it_takes_to_hide_differs_by_edition(observer, things, light, in_2014, in_2024):
    assert is_found(observer, 25, *things, light=light) == in_2014
    assert is_found(observer, 25, *things, light=light, rules="dnd5e-2024") == in_2024


@pytest.mark.parametrize(
    ("rules", "ties", "finds"),
    [("dnd5e-2014", "hider", False), ("dnd5e-2014", "observer", True), ("dnd5e-2024", "hider", True)],
)
def test_a_tie_goes_by_the_option_in_2014_and_to_the_observer_in_2024(rules, ties, finds):
    settings = {"rules": rules, "light": "dark", "options": {"ties": ties}}
    assert is_found(guard(4, 0, wis=4), 16, **settings) == finds
    assert bool(hidden_from(guard(4, 0), 16, **settings).deed("guard", "search", total=16).findings) == finds


@pytest.mark.parametrize(("result", "misses"), [(14, True), (15, False)])
def test_in_2024_a_total_under_15_counts_as_no_stealth_and_the_player_is_told(result, misses):
    play = Play(rogue(0, 0), guard(4, 0), rules="dnd5e-2024", light="dark")
    assert codes(card(play.hide("rogue", result), "rogue")) == ["card.missed-dc"] * misses
    assert play.state("guard", "rogue") == ("hidden" if misses else "undetected")


def test_in_2024_a_finding_holds_for_that_observer_alone():
    play = hidden_from(guard(4, 0, wis=5), 16, guard(0, 4, id="dull"), rules="dnd5e-2024", light="dark")
    assert play.verdict("rogue").states == {"guard": "hidden", "dull": "undetected"}


@BOTH
def test_hiding_from_nobody_has_no_disadvantage_and_moving_asks_for_no_new_check(rules):
    assert Play(rogue(0, 0), rules=rules).player("hide", "rogue").answer.rolls[0].mode is None
    play = hidden_from(guard(2, 2, conditions=["blinded"]), 25, rules=rules)
    assert not play.move("rogue", (6, 0)).requests


@BOTH
def test_a_granted_cover_holds_until_the_hider_moves(rules):
    play = Play(goblin(0, 0), rogue(8, 0), rules=rules)
    play.hide("goblin", 20, cover=12)
    assert play.state("rogue", "goblin") == "undetected"
    play.move("goblin", (0, 1))
    assert play.state("rogue", "goblin") == "observed"


@BOTH
def test_an_attack_ends_hiding(rules):
    play = hidden_from(guard(4, 0), 25, rules=rules, light="dark")
    assert list(play.standings["rogue"].hints.attacking.default) == ["advantage"]
    play.deed("rogue", "attack")
    assert play["rogue"].sneak is None


@BOTH
@pytest.mark.parametrize("action", ["blend", "breath", "reroll", "vigilant"])
def test_the_homebrews_actions_are_refused(rules, action):
    assert codes(Play(rogue(0, 0), rules=rules).gm(action, "rogue").answer) == ["refusal.not-in-rules"]


def test_in_2024_the_gm_is_told_that_a_low_roll_missed_the_dc():
    play = Play(rogue(0, 0), guard(4, 0), rules="dnd5e-2024", light="dark")
    assert "found by guard (its roll of 7 missed the DC to hide)" in text(card(play.hide("rogue", 7)))


def test_a_refusal_names_the_rule_set_as_the_settings_do():
    assert "The D&D 5e (2024) rules" in text(Play(rogue(0, 0), rules="dnd5e-2024").gm("blend", "rogue").answer)
