"""Sides, the off-table switch, who has met whom, and pins."""

from copy import deepcopy

from rules.engine import Engine
from rules.model.events import Removed
from rules.model.memory import Spot
from rules.model.scene import Size, Sneak, State
from rules.sets import RULE_SETS
from tests.rules.playing import Play, bystander, card, goblin, guard, hero, rogue, wall


def test_nobody_hides_from_its_own_side():
    play = Play(rogue(0, 0), hero("cleric", 2, 0))
    outcome = play.hide("rogue", 1)
    assert (play.verdict("rogue").states, outcome.findings) == ({}, [])
    assert play.explain("cleric", "rogue").stealth is None


def test_a_neutral_can_hide_and_be_hidden_from_even_by_another_neutral():
    play = Play(rogue(0, 0), bystander("baker", 8, 0), bystander("thief", 0, 8))
    play.hide("rogue", 20)
    play.hide("thief", 20)
    assert play.verdict("rogue").states == {"baker": "observed", "thief": "observed"}
    assert play.verdict("thief").states == {"baker": "observed", "rogue": "observed"}


def test_a_token_off_the_table_neither_watches_nor_searches():
    play = Play(rogue(0, 0), guard(2, 0, off_stage=True))
    play.hide("rogue", 1)
    assert not play.deed("guard", "search", total=30).findings
    assert play.state("guard", "rogue") == "unnoticed"
    play.set("guard", off_stage=False)
    assert play.state("guard", "rogue") == "observed"


def test_a_token_off_the_table_gives_no_cover():
    play = Play(rogue(0, 0), guard(8, 0), bystander("horse", 1, 0, size=Size.LARGE, cover=16, off_stage=True))
    play.hide("rogue")
    assert play.explain("guard", "rogue").stealth is None


def test_an_ambush_is_prepared_off_the_table_and_is_ready_when_the_switch_is_lifted():
    play = Play(rogue(0, 0), goblin(8, 0, off_stage=True))
    play.roll(play.gm("hide", "goblin", cover=12).answer.rolls, 3)
    play.move("goblin", (4, 0))
    play.set("goblin", off_stage=False)
    assert (play.explain("rogue", "goblin").stealth, play.state("rogue", "goblin")) == (12, "unnoticed")


def test_whoever_sensed_a_token_as_it_hid_has_met_it_and_keeps_a_mark_there():
    play = Play(rogue(0, 0), guard(4, 0), guard(9, 0, id="far"), light="dark")
    play.hide("rogue", 20)
    play.move("rogue", (0, 3))
    assert play.verdict("rogue").states == {"guard": "undetected"}
    assert play.verdict("rogue").last_known == {"guard": Spot(0, 0)}


def test_an_npc_that_hides_outside_combat_is_met_only_by_those_who_saw_it():
    play = Play(goblin(0, 0), hero("human", 3, 0), hero("elf", 0, 3, senses={"darkvision": 60}), light="dark")
    play.hide("goblin", 20)
    assert play.verdict("goblin").states == {"elf": "undetected"}


def test_an_npc_that_hides_in_combat_is_met_by_those_who_heard_it_too():
    play = Play(goblin(0, 0), hero("human", 3, 0), light="dark")
    play.turn("goblin")
    play.hide("goblin", 20)
    assert play.state("human", "goblin") == "undetected"


def test_a_hide_that_was_not_witnessed_is_met_by_nobody():
    play = Play(rogue(0, 0, sneak=Sneak("old", 20)), guard(4, 0), light="dim")
    assert play.state("guard", "rogue") == "unnoticed"


def test_whoever_perceived_a_token_earlier_in_this_combat_has_met_it_until_the_next():
    play = Play(rogue(0, 0), guard(5, 0), light="dark")
    play.turn("rogue")
    play.move("rogue", (-9, 0))
    play.hide("rogue", 20)
    assert play.verdict("rogue").last_known == {"guard": Spot(-100, 0)}  # 30 ft from the guard
    play.apply(Removed("combat", "fight"))
    play.hide("rogue", 20)
    assert play.state("guard", "rogue") == "unnoticed"


def test_the_last_known_mark_outlasts_a_second_hide_in_combat():
    play = Play(goblin(0, 0), rogue(8, 0), light="dim")
    play.turn("goblin")
    play.hide("goblin", 20)
    play.move("goblin", (0, 3))
    play.turn("goblin", round=2)
    play.hide("goblin", 20)
    assert play.verdict("goblin").last_known == {"rogue": Spot(0, 0)}


def test_a_pin_holds_against_everything_until_the_gm_lifts_it():
    play = Play(rogue(0, 0, conditions=["invisible"]), guard(2, 0), guard(30, 0, id="seer"), wall(20, -9, 20, 9))
    play.gm("pin", "rogue", targets=["guard"], state=State.UNNOTICED)
    play.gm("pin", "rogue", targets=["seer"], state=State.OBSERVED)
    play.hide("rogue", 1)
    play.deed("guard", "search", total=30)
    play.deed("rogue", "attack")
    assert play.verdict("rogue").states == {"seer": "observed"}
    assert play["guard"].alertness == "low"
    assert card(play.gm("pin", "rogue", targets=["guard", "seer"])).lines
    assert play.verdict("rogue").states == {"guard": "hidden"}  # a lifted pin was no meeting


def test_a_deleted_observer_leaves_no_trace_in_what_is_remembered():
    play = Play(rogue(0, 0), guard(8, 0))
    play.hide("rogue", 20)
    play.apply(Removed("token", "guard"))
    assert play.standings["rogue"].memory.hiding.met == {}


def test_an_observer_may_be_deleted_in_the_event_in_which_it_finds_someone():
    play = Play(rogue(0, 0), guard(8, 0))
    outcome = play.apply(play.hidden("rogue", 20, left_out=frozenset(["guard"])), Removed("token", "guard"))
    assert (outcome.findings, play.verdict("rogue").states) == ([], {})


def test_findings_outlast_a_restart_and_a_move_made_meanwhile_has_no_path():
    play = Play(rogue(0, 0), guard(8, 0))
    play.hide("rogue", 20)
    scene, memories = deepcopy((play.scene, play.memories))
    scene.walls["wall"] = wall(4, -9, 4, 9, id="wall")
    scene.tokens["rogue"] = play.walked("rogue", (0, 7)).token
    outcome = Engine(scene, RULE_SETS["homebrew"], memories=memories).start()
    assert (outcome.standings["rogue"].verdict.states, outcome.requests) == ({"guard": "undetected"}, [])
