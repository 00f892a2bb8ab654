"""What the GM's map says of each space."""

import random
from dataclasses import replace
from math import dist, sqrt

import pytest

from rules.heat import MOST_JOBS, MOST_SPACES
from rules.model.events import Command, Removed
from rules.model.memory import Spot
from rules.model.scene import Alertness, Initiative, Size, Sneak, State
from tests.rules.heat.yards import BOUNDS, TORCH, afresh, heat, is_found_at, needs, yard
from tests.rules.playing import Play, changed, codes, crowd, door, guard, hero, lamp, rogue, wall, zone


@pytest.mark.parametrize("seed", range(24))
def test_a_token_put_on_a_space_is_found_below_its_need_and_not_at_it(seed):
    play = yard(seed, ["homebrew", "homebrew", "dnd5e-2014", "homebrew", "dnd5e-2024"][seed % 5])
    spaces = needs(heat(play))
    for at in [play.place("rogue"), *random.Random(seed).sample(sorted(spaces), 30)]:
        need = spaces[at]
        assert is_found_at(play, at, 99 if need is None else need or None) == (need is None), at
        assert not need or is_found_at(play, at, need - 1), at


@pytest.mark.parametrize("seed", range(8))
def test_in_pathfinder_that_roll_for_initiative_is_the_lowest_that_nobody_locates(seed):
    play = yard(seed, "pf2e", plain=True)
    play.apply(hero("giant", 5, 4, spaces=2, size=Size.HUGE), changed(play["rogue"], pins={}))

    def is_located(at, total):
        again = afresh(play, None, at)
        again.set("rogue", off_stage=False, initiative=Initiative("stealth", total))
        return any(state.is_located for state in again.verdict("rogue").states.values())

    for at, need in random.Random(seed).sample(sorted(needs(heat(play)).items()), 30):
        assert is_located(at, 99 if need is None else need or -20) == (need is None), at
        assert not need or is_located(at, need - 1), at


def test_a_crowd_covers_unless_it_is_watched_from_both_sides():
    things = rogue(0.5, 0.5), *crowd(5.5, 4.5, size=8), guard(10.5, 4.5)
    assert needs(heat(Play(*things, bounds=BOUNDS)))[5.5, 4.5] == 0
    assert needs(heat(Play(*things, guard(0.5, 4.5, id="other"), bounds=BOUNDS)))[5.5, 4.5] == 12


def test_like_columns_give_unlike_cover_where_only_some_are_watched_from_both_sides():
    columns = [wall(x + 0.1, y + 0.4, x + 0.1, y + 0.6) for x in range(2, 10, 2) for y in range(8)]
    guards = guard(0.5, 3.5, wis=-1), guard(10.5, 3.5, id="other", wis=-1)
    play = Play(rogue(0.5, 0.5), *guards, *columns, light="dim", options={"hearing_range": 60}, bounds=BOUNDS)
    play.set("other", conditions=["deafened"], alertness=Alertness.HIGH, wis=-9)
    spaces = needs(heat(play))
    assert set(spaces.values()) >= {3, 11}
    assert all(is_found_at(play, at, 10) == (need == 11) for at, need in spaces.items())


def test_a_torch_goes_with_the_token():
    dark, lit = (Play(rogue(0.5, 0.5, glow=glow), guard(10.5, 7.5), light="dark") for glow in (None, TORCH))
    assert (needs(heat(dark))[30.5, 20.5], needs(heat(lit))[30.5, 20.5]) == (0, None)


def test_a_granted_cover_counts_only_where_the_token_stands():
    spaces = needs(heat(Play(rogue(0.5, 0.5, sneak=Sneak(cover=16)), guard(10.5, 7.5), bounds=BOUNDS)))
    assert (spaces[0.5, 0.5], spaces[1.5, 0.5]) == (0, None)


def test_earlier_finders_count_as_for_a_new_hide_and_pinned_observers_not_at_all():
    token = rogue(0.5, 0.5, sneak=Sneak(result=3), pins={"seer": State.OBSERVED, "dolt": State.UNNOTICED})
    others = guard(10.5, 7.5), guard(9.5, 7.5, id="seer", wis=9), guard(8.5, 7.5, id="dolt", wis=9)
    data = heat(Play(token, *others, light="dim", bounds=BOUNDS))
    assert (needs(data)[3.5, 3.5], data["result"], data["foundBy"]) == (12, 3, ["guard", "seer"])


def test_an_enemy_in_the_fight_gives_an_invisible_token_away():
    play = Play(rogue(0.5, 0.5, conditions=["invisible"]), guard(1.5, 0.5), guard(9.5, 7.5, id="other"), bounds=BOUNDS)
    play.hide("rogue", 3)
    assert needs(heat(play))[2.5, 0.5] == 12
    play.turn("rogue")
    spaces = needs(heat(play))
    assert (spaces[2.5, 0.5], spaces[3.5, 0.5]) == (None, 12)
    assert play.state("other", "rogue") != "hidden" and "other" in play.standings["rogue"].memory.hiding.found


@pytest.mark.parametrize("shape", ["hex-rows", "hex-columns"])
def test_each_hex_has_six_neighbours_one_space_away(shape):
    long_side = {"height" if shape == "hex-rows" else "width": 200 / sqrt(3)}
    data = heat(Play(rogue(5, 4, **long_side), grid=shape, bounds=BOUNDS))
    around = [(x, y) for x, y, _ in data["spaces"] if 0 < dist((x, y), (500, 400)) < 150]
    assert data["shape"] == shape and [round(dist(each, (500, 400))) for each in around] == [100] * 6
    assert ((600, 400) if shape == "hex-rows" else (500, 500)) in around


def test_a_huge_map_is_cut_down_to_the_part_around_the_token():
    data = heat(Play(rogue(5000.5, 7000.5), bounds=(0, 0, 9e6, 9e6)))
    assert data["partial"] and len(data["spaces"]) == MOST_SPACES and [500_050, 700_050, 0] in data["spaces"]


def test_a_token_on_a_map_that_has_no_spaces_gets_an_empty_map():
    data = heat(Play(rogue(0.05, 0.05), guard(3, 3), bounds=(0, 0, 10, 10)), to=Spot(5, 5))
    assert (data["spaces"], data["route"]) == ([], None)


@pytest.mark.parametrize("is_gm", [True, False])
def test_the_answer_is_of_the_moment_of_asking_whatever_happens_between_its_slices(is_gm):
    play, untouched = yard(3), yard(3)
    command = Command("heat", ("rogue",), args={"to": Spot(50, 50)}, is_gm=is_gm, owns=frozenset(["rogue"]))
    job = play.engine.command(command).answer
    changes = [lamp(3, 3, 60), zone(0, 0, 9, 9, cover=16), guard(2.5, 2.5, id="new"), wall(5, 0, 5, 9)]
    changes += [replace(each, wall=replace(each.wall, door=1, is_open=True)) for each in play.scene.walls.values()]
    changes[2:2] = [Removed("token", token) for token in play.scene.tokens]
    with pytest.raises(StopIteration) as done:
        while True:
            play.apply(*changes[:3])
            del changes[:3]
            next(job)
    assert not changes
    assert done.value.value == (untouched.gm if is_gm else untouched.player)("heat", "rogue", to=Spot(50, 50)).answer


def test_a_map_changes_nothing():
    things = rogue(0.5, 0.5, glow=TORCH, sneak=Sneak(cover=16, holding_breath=True)), door(2, -9, 2, 9), guard(5, 1)
    play = Play(*things, light="dark", bounds=BOUNDS)
    before = repr((play.scene, play.memories, play.explain("guard", "rogue")))
    for ask in play.gm, play.player:
        outcome = ask("heat", "rogue", to=Spot(850, 50))
        assert not (outcome.edits or outcome.requests)
    assert repr((play.scene, play.memories, play.explain("guard", "rogue"))) == before


def test_jobs_do_not_pile_up():
    play = Play(*(rogue(number, 0, id=f"r{number}") for number in range(MOST_JOBS + 1)), bounds=BOUNDS)
    jobs = [play.engine.command(Command("heat", (f"r{number}",))).answer for number in range(MOST_JOBS - 1)]
    assert codes(play.gm("heat", "r0").answer) == ["map.busy"]
    assert play.player("heat", "r0").answer.ok
    jobs.append(play.engine.command(Command("heat", (f"r{MOST_JOBS - 1}",))).answer)
    assert codes(play.gm("heat", f"r{MOST_JOBS}").answer) == ["map.busy"]
    list(jobs[0])
    assert play.gm("heat", "r0").answer.ok


def test_a_token_that_has_yet_to_hide_is_mapped_as_hidden():
    """Feral Senses locate the invisible within 30 ft, but not those who hide. Its ears reach 10 ft."""
    ranger = guard(5.5, 0.5, features=["feral-senses"])
    unseen = rogue(0.5, 0.5, conditions=["invisible"])
    play = Play(unseen, ranger, rules="dnd5e-2014", options={"hearing_range": 10}, bounds=BOUNDS)
    assert needs(heat(play))[1.5, 0.5] == 0
