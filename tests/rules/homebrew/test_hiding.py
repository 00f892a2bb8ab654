"""The Hide action, being seen clearly, holding your breath, and the verdict."""

import pytest

from rules.model.scene import Size, Sneak, State
from tests.rules.playing import (
    Play,
    bystander,
    card,
    codes,
    creature,
    crowd,
    door,
    goblin,
    guard,
    lamp,
    rogue,
    text,
    wall,
)

THICK_TREE = wall(0.5, -1, 0.5, 0.1)


def numbers(play, observer="guard"):
    explanation = play.explain(observer, "rogue")
    return explanation.stealth, explanation.perception, play.state(observer, "rogue")


def arriving(sneak, *things, **settings):
    """The rogue hides before the observers come, so that none of them has met it."""
    observers = [thing for thing in things if getattr(thing, "side", None) == "hostile"]
    play = Play(rogue(0, 0), *(thing for thing in things if thing not in observers), **settings)
    play.hide("rogue", **sneak)
    play.apply(*observers)
    return play


def test_a_rogue_in_a_bazaar_crowd_goes_unnoticed_by_one_guard():
    assert numbers(arriving({}, *crowd(0, 0), guard(5, 0))) == (16, 12, "unnoticed")


def test_two_guards_on_either_side_of_the_crowd_both_observe_the_rogue():
    play = arriving({}, *crowd(0, 0), guard(5, 0), guard(-5, 0, id="second"))
    assert numbers(play) == numbers(play, "second") == (11, 12, "observed")


def test_holding_its_breath_keeps_the_flanked_rogue_unnoticed():
    play = arriving({"holding_breath": True}, *crowd(0, 0), guard(5, 0), guard(-5, 0, id="second"))
    assert numbers(play) == (13, 12, "unnoticed")


def test_a_thick_tree_in_dim_light_is_the_floor_under_a_bad_roll():
    assert numbers(arriving({"result": 5}, THICK_TREE, guard(8, 0), light="dim")) == (17, 12, "unnoticed")


def test_no_roll_helps_in_the_open_in_bright_light():
    play = arriving({"result": 25}, goblin(8, 0))
    assert numbers(play, "goblin") == (25, 11, "observed")  # its 9 rose as it found the rogue


def test_a_mastiff_smells_a_rogue_in_the_dark():
    mastiff = guard(4, 0, wis=1, keen=["hearing", "smell"])
    assert numbers(arriving({"result": 18}, mastiff, light="dark")) == (18, 21, "hidden")


@pytest.mark.parametrize(("ties", "state"), [("hider", "unnoticed"), ("observer", "observed")])
def test_a_tie_goes_by_the_option(ties, state):
    assert numbers(arriving({"result": 12}, guard(8, 0), light="dim", options={"ties": ties})) == (12, 12, state)


def test_with_neither_a_roll_nor_cover_any_sense_finds_the_hider():
    assert numbers(arriving({}, guard(4, 0), light="dark")) == (None, 12, "hidden")
    assert numbers(arriving({}, guard(7, 0), light="dark")) == (None, 12, "unnoticed")


@pytest.mark.parametrize(("light", "state"), [("actual", "unnoticed"), ("perceived", "observed")])
def test_darkvision_sees_clearly_in_the_gloom_only_by_the_option(light, state):
    assert (
        arriving({"result": 15}, goblin(8, 0), light="dim", options={"light": light}).state("goblin", "rogue") == state
    )


def test_a_found_sneak_stays_found_with_no_new_card_until_it_hides_again():
    play = Play(rogue(0, 0), guard(5, 0), lamp(0, 0, bright=5), light="dark")
    play.hide("rogue", 20)
    for x, state in ((-9, "undetected"), (2, "hidden"), (0, "observed"), (2, "hidden")):
        assert not play.move("rogue", (x, 0), teleport=True).requests
        assert play.state("guard", "rogue") == state
    play.hide("rogue", 20)
    assert play.state("guard", "rogue") == "undetected"


def test_hiding_fails_against_those_who_see_clearly_and_works_against_the_rest():
    play = Play(rogue(0, 0), guard(8, 0), guard(0, 8, id="second"), THICK_TREE)
    play.roll(play.player("hide", "rogue").answer.rolls, 20)
    assert play.verdict("rogue").states == {"guard": "undetected", "second": "observed"}


@pytest.mark.parametrize(
    ("spaces", "named", "mode"),
    [(4, None, None), (8, None, "disadvantage"), (4, (), "disadvantage"), (4, ("guard", "far"), "disadvantage")],
)
def test_the_roll_has_disadvantage_when_nobody_is_named_or_a_named_place_is_unknown(spaces, named, mode):
    play = Play(rogue(0, 0), guard(spaces, 0), guard(20, 0, id="far"), light="dark")
    (roll,) = play.player("hide", "rogue", targets=["far"], named=named).answer.rolls
    assert (roll.check, roll.mode, roll.secret) == ("stealth", mode, False)


def test_an_ambush_that_the_gm_prepares_is_exempt_but_a_blind_hide_in_combat_is_not():
    play = Play(rogue(0, 0), guard(20, 0), light="dark")
    assert play.gm("hide", "guard").answer.rolls[0].mode is None
    play.turn("guard")
    assert play.gm("hide", "guard").answer.rolls[0].mode == "disadvantage"


def test_one_left_out_on_purpose_keeps_track_and_a_latecomer_is_compared_as_usual():
    play = Play(rogue(0, 0), guard(8, 0), guard(8, 1, id="ignored"), light="dim")
    assert play.player("watchers", "rogue").answer.choices == {"guard": "guard", "ignored": "ignored"}
    play.roll(play.player("hide", "rogue", named=("guard",)).answer.rolls, 20)
    play.apply(guard(8, 2, id="late"))
    assert play.verdict("rogue").states == {"guard": "undetected", "ignored": "observed"}


def test_an_enemy_that_is_only_heard_is_not_offered_and_so_is_not_left_out():
    play = Play(rogue(0, 0), door(2, -9, 2, 9), guard(4, 0), guard(-4, 0, id="seen"), light="dim")
    assert play.player("watchers", "rogue").answer.choices == {"seen": "seen"}
    play.roll(play.player("hide", "rogue", named=("seen",)).answer.rolls, 20)
    assert play.verdict("rogue").states == {"guard": "undetected", "seen": "undetected"}


@pytest.mark.parametrize(
    ("others", "mode", "is_told"),
    [
        ([guard(4, 0)], None, True),
        ([guard(4, 0), guard(4, 1, id="second")], None, True),
        ([guard(4, 0), guard(-4, 0, id="seen")], None, False),
        ([guard(8, 0)], "disadvantage", False),
        ([guard(4, 0, off_stage=True)], "disadvantage", False),
    ],
)
def test_a_player_is_told_of_someone_heard_only_where_that_spares_the_disadvantage(others, mode, is_told):
    play = Play(rogue(0, 0), door(2, -9, 2, 9), *others, light="dim")
    heard = "rogue hears or senses someone out of sight, and so has someone to hide from."
    answer = play.player("hide", "rogue").answer
    assert (answer.rolls[0].mode, text(answer)) == (mode, heard * is_told)
    assert text(play.player("why", "rogue").answer).count(heard) == is_told


def test_a_new_check_that_the_gm_asked_for_does_not_use_up_the_turn_s_hide():
    play = Play(rogue(0, 0), guard(8, 0), light="dim")
    play.hide("rogue", 15)
    play.turn("rogue")
    play.roll(play.gm("reroll", "rogue").answer.rolls, 16)
    assert play.player("reroll", "rogue").answer.rolls == []
    assert len(play.player("hide", "rogue").answer.rolls) == 1


def test_a_lifted_pin_leaves_no_trace():
    play = Play(rogue(0, 0), guard(20, 0), light="dark")
    play.hide("rogue", 15)
    play.set("rogue", pins={"guard": State.HIDDEN})
    play.set("rogue", pins={})
    assert (play.verdict("rogue").states, play.verdict("rogue").last_known) == ({}, {})


def test_only_those_who_have_seen_a_sneak_may_read_its_name():
    play = Play(rogue(0, 0), goblin(4, 0), guard(-4, 0), light="dark")
    play.hide("rogue", 5)
    assert (play.verdict("rogue").states["guard"], play.verdict("rogue").unseen_by) == ("hidden", ["guard"])
    play.apply(lamp(0, 0, dim=10))
    assert play.verdict("rogue").unseen_by == []


def test_a_roll_from_the_sheet_stands_unless_it_lacked_the_disadvantage():
    play = Play(rogue(0, 0), guard(4, 0), light="dark")
    (roll,) = play.player("hide", "rogue", result=17).answer.rolls
    assert (roll.check, roll.total) == (None, 17)
    play.move("guard", (9, 0))
    (roll,) = play.player("hide", "rogue", result=17).answer.rolls
    assert (roll.check, roll.at_most) == ("stealth", 17)
    assert play.player("hide", "rogue", result=17, mode="disadvantage").answer.rolls[0].total == 17


@pytest.mark.parametrize(("spaces", "mode"), [(4, "advantage"), (9, None)])
def test_an_invisible_creature_that_keeps_still_has_advantage_which_a_blind_hide_cancels(spaces, mode):
    play = Play(rogue(0, 0, conditions=["invisible"]), guard(spaces, 0), light="dark")
    assert play.player("hide", "rogue", still=True).answer.rolls[0].mode == mode


def test_keeping_still_needs_invisibility_and_a_turn_without_movement():
    play = Play(rogue(0, 0), guard(4, 0))
    play.turn("rogue")
    assert codes(play.player("hide", "rogue", still=True).answer) == ["refusal.still-needs-invisible"]
    play.move("rogue", (0, 1))
    play.set("rogue", conditions=["invisible"])
    assert codes(play.player("hide", "rogue", still=True).answer) == ["refusal.already-moved"]


@pytest.mark.parametrize(("round", "asked"), [(1, True), (2, False)])
def test_moving_in_the_turn_that_was_given_up_calls_for_a_new_check(round, asked):
    play = Play(rogue(0, 0, conditions=["invisible"]), guard(4, 0))
    play.turn("rogue")
    play.roll(play.player("hide", "rogue", still=True).answer.rolls, 20)
    play.turn("rogue", round)
    assert ("gave up moving" in text(card(play.move("rogue", (0, 1))))) == asked


def melee(*more, in_combat=True, **foe):
    """The archer sees the foe, and not the invisible rogue beside it."""
    play = Play(rogue(0, 0, conditions=["invisible"]), creature("foe", 1, 0, **foe), guard(1, 5, id="archer"), *more)
    if in_combat:
        play.turn("rogue")
    play.hide("rogue", 25)
    return play


def test_whoever_sees_the_enemy_that_a_hider_is_engaged_with_sees_the_hider_clearly():
    assert melee().state("archer", "rogue") == "hidden"


def test_being_engaged_takes_a_combat_a_conscious_enemy_and_bright_open_ground():
    assert melee(in_combat=False).state("archer", "rogue") == "undetected"
    assert melee(conditions=["unconscious"]).state("archer", "rogue") == "undetected"
    assert melee(conditions=["deafened"]).state("archer", "rogue") == "undetected"  # it never found the rogue
    assert melee(*crowd(0, 0, 8)[1:]).state("archer", "rogue") == "undetected"


def test_an_enemy_drawn_into_the_fight_gives_the_hider_away_in_its_turn():
    """The foe hears the rogue, the second sees only the foe, and the archer sees only the second."""
    play = Play(
        rogue(0, 0, conditions=["invisible"]),
        creature("foe", 1, 0, conditions=["invisible"]),
        creature("second", 1, 1, senses={"see-invisibility": 60}, vision_angle=10, facing=-90, conditions=["deafened"]),
        guard(-1, 5, id="archer"),
    )
    play.gm("alarm", "foe", "second")  # a rise in alertness would have the rogue judged again anyway
    play.turn("rogue")
    play.hide("rogue", 25)
    assert play.state("archer", "rogue") == "hidden"


@pytest.mark.parametrize(
    ("conditions", "cover", "stealth"),
    [([], None, 14), (["invisible"], None, 17), ([], 12, 12 + 5 + 3), (["invisible"], 8, 17)],
)
def test_held_breath_adds_proficiency_to_cover_or_when_invisible_to_the_roll(conditions, cover, stealth):
    play = Play(rogue(0, 0, proficiency=3, conditions=conditions), guard(4, 0), light="dim")
    play.hide("rogue", 14, cover=cover)
    play.player("breath", "rogue")
    assert play.explain("guard", "rogue").stealth == stealth


def test_held_breath_is_asked_for_on_the_next_turn_and_lapses_at_its_end_unless_repeated():
    play = Play(rogue(0, 0), guard(8, 0, wis=1))
    play.turn("rogue")
    play.hide("rogue", cover=12, holding_breath=True)
    play.player("breath", "rogue")
    assert not play.turn("guard").requests
    play.press(card(play.turn("rogue", 2), "rogue"), "breath")
    assert not play.turn("guard", 2).requests
    assert codes(card(play.turn("rogue", 3), "rogue")) == ["card.breath-due"]
    assert play.state("guard", "rogue") == "undetected"
    assert codes(card(play.turn("guard", 3), "rogue")) == ["card.breath-lapsed"]
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize(
    ("act", "holds"),
    [
        (lambda play: play.move("rogue", (0, 1)), False),
        (lambda play: play.deed("rogue", "spell"), False),
        (lambda play: play.player("object", "rogue"), False),
        (lambda play: play.move("guard", (7, 0)), True),
    ],
)
def test_outside_combat_held_breath_lapses_when_the_hider_moves_or_acts(act, holds):
    play = Play(rogue(0, 0), guard(8, 0), light="dim")
    play.hide("rogue", 20)
    play.player("breath", "rogue")
    act(play)
    assert play["rogue"].sneak.holding_breath == holds


def test_a_corpse_is_nobody_to_hide_from_but_a_neutral_can_be_named():
    play = Play(rogue(0, 0), guard(4, 0, conditions=["dead"]), bystander("baker", 0, 4))
    assert play.player("watchers", "rogue").answer.choices == {}
    assert play.player("hide", "rogue").answer.rolls[0].mode == "disadvantage"
    assert play.player("hide", "rogue", named=("baker",)).answer.rolls[0].mode is None


def test_a_hide_with_no_dice_tells_the_player_its_cover_from_the_living_enemies_in_view():
    guards = [guard(x, 8, id=f"guard{x}", name="Guard") for x in (-1, -2)]
    unnamed = [guard(0, 9, conditions=["dead"]), goblin(-8, 0, sneak=Sneak("lurking", 30, cover=16))]
    play = Play(rogue(0, 0), bystander("ox", 1, 0, size=Size.LARGE), guard(8, 0, id="Captain"), *guards, *unnamed)
    told = "Light here: bright. Against Captain: larger creature 8. Against Guard ×2: no cover."
    assert text(play.player("blend", "rogue").answer) == f"rogue relies on cover alone. {told}"
    assert text(play.player("hide", "rogue", result=17).answer) == f"rogue is sneaking with Stealth 17. {told}"
    assert text(card(play.gm("blend", "rogue"), "rogue")) == f"rogue relies on cover alone. {told}"
    assert not play.player("hide", "rogue").answer.lines
    assert not play.gm("blend", "Captain").requests


def hide_again(play, token):
    play.roll(play.gm("hide", token).answer.rolls, 14)
    return play[token].sneak


@pytest.mark.parametrize(
    ("between", "cover"),
    [
        (lambda play: None, 12),
        (lambda play: play.deed("goblin", "attack"), 12),
        (lambda play: play.set("goblin", sneak=None), 12),
        (lambda play: (play.deed("goblin", "attack"), play.move("goblin", (0, 1), (0, 0.5))), None),
        (lambda play: (play.move("goblin", (0, 1)), play.deed("goblin", "attack")), None),
        (lambda play: play.deed("goblin", "crowd-check", total=1, dc=10), None),
    ],
    ids=["nothing", "an attack", "a reveal", "an attack and a move", "a move and an attack", "a failed check"],
)
def test_a_granted_cover_serves_the_next_hide_too_until_the_token_moves(between, cover):
    play = Play(goblin(0, 0), rogue(8, 0))
    play.hide("goblin", 14, cover=12)
    between(play)
    assert hide_again(play, "goblin").cover == cover


def test_hiding_again_in_combat_neither_ends_a_held_breath_nor_makes_it_last_longer():
    play = Play(rogue(0, 0), guard(8, 0), light="dim")
    play.hide("rogue", 20)
    play.player("breath", "rogue")
    assert not hide_again(play, "rogue").holding_breath
    play.turn("rogue")
    play.player("breath", "rogue")
    assert hide_again(play, "rogue").holding_breath
    assert not play.turn("guard").requests
    assert codes(card(play.turn("rogue", 2), "rogue")) == ["card.breath-due"]
    assert hide_again(play, "rogue").holding_breath
    assert codes(card(play.turn("guard", 2), "rogue")) == ["card.breath-lapsed"]


def test_a_typed_total_that_gets_a_second_die_is_told_so():
    answer = Play(rogue(0, 0), light="dim").player("hide", "rogue", result=22).answer
    assert ([roll.at_most for roll in answer.rolls], codes(answer)) == ([22], ["answer.second-die-lower"])
