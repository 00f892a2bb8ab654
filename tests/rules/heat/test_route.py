"""The way that needs the lowest total."""

import random
from collections import deque
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from math import dist, inf, sqrt

import pytest

from rules.engine.state import Doubts
from rules.geometry.parts import Barrier, Door, Restriction
from rules.model.memory import Spot
from rules.model.scene import Sneak
from tests.rules.heat.yards import BOUNDS, HEIGHT, WIDTH, afresh, finds, heat, is_found_at, needs, yard
from tests.rules.playing import SPACE, Play, codes, door, guard, lamp, rogue, wall

GLASS = Barrier(Restriction.NONE)


def route(play, x, y):
    return heat(play, to=Spot(x * SPACE, y * SPACE))["route"]


def spaces_of(way):
    return [(x / SPACE, y / SPACE) for x, y in way["points"]]


def crosses(marked, start, end):
    """For walls along the grid's lines."""
    wall = marked.wall
    for axis, (line, other_end), span in (
        (0, (wall.x0, wall.x1), (wall.y0, wall.y1)),
        (1, (wall.y0, wall.y1), (wall.x0, wall.x1)),
    ):
        if line == other_end and start[axis] != end[axis]:
            share = (line / SPACE - start[axis]) / (end[axis] - start[axis])
            across = (start[1 - axis] + share * (end[1 - axis] - start[1 - axis])) * SPACE
            if 0 <= share <= 1 and min(span) <= across <= max(span):
                return True
    return False


def is_found_on(play, way, result, habit):
    """`habit` says what becomes of the doors: all `open` from the start, `left` open, or `shut` again."""
    start, *rest = spaces_of(way)
    again = afresh(play, result, start)
    again.set("rogue", sneak=replace(again["rogue"].sneak, result=99), off_stage=False)
    # Whoever found it before it set out is no fault of the route's.
    state = again.engine._state
    state.hiding("rogue").found.clear()
    for token in play.scene.tokens.values():
        if token.id != "rogue":
            state.put_token(token)
    state.put_token(replace(again["rogue"], sneak=replace(again["rogue"].sneak, result=result)))
    state.doubts = Doubts()  # it is first judged with this result after a step
    outcomes = [again.swing(each) for each in way["doors"] if habit == "open"]
    for here, there in pairwise([start, *rest]):
        shut = [id for id, each in again.scene.walls.items() if not each.wall.is_open and crosses(each, here, there)]
        assert set(shut) <= set(way["doors"]) and not any(again.scene.walls[each].wall.is_locked for each in shut)
        outcomes += [*map(again.swing, shut), again.move("rogue", there)]
        assert again.place("rogue") == there
        outcomes += [again.swing(each) for each in shut if habit == "shut"]
    return any(map(finds, outcomes))


@pytest.mark.parametrize("grid", ["square", "gridless", "hex-rows"])
def test_walking_a_route_needs_no_more_than_it_says(grid):
    walked = through_doors = 0
    for seed in range(8):
        play = yard(seed, grid=grid)
        play.apply(*((door if y % 3 == 1 else wall)(6, y, 6, y + 1, f"middle{y}") for y in range(-1, HEIGHT + 1)))
        goals = [at for at, need in needs(heat(play)).items() if need is not None and at != play.place("rogue")]
        random.Random(seed).shuffle(goals)
        beyond = [at for at in goals if (at[0] < 6) != (play.place("rogue")[0] < 6)]
        for goal in dict.fromkeys([*goals[:3], *beyond[:1]]):
            if (way := route(play, *goal)) and way["need"] is not None:
                walked, through_doors = walked + 1, through_doors + bool(way["doors"])
                assert spaces_of(way)[-1] == goal
                for habit in ["open", "left", "shut"] if way["doors"] else ["left"]:
                    assert not is_found_on(play, way, way["need"] or None, habit), (seed, goal, habit)
    assert walked > 10 and through_doors > 2


@pytest.mark.parametrize("seed", range(6))
def test_no_way_needs_less_and_none_that_needs_as_much_is_shorter(seed):
    play = yard(seed + 100, plain=True)
    play.apply(*(replace(each, wall=replace(each.wall, is_locked=True)) for each in play.scene.walls.values()))
    start = play.place("rogue")
    taken = {play.place(token) for token in play.scene.tokens} - {start}
    is_found = cache(lambda at, result: is_found_at(play, at, result))

    def fewest_steps(goal, is_safe):
        steps, queue = {start: 0}, deque([start])
        while queue and goal not in steps:
            x, y = here = queue.popleft()
            for dx, dy in product((-1, 0, 1), repeat=2):
                there = x + dx, y + dy
                if there in steps or there in taken or not (0 < there[0] < WIDTH and 0 < there[1] < HEIGHT):
                    continue
                is_free = not any(crosses(each, here, there) for each in play.scene.walls.values())
                if is_free and is_safe((x + dx / 2, y + dy / 2)) and is_safe(there):
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps.get(goal, inf)

    def safe_with(result):
        return lambda at: not is_found(at, result)

    spaces = needs(heat(play))
    free = spaces.keys() - taken - {start}
    goal = max(free, key=lambda at: (spaces[at] is not None, -(spaces[at] or 0), dist(at, start), at))
    way = route(play, *goal)
    need = way and way["need"]
    steps = len(way["points"]) - 1 if way else inf
    assert steps == fewest_steps(goal, (lambda at: True) if need is None else safe_with(need or None))
    if need != 0:
        assert fewest_steps(goal, safe_with(99 if need is None else need - 1)) == inf


def test_a_route_goes_the_long_way_round_a_lamp():
    play = Play(rogue(0.5, 0.5), guard(5.5, 40), lamp(5.5, 0.5, bright=15), light="dim", bounds=BOUNDS)
    way = route(play, 10.5, 0.5)
    assert way["need"] == 12 and min(dist(at, (5.5, 0.5)) for at in spaces_of(way)) > 3


@pytest.mark.parametrize(
    ("barrier", "passes"),
    [
        ({}, False),
        ({"barrier": GLASS}, False),
        ({"stops_movement": False}, True),
        ({"bottom": 300}, True),
        ({"stopped_side": 1}, False),
        ({"stopped_side": -1}, True),
        ({"door": Door.PLAIN}, True),
        ({"door": Door.SECRET}, True),
        ({"door": Door.PLAIN, "is_locked": True}, False),
    ],
)
def test_only_what_stops_movement_stops_a_route(barrier, passes):
    answer = Play(rogue(0.5, 0.5), wall(3, -1, 3, 9, **barrier), bounds=BOUNDS).gm("heat", "rogue", to=Spot(550, 50))
    assert (answer.answer.data["route"] is not None) == passes
    risks = ["risk.secret-doors"] if barrier.get("door") is Door.SECRET else []
    assert codes(answer.answer) == (risks if passes else ["map.no-route"])


def test_a_door_that_would_show_the_token_if_left_open_is_passed_by():
    walls = wall(3, -1, 3, 0), door(3, 0, 3, 1, id="near"), wall(3, 1, 3, 6), door(3, 6, 3, 7, id="far")
    # A guard far to the west looks along the top row, and only the goal is lit.
    things = rogue(2.5, 1.5), *walls, wall(3, 7, 3, 9), guard(-20, 0.5), lamp(8.5, 0.5, bright=2)
    way = route(Play(*things, light="dark", bounds=BOUNDS), 8.5, 0.5)
    assert (way["need"], way["doors"]) == (0, ["far"])


def test_a_route_keeps_out_of_a_hidden_enemys_space():
    play = Play(rogue(0.5, 0.5), guard(2.5, 0.5, sneak=Sneak(result=30)), light="dark", bounds=BOUNDS)
    assert (2.5, 0.5) not in spaces_of(route(play, 4.5, 0.5))


def test_a_token_between_spaces_sets_out_from_where_it_stands():
    way = route(Play(rogue(0.9, 0.7), bounds=BOUNDS), 3.5, 0.5)
    assert spaces_of(way) == [(0.9, 0.7), (1.5, 0.5), (2.5, 0.5), (3.5, 0.5)]


@pytest.mark.parametrize(("grid", "long_side"), [("hex-columns", "width"), ("hex-rows", "height")])
def test_a_route_on_hexes_steps_from_neighbour_to_neighbour(grid, long_side):
    play = Play(rogue(5, 4, **{long_side: 200 / sqrt(3)}), grid=grid, bounds=BOUNDS)
    for goal in (1, 1), (10, 1), (1, 7), (10, 7):
        assert {round(dist(*leg)) for leg in pairwise(route(play, *goal)["points"])} == {100}
