"""Searching, pointing, second tries, attacks, surprise and questions: what every 5e rule set shares."""

import pytest

from bridge.protocol.wording import word
from rules.model.outcome import SetStatus
from rules.model.scene import Size
from tests.rules.playing import (
    Play,
    buttons,
    bystander,
    card,
    changed,
    codes,
    door,
    goblin,
    guard,
    hero,
    lamp,
    rogue,
    text,
    wall,
)


def ambush(*more, **settings):
    play = Play(rogue(0, 0), hero("cleric", 0, 1), goblin(4, 0), *more, **{"light": "dark"} | settings)
    play.hide("goblin", 15)
    return play


def test_a_search_finds_every_hider_in_reach_for_that_searcher_alone():
    play = ambush(goblin(0, -4, id="second"), goblin(9, 0, id="far"), goblin(-4, 0, id="sly"))
    play.apply(play.hidden("second", 12), play.hidden("far", 11), play.hidden("sly", 17))
    (roll,) = play.player("search", "rogue").answer.rolls
    assert (roll.check, roll.secret) == ("perception", False)
    outcome = play.roll([roll], 16)
    states = [play.verdict(each).states for each in ("goblin", "second", "far", "sly")]
    assert states == [{"rogue": "hidden"}, {"rogue": "hidden"}, {}, {}]
    assert text(card(outcome, "rogue")) == "rogue searches, and finds: someone unseen, someone unseen."


@pytest.mark.parametrize(("ties", "state"), [("hider", "unnoticed"), ("observer", "hidden")])
def test_a_tied_search_goes_by_the_option(ties, state):
    play = ambush(options={"ties": ties})
    play.roll(play.player("search", "rogue", result=15).answer.rolls)
    assert play.state("rogue", "goblin") == state


def test_a_search_compares_its_plain_total_and_must_beat_passive_cover_too():
    play = Play(rogue(0, 0), guard(4, 0, senses={"tremorsense": 30}))
    play.hide("rogue", 3, cover=16)
    assert not play.deed("guard", "search", total=16).findings
    assert play.deed("guard", "search", total=17).findings


@pytest.mark.parametrize("total", [1, 30])
def test_an_npcs_search_is_the_gms_alone(total):
    play = Play(rogue(0, 0), guard(4, 0), light="dark")
    play.hide("rogue", 15)
    rolls = play.gm("search", "guard").answer.rolls
    assert rolls[0].secret
    assert [request.token for request in play.roll(rolls, total).requests] == [None]


@pytest.mark.parametrize("action", ["hide", "blend", "search"])
def test_a_second_try_with_nothing_changed_waits_for_the_gms_click(action):
    play = ambush()
    play.roll(play.player(action, "rogue").answer.rolls, 12)
    again = play.player(action, "rogue")
    assert (again.answer.rolls, codes(again.answer)) == ([], ["answer.second-try"])
    (roll,) = play.press(card(again), action).answer.rolls
    assert (roll.token, roll.secret) == ("rogue", False)


@pytest.mark.parametrize("action", ["hide", "blend", "search", "reroll"])
def test_the_gm_is_asked_once_for_each_second_try_however_often_the_player_repeats_it(action):
    play = ambush()
    play.hide("rogue", 12)
    play.deed("rogue", "search", total=1)
    for _ in range(2):
        first, second = play.player(action, "rogue"), play.player(action, "rogue")
        assert (second.requests, second.answer) == ([], first.answer)
        assert "rolled" not in text(second.answer)
        play.roll(play.press(card(first), action).answer.rolls, 12)


def test_each_kind_of_second_try_gets_its_own_button():
    play = ambush()
    play.hide("rogue", 12)
    asked = [buttons(card(play.player(action, "rogue"))) for action in ("hide", "blend", "reroll") * 2]
    assert asked == [["hide"], ["blend"], ["reroll"], [], [], []]


@pytest.mark.parametrize(
    ("change", "is_new"),
    [
        (lambda play: play.move("rogue", (-1, 0)), True),
        (lambda play: play.apply(lamp(0, 0, dim=5, id="new")), True),
        (lambda play: play.swing(), True),
        (lambda play: play.move("guard", (20, 1)), True),
        (lambda play: play.move("goblin", (5, 0)), False),
    ],
    ids=["own move", "light", "door", "a seen enemy's move", "an unfound enemy's move"],
)
def test_outside_combat_only_a_change_that_the_character_can_see_earns_a_new_try(change, is_new):
    play = ambush(door(-1, -0.5, 1, -0.5), guard(20, 0), lamp(20, 0, bright=10))
    play.deed("rogue", "search", total=1)
    change(play)
    assert bool(play.player("search", "rogue").answer.rolls) == is_new


def test_in_combat_a_new_try_comes_with_a_new_turn():
    play = ambush()
    play.turn("rogue")
    play.hide("rogue", 12)
    play.move("rogue", (-1, 0))
    assert not play.player("hide", "rogue").answer.rolls
    play.turn("rogue", round=2)
    assert play.player("hide", "rogue").answer.rolls


def test_pointing_gives_allies_who_sense_the_pointer_a_marker_until_the_enemy_moves():
    play = ambush(hero("far", 0, 20))
    assert not play.player("point", "rogue").answer.ok
    play.deed("rogue", "search", total=20)
    assert play.player("point", "rogue").answer.ok
    assert play.verdict("goblin").states == {"rogue": "hidden", "cleric": "hidden"}
    play.move("goblin", (4, 1))
    assert play.verdict("goblin").states == {"rogue": "hidden", "cleric": "undetected"}


def test_pointing_tells_the_allies_to_whom_it_is_news_without_a_name():
    play = ambush(hero("scout", 1, 1, wis=9), light="dim")
    play.deed("rogue", "search", total=20)
    (news,) = play.player("point", "rogue").requests
    assert news.token == "cleric"
    assert text(news) == "rogue shows cleric where someone is hiding. Look for the marker on the map."
    assert not play.player("point", "rogue").requests


def test_pointing_with_no_ally_in_reach_says_so():
    play = ambush()
    play.set("cleric", at=(0, 20))
    play.deed("rogue", "search", total=20)
    assert codes(play.player("point", "rogue").answer) == ["answer.point-unheard"]


@pytest.mark.parametrize("rules", ["homebrew", "dnd5e-2014", "dnd5e-2024", "pf2e"])
def test_sneaks_that_die_go_on_hiding_and_the_gm_gets_one_button_to_reveal_them(rules):
    play = ambush(goblin(0, -4, id="second"), guard(20, 0), rules=rules)
    play.hide("second", 15)
    (news,) = play.apply(*(changed(play[id], conditions=["dead"]) for id in ("goblin", "second", "guard"))).requests
    assert (news.token, text(news)) == (None, "Dead, and still hiding: goblin, second.")
    assert [(button.action, button.tokens) for button in news.buttons] == [("reveal", ("goblin", "second"))]
    assert play.state("rogue", "goblin") == "unnoticed"
    assert not play.set("goblin", conditions=["dead", "prone"]).requests


def test_pointing_at_a_target_shares_only_that_one():
    play = ambush(goblin(-4, 0, id="second"))
    play.hide("second", 15)
    play.deed("rogue", "search", total=20)
    play.player("point", "rogue", targets=["second"])
    assert (play.state("cleric", "second"), play.state("cleric", "goblin")) == ("hidden", "unnoticed")


@pytest.mark.parametrize(
    ("deed", "ends"),
    [
        ({"kind": "attack"}, True),
        ({"kind": "spell", "verbal": True}, True),
        ({"kind": "spell"}, False),
        ({"kind": "attack", "sneak": "an earlier one"}, False),
    ],
)
def test_an_attack_or_a_spoken_spell_ends_sneaking(deed, ends):
    play = ambush()
    play.deed("goblin", **deed)
    assert (play["goblin"].sneak is None) == ends


def test_an_invisible_attacker_becomes_found_by_all_who_sense_it():
    play = ambush(hero("far", 0, 20), light="bright")
    play.set("goblin", conditions=["invisible"], sneak=None)
    play.hide("goblin", 15)
    play.deed("goblin", "attack")
    assert play.verdict("goblin").states == {"rogue": "hidden", "cleric": "hidden"}


def test_an_invisible_attacker_that_is_off_the_table_is_found_by_nobody():
    play = ambush()
    play.set("goblin", conditions=["invisible"], off_stage=True)
    assert not play.deed("goblin", "attack").findings


def test_attacks_are_plain_only_between_a_sneak_and_those_who_observe_it():
    play = Play(rogue(0, 0), guard(4, 0), goblin(0, 4), goblin(-4, 0, id="dull", wis=-5), light="dark")
    play.hide("rogue", 8)
    assert play.verdict("rogue").states == {"guard": "hidden", "goblin": "observed", "dull": "undetected"}
    hints = play.standings["rogue"].hints
    for tags, tag in ((hints.attacking, "advantage"), (hints.attacked, "disadvantage")):
        assert [list(tags.by.get(each, tags.default)) for each in ("guard", "goblin", "dull")] == [[tag], [], [tag]]


def test_the_gm_is_told_once_who_has_noticed_no_enemy_and_can_mark_them_surprised():
    play = ambush(hero("scout", 1, 1, wis=6), hero("fallen", 2, 2, conditions=["dead"]))
    news = card(play.turn("goblin"))
    assert text(news) == "Combat starts. These have noticed no enemy: rogue, cleric."
    marked = play.press(news, "surprise")
    assert marked.requests == [SetStatus("rogue", "surprised"), SetStatus("cleric", "surprised")]
    assert text(marked.answer) == "Marked as surprised: rogue, cleric."
    assert not play.turn("rogue").requests


def test_twenty_goblins_hide_with_one_command_and_one_card():
    band = [goblin(x, 9, id=f"goblin{x}") for x in range(20)]
    play = Play(rogue(0, 0), *band)
    asked = play.gm("hide", *(each.id for each in band), cover=12)
    assert [(roll.secret, roll.mode) for roll in asked.answer.rolls] == [(True, None)] * 20
    (news,) = asked.requests + play.roll(asked.answer.rolls, 14).requests
    assert (news.token, codes(news)) == (None, ["card.hid"])


@pytest.mark.parametrize(
    ("rules", "action", "code"),
    [
        ("homebrew", "search", "card.searches-fail"),
        ("homebrew", "reroll", "card.rerolled"),
        ("dnd5e-2024", "hide", "card.missed-dc"),
    ],
)
def test_what_a_whole_band_does_takes_one_line(rules, action, code):
    band = [goblin(x, 0, id=f"goblin{x}") for x in range(3)]
    play = Play(*band, rules=rules)
    play.apply(*(play.hidden(each.id, 20) for each in band))
    news = card(play.roll(play.gm(action, *(each.id for each in band)).answer.rolls, 7))
    (line,) = (line for line in news.lines if line.code == code)
    assert all(each.id in word(line) for each in band)


@pytest.mark.parametrize(
    ("action", "token", "args", "refusal"),
    [
        ("hide", "goblin", {}, "not-yours"),
        ("why", "no such token", {}, "not-yours"),
        ("hide", "rogue", {"cover": 16}, "gm-grants-cover"),
        ("breath", "rogue", {}, "not-sneaking"),
        ("dance", "rogue", {}, "not-in-rules"),
        *((action, "rogue", {}, "gm-only") for action in ("undo", "pin", "set-back", "ambient", "surprise", "alarm")),
        *((action, "rogue", {}, "gm-only") for action in ("check", "restore", "listen", "hint", "clue", "standdown")),
    ],
)
def test_a_player_is_refused_with_the_reason(action, token, args, refusal):
    answer = ambush().player(action, token, **args).answer
    assert (answer.ok, codes(answer), answer.rolls) == (False, [f"refusal.{refusal}"], [])


def test_why_gives_the_gm_both_sums():
    play = Play(rogue(0, 0), guard(8, 0), wall(0.5, -5, 0.5, 0.1), light="dim")
    play.hide("rogue", 5)
    answer = text(play.gm("why", "rogue").answer)
    assert "Stealth 17 (walls 12, dim light or darkness +5), passive Perception 12" in answer


def test_why_gives_a_player_only_the_cover_that_the_character_knows_of():
    play = Play(rogue(0, 0), guard(8, 0), bystander("ox", 1, 0, size=Size.LARGE), light="dim")
    play.hide("rogue", 15)
    assert "Against guard: larger creature 8." in text(play.player("why", "rogue").answer)
    play.hide("ox", 25)
    assert "Against guard: no cover." in text(play.player("why", "rogue").answer)


def test_why_says_who_was_only_told_and_what_it_leaves_out():
    play = ambush(*(hero(f"hero{x}", x, 2) for x in range(12)), guard(90, 0))
    play.deed("rogue", "search", total=20)
    play.player("point", "rogue")
    answer = text(play.gm("why", "goblin").answer)
    assert "pointed out by an ally" in answer
    assert "2 more pairs are left out." in answer
    assert codes(play.gm("why", "guard").answer) == ["why.nobody"]


def test_why_says_what_keeps_a_sneak_from_being_judged():
    play = Play(rogue(0, 0), goblin(8, 0), guard(9, 0), wall(4, -9, 4, 9))
    play.hide("goblin", 21)
    assert "nobody's senses reach it (walls or distance)" in text(play.gm("why", "goblin").answer)
    assert codes(play.gm("why", "goblin", targets=["guard"]).answer) == ["why.no-pair"]
    play.set("goblin", off_stage=True)
    assert codes(play.gm("why", "goblin").answer) == ["why.no-pair"]


def test_status_tells_only_the_gm_what_is_wrong_with_a_scene():
    play = Play(rogue(0, 0), hero("squire", 1, 0, has_numbers=False), light=None)
    answer = play.gm("status").answer
    assert codes(answer)[1:] == ["problem.unlit", "problem.no-numbers", "problem.one-side"]
    assert buttons(answer) == ["ambient"] * 3
    assert codes(play.player("status").answer) == []


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (["hide"], "refusal.no-token"),
        (["set-back", "rogue"], "refusal.incomplete"),
        (["check", "rogue"], "refusal.which-skill"),
        (["clue", "rogue"], "clues.refusal.which"),
        (["restore", "rogue"], "answer.nothing-lost"),
        (["alarm", "rogue"], "answer.alarm-unheard"),
    ],
)
def test_the_gm_is_told_why_an_order_does_nothing(order, code):
    assert codes(ambush().gm(*order).answer) == [code]
