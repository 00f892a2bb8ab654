"""The shortest way on foot, from space to space."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from heapq import heappop, heappush
from math import dist, inf
from typing import NamedTuple

from rules.engine.queries import Queries
from rules.geometry.measures import overlap
from rules.geometry.parts import Body, Door, Wall
from rules.heat.lattice import Lattice
from rules.model.memory import Spot

Point = tuple[float, float]
_MOST_SPACES = 80 * 80


class Stride(NamedTuple):
    to: Point
    doors: tuple[str, ...]  # closed doors to open before it


class Walk(NamedTuple):
    strides: list[Stride]
    stopped_by: str | None  # a locked or secret door before which it ends


def in_the_way(scene: Queries, body: Body, to: Point) -> list[Wall]:
    """Every wall and closed door that stops the body on a straight line, nearest first."""
    return _crossed(_walls_for(scene, body), (body.x, body.y), to)


def find_walk(scene: Queries, body: Body, to: Spot, avoid: Iterable[Body] = ()) -> Walk | None:
    """By unlocked ordinary doors if it can, and else up to the first other door. None if walls leave no way."""
    walls, others = _walls_for(scene, body), list(avoid)
    way = _search(scene, body, to, walls, others, lambda wall: wall.can_be_opened)
    way = _search(scene, body, to, walls, others, lambda wall: wall.door is not Door.NONE) if way is None else way
    if way is None:
        return None
    strides = []
    for point, doors in way:
        if shut := [door.id for door in doors if not door.can_be_opened]:
            return Walk(strides, shut[0])
        strides.append(Stride(point, tuple(door.id for door in doors)))
    return Walk(strides, None)


def _search(
    scene: Queries, body: Body, to: Spot, walls: list[Wall], avoid: list[Body], opens: Callable[[Wall], bool]
) -> list[tuple[Point, list[Wall]]] | None:
    lattice = Lattice(
        replace(scene.scene.settings, grid=scene.scene.settings.grid.replace("square", "gridless")), body, _MOST_SPACES
    )  # type: ignore[arg-type]
    points: list[Point] = [*map(tuple, lattice.points.tolist()), (body.x, body.y)]
    goal = next((each for each in lattice.nearest(to.x, to.y) if not _crossed(walls, points[each], to[:2])), None)
    start, is_square = len(points) - 1, scene.scene.settings.grid == "square"
    queue, lengths, came_by = [(0.0, start)], {start: 0.0}, dict[int, tuple[int, list[Wall]]]()
    while queue and goal is not None:
        _, space = heappop(queue)
        if space == goal:
            way = []
            while space != start:
                way.append((points[space], came_by[space][1]))
                space = came_by[space][0]
            return [step for step in reversed(way) if step[0] != points[start]]
        for other in lattice.nearest(body.x, body.y) if space == start else lattice.around(space):
            (x0, y0), (x1, y1), straight = points[space], points[other], dist(points[space], points[other])
            length = lengths[space] + (max(abs(x1 - x0), abs(y1 - y0)) + straight / 1000 if is_square else straight)
            if length >= lengths.get(other, inf) or not all(map(opens, doors := _crossed(walls, (x0, y0), (x1, y1)))):
                continue
            if other == goal or not any(overlap(replace(body, x=x1, y=y1), each) for each in avoid):
                lengths[other], came_by[other] = length, (space, doors)
                heappush(queue, (length + max(abs(to.x - x1), abs(to.y - y1)), other))
    return None


def _walls_for(scene: Queries, body: Body) -> list[Wall]:
    return [
        wall
        for wall in (each.wall for each in scene.scene.walls.values())
        if wall.stops_movement
        and not (wall.is_open and wall.door is not Door.NONE)
        and wall.bottom <= body.z < wall.top
        and (not wall.levels or body.level is None or body.level in wall.levels)
    ]


def _crossed(walls: list[Wall], start: Point, end: Point) -> list[Wall]:
    (ax, ay), (bx, by), met = start, end, []
    for w in walls:
        before = (w.x1 - w.x0) * (ay - w.y0) - (w.y1 - w.y0) * (ax - w.x0)
        after = (w.x1 - w.x0) * (by - w.y0) - (w.y1 - w.y0) * (bx - w.x0)
        if before * after <= 0 and before != after and before * w.stopped_side >= 0:
            ends = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ((w.x0, w.y0), (w.x1, w.y1))]
            if ends[0] * ends[1] <= 0:
                met.append((before / (before - after), w))
    return [wall for _, wall in sorted(met, key=lambda each: each[0])]
