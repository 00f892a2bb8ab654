"""Moves are judged along their whole path, and end where they run into someone."""

import pytest

from rules.model.memory import Spot
from rules.model.outcome import Move
from tests.rules.playing import Play, buttons, card, codes, door, goblin, guard, hero, lamp, rogue, text, wall

RULES = ["homebrew", "dnd5e-2014", "dnd5e-2024"]


def corridor(*more, **settings):
    """A dark corridor along x = 0. A lit room lies east of it, behind an open door at y = 0."""
    room = [wall(1.5, -20, 1.5, -0.5), door(1.5, -0.5, 1.5, 0.5, is_open=True), wall(1.5, 0.5, 1.5, 20)]
    return Play(*room, lamp(5, 0, bright=30), *more, light="dark", **settings)


@pytest.mark.parametrize("rules", RULES)
def test_crossing_a_lit_doorway_gives_a_sneak_away_though_it_ends_in_the_dark(rules):
    play = corridor(rogue(1, -4), guard(9, 0), rules=rules)
    play.hide("rogue", 25)
    news = card(play.move("rogue", (1, 4)))
    assert "crossing the doorway, at space 4" in text(news)
    assert play.state("guard", "rogue") == "undetected"
    play.press(news, "set-back")
    assert (play.place("rogue"), play.state("guard", "rogue")) == ((1, 0), "observed")


def test_the_same_doorway_is_crossed_unseen_while_the_guard_looks_away():
    play = corridor(rogue(1, -4), guard(9, 0, vision_angle=120, facing=0))
    play.hide("rogue", 25)
    assert not play.move("rogue", (1, 4)).requests


@pytest.mark.parametrize(("turns", "has_seen"), [(True, True), (False, False), (None, False)])
def test_a_guard_who_ends_facing_as_he_began_looks_along_each_leg_only_if_foundry_turned_him(turns, has_seen):
    play = Play(rogue(0, -12), guard(0, 0, vision_angle=60, facing=0), light="bright")
    play.hide("rogue", 25)
    play.move("guard", (0, -4), (4, -4), turns=turns)
    assert (play.state("guard", "rogue") != "unnoticed") is has_seen


def test_a_teleport_and_an_undone_move_have_no_path():
    play = corridor(rogue(1, -4), guard(9, 0))
    play.hide("rogue", 25)
    assert not play.move("rogue", (1, 4), teleport=True).requests
    assert not play.set("rogue", at=(1, -4)).requests
    assert play.state("guard", "rogue") == "unnoticed"


def test_a_path_follows_its_corners():
    play = Play(rogue(0, -4), guard(20, 0), lamp(0, 0, bright=5), light="dark")
    play.hide("rogue", 25)
    assert not play.move("rogue", (-3, -4), (-3, 4), (0, 4)).findings
    assert "card.on-the-way" in codes(card(play.move("rogue", (0, -4))))


def test_a_path_is_judged_every_half_space():
    play = Play(rogue(0, -4), guard(20, 0), lamp(0, 0.5, bright=1), light="dark")
    play.hide("rogue", 25)
    assert play.move("rogue", (0, 4)).findings


def test_a_moving_observer_looks_along_its_whole_path():
    play = corridor(guard(1, -4), rogue(9, 0))
    play.hide("rogue", 25)
    news = card(play.move("guard", (1, 4)))
    assert codes(news) == ["card.found", "card.in-doorway"]
    assert play.verdict("rogue").last_known == {"guard": Spot(900, 0)}
    play.press(news, "set-back")
    assert play.state("guard", "rogue") == "observed"


def test_a_token_found_on_its_way_is_drawn_from_that_point_on():
    play = Play(goblin(0, 0), rogue(20, 0), lamp(0, 6, bright=10), light="dark")
    play.hide("goblin", 25)
    play.move("goblin", (0, 6))
    assert play.verdict("goblin").found_at == {"rogue": Spot(0, 400)}


def test_a_finding_at_the_end_of_a_move_offers_no_way_back_there():
    play = Play(goblin(0, 0), rogue(20, 0), lamp(0, 6, bright=1), light="dark")
    play.hide("goblin", 25)
    outcome = play.move("goblin", (0, 6))
    assert outcome.findings
    assert "set-back" not in buttons(card(outcome))


def test_a_torch_carried_past_gives_a_sneak_away_to_a_third_token():
    torch = lamp(0, 0, bright=10).glow
    play = Play(goblin(0, 0), rogue(20, 0), goblin(-2, -9, id="bearer", glow=torch), light="dark")
    play.hide("goblin", 25)
    play.move("bearer", (-2, 9))
    assert play.state("rogue", "goblin") == "undetected"


def test_twenty_sneaks_seen_on_one_move_make_one_short_card():
    band = [goblin(x, -4, id=f"goblin{x}") for x in range(20)]
    play = Play(*band, rogue(10, 30), lamp(10, 20, bright=100), light="dark")
    play.apply(*(play.hidden(each.id, 25) for each in band))
    outcome = play.apply(*(play.walked(each.id, (x, 9)) for x, each in enumerate(band)))
    assert (len(outcome.findings), len(outcome.requests)) == (20, 1)
    assert codes(card(outcome)).count("card.on-the-way") == 8
    assert buttons(card(outcome)).count("reroll") == 1


@pytest.mark.parametrize("rules", RULES)
def test_a_token_that_runs_into_an_undetected_one_stops_short_and_each_finds_the_other(rules):
    play = Play(rogue(0, 0), goblin(4, 0, senses={}), light="dark", rules=rules)
    play.apply(play.hidden("rogue", 25), play.hidden("goblin", 25))
    outcome = play.move("rogue", (8, 0))
    assert play.place("rogue") == (3, 0)
    assert (play.state("rogue", "goblin"), play.state("goblin", "rogue")) == ("hidden", "hidden")
    assert "card.ran-into" in codes(card(outcome))
    play.press(card(outcome), "undo")
    assert play.place("rogue") == (0, 0)
    assert play.state("rogue", "goblin") == "unnoticed"


def test_two_sneaks_that_head_for_one_space_together_run_into_each_other():
    play = Play(rogue(0, 0), goblin(6, 0, senses={}), light="dark")
    play.apply(play.hidden("rogue", 25), play.hidden("goblin", 25))
    play.apply(play.walked("rogue", (3, 0)), play.walked("goblin", (3, 0)))
    assert (play.place("rogue"), play.place("goblin")) == ((3, 0), (4, 0))
    assert play.state("goblin", "rogue") == "hidden"


def test_a_guard_who_walks_into_a_sneak_stops_too():
    play = Play(rogue(0, 0), guard(3, 3), light="dark")
    play.hide("rogue", 25)
    play.move("guard", (-3, -3))
    assert (play.place("guard"), play.state("guard", "rogue")) == ((1, 1), "hidden")


def test_a_corpse_that_is_stumbled_over_finds_nobody():
    play = Play(rogue(0, 0, conditions=["deafened"]), guard(2, 0, conditions=["dead"]), light="dark")
    play.hide("rogue", 25)
    assert not play.move("rogue", (4, 0)).findings


@pytest.mark.parametrize(
    ("other", "result", "end"),
    [
        (goblin(2, 0, id="other"), 1, (4, 0)),
        (hero("other", 2, 0), 25, (4, 0)),
        (goblin(2, 0, id="other", off_stage=True), 25, (4, 0)),
        (goblin(1, 0, id="other"), 25, (1, 1)),
    ],
    ids=["a found enemy", "an ally", "a token off the table", "a corner"],
)
def test_nobody_runs_into(other, result, end):
    play = Play(rogue(0, 0), other, light="dark")
    play.hide("other", result)
    assert not any(isinstance(request, Move) for request in play.move("rogue", end).requests)
