import pytest

from rules.model.memory import Spot
from rules.model.scene import Alertness
from tests.rules.playing import Play, card, codes, crowd, goblin, guard, lamp, rogue


def past_a_lamp(*more):
    play = Play(
        rogue(0, 0), guard(20, 0, alertness=Alertness.CARELESS, busy=True), lamp(0, 4, bright=5), *more, light="dark"
    )
    play.hide("rogue", 25, cover=12)
    return play


def test_undo_takes_back_a_finding_with_the_move_the_alertness_and_the_granted_cover():
    play = past_a_lamp()
    news = card(play.move("rogue", (0, 4)))
    assert (play["guard"].alertness, play["guard"].busy, play["rogue"].sneak.cover) == ("high", False, None)
    assert not card(play.press(news, "undo")).lines
    assert (play["guard"].alertness, play["guard"].busy, play["rogue"].sneak.cover) == ("careless", True, 12)
    assert (play.place("rogue"), play.verdict("rogue").states) == ((0, 0), {})


def test_the_same_mistake_is_found_again_after_an_undo():
    play = past_a_lamp()
    play.move("rogue", (0, 8))
    play.gm("undo")
    assert play.move("rogue", (0, 8)).findings


def test_a_finding_whose_cause_remains_stays_undone_until_one_of_the_two_moves():
    play = Play(rogue(0, 0), guard(20, 0), light="dark")
    play.hide("rogue", 25)
    play.apply(lamp(0, 0, bright=20))
    play.gm("undo")
    play.apply(lamp(0, 0, bright=25))
    assert play.state("guard", "rogue") == "unnoticed"
    assert "reason.excused" in [reason.code for reason in play.explain("guard", "rogue").reasons]
    play.move("guard", (19, 0))
    assert play.state("guard", "rogue") == "observed"


def test_undo_leaves_one_who_had_met_the_sneak_undetected_with_no_trace_of_the_finding():
    play = Play(goblin(0, 0), rogue(20, 0), lamp(0, 4, bright=5), light="dim")
    play.hide("goblin", 25)
    play.move("goblin", (0, 4))
    play.gm("undo")
    assert (play.verdict("goblin").states, play.verdict("goblin").found_at) == ({"rogue": "undetected"}, {})


def test_undo_takes_back_a_reveal_with_all_that_was_remembered():
    play = Play(rogue(0, 0), guard(8, 0), goblin(0, 8), light="dim")
    play.hide("rogue", 10)
    sneak = play["rogue"].sneak
    for reveal in (lambda: play.set("rogue", sneak=None), lambda: play.deed("rogue", "attack")):
        reveal()
        assert play.verdict("rogue") is None
        assert not play.gm("undo").findings
        assert play["rogue"].sneak == sneak
        assert play.verdict("rogue").states == {"guard": "observed", "goblin": "undetected"}


def test_undo_goes_back_one_event_at_a_time_and_then_says_that_nothing_is_left():
    play = Play(rogue(0, 0), guard(20, 0), guard(0, 20, id="second"), light="dim")
    play.hide("rogue", 15)
    play.deed("guard", "search", total=20)
    play.deed("second", "search", total=20)
    play.gm("undo")
    assert play.verdict("rogue").states == {"guard": "observed", "second": "undetected"}
    play.gm("undo")
    assert play.state("guard", "rogue") == "undetected"
    assert codes(play.gm("undo").answer) == ["refusal.nothing-to-undo"]


def test_undo_passes_over_what_a_crowd_saw_since_the_gm_was_never_told_of_it():
    play = past_a_lamp(rogue(90, 0, id="thief"), *crowd(90, 0))
    for folk in crowd(90, 0):
        play.set(folk.id, conditions=["blinded"])
    play.move("rogue", (0, 4))
    assert play.hide("thief").findings
    play.gm("undo")
    assert play.place("rogue") == (0, 0)


def test_a_finding_from_before_the_latest_hide_cannot_be_undone():
    play = past_a_lamp()
    play.move("rogue", (0, 8))
    play.hide("rogue", 20)
    assert not play.gm("undo").answer.ok
    assert play.place("rogue") == (0, 8)


@pytest.mark.parametrize("in_combat", [False, True])
@pytest.mark.parametrize("path", [[(0, 4)], [(0, 4), (0, 9)]], ids=["still in view", "lost again"])
def test_undo_puts_the_last_known_mark_back_so_that_it_does_not_show_where_the_sneak_now_is(path, in_combat):
    play = Play(goblin(0, 0), rogue(20, 0), lamp(0, 4, bright=5), light="dim")
    if in_combat:
        play.turn("goblin")
    play.hide("goblin", 25)
    play.move("goblin", *path)
    play.gm("undo")
    assert play.verdict("goblin").last_known == {"rogue": Spot(0, 0)}
    play.hide("goblin", 25)
    assert play.verdict("goblin").last_known == ({"rogue": Spot(0, 0)} if in_combat else {})


def test_undo_takes_back_the_name_of_a_sneak_that_had_only_been_heard():
    play = Play(goblin(0, 0), rogue(4, 0), light="dark")
    play.turn("goblin")
    play.hide("goblin", 25)
    play.apply(lamp(0, 0, bright=5))
    play.gm("undo")
    assert play.verdict("goblin").unseen_by == ["rogue"]


def past_two_guards():
    """Each guard looks at its own pool of light, at spaces 2 and 6 of the rogue's way."""
    guards = [guard(x, -9, id=id, vision_angle=10, facing=90) for id, x in (("first", 2), ("second", 6))]
    play = Play(rogue(0, 0), *guards, lamp(2, 0, bright=1), lamp(6, 0, bright=1, id="other"), light="dark")
    play.hide("rogue", 25)
    return play, card(play.move("rogue", (8, 0)))


def test_moving_a_token_back_to_where_it_was_seen_takes_back_what_happened_further_on():
    play, news = past_two_guards()
    assert (play["second"].alertness, play.state("second", "rogue")) == ("high", "undetected")
    play.press(news, "set-back")
    assert (play.place("rogue"), play.verdict("rogue").states) == ((2, 0), {"first": "observed"})
    assert (play["first"].alertness, play["second"].alertness) == ("high", "low")
    assert play.move("rogue", (6, 0)).findings


def test_an_undo_after_moving_a_token_back_takes_it_all_the_way_back():
    play, news = past_two_guards()
    play.press(news, "set-back")
    play.press(news, "undo")
    assert (play.place("rogue"), play.verdict("rogue").states, play["first"].alertness) == ((0, 0), {}, "low")


def test_a_token_that_has_moved_on_since_is_only_moved_back():
    play, news = past_two_guards()
    play.move("rogue", (9, 0))
    play.press(news, "set-back")
    assert (play.place("rogue"), play.state("second", "rogue")) == ((2, 0), "undetected")


def test_the_button_of_an_undone_move_no_longer_moves_the_token():
    play, news = past_two_guards()
    assert codes(play.press(news, "undo").answer) == ["answer.undone", "answer.moved-back"]
    assert codes(play.press(news, "set-back").answer) == ["refusal.move-undone"]
    assert play.place("rogue") == (0, 0)


def test_a_late_undo_says_that_it_leaves_the_token_where_it_is():
    play, _ = past_two_guards()
    play.move("rogue", (9, 0))
    assert codes(play.gm("undo").answer) == ["answer.undone", "answer.moved-since"]
    assert (play.place("rogue"), play.verdict("rogue").states) == ((9, 0), {})


def test_an_older_card_undoes_its_own_finding_and_a_guard_who_has_found_another_stays_alert():
    play = past_a_lamp(rogue(0, 8, id="bard"))
    play.hide("bard", 25)
    first = card(play.move("rogue", (0, 4)))
    play.move("bard", (0, 5))
    play.press(first, "undo")
    assert (play.place("rogue"), play.state("guard", "rogue")) == ((0, 0), "unnoticed")
    assert (play.place("bard"), play.state("guard", "bard"), play["guard"].alertness) == ((0, 5), "observed", "high")
    assert codes(play.press(first, "undo").answer) == ["refusal.nothing-to-undo"]
