from rules.scene import Alertness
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
