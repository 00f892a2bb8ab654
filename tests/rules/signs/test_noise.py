"""A noise's place and reach, throwing, and loud sounds."""

from math import inf, nan

import pytest

from rules.geometry.parts import Door
from rules.model.events import Removed
from rules.model.outcome import Card
from rules.model.scene import Sneak
from tests.rules.playing import Play, buttons, card, codes, door, guard, hero, rogue, text, wall, zone
from tests.rules.signs.signs import EVERY_SET, REACTIONS, at, named, new_card, sign_cards


def heard(play, x, y, feet):
    return sorted(play.gm("noise", to=at(x, y), feet=feet).answer.data["heard"])


def corridor(*doors, **values):
    """One space wide, along y = 1."""
    sides = [wall(-0.5, y, 39.5, y) for y in (0.5, 1.5)] + [wall(x, 0.5, x, 1.5) for x in (-0.5, 39.5)]
    return sides + [door(x, 0.5, x, 1.5, id=f"door{x}", **values) for x in doors]


@pytest.mark.parametrize("rules", EVERY_SET)
def test_a_noise_gives_the_gm_one_card_and_neither_finds_nor_changes_anyone(rules):
    play = Play(rogue(1, 1), guard(7, 1, busy=True), guard(8, 1, id="far"), rules=rules, light="dark")
    play.hide("rogue", 30)
    before = dict(play.scene.tokens), play.verdict("rogue")
    outcome = play.gm("noise", to=at(1, 1), feet=30)
    made = new_card(outcome)
    assert outcome.requests == [made]
    assert outcome.answer.data["heard"] == ["rogue", "guard"]
    assert text(made) == "A noise that carries 30 ft. Heard by: guard. Also within earshot: rogue."
    assert buttons(made) == [*REACTIONS, "spread"]
    assert (play.scene.tokens, play.verdict("rogue")) == before
    assert play.press(made, "spread").answer.data == outcome.answer.data


def test_the_gm_is_shown_the_spaces_that_it_reaches():
    data = Play(*corridor(), grid="gridless").gm("noise", to=at(2, 1), feet=15).answer.data
    assert sorted((x, y) for x, y, _ in data["spaces"]) == [(x * 100, 100) for x in range(6)]


def test_a_loud_noise_is_drawn_on_every_other_space():
    data = Play(grid="gridless", bounds=(0, 0, 400, 200)).gm("noise", to=at(0, 0), feet=300).answer.data
    assert (data["size"], data["spaces"][:3]) == (200, [[0, 0, 0], [200, 0, 10], [400, 0, 20]])
    assert len(data["spaces"]) == 6


@pytest.mark.parametrize(
    ("values", "spaces", "hears"),
    [
        ({"conditions": ["sleeping", "unconscious"]}, 12, True),
        ({"conditions": ["sleeping", "unconscious"]}, 13, False),
        ({"conditions": ["sleeping"], "features": ["wakeful"]}, 24, True),
        *(({"conditions": [it]}, 1, False) for it in ("deafened", "silenced", "dead", "unconscious", "ethereal")),
        *((values, 1, False) for values in ({"off_stage": True}, {"is_object": True}, {"conditions": ["burrowing"]})),
    ],
)
def test_who_hears_a_shout(values, spaces, hears):
    assert heard(Play(guard(spaces, 1, **values)), 0, 1, 120) == ["guard"] * hears


def test_each_closed_door_after_the_first_counts_as_thirty_feet():
    play = Play(guard(12, 1), guard(14, 1, id="beyond"), *corridor(2.5, 5.5, 8.5))
    assert heard(play, 0, 1, 125) == ["guard"]  # 60 ft and two doors more


def test_with_reactions_off_or_nobody_near_the_gm_just_gets_an_answer():
    outcome = Play(guard(3, 1), options={"reactions": "never"}).gm("noise", to=at(1, 1), feet=30)
    assert (outcome.requests, text(outcome.answer)) == ([], "A noise that carries 30 ft. Heard by: guard.")
    assert codes(Play(guard(30, 1)).gm("noise", to=at(1, 1)).answer) == ["noise.made", "noise.unheard"]


def test_with_no_place_a_noise_is_made_at_the_token():
    play = Play(guard(3, 1), guard(20, 1, id="ringer"))
    assert play.gm("noise", "ringer", feet=30).answer.data["heard"] == ["ringer"]


@pytest.mark.parametrize(
    ("args", "refusal"),
    [
        *(({"to": to}, "noise.refusal.off-map") for to in (at(-1, 1), at(1, 31), [1e300, 0])),
        *(({"to": at(1, 1), "feet": feet}, "noise.refusal.reach") for feet in (-30, 0, 1001, 1e300)),
        *(({"to": at(1, 1), "feet": feet}, "link.bad-argument") for feet in (nan, inf, "loud", [])),
        *(({"to": to}, "link.bad-argument") for to in ("here", [1], [nan, 1], {"x": 1})),
        ({"feet": 30}, "noise.refusal.no-place"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(args, refusal):
    outcome = Play(guard(2, 1), options={"reactions": "auto"}).gm("noise", **args)
    assert (outcome.answer.ok, codes(outcome.answer)) == (False, [refusal])
    assert (outcome.requests, outcome.edits) == ([], [])


@pytest.mark.parametrize("action", ["noise", "spread", *REACTIONS])
def test_a_player_makes_no_noise_at_will_and_moves_no_guard(action):
    assert codes(Play(rogue(0, 0)).player(action, "rogue", to=at(1, 1)).answer) == ["refusal.gm-only"]


@pytest.mark.parametrize("rules", EVERY_SET)
def test_a_thrown_stone_is_heard_where_it_lands_and_the_thrower_sneaks_on(rules):
    play = Play(rogue(1, 1), guard(19, 1), guard(1, 9, id="other"), rules=rules, light="dark")
    play.hide("rogue", 30)
    outcome = play.player("throw", "rogue", to=[1300, 100])
    assert named(new_card(outcome)) == ["guard"]
    assert not any(isinstance(request, Card) for request in outcome.requests)
    assert text(outcome.answer) == "rogue throws something."
    assert "heard" not in outcome.answer.data
    assert play["rogue"].sneak
    assert play.state("guard", "rogue") == "unnoticed"


def test_the_gm_is_told_of_a_throw_that_only_friends_hear():
    outcome = Play(rogue(1, 1), hero("squire", 9, 1, is_player_character=False)).player("throw", "rogue", to=at(9, 2))
    assert (sign_cards(outcome), text(card(outcome))) == ([], "rogue throws something. Heard by: squire.")


@pytest.mark.parametrize(
    ("to", "values", "refusal"),
    [((14, 1), {}, "too-far"), ((1, 5), {}, "no-line"), ((2, 1), {"conditions": ["sleeping"]}, "cannot-throw")],
)
def test_a_throw_needs_sixty_feet_a_line_and_an_arm(to, values, refusal):
    outcome = Play(rogue(1, 1, **values), guard(*to), wall(0, 3.5, 4, 3.5)).player("throw", "rogue", to=at(*to))
    assert (codes(outcome.answer), outcome.requests) == ([f"noise.refusal.{refusal}"], [])


def test_a_thrower_learns_nothing_of_a_secret_door_or_of_who_is_behind_it():
    answers = []
    lurker = guard(7, 1, sneak=Sneak("lurking", 30))
    for rest in ([*corridor(5.5, door=Door.SECRET), lurker], [*corridor(), wall(5.5, 0.5, 5.5, 1.5)]):
        answers.append(Play(rogue(1, 1), *rest, grid="gridless").player("throw", "rogue", to=at(4, 1)).answer)
    assert answers[0] == answers[1]
    assert max(x for x, _, _ in answers[0].data["spaces"]) == 500


@pytest.mark.parametrize(
    ("rules", "values", "verbal", "noticed"),
    [
        ("homebrew", {}, True, ["guard"]),
        ("dnd5e-2024", {}, False, None),
        ("dnd5e-2014", {"conditions": ["silenced"]}, True, None),
        ("pf2e", {}, False, ["guard"]),
    ],
)
def test_a_spoken_spell_carries_thirty_feet(rules, values, verbal, noticed):
    play = Play(hero("mage", 1, 1, **values), guard(7, 1), guard(8, 1, id="far"), rules=rules)
    assert [named(each) for each in sign_cards(play.deed("mage", "spell", verbal=verbal))] == [noticed] * bool(noticed)
    assert sign_cards(play.deed("far", "spell", verbal=True)) == []  # a friend's


def in_the_bushes(x=1):
    """Cover 8, with 5 more in loud sounds. The guard's passive Perception is 7, or 12 once the test sharpens it."""
    play = Play(rogue(x, 1), guard(x, 6, passive_bonus=-5), zone(0, 0, 39, 2, cover=8))
    play.hide("rogue")
    return play


def stealth(play):
    return play.explain("guard", "rogue").stealth


@pytest.mark.parametrize(("feet", "x", "total"), [(120, 25, 13), (120, 26, 8), (115, 2, 8)])
def test_in_the_homebrew_a_loud_noise_helps_those_within_its_reach(feet, x, total):
    play = in_the_bushes()
    play.gm("noise", to=at(x, 1), feet=feet)
    assert stealth(play) == total


def test_outside_combat_it_covers_the_next_move_and_no_more():
    play = in_the_bushes()
    play.gm("noise", to=at(1, 1), feet=120)
    play.set("guard", passive_bonus=0)
    play.apply(wall(8.5, 3, 8.5, 9), wall(8.5, 3, 39, 3))
    assert play.move("rogue", (20, 1)).findings == []  # in the guard's view for the first half
    assert stealth(play) == 8


def test_in_combat_it_lasts_until_that_turn_comes_round_and_holds_only_within_its_reach():
    play = in_the_bushes()
    play.turn("guard")
    play.gm("noise", to=at(26, 1), feet=120)
    totals = [stealth(play)]
    for step in (
        lambda: play.turn("rogue", 2),
        lambda: play.move("rogue", (2, 1)),
        lambda: play.move("rogue", (3, 1)),
        lambda: play.turn("guard", 2),
    ):
        step()
        totals.append(stealth(play))
    assert totals == [8, 8, 13, 13, 8]
    play.gm("noise", to=at(1, 1), feet=300)
    play.apply(Removed("combat", "fight"))
    assert stealth(play) == 8
