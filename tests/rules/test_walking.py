"""A rule sends a token somewhere. The action `go` stands for any such rule."""

from dataclasses import replace
from functools import cache
from math import inf

import pytest

from rules.common.walking import feet_on_foot, walk_to
from rules.engine.actions import Action, Arguments
from rules.engine.parts import RuleSet
from rules.geometry.parts import Door
from rules.model.memory import Spot
from rules.model.outcome import Answer, Walk
from rules.sets import RULE_SETS
from tests.rules.playing import SPACE, Play, card, codes, door, guard, hero, lamp, rogue, wall


class Where(Arguments):
    at: tuple[float, float]

    @property
    def spot(self):
        return Spot(self.at[0] * SPACE, self.at[1] * SPACE)


@cache
def with_errands(name):
    go = Action("go", lambda context, order: Answer(lines=[walk_to(context, *order.tokens, order.args.spot)]), Where)
    far = Action("far", lambda scene, it: Answer(data={"feet": feet_on_foot(scene, *it.tokens, it.args.spot)}), Where)
    return RuleSet(name, [*RULE_SETS[name].parts, go, far], RULE_SETS[name].rows)


def house(*things, rules="homebrew", options=None, light="dark", **how):
    """A wall right across the map at x = 5, with one door, in row 5. The guard stands at (1.5, 5.5)."""
    walls = [wall(5, -0.5, 5, 5), door(5, 5, 5, 6, **how), wall(5, 6, 5, 31.5)]
    return Play(guard(1.5, 5.5), *walls, *things, rules=with_errands(rules), options=options, light=light)


def is_open(play):
    return play.scene.walls["door"].wall.is_open


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_guard_goes_through_the_door_and_undo_brings_him_back_and_shuts_it(rules):
    play = house(rules=rules)
    assert play.gm("far", "guard", at=(8.5, 1.5)).answer.data == {"feet": 40}  # 3 to the door, 1 through it, then 4
    assert codes(play.gm("go", "guard", at=(8.5, 1.5)).answer) == ["walk.goes"]
    assert (play.place("guard"), is_open(play)) == ((8.5, 1.5), True)
    assert play.gm("undo").answer.ok
    assert (play.place("guard"), is_open(play)) == ((1.5, 5.5), False)
    assert not play.gm("undo").answer.ok


def test_a_door_is_opened_only_once_he_has_reached_it_and_not_if_it_was_locked_meanwhile():
    play = house()
    play.walks_at_once = False
    (first,) = play.gm("go", "guard", at=(8.5, 5.5)).requests
    assert (first.doors, [(body.x, body.y) for body in first.path]) == ((), [(450, 550)])
    marked = play.scene.walls["door"]
    play.apply(replace(marked, wall=replace(marked.wall, is_locked=True)))
    play.carry_out(first)
    assert play.on_the_way[0].requests == [card(play.on_the_way[0])]
    assert codes(card(play.on_the_way[0])) == ["walk.stopped.locked"]


@pytest.mark.parametrize(("how", "cause"), [({"is_locked": True}, "locked"), ({"door": Door.SECRET}, "secret")])
def test_he_stops_before_any_other_door(how, cause):
    play = house(**how)
    assert codes(play.gm("go", "guard", at=(8.5, 5.5)).answer) == [f"walk.stopped.{cause}"]
    assert (play.place("guard"), is_open(play)) == ((4.5, 5.5), False)


def test_a_walk_that_cannot_be_made_is_refused():
    play = house(door=Door.NONE)
    assert play.gm("far", "guard", at=(8.5, 5.5)).answer.data == {"feet": inf}
    assert codes(play.gm("go", "guard", at=(8.5, 5.5)).answer) == ["walk.no-way"]
    play.set("guard", conditions=["sleeping"])
    assert codes(play.gm("go", "guard", at=(2.5, 5.5)).answer) == ["walk.not-awake"]
    assert not play.gm("undo").answer.ok


@pytest.mark.parametrize("rules", ["homebrew", "dnd5e-2014", "dnd5e-2024"])
def test_he_finds_whom_he_passes_and_the_cards_undo_takes_back_the_whole_walk(rules):
    # The rogue stands in a lit alcove, which can be seen into from the middle of the way alone.
    alcove = [wall(12, 6, 12, 9), wall(13, 6, 13, 9), lamp(12.5, 8.5, bright=5)]
    play = house(rogue(12.5, 8.5), *alcove, rules=rules)
    play.hide("rogue", 25)
    play.gm("go", "guard", at=(24.5, 5.5))
    (finding,) = (outcome for outcome in play.on_the_way if outcome.findings)
    assert (play.place("guard"), play.state("guard", "rogue")) == ((24.5, 5.5), "undetected")
    play.press(card(finding), "undo")
    assert (play.place("guard"), is_open(play), play.state("guard", "rogue")) == ((1.5, 5.5), False, "unnoticed")
    assert play["guard"].alertness == "low"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_he_runs_into_an_unfound_sneak_and_goes_no_further(rules):
    play = house(rogue(3.5, 5.5), rules=rules)
    play.hide("rogue", 30)
    play.gm("go", "guard", at=(8.5, 5.5))
    assert (play.place("guard"), is_open(play), play.state("guard", "rogue")) == ((2.5, 5.5), False, "hidden")


def test_he_stops_short_of_an_enemy_in_the_doorway_and_of_a_friend_at_the_goal():
    play = house(hero("knight", 5.5, 5.5), guard(1.5, 9.5, id="friend"), is_open=True)
    play.gm("go", "guard", at=(8.5, 5.5))
    assert play.place("guard")[0] == 4.5
    play.gm("go", "guard", at=(1.5, 9.5))
    assert max(abs(play.place("guard")[0] - 1.5), abs(play.place("guard")[1] - 9.5)) == 1


def test_a_guard_whom_the_gm_drags_off_gives_up_his_errand_and_undo_leaves_him_there():
    play = house()
    play.walks_at_once = False
    play.gm("go", "guard", at=(8.5, 5.5))
    assert not any(isinstance(request, Walk) for request in play.move("guard", (4.5, 5.5)).requests)
    assert "answer.moved-since" in codes(play.gm("undo").answer)


def test_by_ruling_he_stays_in_the_doorway_from_which_he_finds_someone():
    play = house(rogue(14.5, 5.5), light="bright", options={"stop_when_found": True})
    play.hide("rogue", 25)
    play.gm("go", "guard", at=(8.5, 5.5))
    assert (play.place("guard"), play.state("guard", "rogue")) == ((4.5, 5.5), "observed")
