from itertools import pairwise
from math import dist, sqrt
from random import Random

import pytest

from rules.geometry.parts import Door
from rules.model.memory import Spot
from rules.model.outcome import Walk
from rules.sets import RULE_SETS
from tests.rules.playing import SPACE, Play, codes, door, guard, hero, rogue, text, wall


def keep(play, *corners, who="guard"):
    play.move(who, *corners)
    return play.gm("patrol", who, do="keep").answer


def rounds(play, count, who="guard"):
    """Where he stands after each of so many commands."""
    return [play.gm("patrol") and play.place(who) for _ in range(count)]


def route(play, who="guard"):
    return [(point.x / SPACE, point.y / SPACE) for point in play[who].patrol]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_open_route_is_walked_back_and_forth_at_the_guards_speed(rules):
    play = Play(guard(1, 1), guard(1, 12, id="slow", speed=10), rules=rules)
    keep(play, (6, 1), (6, 4))  # 8 spaces long, and he stands at its end
    keep(play, (9, 12), who="slow")
    assert rounds(play, 4) == [(3, 1), (5, 1), (6, 2), (1, 1)]
    assert play.place("slow") == (1, 12)
    assert play.gm("patrol").answer.lines == []


def test_a_drag_that_ends_where_it_began_is_walked_round_and_round():
    play = Play(guard(1, 1))
    keep(play, (5, 1), (5, 5), (1, 5), (1, 1))
    assert rounds(play, 3) == [(5, 3), (1, 5), (3, 1)]


def test_a_move_that_turns_at_the_end_and_comes_back_to_its_start_still_gets_him_on():
    play = Play(guard(1, 1))
    keep(play, (10, 1))
    assert rounds(play, 4) == [(4, 1), (4, 1), (10, 1), (4, 1)]


def test_a_drag_goes_on_past_checkpoints_and_begins_anew_after_a_teleport():
    play = Play(guard(1, 1))
    play.move("guard", (3, 1))
    play.move("guard", (9, 9), teleport=True, continues=True)
    play.move("guard", (9, 5), continues=True)
    play.move("guard", (12, 5), continues=True)
    play.gm("patrol", "guard", do="keep")
    assert route(play) == [(9, 9), (9, 5), (12, 5)]


@pytest.mark.parametrize(
    ("barrier", "cause"),
    [({"door": Door.NONE}, "wall"), ({"is_locked": True}, "locked"), ({"door": Door.SECRET}, "secret")],
)
def test_a_route_that_is_now_cut_stops_there_and_says_so_until_it_is_free(barrier, cause):
    play = Play(guard(11, 1))
    keep(play, (1, 1))
    play.apply(door(4.5, 0, 4.5, 2, **barrier))
    for _ in range(2):
        assert codes(play.gm("patrol").answer) == [f"walk.stopped.{cause}"]
        assert play.place("guard") == (4, 1)
    play.apply(door(4.5, 0, 4.5, 2))
    assert (rounds(play, 1), play.scene.walls["door"].wall.is_open) == ([(10, 1)], True)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_guard_stays_who_has_found_an_enemy_or_fights_or_sleeps(rules):
    play = Play(guard(11, 1), rogue(3, 1), rules=rules, light="dark")
    play.gm("patrol", "guard", do="set", points=[[1100, 100, 0, None], [100, 100, 0, None]])
    play.hide("rogue", 30)
    assert rounds(play, 2) == [(5, 1), (4, 1)]  # he runs into her
    assert codes(play.gm("patrol").answer) == ["patrol.stays.found"]
    play.set("rogue", sneak=None, at=(20, 20))
    for conditions, cause in ((["sleeping"], "stays.unable"), (["dead"], "all-fallen")):
        play.set("guard", conditions=conditions)
        assert codes(play.gm("patrol").answer) == [f"patrol.{cause}"]
    play.set("guard", conditions=[])
    play.turn("rogue")
    assert (codes(play.gm("patrol").answer), play.place("guard")) == (["patrol.stays.combat"], (4, 1))


def test_a_guard_who_was_led_away_goes_back_round_the_walls_and_on():
    play = Play(guard(1.5, 1.5), wall(-0.5, 3, 9, 3))
    keep(play, (20.5, 1.5))
    play.move("guard", (10.5, 1.5), (10.5, 3.5), (8.5, 3.5))
    # By (9.5, 3.5) and (9.5, 2.5) to (8.5, 1.5), and on from there.
    assert rounds(play, 2) == [(11.5, 1.5), (17.5, 1.5)]


def test_undo_takes_back_one_command_for_all_guards_and_each_then_walks_the_same_way_again():
    play = Play(guard(1, 1), guard(1, 3, id="other"))
    keep(play, (9, 1))
    keep(play, (9, 3), who="other")
    walked = rounds(play, 4)
    for _ in range(3):
        play.gm("undo")
    assert (play.place("guard"), play.place("other")) == ((3, 1), (3, 3))
    assert rounds(play, 3) == walked[1:]


def test_a_walk_that_was_never_made_is_asked_for_again():
    play = Play(guard(1, 1))
    keep(play, (9, 1))
    assert rounds(play, 1) == [(3, 1)]
    play.walks_at_once = False
    assert play.gm("patrol").requests == play.gm("patrol").requests != []


def test_no_two_guards_end_in_one_space_and_a_file_of_them_keeps_its_distance():
    play = Play(guard(1, 1), guard(7, 1, id="ahead"), guard(13, 7, id="crossing"))
    for who, ends in (("guard", (1, 1, 30, 1)), ("ahead", (7, 1, 30, 1)), ("crossing", (13, 7, 13, 0))):
        play.gm("patrol", who, do="set", points=[[ends[n] * SPACE, ends[n + 1] * SPACE, 0, None] for n in (0, 2)])
    play.gm("patrol")
    assert [play.place(who) for who in ("guard", "ahead", "crossing")] == [(7, 1), (13, 1), (13, 2)]


def test_a_route_is_edited_point_by_point_and_the_earlier_one_is_a_click_away():
    play = Play(guard(1, 1))
    keep(play, (5, 1), (5, 5))
    play.move("guard", (8, 5))
    play.gm("patrol", "guard", do="add")
    assert route(play) == [(1, 1), (5, 1), (5, 5), (8, 5)]
    play.move("guard", (6, 2))
    play.gm("patrol", "guard", do="put", point=2)
    play.gm("patrol", "guard", do="drop", point=3)
    cleared = play.gm("patrol", "guard", do="clear").answer
    assert codes(play.gm("patrol").answer) == ["patrol.none"]
    play.press(cleared, "patrol")
    assert route(play) == [(1, 1), (6, 2), (8, 5)]


HERE = [100, 100, 0, None]


@pytest.mark.parametrize(
    ("who", "args", "refusal"),
    [
        (["guard"], {"do": "set", "points": [HERE, [-900, 100, 0, None]]}, "patrol.off-map"),
        (["guard"], {"do": "set", "points": [HERE, HERE]}, "patrol.bad-length"),
        (["guard"], {"do": "set", "points": [HERE, [float("nan"), 1, 0, None]]}, "link.bad-argument"),
        (["guard"], {"do": "set", "points": [HERE, [200, 100, 0, None]] * 101}, "link.bad-argument"),
        (["guard"], {"do": "set", "points": "north"}, "link.bad-argument"),
        (["guard"], {"do": "dance"}, "link.bad-argument"),
        (["guard"], {"do": "drop", "point": 1}, "patrol.bad-length"),
        (["guard"], {"do": "put", "point": 3}, "patrol.no-such-point"),
        (["guard"], {"point": 1}, "patrol.which-change"),
        (["guard", "idle"], {"do": "keep"}, "patrol.no-drag"),
        (["idle"], {"do": "add"}, "patrol.has-none"),
        (["guard", "knight"], {"do": "keep"}, "patrol.not-a-guard"),
        ([], {"do": "clear"}, "refusal.no-token"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(who, args, refusal):
    play = Play(guard(1, 1), guard(9, 9, id="idle"), hero("knight", 20, 20))
    keep(play, (5, 1))
    play.move("guard", (5, 3))
    outcome = play.gm("patrol", *who, **args)
    assert (outcome.answer.ok, codes(outcome.answer), outcome.edits, outcome.requests) == (False, [refusal], [], [])


def test_a_player_can_neither_walk_the_patrols_nor_have_one():
    play = Play(guard(1, 1), hero("knight", 9, 9, patrol=(Spot(900, 900), Spot(100, 900))))
    keep(play, (5, 1))
    assert text(play.player("patrol").answer) == text(play.player("undo").answer)
    assert rounds(play, 1, "knight") == [(9, 9)]


def _crosses(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


@pytest.mark.parametrize("seed", range(12))
def test_on_any_grid_a_guard_keeps_to_his_speed_passes_every_corner_and_crosses_no_wall(seed):
    rng, grid = Random(seed), ["square", "gridless", "hex-rows", "hex-columns"][seed % 4]

    def space():
        along, line = rng.randrange(2, 14), rng.randrange(2, 14)
        on_hexes = along + line % 2 / 2, line * sqrt(3) / 2
        return {"hex-rows": on_hexes, "hex-columns": on_hexes[::-1]}.get(grid, (along, line))

    corners = list(dict.fromkeys(space() for _ in range(4)))
    stretches = list(pairwise(corners))
    posts = [(x := rng.uniform(2, 14), y := rng.uniform(2, 14), x + 0.3, y + 1.5) for _ in range(40)]
    posts = [post for post in posts if not any(_crosses(*each, post[:2], post[2:]) for each in stretches)]
    play = Play(guard(*corners[0]), *(wall(*post) for post in posts), grid=grid)
    keep(play, *corners[1:])
    passed = []
    for _ in range(16):
        play.on_the_way.clear()
        outcome = play.gm("patrol")
        assert outcome.answer.lines == []
        walks = [it for each in (outcome, *play.on_the_way) for it in each.requests if isinstance(it, Walk)]
        line = [(body.x / SPACE, body.y / SPACE) for walk in walks for body in (walk.origin, *walk.path)]
        legs = list(pairwise(line))
        assert not any(_crosses(*leg, post[:2], post[2:]) for leg in legs for post in posts)
        spaces = sum(max(abs(a[0] - b[0]), abs(a[1] - b[1])) if grid == "square" else dist(a, b) for a, b in legs)
        assert spaces <= (6.7 if grid.startswith("hex") else 6.1)  # the nearest hex may be a little further on
        passed += line
    assert all(any(dist(corner, point) < 1e-6 for point in passed) for corner in corners)


def test_a_guard_who_is_hidden_with_foundrys_switch_walks_nowhere():
    play = Play(guard(1, 1))
    keep(play, (9, 1))
    play.set("guard", off_stage=True)
    for answer in (play.gm("patrol").answer, play.gm("look", "guard", to=[300, 300]).answer):
        assert (codes(answer), play.place("guard")) == (["patrol.stays.off-stage"], (9, 1))
