"""What a creature's state does to its senses, and to being sensed. It holds under every rule set."""

import pytest

from rules.model.scene import Sneak
from rules.sets import RULE_SETS
from tests.rules.pf2e.pathfinder import fight
from tests.rules.playing import Play, card, codes, creature, guard, rogue

TREMORSENSE, BLINDSIGHT = {"senses": {"tremorsense": 60}}, {"senses": {"blindsight": 60}}


def having(*conditions, **values):
    return {"conditions": conditions} | values


# The observer's values, the target's, the feet between them, and the state on a target that is not sneaking.
CASES = {
    "an object": ({"is_object": True, **TREMORSENSE}, {}, 20, "unnoticed"),
    "petrified": (having("petrified", **TREMORSENSE), {}, 20, "unnoticed"),
    "at 0 hit points": ({"hit_points": 0}, {}, 20, "unnoticed"),
    "at 1 hit point": ({"hit_points": 1}, {}, 20, "observed"),
    "asleep at 0 hit points": (having("sleeping", hit_points=0), {}, 20, "unnoticed"),
    "a corpse is silent": (having("blinded"), having("dead"), 20, "unnoticed"),
    "a statue is silent": (having("blinded"), having("petrified"), 20, "unnoticed"),
    "the unconscious breathe": (having("blinded"), having("unconscious"), 20, "hidden"),
    "a burrower is not seen, heard or smelt": ({"senses": {"scent": 60}}, having("burrowing"), 20, "unnoticed"),
    "nor reached by blindsight": (BLINDSIGHT, having("burrowing"), 20, "unnoticed"),
    "but it is felt": (TREMORSENSE, having("burrowing"), 20, "hidden"),
    "a burrower sees and hears nothing": (having("burrowing"), {}, 20, "unnoticed"),
    "but feels": (having("burrowing", **TREMORSENSE), {}, 20, "hidden"),
    "a flyer is not felt": (having("blinded", **TREMORSENSE), having("flying"), 40, "unnoticed"),
    "nor what hovers": (having("blinded", **TREMORSENSE), having("hovering"), 40, "unnoticed"),
    "a flyer feels nothing": (having("blinded", "flying", **TREMORSENSE), {}, 40, "unnoticed"),
    "the ethereal pass unnoticed": (
        {"senses": {"tremorsense": 60, "blindsight": 60}},
        having("ethereal"),
        20,
        "unnoticed",
    ),
    "truesight shows them": ({"senses": {"truesight": 20}}, having("ethereal"), 20, "observed"),
    "within its range": ({"senses": {"truesight": 15}}, having("ethereal"), 20, "unnoticed"),
    "so does See Invisibility": ({"senses": {"see-invisibility": 60}}, having("ethereal"), 20, "observed"),
    "and Ethereal Sight": ({"senses": {"ethereal-sight": 60}}, having("ethereal"), 20, "observed"),
    "which is no sense for the invisible": ({"senses": {"ethereal-sight": 60}}, having("invisible"), 40, "unnoticed"),
    "the ethereal see each other": (having("ethereal"), having("ethereal"), 100, "observed"),
    "and hear each other": (having("ethereal", "blinded"), having("ethereal"), 20, "hidden"),
    "they see 60 ft of the material": (having("ethereal"), {}, 60, "observed"),
    "and no more": (having("ethereal"), {}, 65, "unnoticed"),
    "and hear none of it": (having("ethereal", "blinded"), {}, 10, "unnoticed"),
    "the silenced hear nothing": (having("silenced", "blinded"), {}, 10, "unnoticed"),
    "and make no sound": (having("blinded"), having("silenced"), 10, "unnoticed"),
    "but are smelt or felt": (having("blinded", **TREMORSENSE), having("silenced"), 10, "hidden"),
    "at the range of its sight": ({"sight_range": 40}, {}, 40, "observed"),
    "beyond it": ({"sight_range": 40, "senses": {"truesight": 120, "darkvision": 120}}, {}, 45, "unnoticed"),
    "with no eyes, in blindsight": ({"sight_range": 0, **BLINDSIGHT}, {}, 60, "observed"),
    "with no eyes, beyond blindsight": ({"sight_range": 0, **BLINDSIGHT}, {}, 65, "unnoticed"),
    "with no eyes, it still hears": ({"sight_range": 0}, {}, 5, "hidden"),
}


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("case", CASES)
def test_who_perceives_what(rules, case):
    observer, target, feet, state = CASES[case]
    play = Play(guard(0, 0, **observer), rogue(feet / 5, 0, **target), rules=rules)
    play.turn("rogue")  # in combat, the engine keeps the states on those who are not sneaking too
    assert (play.state("guard", "rogue"), play.engine.states_on(play["rogue"]).get("guard", "unnoticed")) == (
        state,
        state,
    )


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    ("observer", "target", "reason"),
    [
        ({}, having("burrowing"), "reason.burrowing"),
        ({}, having("ethereal"), "reason.ethereal"),
        (having("blinded"), having("silenced"), "reason.no-sound"),
        (having("blinded", "deafened", **TREMORSENSE), having("flying"), "reason.off-the-ground"),
        ({"sight_range": 5}, {}, "reason.sight-range"),
    ],
)
def test_why_names_the_hindrance(rules, observer, target, reason):
    reasons = [
        line.code
        for line in Play(guard(0, 0, **observer), rogue(4, 0, **target), rules=rules).explain("guard", "rogue").reasons
    ]
    assert reason in reasons and "reason.too-dark" not in reasons


@pytest.mark.parametrize(
    ("rules", "editions", "light", "perception"),
    [
        ("dnd5e-2014", {"default": "2024"}, "dim", 7),
        ("dnd5e-2014", {}, "dark", 12),
        ("dnd5e-2024", {}, "dim", 12),
    ],
)
def test_only_the_2024_devils_sight_lifts_dim_light(rules, editions, light, perception):
    play = Play(guard(0, 0, senses={"devils-sight": 120}, editions=editions), rogue(10, 0), rules=rules, light=light)
    play.hide("rogue", 20)
    assert play.explain("guard", "rogue").perception == perception


@pytest.mark.parametrize(("editions", "state"), [({}, "undetected"), ({"devils-sight": "2024"}, "observed")])
def test_the_homebrew_takes_the_edition_of_devils_sight_from_the_sheet(editions, state):
    watcher = guard(0, 0, senses={"devils-sight": 120}, editions=editions)
    play = Play(watcher, rogue(10, 0), light="dim", options={"light": "perceived"})
    play.hide("rogue", 20)
    assert play.state("guard", "rogue") == state


@pytest.mark.parametrize(
    ("rules", "status", "state", "stealth"),
    [
        ("homebrew", "cover-half", "observed", 8),
        ("homebrew", "cover-total", "unnoticed", 16),
        ("dnd5e-2014", "cover-half", "unnoticed", 15),
        ("dnd5e-2024", "cover-half", "observed", 15),
        ("dnd5e-2024", "cover-three-quarters", "unnoticed", 15),
    ],
)
def test_the_systems_cover_statuses_count_as_granted_cover(rules, status, state, stealth):
    result = None if rules == "homebrew" else 15
    play = Play(guard(0, 0), rogue(8, 0, conditions=[status], sneak=Sneak("a", result)), rules=rules)
    assert (play.state("guard", "rogue"), play.explain("guard", "rogue").stealth) == (state, stealth)


@pytest.mark.parametrize(
    ("rules", "perception"), [("homebrew", 10), ("dnd5e-2014", 7), ("dnd5e-2024", 7), ("pf2e", 10)]
)
def test_being_busy_costs_something_under_every_rule_set(rules, perception):
    play = Play(guard(0, 0, busy=True, perception_dc=12), rogue(4, 0, sneak=Sneak("a", 20, cover=12)), rules=rules)
    assert play.explain("guard", "rogue").perception == perception


@pytest.mark.parametrize(("busy", "state"), [(True, "hidden"), (False, "observed")])
def test_a_pathfinder_hide_is_held_against_the_busy_dc(busy, state):
    play = fight(rogue(0, 0), guard(4, 0, perception_dc=12, busy=busy), light="dim")
    play.check("rogue", "hide", 10)
    assert play.state("guard", "rogue") == state


def test_nobody_hides_from_an_object_or_is_told_that_one_is_surprised():
    play = Play(rogue(0, 0, sneak=Sneak("a", 30)), creature("cart", 4, 0, is_object=True), light="dim")
    assert play.player("watchers", "rogue").answer.choices == {}
    assert "card.unaware" not in codes(card(play.turn("rogue")))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_players_token_with_vision_off_tells_its_player_nothing(rules):
    told = []
    for others in ([], [guard(3, 0), creature("lurker", 0, 3, sneak=Sneak("a", 1))]):
        play = Play(rogue(0, 0, is_vision_off=True), rogue(1, 1, "friend"), *others, rules=rules)
        outcomes = [play.player(action, "rogue") for action in ("why", "watchers", "point", "heat", "hide", "search")]
        outcomes.append(play.roll(outcomes[-1].answer.rolls, 30))
        told.append([(outcome.answer, card(outcome, "rogue")) for outcome in outcomes])
    assert told[0] == told[1]
