"""Hide, Sneak, Seek, Point Out, Take Cover and attacks, after initiative."""

import pytest

from bridge.protocol.wording import word
from rules.model.outcome import Roll
from rules.model.scene import Sneak
from tests.rules.pf2e.pathfinder import fight, goblin, perception, rogue
from tests.rules.playing import buttons, card, codes, hero, text, wall, zone

BUSHES = zone(0, 0, 0, 4, "bushes", cover=12)


def visible(*things, at=(0, 0), enemy=None, **settings):
    return fight(rogue(*at, sneak=None, initiative=perception(10)), goblin(4, 0, **enemy or {}), *things, **settings)


def hidden(*things, **settings):
    play = visible(*things or [BUSHES], **settings)
    play.check("rogue", "hide", 30)
    assert play.state("goblin", "rogue") == "hidden"
    return play


def undetected(*things, **settings):
    play = hidden(*things, **settings)
    play.check("rogue", "sneak", 30)
    assert play.state("goblin", "rogue") == "undetected"
    return play


@pytest.mark.parametrize(
    ("cover", "light", "total", "die", "state"),
    [
        (12, "bright", 10, None, "hidden"),
        (12, "bright", 9, None, "observed"),
        (16, "bright", 8, None, "hidden"),
        (8, "bright", 30, None, "observed"),
        (None, "bright", 30, None, "observed"),
        (None, "dim", 12, None, "hidden"),
        (None, "dim", 11, None, "observed"),
        (None, "dim", 11, 20, "hidden"),
        (None, "dim", 12, 1, "observed"),
    ],
)
def test_hide_needs_cover_or_concealment_and_a_success(cover, light, total, die, state):
    play = visible(zone(0, 0, 0, 0, cover=cover), light=light)
    outcome = play.check("rogue", "hide", total, die)
    assert play.state("goblin", "rogue") == state
    assert outcome.requests == [card(outcome)]


@pytest.mark.parametrize(("cover", "total", "is_said"), [(None, 30, True), (8, 30, True), (12, 1, False)])
def test_why_tells_a_hide_that_lacked_cover_from_one_that_rolled_low(cover, total, is_said):
    play = visible(zone(0, 0, 0, 0, cover=cover))
    play.check("rogue", "hide", total)
    why = play.explain("goblin", "rogue")
    assert (why.state, "pf2e.reason.exposed" in [line.code for line in why.reasons]) == ("observed", is_said)


@pytest.mark.parametrize("total", [-10, 30])
def test_hide_leaves_the_hidden_and_the_undetected_as_they_are(total):
    for play, state in ((hidden(), "hidden"), (undetected(), "undetected")):
        play.check("rogue", "hide", total)
        assert play.state("goblin", "rogue") == state


@pytest.mark.parametrize(("action", "check"), [("hide", "stealth"), ("sneak", "stealth"), ("search", "perception")])
def test_a_players_rolls_are_secret(action, check):
    (roll,) = hidden().player(action, "rogue").answer.rolls
    assert (roll.check, roll.secret, roll.deed["kind"]) == (check, True, action)


@pytest.mark.parametrize("start", [hidden, undetected])
@pytest.mark.parametrize(("total", "state"), [(10, "undetected"), (9, "hidden"), (1, "hidden"), (0, "observed")])
def test_sneak_in_cover_has_its_three_results(start, total, state):
    play = start()
    play.move("rogue", (0, 2))
    play.check("rogue", "sneak", total)
    assert play.state("goblin", "rogue") == state


def test_only_a_mark_where_it_set_out_shows_until_the_sneak_is_rolled():
    play = hidden()
    moved = play.move("rogue", (0, 2))
    assert play.state("goblin", "rogue") == "undetected"
    assert play.verdict("rogue").last_known["goblin"][:2] == (0, 0)
    assert buttons(card(moved, "rogue")) == ["sneak", "acted"]
    assert codes(card(moved)) == []


def test_a_sneak_of_five_feet_leaves_the_mark_where_it_set_out():
    play = hidden()
    assert buttons(card(play.move("rogue", (0, 1)), "rogue")) == ["sneak", "step"]
    assert play.state("goblin", "rogue") == "undetected"
    play.check("rogue", "sneak", 30)
    assert play.verdict("rogue").last_known["goblin"][:2] == (0, 0)


def test_one_that_was_only_heard_leaves_no_mark_on_the_space_that_it_sneaks_to():
    play = visible(light="dark")
    play.move("rogue", (0, 2))
    play.check("rogue", "sneak", 30)
    assert (play.state("goblin", "rogue"), play.verdict("rogue").last_known) == ("undetected", {})


def test_a_sneak_back_into_earshot_of_one_who_had_found_it_shows_no_marker():
    play = visible(light="dark")
    play.check("rogue", "hide", 0)
    play.move("goblin", (7, 0))
    play.move("rogue", (2, 0))
    assert play.state("goblin", "rogue") == "undetected"
    play.check("rogue", "sneak", 30)
    assert play.verdict("rogue").last_known["goblin"][:2] == (0, 0)


@pytest.mark.parametrize("settle", [lambda play: play.player("step", "rogue"), lambda play: play.turn("goblin", 3)])
def test_a_step_keeps_the_hider_hidden_with_no_roll(settle):
    play = hidden()
    play.move("rogue", (0, 1))
    assert settle(play).requests == []
    assert play.state("goblin", "rogue") == "hidden"


def test_ten_feet_are_no_step():
    play = hidden()
    play.move("rogue", (0, 2))
    assert not play.player("step", "rogue").answer.ok


def test_a_move_that_is_cut_short_counts_only_what_was_walked_and_shows_the_mover():
    play = fight(rogue(0, 0, sneak=None), goblin(3, 0), light="dark")
    play.check("rogue", "hide", 0)
    play.check("goblin", "sneak", 30)
    outcome = play.move("rogue", (5, 0))
    assert "has moved 10 ft" in text(card(outcome, "rogue"))
    assert "pf2e.card.too-far" not in codes(card(outcome))
    assert play.states() == {"rogue": {"goblin": "hidden"}, "goblin": {"rogue": "hidden"}}


def test_a_move_that_nobody_rolled_for_is_rolled_once_when_the_turn_ends():
    play = hidden()
    play.move("rogue", (0, 2))
    assert play.turn("goblin", 3).requests == [Roll("rogue", "stealth", secret=True, deed={"kind": "sneak"})]
    assert play.turn("rogue", 4).requests == []


def test_the_gm_is_told_of_more_than_half_speed():
    assert codes(card(hidden().move("rogue", (0, 3)))) == []
    assert codes(card(hidden().move("rogue", (0, 4)))) == ["pf2e.card.too-far"]


def test_sneak_does_nothing_against_one_who_observed_it_at_the_start():
    play = visible(BUSHES)
    play.move("rogue", (0, 2))
    play.check("rogue", "sneak", 40)
    assert play.state("goblin", "rogue") == "observed"


def test_sneak_may_cross_open_ground_but_then_has_no_cover_bonus():
    for total, state in ((12, "undetected"), (11, "hidden")):
        play = hidden(zone(0, 0, 0, 0, "here", cover=12), zone(0, 3, 0, 3, "there", cover=12))
        play.move("rogue", (0, 3))
        play.check("rogue", "sneak", total)
        assert play.state("goblin", "rogue") == state


@pytest.mark.parametrize("start", [hidden, undetected])
def test_ending_a_move_in_the_open_is_observed_with_no_roll(start):
    play = start()
    play.move("rogue", (-2, -1))
    assert play.state("goblin", "rogue") == "observed"
    play.check("rogue", "sneak", 40)
    assert play.state("goblin", "rogue") == "observed"


def test_an_enemy_who_walks_round_the_cover_observes_the_hider_and_undo_takes_it_back():
    play = hidden(zone(1, 0, 1, 0, cover=12))
    play.move("goblin", (4, 3), (0, 3))
    assert play.state("goblin", "rogue") == "observed"
    play.gm("undo")
    assert play.state("goblin", "rogue") == "hidden"


@pytest.mark.parametrize(
    ("light", "sneak", "enemy"), [("dark", [], []), ("bright", ["invisible"], []), ("bright", [], ["blinded"])]
)
@pytest.mark.parametrize(("total", "state"), [(12, "undetected"), (-5, "hidden")])
def test_one_that_cannot_be_observed_needs_no_cover_and_is_hidden_at_worst(light, sneak, enemy, total, state):
    play = fight(rogue(0, 0, sneak=None, conditions=sneak), goblin(4, 0, conditions=enemy), light=light)
    play.move("rogue", (0, 2))
    play.check("rogue", "sneak", total)
    assert play.state("goblin", "rogue") == state


@pytest.mark.parametrize(("cover", "needed"), [(8, 10), (12, 8), (16, 8)])
def test_take_cover_raises_cover_one_step_for_hide(cover, needed):
    for total, state in ((needed, "hidden"), (needed - 1, "observed")):
        play = visible(zone(0, 0, 0, 0, cover=cover))
        play.player("cover", "rogue")
        play.check("rogue", "hide", total)
        assert play.state("goblin", "rogue") == state


@pytest.mark.parametrize("teleport", [False, True])
def test_a_granted_cover_stays_behind_however_the_token_leaves(teleport):
    play = fight(rogue(0, 0, sneak=Sneak("hiding", cover=12)), goblin(4, 0))
    assert play["rogue"].sneak.cover == 12
    play.move("rogue", (0, 1), teleport=teleport)
    assert play["rogue"].sneak.cover is None


def test_take_cover_never_helps_a_sneak_and_ends_with_a_move():
    play = hidden()
    play.player("cover", "rogue")
    play.check("rogue", "sneak", 9)
    assert play.state("goblin", "rogue") == "hidden"
    play.move("rogue", (0, 1))
    play.check("rogue", "hide", 9)
    assert play.explain("goblin", "rogue").stealth == 11


@pytest.mark.parametrize(
    ("start", "total", "state"),
    [
        (undetected, 14, "undetected"),
        (undetected, 15, "hidden"),
        (undetected, 25, "observed"),
        (hidden, 14, "hidden"),
        (hidden, 15, "observed"),
        (hidden, 25, "observed"),
    ],
)
def test_seek_is_against_the_stealth_dc_for_that_seeker_alone(start, total, state):
    play = start(BUSHES, goblin(4, 1, "other"))
    before = play.state("other", "rogue")
    play.check("goblin", "search", total)
    assert (play.state("goblin", "rogue"), play.state("other", "rogue")) == (state, before)


def test_seek_gives_hidden_at_best_through_an_imprecise_sense_or_against_the_invisible():
    in_the_dark, invisible = undetected(light="dark"), undetected()
    invisible.set("rogue", conditions=["invisible"])
    for play in (in_the_dark, invisible):
        play.check("goblin", "search", 40)
        assert play.state("goblin", "rogue") == "hidden"


def test_seek_covers_thirty_feet_or_a_burst_round_a_target_or_what_the_gm_says():
    for area, state in (({}, "hidden"), ({"targets": ("rogue",)}, "observed"), ({"feet": 35}, "observed")):
        play = hidden(zone(-3, 0, -3, 0, cover=12), at=(-3, 0))
        play.check("goblin", "search", 20, **area)
        assert play.state("goblin", "rogue") == state
    assert not play.player("search", "rogue", feet=60).answer.ok


def ambushed(*allies):
    play = fight(rogue(4, 0, sneak=None), goblin(0, 0), BUSHES, *allies)
    play.check("goblin", "hide", 30)
    play.check("goblin", "sneak", 30)
    return play


def test_a_seeking_player_learns_neither_the_roll_nor_the_name():
    play = ambushed()
    assert text(card(play.check("rogue", "search", 3), "rogue")) == "rogue searches, and finds nobody new."
    assert text(card(play.check("rogue", "search", 17), "rogue")) == "rogue searches, and finds: someone unseen."


def test_a_seek_tells_the_gm_each_result_once_and_counts_the_unseen_for_the_player():
    play = ambushed(goblin(0, 1, "second"), goblin(0, 2, "clumsy", stealth=-3))
    for token in ("second", "clumsy"):
        play.check(token, "hide", 30)
        play.check(token, "sneak", 30)
    outcome = play.check("rogue", "search", 17)
    assert text(card(outcome, "rogue")) == "rogue searches, and finds: clumsy, 2 unseen creatures."
    assert codes(card(outcome)) == ["card.found"] * 3
    assert "second is found by rogue (Seek, Perception 17 against Stealth DC 15: now hidden)." in text(card(outcome))


def test_a_seek_by_a_vague_sense_gives_the_player_a_trace_and_the_gm_the_name():
    nose = rogue(4, 0, sneak=None, conditions=["blinded", "deafened"], senses={"scent": 30})
    play = fight(nose, goblin(0, 0, sneak=Sneak("waiting")))
    outcome = play.check("rogue", "search", 17)
    assert text(card(outcome, "rogue")) == "rogue searches, and finds: a trace of someone."
    assert text(card(outcome)) == "rogue senses goblin (Seek, Perception 17 against Stealth DC 15: now undetected)."


def test_a_seek_calls_perception_by_pathfinders_russian_name():
    play = ambushed()
    for total in (3, 17):
        (line,) = card(play.check("rogue", "search", total)).lines
        assert f"Внимание {total}" in word(line, "ru")


def test_point_out_makes_it_hidden_to_allies_who_see_the_pointer_and_the_deaf_must_roll():
    allies = hero("near", 4, 1), hero("deaf", 4, 2, conditions=["deafened"]), hero("away", 8, 0)
    play = ambushed(*allies, wall(6.5, -9, 6.5, 9))
    assert not play.player("point", "rogue").answer.ok
    play.check("rogue", "search", 15)
    rolls = [each for each in play.player("point", "rogue").requests if isinstance(each, Roll)]
    assert play.states() == {"goblin": {"rogue": "hidden", "near": "hidden", "deaf": "undetected"}}
    for total, state in ((14, "undetected"), (15, "hidden")):
        play.roll(rolls, total)
        assert play.state("deaf", "goblin") == state


def test_speech_turns_undetected_into_hidden_for_those_who_hear():
    play = undetected(BUSHES, goblin(9, 0, "far"))
    play.player("speak", "rogue")
    assert play.states() == {"rogue": {"goblin": "hidden", "far": "undetected"}}


@pytest.mark.parametrize(
    "give_away",
    [
        lambda play: play.check("goblin", "search", 15),
        lambda play: play.player("speak", "rogue"),
        lambda play: play.check("rogue", "sneak", 9),
        lambda play: (play.set("rogue", conditions=["invisible"]), play.deed("rogue", "attack"))[1],
    ],
)
def test_undo_takes_back_that_a_sneak_became_hidden(give_away):
    play = undetected()
    marks = play.verdict("rogue").last_known
    told = card(give_away(play))
    assert play.state("goblin", "rogue") == "hidden"
    play.press(told, "undo")
    assert play.state("goblin", "rogue") == "undetected"
    assert play.verdict("rogue").last_known == marks


def test_undo_goes_back_one_step_at_a_time():
    play = ambushed(hero("near", 4, 1))
    play.check("rogue", "search", 15)
    play.player("point", "rogue")
    play.check("rogue", "search", 15)
    for states in (("hidden", "hidden"), ("hidden", "undetected"), ("undetected", "undetected")):
        assert play.gm("undo").answer.ok
        assert (play.state("rogue", "goblin"), play.state("near", "goblin")) == states
    assert not play.gm("undo").answer.ok


def test_undo_of_a_botched_sneak_leaves_it_as_hidden_as_it_was():
    play = hidden()
    play.check("rogue", "sneak", 0)
    play.gm("undo")
    assert play.state("goblin", "rogue") == "hidden"


def test_undo_does_not_reach_past_a_later_hide():
    play = undetected()
    play.check("goblin", "search", 15)
    play.check("goblin", "search", 15)
    play.check("rogue", "hide", 30)
    assert not play.gm("undo").answer.ok
    assert play.state("goblin", "rogue") == "hidden"


@pytest.mark.parametrize("kind", ["attack", "act", "spell"])
def test_any_other_action_ends_hiding_but_the_invisible_are_only_hidden(kind):
    play = undetected()
    play.deed("rogue", kind)
    assert play["rogue"].sneak is None
    play = undetected()
    play.set("rogue", conditions=["invisible"])
    play.deed("rogue", kind)
    assert play.state("goblin", "rogue") == "hidden"


def test_the_stride_button_ends_hiding_but_leaves_the_invisible_hidden():
    play = undetected()
    stride = card(play.move("rogue", (0, 2)), "rogue").buttons[-1]
    assert play.player(stride.action, *stride.tokens).answer.ok
    assert play["rogue"].sneak is None

    play = ambushed()
    play.set("goblin", conditions=["invisible"])
    play.press(card(play.move("goblin", (0, 4))), stride.action)
    assert play.states() == {"goblin": {"rogue": "hidden"}}
    assert not [each for each in play.turn("goblin", 3).requests if isinstance(each, Roll)]


def test_an_ability_in_the_chat_ends_hiding_only_at_the_gms_word():
    play = undetected()
    asked = card(play.deed("rogue", "item"))
    assert play.state("goblin", "rogue") == "undetected"
    play.press(asked, "acted")
    assert play["rogue"].sneak is None


@pytest.mark.parametrize(("start", "is_off_guard"), [(visible, False), (hidden, True), (undetected, True)])
def test_the_target_is_off_guard_to_an_attacker_that_it_does_not_observe(start, is_off_guard):
    told = codes(card(start().deed("rogue", "attack", targets=("goblin",)), "rogue"))
    assert told == ["pf2e.card.off-guard"] * is_off_guard


@pytest.mark.parametrize(("light", "dc"), [("dim", 5), ("dark", 11)])
def test_the_attacker_is_offered_the_flat_check(light, dc):
    play = visible(light=light, enemy={"senses": {"darkvision": 60}})
    (button,) = card(play.deed("rogue", "attack", targets=("goblin",)), "rogue").buttons
    rolls = play.player(button.action, *button.tokens, **button.args).answer.rolls
    assert codes(card(play.roll(rolls, dc), "rogue")) == ["pf2e.card.flat-passed"]
    assert codes(card(play.roll(rolls, dc - 1), "rogue")) == ["pf2e.card.flat-failed"]


def test_aiming_offers_the_flat_check_once_and_neither_ends_hiding_nor_tells_of_off_guard():
    play = undetected(light="dark")
    aimed = card(play.deed("rogue", "aim", targets=("goblin",)), "rogue")
    assert (codes(aimed), [button.args for button in aimed.buttons]) == (["pf2e.card.flat"], [{"dc": 11}])
    assert play.state("goblin", "rogue") == "undetected"
    assert codes(card(play.deed("rogue", "aimed-attack", targets=("goblin",)), "rogue")) == ["pf2e.card.off-guard"]
    assert play["rogue"].sneak is None


def test_the_flat_check_against_an_undetected_target_is_the_gms():
    outcome = ambushed().deed("rogue", "attack", targets=("goblin",))
    assert codes(card(outcome, "rogue")) == []
    assert [button.args for button in card(outcome).buttons] == [{"dc": 11}]


def test_one_that_vanishes_is_hidden_to_those_who_watched_however_far_off():
    play = visible(goblin(20, 0, "far"), goblin(0, 20, "blind", conditions=["blinded"]))
    play.set("rogue", conditions=["invisible"])
    assert play.states() == {"rogue": {"goblin": "hidden", "far": "hidden"}}
    play.set("rogue", conditions=[])
    assert play.states() == {"rogue": {"goblin": "observed", "far": "observed"}}


def test_a_hide_rolled_with_no_service_is_judged_when_it_is_written():
    for total, state in ((10, "hidden"), (9, "observed")):
        play = visible(BUSHES)
        play.hide("rogue", total)
        assert play.state("goblin", "rogue") == state


def test_a_player_is_told_light_and_cover_but_no_secret_roll():
    assert text(hidden().player("why", "rogue").answer) == (
        "rogue is sneaking. Light here: bright. Against goblin: standard cover. rogue has found nobody in hiding."
    )


def test_the_gm_who_reads_a_players_card_is_not_told_of_off_guard_again():
    assert "pf2e.card.off-guard" not in codes(card(hidden().deed("rogue", "attack", targets=("goblin",))))
    assert "pf2e.card.off-guard" in codes(card(ambushed().deed("goblin", "attack", targets=("rogue",))))
