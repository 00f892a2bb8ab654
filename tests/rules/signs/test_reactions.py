"""The buttons of a sign's card, the `auto` ruling, and taking a reaction back."""

import pytest

from rules.model.outcome import SetAsleep, Turn, Walk
from rules.model.scene import Alertness, Sneak
from tests.rules.playing import Play, buttons, bystander, card, codes, door, guard, rogue, text, wall
from tests.rules.signs.signs import EVERY_SET, at, named, new_card, sign_cards

ASLEEP = {"conditions": ["sleeping", "unconscious"]}
FACING_EAST = {"facing": 0, "vision_angle": 90}


def stone(play, x, y):
    return new_card(play.gm("noise", to=at(x, y), feet=30))


def of_kind(outcome, kind):
    return [request for request in outcome.requests if isinstance(request, kind)]


@pytest.mark.parametrize("rules", EVERY_SET)
def test_turning_faces_those_who_are_awake_and_undo_turns_them_back(rules):
    guards = guard(5, 5, **FACING_EAST), guard(2, 7, id="second"), guard(2, 4, id="sleeper", **ASLEEP)
    play = Play(*guards, rules=rules)
    before = dict(play.scene.tokens)
    outcome = play.press(stone(play, 2, 5), "turn")
    assert outcome.requests == [Turn({"guard": 180, "second": 270})]
    assert play.press(outcome.answer, "undo").requests == [Turn({"guard": 0, "second": 90})]
    assert play.scene.tokens == before
    assert codes(play.gm("undo").answer) == ["refusal.nothing-to-undo"]


def test_one_undo_takes_back_a_turn_and_what_the_guard_then_saw():
    play = Play(rogue(1, 5), guard(9, 5, **FACING_EAST))
    play.hide("rogue", 20)
    outcome = play.press(stone(play, 5, 5), "turn")
    assert (codes(card(outcome))[0], play.state("guard", "rogue")) == ("card.found", "observed")
    play.gm("undo")
    assert (play.state("guard", "rogue"), play["guard"].body.facing) == ("unnoticed", 0)
    assert play["guard"].alertness is Alertness.LOW


def test_an_undo_button_takes_back_its_own_guards_reaction_and_leaves_one_who_has_turned_since():
    play = Play(guard(5, 5), guard(25, 5, id="other"))
    first = play.press(stone(play, 2, 5), "turn").answer
    play.press(stone(play, 22, 5), "turn")
    play.set("guard", facing=45)
    assert play.press(first, "undo").requests == []
    assert (play["guard"].body.facing, play["other"].body.facing) == (45, 180)


@pytest.mark.parametrize("rules", EVERY_SET)
def test_alerting_wakes_clears_busy_and_in_the_homebrew_sets_high_and_undo_restores_all(rules):
    play = Play(guard(2, 1, **ASLEEP), guard(3, 1, id="cook", busy=True, alertness=Alertness.CARELESS), rules=rules)
    before = dict(play.scene.tokens)
    outcome = play.press(stone(play, 1, 1), "rouse")
    assert outcome.requests == [SetAsleep("guard", False)]
    assert not play["guard"].stats.conditions
    assert not play["cook"].busy
    assert play["cook"].alertness is (Alertness.HIGH if rules == "homebrew" else Alertness.CARELESS)
    assert play.press(outcome.answer, "undo").requests == [SetAsleep("guard", True)]
    assert play.scene.tokens == before


@pytest.mark.parametrize("rules", EVERY_SET)
def test_the_nearest_shouts_the_alarm_which_alerts_its_allies_within_120_feet(rules):
    camp = [guard(x, 1, id=f"at{x}", busy=True) for x in (4, 6, 28, 29)]
    camp += [guard(x, 1, id=f"asleep{x}", **ASLEEP) for x in (16, 17)]
    play = Play(*camp, bystander("baker", 2, 1, busy=True), rules=rules)
    before = dict(play.scene.tokens)
    outcome = play.press(stone(play, 1, 1), "alarm")
    assert [id for id, token in play.scene.tokens.items() if token != before[id]] == ["at4", "at6", "at28", "asleep16"]
    assert text(new_card(outcome)).startswith("at4 shouts the alarm.")
    assert named(new_card(outcome)) == ["asleep16", "at28", "at6", "baker"]
    play.gm("undo")
    assert play.scene.tokens == before


@pytest.mark.parametrize("rules", EVERY_SET)
def test_the_nearest_on_foot_goes_to_look_through_a_door_and_undo_brings_him_back(rules):
    barrier = [wall(5, -8.5, 5, 1), door(5, 1, 5, 2), wall(5, 2, 5, 40.5)]
    guards = guard(7.5, 1.5), guard(5.5, 6.5, id="nearer"), guard(1.5, 4.5, id="sleeper", **ASLEEP)
    play = Play(*guards, *barrier, rules=rules)
    made = new_card(play.gm("noise", to=at(2.5, 4.5), feet=120))
    assert named(made) == ["guard", "nearer", "sleeper"]
    outcome = play.press(made, "look")
    assert {walk.origin.id for walk in of_kind(outcome, Walk)} == {"guard"}
    assert (play.place("guard"), play.scene.walls["door"].wall.is_open) == ((2.5, 4.5), True)
    play.press(outcome.answer, "undo")
    assert (play.place("guard"), play.scene.walls["door"].wall.is_open) == ((7.5, 1.5), False)


def test_a_guard_who_is_sent_finds_whom_he_passes():
    play = Play(rogue(5, 3), guard(15, 1), light="dark")
    play.hide("rogue", 5)
    play.gm("look", "guard", to=[0, 100])
    assert [observer.id for outcome in play.on_the_way for observer, *_ in outcome.findings] == ["guard"]


@pytest.mark.parametrize(
    ("action", "values", "refusal"),
    [
        *((action, ASLEEP, "asleep") for action in ("turn", "look")),
        *((action, {"conditions": ["dead"]}, "nobody-able") for action in ("turn", "look", "rouse", "alarm")),
        ("look", {"speed": 0}, "no-speed"),
    ],
)
def test_one_who_cannot_react_any_more_is_refused(action, values, refusal):
    play = Play(guard(3, 1))
    made = stone(play, 1, 1)
    play.set("guard", **values)
    outcome = play.press(made, action)
    assert (codes(outcome.answer), outcome.requests) == ([f"sign.refusal.{refusal}"], [])


@pytest.mark.parametrize("rules", EVERY_SET)
def test_auto_turns_and_alerts_and_walks_nobody_and_its_card_can_undo_that(rules):
    play = Play(rogue(1, 1), guard(12, 1, busy=True), rules=rules, options={"reactions": "auto"}, light="dark")
    before = dict(play.scene.tokens)
    outcome = play.player("throw", "rogue", to=at(9, 1))
    assert (play["guard"].body.facing, play["guard"].busy, play.place("guard")) == (180, False, (12, 1))
    assert (codes(new_card(outcome))[-1], "undo" in buttons(new_card(outcome))) == ("sign.reacted", True)
    play.press(new_card(outcome), "undo")
    assert play.scene.tokens == before


def test_a_guard_who_turns_by_himself_reacts_to_what_he_then_sees():
    play = Play(guard(1, 1, id="victim"), guard(5, 3, **FACING_EAST), options={"reactions": "auto"})
    play.set("victim", conditions=["dead"])
    outcome = play.gm("noise", to=at(2, 3), feet=30)
    assert [each.lines[0].code for each in sign_cards(outcome)] == ["noise.made", "sign.body"]
    assert play["guard"].body.facing == 207
    play.gm("undo")
    assert play["guard"].body.facing == 0


def test_an_ambusher_and_a_bystander_leave_the_looking_and_the_shouting_to_a_guard():
    play = Play(guard(9, 1), guard(3, 1, id="assassin", sneak=Sneak("ambush", 20)), bystander("baker", 2, 2))
    made = new_card(play.gm("noise", to=at(1, 1), feet=120))
    assert text(new_card(play.press(made, "alarm"))).startswith("guard shouts")
    assert {walk.origin.id for walk in of_kind(play.press(made, "look"), Walk)} == {"guard"}
