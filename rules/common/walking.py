"""Sends a token somewhere on foot: an ordinary move, which opens unlocked ordinary doors and stops at others."""

from collections.abc import Container, Iterable, Sequence
from itertools import pairwise, takewhile
from math import dist, inf
from typing import NamedTuple

from rules.engine.actions import Refusal
from rules.engine.context import Context
from rules.engine.effects import Leg
from rules.engine.paths import spaces_between
from rules.engine.queries import Queries
from rules.geometry.measures import overlap
from rules.geometry.parts import Body, Door, Wall
from rules.heat.walk import find_walk
from rules.model.creatures import is_awake
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.scene import Token


class Pace(NamedTuple):
    """A step of at most one space."""

    to: Spot
    doors: tuple[str, ...] = ()  # to open first


class Way(NamedTuple):
    paces: list[Pace]
    stopped_by: Wall | None = None  # before which it ends


def walk_to(context: Context, token: Token, to: Spot) -> Line:
    """By the shortest way. The line tells the GM what the token does."""
    require_walking(context)
    if not is_awake(token):
        raise Refusal("walk.not-awake", name=token.name)
    if token.off_stage:
        raise Refusal("patrol.stays.off-stage", names=token.name)
    way = way_to(context, token, to)
    if way is None:
        raise Refusal("walk.no-way", name=token.name)
    paces = short_of_creatures(context, token, way.paces)
    if paces:
        context.walk(token, legs_of(Spot.of(token.body), paces))
    if way.stopped_by:
        return stopped_line(token, way.stopped_by)
    return say("walk.goes" if paces else "walk.gets-no-nearer", name=token.name)


def feet_on_foot(scene: Queries, token: Token, to: Spot) -> float:
    """Infinite where walls leave no way. Beyond a door that stops the token, the rest counts as a straight line."""
    way = way_to(scene, token, to)
    if way is None:
        return inf
    stops = [Spot.of(token.body), *(pace.to for pace in way.paces), *([to] if way.stopped_by else [])]
    spaces = sum(spaces_apart(scene, token, *ends) for ends in pairwise(stops))
    return spaces * scene.grid_space / scene.scene.settings.environment.foot


def require_walking(scene: Queries) -> None:
    if not scene.can_walk:
        raise Refusal("walk.old-module")


def way_to(scene: Queries, token: Token, to: Spot) -> Way | None:
    """Round the enemies that the token knows of, if there is room."""
    body, enemies = token.body, _enemies_about(scene, token)
    found = find_walk(scene, body, to, enemies) or (find_walk(scene, body, to) if enemies else None)
    if found is None:
        return None
    paces = [Pace(Spot(*stride.to, body.z, body.level), stride.doors) for stride in found.strides]
    return Way(paces, scene.scene.walls[found.stopped_by].wall if found.stopped_by else None)


def short_of_creatures(scene: Queries, token: Token, paces: Iterable[Pace], leaving: Container[str] = ()) -> list[Pace]:
    """Up to the first enemy in the way, and back from there to a free space. Those `leaving` take up none."""
    body = token.body
    enemies = [enemy for enemy in _enemies_about(scene, token) if not overlap(body, enemy)]
    kept = list(takewhile(lambda pace: not any(overlap(pace.to.holding(body), each) for each in enemies), paces))
    while kept and not is_free(scene, token, kept[-1].to, leaving):
        kept.pop()
    return kept


def is_free(scene: Queries, token: Token, spot: Spot, leaving: Container[str] = ()) -> bool:
    """As far as the token knows, once everyone who has been sent somewhere has got there."""
    body, ends = spot.holding(token.body), scene.errand_ends
    return not any(
        overlap(body, ends[other.id].holding(other.body) if other.id in ends else other.body)
        and (other.id in ends or other.id not in leaving)
        and _takes_up_room(scene, token, other)
        for other in scene.on_stage()
    )


def legs_of(origin: Spot, paces: Sequence[Pace]) -> list[Leg]:
    """A new leg begins at each door. Only its corners are kept."""
    legs: list[Leg] = []
    doors: tuple[str, ...] = ()
    line = [origin]
    for pace in paces:
        # To Foundry, a move that ends where it began may be none.
        if len(line) > 1 and (pace.doors or dist(pace.to[:3], line[0][:3]) <= 1):
            legs.append(Leg(doors, tuple(line[1:])))
            doors, line = (), [line[-1]]
        doors += pace.doors
        if len(line) > 1 and _is_on_the_way(line[-2], line[-1], pace.to):
            line.pop()
        line.append(pace.to)
    return [*legs, Leg(doors, tuple(line[1:]))]


def spaces_apart(scene: Queries, token: Token, start: Spot, end: Spot) -> float:
    return spaces_between(start.holding(token.body), end.holding(token.body), scene.scene.settings)


def stopped_line(token: Token, wall: Wall) -> Line:
    cause = "wall" if wall.door is Door.NONE else "secret" if wall.door is Door.SECRET else "locked"
    return say(f"walk.stopped.{cause}", name=token.name)


def _enemies_about(scene: Queries, token: Token) -> list[Body]:
    return [
        other.body for other in scene.on_stage() if other.is_enemy_of(token) and _takes_up_room(scene, token, other)
    ]


def _takes_up_room(scene: Queries, token: Token, other: Token) -> bool:
    """A sneak that the token has not found must not bend its way: it runs into that one, as any mover would."""
    if other.id == token.id or other.stats.is_object or other.body.is_lying:
        return False
    return not other.sneak or other.is_ally_of(token) or scene.state_of(token, other).is_located


def _is_on_the_way(start: Spot, middle: Spot, end: Spot) -> bool:
    detour = dist(start[:3], middle[:3]) + dist(middle[:3], end[:3]) - dist(start[:3], end[:3])
    return detour < 1e-6 and start.level == middle.level == end.level
