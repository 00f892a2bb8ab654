"""What the GM's panel and its checklist are told. The guard's passive Perception is 12, and 14 with Wisdom +2."""

from dataclasses import replace
from random import Random

import pytest

from bridge.live.replies import decode
from bridge.protocol.wording import word
from rules.common.second_tries import Tries
from rules.model.events import Command, Removed
from rules.model.jobs import finish
from rules.model.outcome import SignCard
from rules.model.scene import Side, Sneak, State
from tests.rules import happenings
from tests.rules.clues.dungeon import RULES, secret_door
from tests.rules.pf2e import pathfinder
from tests.rules.playing import Play, bystander, check_wording, goblin, guard, hero, rogue, wall
from tests.rules.test_properties import any_step, copied

every_rule_set = pytest.mark.parametrize("rules", RULES)


def worded(data):
    """The data, with each line as its English text. Every line must word in full in every language."""
    if isinstance(data, dict) and data.keys() == {"code", "args"}:
        check_wording(line := decode(data))
        return word(line)
    if isinstance(data, dict):
        return {key: worded(value) for key, value in data.items()}
    return [worded(each) for each in data] if isinstance(data, list | tuple) else data


def overview(play, **args):
    return worded(play.gm("overview", **{"open": [*play.scene.tokens]} | args).answer.data)


def report(play, sneak="rogue", **args):
    return next(each for each in overview(play, **args)["sneaks"] if each["id"] == sneak)


def rows(play, sneak="rogue"):
    return {row["observer"]: (row["state"], row["verdict"]) for row in report(play, sneak)["rows"]}


def awaiting(play):
    return [[button["action"] for button in matter["buttons"]] for matter in overview(play)["awaiting"]]


def press(play, action):
    (button,) = (it for matter in overview(play)["awaiting"] for it in matter["buttons"] if it["action"] == action)
    return play.gm(action, *button["tokens"], **button["args"])


def yard(*others, **settings):
    """It is dark, so a guard only hears."""
    return Play(rogue(0, 0), guard(4, 0), *others, **{"light": "dark"} | settings)


@every_rule_set
@pytest.mark.parametrize("action", ["overview", "checklist"])
def test_a_player_gets_a_refusal_and_no_data(rules, action):
    answer = Play(rogue(0, 0), guard(4, 0), rules=rules).player(action, "rogue").answer
    assert (answer.ok, answer.data, [line.code for line in answer.lines]) == (False, None, ["refusal.gm-only"])


@pytest.mark.parametrize("rules", ["dnd5e-2014", "dnd5e-2024"])
def test_each_observer_has_its_margin_and_the_finders_come_first(rules):
    play = yard(guard(4, 1, "hawk", wis=7), guard(4, 2, "dolt", wis=-3), guard(90, 0, "far"), rules=rules)
    play.hide("rogue", 16)
    assert list(rows(play).items()) == [
        ("hawk", ("hidden", "wins by 3")),
        ("guard", ("undetected", "misses by 4")),
        ("dolt", ("undetected", "misses by 7")),
    ]
    closed = report(play, open=[])
    assert (closed["summary"], closed["found"], closed["foremost"]) == (["Found by hawk (wins by 3)."], True, "hawk")
    assert closed["rows"] is None
    assert report(play)["rows"][0]["numbers"] == "Stealth 16, Perception 19"


@pytest.mark.parametrize(
    ("ties", "summary"),
    [("hider", "Unfound. Closest: guard (loses a tie)."), ("observer", "Found by guard (wins a tie).")],
)
def test_a_tie_goes_by_the_ruling(ties, summary):
    play = yard(goblin(4, 2), rules="dnd5e-2014", options={"ties": ties})
    play.hide("rogue", 12)
    assert report(play)["summary"] == [summary]


def test_where_the_numbers_do_not_decide_the_cause_takes_the_margins_place():
    play = yard(rules="dnd5e-2014", light="bright")
    play.hide("rogue", 5)
    assert rows(play) == {"guard": ("observed", "found: sees it clearly")}
    play = yard(guard(4, 1, "other", wis=-1), rules="dnd5e-2014")
    play.hide("rogue", 15)
    play.deed("guard", "search", total=20)
    play.gm("pin", "rogue", targets=["other"], state="observed")
    assert rows(play) == {
        "guard": ("hidden", "found earlier, and has not hidden again"),
        "other": ("observed", "pinned by the GM"),
    }
    assert report(play)["summary"] == ["Found by guard, other (pinned by the GM)."]


def test_a_finding_still_shows_once_the_finder_has_walked_on():
    play = Play(rogue(0, 0), guard(-12, 2), light="dark")
    play.hide("rogue", 11)
    play.move("guard", (12, 2))
    told = report(play)
    assert (told["found"], told["summary"]) == (True, ["Found earlier by guard; out of their senses for now."])


def test_a_pin_moves_no_row_and_reasons_come_only_where_asked():
    play = yard(goblin(4, 2))
    play.hide("rogue", 20)
    play.gm("pin", "rogue", targets=["goblin"], state="observed")
    first, second = report(play, why=[["guard", "rogue"]])["rows"]
    assert (first["observer"], second["observer"], second["reasons"]) == ("guard", "goblin", None)
    assert first["reasons"] == [word(reason) for reason in play.explain("guard", "rogue").reasons]


def test_bystanders_are_counted_apart_and_each_npc_has_its_facts():
    sleeper = guard(80, 0, "sleeper", conditions=["sleeping"])
    play = Play(rogue(0, 0), bystander("shopper", 4, 0), sleeper, guard(9, 9, "corpse", conditions=["dead"]))
    play.hide("rogue", 20)
    assert report(play)["summary"] == ["Unfound. No enemy’s senses reach it.", "Noticed by 1 bystander."]
    assert (report(play)["found"], overview(play)["caller"]) == (False, None)
    play.apply(guard(4, 2))
    facts = {npc["id"]: npc["facts"] for npc in overview(play)["npcs"]}
    assert facts == {"shopper": ["bystander"], "sleeper": ["asleep"], "guard": ["has found rogue"]}
    assert overview(play)["caller"] == "guard"


def test_in_pathfinder_a_contact_awaits_the_gm_and_then_the_rolls_have_margins():
    play = pathfinder.Encounter(
        pathfinder.rogue(0, 0), pathfinder.rogue(0, 1, "pal"), pathfinder.goblin(4, 0), light="dim"
    )
    assert awaiting(play) == [["roll-initiative", "roll-in-secret", "pass"]]
    assert report(play)["summary"] == ["Unfound, within the senses of goblin."]
    press(play, "pass")
    assert awaiting(play) == []
    play.initiative(rogue=pathfinder.stealth(17), pal=pathfinder.stealth(9), goblin=pathfinder.perception(3))
    assert (rows(play)["goblin"][1], rows(play, "pal")["goblin"]) == ("misses by 5", ("hidden", "wins by 3"))
    assert awaiting(play) == [["start"]]
    play.turn("rogue")
    assert awaiting(play) == []


def test_in_pathfinder_joining_the_tracker_settles_a_contact_for_good_and_an_npcs_move_awaits_its_name():
    lurker = pathfinder.goblin(4, 0, sneak=pathfinder.SNEAKING)
    play = pathfinder.Encounter(pathfinder.rogue(0, 0), lurker, light="dim")
    play.turn("goblin")
    play.move("rogue", (0, 2))
    assert awaiting(play) == []
    play.move("goblin", (4, 2))
    assert awaiting(play) == [["sneak", "acted"]]
    play.roll(press(play, "sneak").answer.rolls, 25)
    play.apply(Removed("combat", "fight"))
    assert awaiting(play) == []


def test_a_new_check_awaits_until_it_is_rolled():
    play = yard()
    play.hide("rogue", 20)
    play.player("object", "rogue")
    assert awaiting(play) == [["reroll"]]
    play.roll(press(play, "reroll").answer.rolls, 18)
    assert (play["rogue"].sneak.result, awaiting(play)) == (18, [])


def test_a_second_try_awaits_with_the_roll_that_was_made_until_it_is_allowed_or_moot():
    play = yard()
    play.roll(play.player("search", "rogue", result=3).answer.rolls)
    play.player("search", "rogue", result=17)
    assert [roll.total for roll in press(play, "search").answer.rolls] == [17]
    assert awaiting(play) == []
    play.player("search", "rogue")
    assert awaiting(play) == [["search"]]
    records = play.memories["rogue"].records
    sound, records[Tries] = records[Tries], replace(records[Tries], asked_with={"search": "[edited"})
    assert awaiting(play) == []
    records[Tries] = sound
    play.move("rogue", (0, 1))
    assert awaiting(play) == []


def test_a_changed_modifier_and_a_dead_sneak_await():
    play = yard(goblin(30, 0, sneak=Sneak("lurking", 15)))
    play.hide("rogue", 20)
    play.set("rogue", stealth=10)
    press(play, "correct-total")
    assert (play["rogue"].sneak.result, awaiting(play)) == (30, [])
    play.set("goblin", conditions=["dead"])
    assert awaiting(play) == [["reveal"]]


@every_rule_set
def test_a_found_clue_awaits_until_it_is_told(rules):
    play = Play(hero("ann", 0, 0), secret_door(3, 0), rules=rules)
    play.deed("ann", "search", total=15)
    assert awaiting(play) == [["mark-door", "clue"]]
    press(play, "mark-door")
    assert awaiting(play) == []


@every_rule_set
@pytest.mark.parametrize("reaction", ["turn", "look", "rouse", "alarm"])
def test_a_noise_awaits_a_reaction(rules, reaction):
    play = Play(guard(4, 0), rules=rules)
    (card,) = (each for each in play.gm("noise", to=[100, 100]).requests if isinstance(each, SignCard))
    assert awaiting(play) == [[button.action for button in card.buttons]]
    press(play, reaction)
    assert awaiting(play) == []


def test_only_the_latest_signs_await_a_repeated_one_is_new_and_standing_down_clears_them():
    play = Play(guard(4, 0))
    for x in (100, 200, 300, 400):
        play.gm("noise", to=[x, 100])
    before = [matter["key"] for matter in overview(play)["awaiting"]]
    play.gm("noise", to=[400, 100])
    after = [matter["key"] for matter in overview(play)["awaiting"]]
    assert [one == other for one, other in zip(before, after, strict=True)] == [True, True, False]
    play.gm("standdown")
    assert awaiting(play) == []
    automatic = Play(guard(4, 0), options={"reactions": "auto"})
    automatic.gm("noise", to=[100, 100])
    assert awaiting(automatic) == []


@pytest.mark.parametrize("seed", range(8))
def test_in_any_play_it_agrees_with_why_changes_nothing_and_outlasts_events_in_its_pauses(seed):
    rng = Random(seed)
    (play,) = happenings.plays(seed, rng, [happenings.things(rng)])
    for _ in range(15):
        job = play.engine.command(Command("overview", (), (), {"open": [*play.scene.tokens]})).answer
        for _ in range(rng.randrange(3)):
            next(job)
        any_step(rng, play)(play)
        worded(finish(job).data)

        before = copied((play.scene, play.memories, play.scene_memory))
        for sneak in overview(play)["sneaks"]:
            listed = {row["observer"]: row for row in sneak["rows"]}
            assert play.verdict(sneak["id"]).states.keys() - listed.keys() <= lifeless(play)
            for observer, row in listed.items():
                why = play.explain(observer, sneak["id"])
                assert row["state"] == why.state
                perception = "Perception DC" if happenings.is_pathfinder(play) else "Perception"
                assert row["numbers"] in (None, f"Stealth {why.stealth}, {perception} {why.perception}")
                assert not row["verdict"].startswith("misses" if State(row["state"]).is_located else "wins")
        assert (play.scene, play.memories, play.scene_memory) == before


def lifeless(play):
    return {id for id, token in play.scene.tokens.items() if token.stats.is_object or "dead" in token.stats.conditions}


def problems(play, *selected):
    return {name: step for name, step in worded(play.gm("checklist", *selected).answer.data).items() if step["problem"]}


@pytest.mark.parametrize(
    ("things", "step", "told", "way_out"),
    [
        ([goblin(4, 0)], "hero", "Drag a player’s character", {}),
        ([hero("ann", 0, 0, is_vision_off=True)], "hero", "Vision is off for ann", {"blind": ["ann"]}),
        ([hero("ann", 0, 0)], "sides", "Drag a goblin", {}),
        ([hero("ann", 0, 0), goblin(4, 0, side=Side.FRIENDLY)], "sides", "one side", {"configure": ["goblin", "ann"]}),
        ([hero("ann", 0, 0), goblin(4, 0, side=Side.NEUTRAL)], "sides", "Neutral", {"configure": ["goblin", "ann"]}),
        ([hero("ann", 0, 0), goblin(4, 0, off_stage=True)], "sides", "Foundry’s own switch", {}),
        ([hero("ann", 0, 0), goblin(4, 0, is_object=True)], "sides", "things and not creatures: goblin", {}),
        ([hero("ann", 0, 0), goblin(4, 0, has_numbers=False)], "sheets", "read for goblin", {"configure": ["goblin"]}),
    ],
)
def test_the_checklist_names_what_is_wrong_and_the_way_out(things, step, told, way_out):
    found = problems(Play(*things))[step]
    assert told in found["problem"]
    assert {key: found[key] for key in ("blind", "configure") if found[key]} == way_out


@every_rule_set
def test_the_checklists_buttons_lead_to_a_hidden_goblin(rules):
    play = Play(hero("ann", 0, 0), goblin(4, 4, "other"), goblin(4, 0), wall(2, -9, 2, 2), rules=rules, light=None)
    assert problems(play).keys() == {"light", "hide"}
    for step in ("light", "hide"):
        button = problems(play, "goblin")[step]["buttons"][0]
        play.roll(play.gm(button["action"], *button["tokens"], **button["args"]).answer.rolls, 20)
    assert (problems(play), bool(play["goblin"].sneak), play["other"].sneak) == ({}, True, None)


def test_the_checklist_does_not_call_a_scene_lit_that_foundry_would_draw_black():
    step = problems(Play(hero("ann", 0, 0), light=None))["light"]
    assert (step["is_unlit"], [button["args"] for button in step["buttons"]]) == (True, [{"light": "dark"}])


def test_the_checklist_says_why_a_sneak_is_not_hidden():
    play = Play(hero("ann", 0, 0), goblin(4, 0, sneak=Sneak("first", 20)))
    assert "but ann knows where (found: sees it clearly)" in problems(play)["hide"]["problem"]
