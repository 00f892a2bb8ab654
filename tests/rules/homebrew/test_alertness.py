import pytest

from rules.model.scene import Alertness
from tests.rules.playing import Play, buttons, bystander, card, creature, door, goblin, guard, hero, rogue, wall

HIGH, LOW, CARELESS = Alertness


def score(observer, *things, **settings):
    hider = goblin(0, 0, id="hider") if observer.is_player_character else rogue(0, 0, id="hider")
    play = Play(hider, observer, *things, **{"light": "dim"} | settings)
    play.hide("hider", 40)
    return play.explain(observer.id, "hider").perception


@pytest.mark.parametrize(
    ("stats", "scores"),
    [
        ({"wis": -1}, [11, 9, 9]),
        ({"perception_proficiency": 1}, [12, 12, 10]),
        ({"wis": 2}, [14, 12, 10]),
        ({"wis": 1, "perception_proficiency": 2}, [15, 15, 11]),
        ({"wis": 2, "perception_proficiency": 1, "passive_bonus": 5}, [19, 19, 17]),
        ({"wis": 1, "proficiency": 3, "perception_proficiency": 0.5}, [14, 12, 10]),
    ],
    ids=["goblin", "guard", "acolyte", "scout", "observant", "half proficiency"],
)
def test_passive_perception_follows_alertness(stats, scores):
    assert [score(creature("npc", 4, 0, alertness=level, **stats)) for level in (HIGH, LOW, CARELESS)] == scores


def test_the_rogue_slips_past_the_goblins_at_the_fire_and_in_the_bushes_but_not_the_lookout():
    camp = [goblin(4, y, id=level.value, alertness=level) for y, level in enumerate(Alertness)]
    play = Play(rogue(0, 0), *camp, light="dim")
    play.hide("rogue", 10)
    assert play.verdict("rogue").states == {"high": "observed", "low": "undetected", "careless": "undetected"}


def test_a_busy_creature_is_careless_and_then_returns_to_its_level():
    play = Play(rogue(0, 0), creature("acolyte", 4, 0, wis=2, alertness=HIGH, busy=True), light="dim")
    play.hide("rogue", 40)
    assert play.explain("acolyte", "rogue").perception == 10
    play.set("acolyte", busy=False)
    assert play.explain("acolyte", "rogue").perception == 14


@pytest.mark.parametrize("flags", [{"alertness": HIGH}, {"alertness": CARELESS}, {"busy": True}])
def test_a_player_character_always_uses_the_ordinary_score(flags):
    assert score(hero("cleric", 4, 0, wis=3, **flags)) == 13


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ({"perception_mode": "advantage"}, 17),
        ({"perception_mode": "disadvantage"}, 7),
        ({"keen": ["hearing", "sight"], "perception_mode": "advantage"}, 17),
        ({"keen": ["hearing"], "perception_mode": "disadvantage"}, 12),
        ({"keen": ["hearing"], "conditions": ["deafened"]}, 12),
        ({"keen": ["sight"], "conditions": ["blinded"]}, 12),
        ({"senses": {"tremorsense": 20}}, 15),
        ({"senses": {"tremorsense": 15}}, 12),
        ({"senses": {"tremorsense": 20, "heat-vision": 20}, "perception_mode": "advantage"}, 23),
        ({"senses": {"darkvision": 60, "devils-sight": 120}}, 12),
    ],
)
def test_advantage_counts_once_and_each_special_sense_that_reaches_adds_three(stats, expected):
    assert score(guard(4, 0, **stats)) == expected


def test_dim_light_does_not_lower_passive_perception_but_a_closed_door_does():
    assert score(guard(10, 0)) == 12
    assert score(guard(4, 0), door(2, -9, 2, 9)) == 7


def test_an_npc_turns_high_and_stops_being_busy_when_it_finds_an_enemy():
    play = Play(rogue(0, 0), guard(8, 0, busy=True), bystander("baker", 0, 8))
    play.hide("rogue", 20)
    assert (play["guard"].alertness, play["guard"].busy, play["baker"].alertness) == (HIGH, False, LOW)


def test_a_roused_goblin_then_finds_the_second_sneak_in_the_same_card():
    play = Play(rogue(0, 0), rogue(0, 1, id="bard"), goblin(8, 0), light="dim")
    play.hide("bard", 10)
    outcome = play.hide("rogue", 8)
    assert ([target.id for _, target, _ in outcome.findings], len(outcome.requests)) == (["rogue", "bard"], 1)


def test_damage_rouses_an_npc_but_healing_and_the_start_of_combat_do_not():
    play = Play(rogue(0, 0), guard(8, 0, hit_points=9))
    play.turn("rogue")
    play.set("guard", hit_points=11)
    assert play["guard"].alertness == LOW
    play.set("guard", hit_points=10)
    assert play["guard"].alertness == HIGH


def test_one_click_raises_the_alarm_for_allies_within_earshot_and_one_stands_the_scene_down():
    camp = [goblin(32, 0, id="near", busy=True), goblin(33, 0, id="far"), goblin(8, 3, id="walled")]
    camp += [goblin(9, 0, id="deaf", conditions=["deafened"]), bystander("baker", 8, -1)]
    play = Play(rogue(0, 0), guard(8, 0), *camp, wall(-9, 2, 40, 2), light="dim")
    answer = play.press(card(play.hide("rogue", 11)), "alarm").answer
    assert [each.id for each in play.scene.tokens.values() if each.alertness == HIGH] == ["guard", "near"]
    assert not play["near"].busy
    play.press(answer, "standdown")
    assert {each.alertness for each in play.scene.tokens.values()} == {LOW}


@pytest.mark.parametrize(
    "allies", [[], [goblin(9, 0, alertness=HIGH, conditions=["blinded"])]], ids=["alone", "all alert"]
)
def test_a_finder_with_nobody_to_rouse_is_offered_no_alarm(allies):
    assert buttons(card(Play(rogue(0, 0), guard(8, 0), *allies).hide("rogue", 20))) == ["undo", "tell-found"]
