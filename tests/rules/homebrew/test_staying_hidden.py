import pytest

from rules.model.outcome import Roll
from tests.rules.playing import (
    Play,
    buttons,
    bystander,
    card,
    codes,
    crowd,
    door,
    goblin,
    guard,
    hero,
    lamp,
    rogue,
    zone,
)

HEDGE = zone(-20, 0, 20, 0, cover=8)


def creeping(*more, in_combat=False, **settings):
    """Along a hedge, in a guard's view."""
    play = Play(rogue(0, 0), guard(0, 9), HEDGE, *more, **settings)
    if in_combat:
        play.turn("rogue")
    play.hide("rogue", 20)
    return play


def asks(outcome):
    return "reroll" in buttons(card(outcome))


@pytest.mark.parametrize(("speed", "spaces", "asked"), [(30, 3, False), (30, 4, True), (40, 4, False), (25, 3, True)])
def test_moving_more_than_half_your_speed_gives_the_gm_a_card_with_one_button(speed, spaces, asked):
    play = creeping()
    play.set("rogue", speed=speed)
    outcome = play.move("rogue", (spaces, 0))
    assert [(request.token, buttons(request)) for request in outcome.requests] == [(None, ["reroll"])] * asked


def test_in_combat_movement_is_summed_over_the_turn():
    play = creeping(in_combat=True)
    assert not asks(play.move("rogue", (2, 0)))
    play.turn("rogue", round=2)
    assert [asks(play.move("rogue", (x, 0))) for x in (4, 5, 6)] == [False, False, True]


def test_outside_combat_each_move_counts_alone_but_its_legs_add_up():
    play = creeping()
    assert [asks(play.move("rogue", (x, 0))) for x in (3, 6)] == [False, False]
    assert asks(play.move("rogue", (7, 0), continues=True))


def test_no_second_card_comes_while_one_waits_and_the_new_roll_starts_the_sum_afresh():
    play = creeping(in_combat=True)
    waiting = card(play.move("rogue", (4, 0)))
    assert not asks(play.move("rogue", (8, 0)))
    play.roll(play.press(waiting, "reroll").answer.rolls, 15)
    assert [asks(play.move("rogue", (x, 0))) for x in (11, 12)] == [False, True]


@pytest.mark.parametrize(("cover", "state"), [(8, "observed"), (12, "undetected")])
def test_the_new_result_replaces_the_old_with_the_cover_as_its_floor(cover, state):
    play = creeping(zone(-20, 0, 20, 0, cover=cover))
    play.roll(play.gm("reroll", "rogue").answer.rolls, 3)
    assert (play["rogue"].sneak.result, play.state("guard", "rogue")) == (3, state)


def test_a_new_check_shakes_off_nobody_who_has_found_the_hider():
    play = creeping()
    play.deed("guard", "search", total=21)
    play.roll(play.gm("reroll", "rogue").answer.rolls, 30)
    assert play.state("guard", "rogue") == "observed"


def test_a_sheet_roll_that_the_gm_allows_answers_the_waiting_card():
    play = creeping(in_combat=True)
    play.move("rogue", (4, 0))
    sneak = play["rogue"].sneak.id
    play.roll(play.press(card(play.player("hide", "rogue", result=14)), "hide").answer.rolls)
    assert (play["rogue"].sneak.id, play["rogue"].sneak.result) == (sneak, 14)


def test_the_option_rolls_in_secret_by_itself_or_never_asks():
    assert not creeping(options={"reroll": "never"}).move("rogue", (4, 0)).requests
    play = creeping(options={"reroll": "auto"})
    (roll,) = play.move("rogue", (4, 0)).requests
    assert (type(roll), roll.check, roll.secret) == (Roll, "stealth", True)
    play.roll([roll], 15)
    assert play.player("hide", "rogue").answer.rolls  # a refusal would tell of the secret roll


def test_no_card_comes_when_no_enemys_senses_reach_the_hider():
    play = creeping()
    play.set("guard", conditions=["blinded"])
    assert not asks(play.move("rogue", (6, 0)))
    assert not asks(play.player("object", "rogue"))


def test_the_light_exception_needs_the_whole_path_out_of_bright_light():
    play = creeping(lamp(9, 0, bright=2), light="dim")
    assert not asks(play.move("rogue", (6, 0)))
    assert asks(play.move("rogue", (12, 0)))


@pytest.mark.parametrize(("light", "asked"), [("actual", False), ("perceived", True)])
def test_darkvision_spoils_the_light_exception_only_by_the_option(light, asked):
    assert asks(creeping(goblin(1, 9), light="dim", options={"light": light}).move("rogue", (6, 0))) == asked


@pytest.mark.parametrize(
    ("dash", "spaces", "asked"), [("exempt", 12, False), ("doubles", 6, False), ("doubles", 7, True)]
)
def test_a_dash_is_exempt_or_doubles_the_limit_and_lasts_one_move(dash, spaces, asked):
    play = creeping(options={"dash": dash})
    play.set("rogue", dashing=True)
    assert asks(play.move("rogue", (spaces, 0))) == asked
    assert not play["rogue"].dashing


def test_in_combat_a_dash_lasts_for_the_turn():
    play = creeping(in_combat=True)
    play.set("rogue", dashing=True)
    assert [asks(play.move("rogue", (x, 0))) for x in (6, 12)] == [False, False]
    play.turn("guard")
    assert not play["rogue"].dashing


@pytest.mark.parametrize(
    "handle", [Play.swing, lambda play: play.deed("rogue", "tool"), lambda play: play.player("object", "rogue")]
)
def test_a_door_a_tool_or_any_object_calls_for_a_check_even_in_dim_light(handle):
    assert asks(handle(creeping(door(0.5, -0.5, 0.5, 0.5), light="dim")))


@pytest.mark.parametrize(("conditions", "asked"), [([], False), (["dead"], True)])
def test_the_nearest_token_that_is_awake_is_taken_to_have_used_a_door(conditions, asked):
    play = creeping(door(0.5, -1.5, 0.5, -0.5), hero("cleric", 1, -1, conditions=conditions))
    assert asks(play.swing()) == asked


def test_a_band_that_moves_together_shares_one_button():
    band = [goblin(x, 0, id=f"goblin{x}") for x in range(-10, 0)]
    play = Play(*band, rogue(0, 9), HEDGE)
    play.apply(*(play.hidden(each.id, 20) for each in band))
    news = card(play.apply(*(play.walked(each.id, (x, 0)) for x, each in enumerate(band))))
    assert len(play.press(news, "reroll").answer.rolls) == 10


def in_a_crowd():
    play = Play(rogue(0, 0), guard(3, 9), *crowd(0, 0))
    play.hide("rogue")
    return play, [play.walked(folk.id, (folk.body.x / 100 + 6, folk.body.y / 100)) for folk in crowd(0, 0)]


@pytest.mark.parametrize("order", ["crowd first", "one by one", "together"])
def test_a_hider_that_follows_its_crowd_keeps_the_cover_and_needs_no_check(order):
    play, folk = in_a_crowd()
    hider = play.walked("rogue", (6, 0))
    events = {
        "crowd first": [folk, [hider]],
        "one by one": [[it] for it in (*folk, hider)],
        "together": [[hider, *folk]],
    }
    for changes in events[order]:
        assert not play.apply(*changes).requests
        assert (play.explain("guard", "rogue").stealth, play.state("guard", "rogue")) == (16, "undetected")


@pytest.mark.parametrize(("size", "light"), [(8, "bright"), (6, "dim")])
def test_a_crowd_that_is_dragged_first_passes_through_a_hider_that_it_has_not_found_but_a_guard_does_not(size, light):
    folk = [*crowd(0, 0, size), bystander("straggler", -2, 0)]
    play = Play(rogue(0, 0), guard(0, 9), *folk, light=light)
    play.hide("rogue", 15)
    assert (play.state("folk1", "rogue"), play.state("straggler", "rogue")) == ("undetected", "undetected")
    assert not play.apply(*(play.walked(it.id, (it.body.x / 100 + 6, it.body.y / 100)) for it in folk)).requests
    assert "card.ran-into" in codes(card(play.move("guard", (0, -9))))


def test_hiding_again_before_following_the_crowd_keeps_its_cover():
    play, folk = in_a_crowd()
    play.apply(*folk)
    assert "guard" not in [observer.id for observer, *_ in play.hide("rogue").findings]
    assert not play.move("rogue", (6, 0)).requests


def test_a_hider_that_walks_off_ahead_of_its_crowd_is_seen_and_undo_mends_that():
    play, folk = in_a_crowd()
    news = card(play.move("rogue", (6, 0)))
    assert play.state("guard", "rogue") == "observed"
    play.press(news, "undo")
    play.apply(*folk, play.walked("rogue", (6, 0)))
    assert play.state("guard", "rogue") == "undetected"


def test_undoing_a_wrong_drag_lets_the_hider_follow_its_crowd_after_all():
    play, folk = in_a_crowd()
    play.apply(*folk)
    play.press(card(play.move("rogue", (-1, 0))), "undo")
    assert not play.move("rogue", (6, 0)).requests


def test_a_hider_that_does_not_follow_its_crowd_loses_it_with_its_next_move():
    play, folk = in_a_crowd()
    play.apply(*folk)
    play.move("rogue", (-1, 0))
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize("skill", ["persuasion", "deception", "animal-handling"])
def test_a_failed_crowd_check_takes_the_cover_away_until_the_gm_restores_it(skill):
    play, _ = in_a_crowd()
    rolls = play.gm("check", "rogue", skill=skill, dc=13).answer.rolls
    assert rolls[0].check == skill
    assert codes(card(play.roll(rolls, 13))) == ["card.check-passed"]
    failed = card(play.roll(rolls, 12))
    assert play.state("guard", "rogue") == "observed"
    play.hide("rogue")
    assert play.explain("guard", "rogue").stealth is None
    play.press(failed, "restore")
    assert play.explain("guard", "rogue").stealth == 16


def test_a_failed_check_takes_a_painted_crowd_too_and_a_new_grant_gives_cover_again():
    play = Play(rogue(0, 0), guard(0, 9), zone(-2, -2, 2, 2, cover=16))
    play.hide("rogue", cover=12)
    play.roll(play.gm("check", "rogue", skill="deception").answer.rolls, 9)
    assert play.explain("guard", "rogue").stealth is None
    play.hide("rogue", cover=12)
    assert play.explain("guard", "rogue").stealth == 12


@pytest.mark.parametrize("enemies", [[], [guard(0, 5)]], ids=["alone", "within an enemy's senses"])
@pytest.mark.parametrize(
    ("act", "is_due"),
    [
        (lambda play: play.player("object", "rogue"), True),
        (lambda play: play.swing(), True),
        (lambda play: play.move("rogue", (4, 0)), True),
        (lambda play: play.move("rogue", (3, 0)), False),
        (lambda play: (play.player("object", "rogue"), play.hide("rogue", 20)), False),
    ],
    ids=["object", "door", "long move", "short move", "hid again"],
)
def test_what_calls_for_a_new_check_lets_the_player_roll_it_once_whoever_is_near(enemies, act, is_due):
    play = Play(rogue(0, 0), door(-0.5, -0.5, 0.5, -0.5), zone(-1, -1, 5, 1, cover=12), *enemies)
    play.turn("rogue")
    play.hide("rogue", 20)
    act(play)
    rolls = play.player("reroll", "rogue").answer.rolls
    assert bool(rolls) == is_due
    play.roll(rolls, 18)
    assert codes(play.player("reroll", "rogue").answer) == ["answer.second-try"]


def test_granted_cover_survives_a_move_only_while_the_token_is_off_the_table():
    play = Play(guard(0, 0, off_stage=True))
    play.hide("guard", 10, cover=12)
    play.move("guard", (3, 0))
    assert play["guard"].sneak.cover == 12
    play.set("guard", off_stage=False)
    play.move("guard", (4, 0))
    assert play["guard"].sneak.cover is None
