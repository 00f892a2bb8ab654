"""Walks every patrol on by one move."""

from collections.abc import Container, Iterator
from math import sqrt
from typing import NamedTuple

from rules.common.patrols.route import Circuit, Progress, between, without_repeats
from rules.common.walking import (
    Pace,
    is_free,
    legs_of,
    require_walking,
    short_of_creatures,
    spaces_apart,
    stopped_line,
    way_to,
)
from rules.engine.actions import Refusal
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.effects import Leg
from rules.engine.paths import MOST_SPACES_JUDGED
from rules.engine.queries import Queries
from rules.geometry.parts import Wall
from rules.heat.walk import in_the_way
from rules.model.creatures import is_awake, is_past_waking
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.outcome import Answer
from rules.model.scene import Settings, Token

_SLACK = 0.02  # spaces: Foundry stores whole pixels, which must not cost a guard a step


class _Step(NamedTuple):
    pace: Pace
    toward: int | None  # the corner that it makes for; None on the way back to the route


class _Plan(NamedTuple):
    circuit: Circuit
    since: int
    steps: list[_Step]
    hitch: Line | None  # what ends it early


def walk_on(context: Context) -> Answer:
    """Says nothing while all goes well, since the GM gives this command over and over."""
    guards = [each for each in context.tokens.values() if each.patrol is not None and not each.is_player_character]
    if not guards:
        raise Refusal("patrol.none")
    require_walking(context)
    plans, staying = {}, dict[str, list[Token]]()
    for guard in guards:
        if cause := _cause_to_stay(context, guard):
            staying.setdefault(cause, []).append(guard)
        elif not is_past_waking(guard):
            plans[guard.id] = _plan(context, guard)
    leaving = {guard for guard, plan in plans.items() if plan.steps}
    hitches = [_set_out(context, context.tokens[guard], plan, leaving) for guard, plan in plans.items()]
    lines = [*filter(None, hitches), *(say(cause, names=names(tokens)) for cause, tokens in staying.items())]
    return Answer(ok=bool(leaving), lines=lines or ([] if leaving else [say("patrol.all-fallen")]))


def _cause_to_stay(scene: Queries, guard: Token) -> str | None:
    points = without_repeats(guard.patrol or ())
    if is_past_waking(guard):
        return None  # which is no news
    if len(points) < 2:
        return "patrol.stays.nonsense"
    if not all(scene.scene.settings.is_on_map(point.x, point.y) for point in points):
        return "patrol.stays.off-map"
    if guard.off_stage:
        return "patrol.stays.off-stage"
    if scene.turn_for(guard.id):
        return "patrol.stays.combat"
    if not is_awake(guard) or guard.stats.speed <= 0:
        return "patrol.stays.unable"
    return "patrol.stays.found" if _has_found_an_enemy(scene, guard) else None


def _has_found_an_enemy(scene: Queries, guard: Token) -> bool:
    return any(
        guard.id in scene.knowledge(sneak.id).found or scene.state_of(guard, sneak).is_located
        for sneak in scene.sneaks()
        if sneak.is_enemy_of(guard)
    )


def _plan(scene: Queries, guard: Token) -> _Plan:
    circuit, progress = Circuit(guard.patrol or (), scene.grid_space), scene.recall(Progress, guard.id)
    here, steps = Spot.of(guard.body), list[_Step]()
    has_arrived = progress.patrol_at is not None and progress.patrol_at.is_place_of(guard.body)
    since, rejoining = circuit.locate(here, progress, has_arrived=has_arrived)
    spaces = min(guard.stats.speed * scene.scene.settings.environment.foot / scene.grid_space, MOST_SPACES_JUDGED)
    for step in _steps(scene, guard, circuit, since, rejoining, spaces):
        if isinstance(step, Line):
            return _Plan(circuit, since, steps, step)
        spaces -= spaces_apart(scene, guard, here, step.pace.to)
        if steps and spaces < -_SLACK:
            break
        steps.append(step)
        here = step.pace.to
        if spaces < _SLACK:
            break
    return _Plan(circuit, since, steps, None)


def _steps(
    scene: Queries, guard: Token, circuit: Circuit, since: int, rejoining: Spot | None, spaces: float
) -> Iterator[_Step | Line]:
    """Back to the route, and then once round it at most. A line ends them, and says why."""
    here = Spot.of(guard.body)
    if rejoining:
        way = way_to(scene, guard, rejoining) if rejoining.level == here.level else None
        if way is None:
            yield say("patrol.no-way-back", name=guard.name)
            return
        for pace in way.paces:
            yield _Step(pace, None)
            here, spaces = pace.to, spaces - spaces_apart(scene, guard, here, pace.to)
        if way.stopped_by:
            yield stopped_line(guard, way.stopped_by)
            return
    for toward in range(since, since + len(circuit) + 1):
        corner = circuit[toward]
        while (left := spaces_apart(scene, guard, here, corner)) > _SLACK or here.level != corner.level:
            stride = min(1, spaces) if scene.scene.settings.grid == "gridless" else 1
            to = corner if left <= stride + _SLACK else between(here, corner, stride / left)
            walls = _walls_between(scene, guard, here, to)
            if barrier := next((wall for wall in walls if not wall.can_be_opened), None):
                yield stopped_line(guard, barrier)
                return
            yield _Step(Pace(to, tuple(wall.id for wall in walls)), toward)
            here, spaces = to, spaces - min(stride, left)


def _set_out(context: Context, guard: Token, plan: _Plan, leaving: Container[str]) -> Line | None:
    """Gives what the GM should know of it."""
    paces = short_of_creatures(context, guard, (step.pace for step in plan.steps), leaving)
    if not paces:
        return say("patrol.blocked", name=guard.name) if plan.steps else plan.hitch
    circuit, toward, legs = plan.circuit, plan.steps[len(paces) - 1].toward, legs_of(Spot.of(guard.body), paces)
    if toward is not None:
        legs[-1] = _ending_on_grid(context, guard, legs, circuit[toward], leaving)
    context.walk(guard, legs)
    since = plan.since % len(circuit)
    progress = Progress(since) if toward is None else Progress(since, toward % len(circuit), legs[-1].path[-1])
    context.remember(progress, guard.id)
    return plan.hitch


def _ending_on_grid(scene: Queries, guard: Token, legs: list[Leg], corner: Spot, leaving: Container[str]) -> Leg:
    """The last leg, ended on the nearest space, unless that puts a wall in the way to it or on from it."""
    *_, before, end = Spot.of(guard.body), *(spot for leg in legs for spot in leg.path)
    rest, (doors, path) = _nearest_space(end, corner, scene.scene.settings), legs[-1]
    is_as_good = (
        rest != end
        and not rest.is_place_of(before.holding(guard.body))
        and all(wall.id in doors for wall in _walls_between(scene, guard, before, rest))
        and _walls_between(scene, guard, rest, corner) == _walls_between(scene, guard, end, corner)
        and is_free(scene, guard, rest, leaving)
    )
    return Leg(doors, (*path[:-1], rest)) if is_as_good else legs[-1]


def _nearest_space(spot: Spot, aligned: Spot, settings: Settings) -> Spot:
    if settings.grid == "gridless":
        return spot
    size, is_turned = settings.environment.space, settings.grid == "hex-columns"
    along, across = (spot.y - aligned.y, spot.x - aligned.x)[:: 1 if is_turned else -1]
    pitch, stagger = (size, 0.0) if settings.grid == "square" else (size * sqrt(3) / 2, size / 2)
    line = round(across / pitch)
    offsets = round((along - line * stagger) / size) * size + line * stagger, line * pitch
    right, down = offsets[::-1] if is_turned else offsets
    return spot._replace(x=aligned.x + right, y=aligned.y + down)


def _walls_between(scene: Queries, guard: Token, start: Spot, end: Spot) -> list[Wall]:
    return in_the_way(scene, start.holding(guard.body), (end.x, end.y))
