"""The `gauge` action: how a sneak stands, and would along a path, by what its character knows and nothing else."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import cos, inf, pi, sin
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from rules.engine.actions import Action, Arguments, Order, Refusal
from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, BEFORE_MOVES
from rules.engine.pair import TOTAL_NEEDED, Pair
from rules.engine.parts import RuleSet
from rules.engine.paths import Journey, steps_along
from rules.engine.place import Place
from rules.engine.watching import PairCache
from rules.geometry.parts import Body, Brightness
from rules.heat.gauge_hooks import (
    AS_ITS_PLAYER_KNOWS,
    MOVEMENT_LEFT,
    SHELTER,
    STEALTH_WITH_NO_ROLL,
    MovementLeft,
    Shelter,
)
from rules.heat.hooks import OVERLOOKED
from rules.heat.rehearsal import ForPlayer, in_sight
from rules.model.bounds import MAX_PATROL_POINTS, Id, Ids, Pixels
from rules.model.creatures import has_eyes, sees_for_its_player
from rules.model.events import Waypoint
from rules.model.jobs import Work
from rules.model.outcome import Answer, Job
from rules.model.scene import Json, Size, Stats, Token

_DIRECTIONS, _SPACES_AWAY = 8, 3  # of the watchers that are imagined where none is known
_STEPS_AT_ONCE = 4


class _Waypoint(BaseModel):
    """The token's centre, with its elevation in the scene's units."""

    x: Pixels
    y: Pixels
    elevation: Pixels
    level: Id | None = None
    teleport: bool = False


class _Gauge(Arguments):
    drawn: Ids | None = None  # the tokens that the player's screen shows, or marks. Others do not count
    path: Annotated[Sequence[_Waypoint], Field(max_length=MAX_PATROL_POINTS)] = ()


class _Look(NamedTuple):
    """What one creature with a line to the sneak has of it. The worst for the sneak sorts first."""

    shelter: Shelter
    stealth: float  # with no roll; -inf for none
    is_clear: bool
    is_facing: bool


class _Reading(NamedTuple):
    light: Brightness | None  # None where the player's screen does not show it
    view: str
    worst: _Look


class _ForGauge(ForPlayer):
    def __init__(self, source: Context, token: Token, drawn: Collection[str] | None) -> None:
        super().__init__(source, token)
        if drawn is not None:
            self.known = {other: self.known[other] for other in self.known.keys() & drawn}
        self.sees = sees_for_its_player(token)
        self.context = Context(self.state, PairCache(self.state))

    def stand_in_for(self, other: Token) -> Token | None:
        """The light of one that is unfound shines on the player's screen all the same."""
        if other.id not in self.known and other.body.glow and not other.off_stage:
            return Token(other.id, "", other.body, self.other_side, stats=Stats(size=Size.TINY, is_object=True))
        return super().stand_in_for(other)

    def prepare(self) -> Work[None]:
        yield from super().prepare()
        self.state.space.confine_sound(np.zeros((0, 2)))  # the gauge is about sight
        self.context.rules.fire(AS_ITS_PLAYER_KNOWS, self.context, self.token)

    def has_in_sight(self, body: Body) -> bool:
        speck, token = Place(self.state, self.speck_at(body)), self.token
        is_seen = self.sees and any(speck.results_in_contact(in_sight, [token.id]).values())
        return is_seen and self.context.is_drawn(token, speck)

    def read(self, body: Body) -> _Reading:
        self.state.move(body)
        place = self.context.place_as_known(self.state.tokens[body.id], self.known)
        overlooked = place.game.rules.answer(OVERLOOKED, set(), place)
        enemies, others = set[_Look](), set[_Look]()
        for observer, look in place.results(_look_if_any).items():
            if look and observer not in overlooked:
                (enemies if place.tokens[observer].is_enemy_of(place.token) else others).add(look)
        views = {
            "clear": any(look.is_clear for look in enemies),
            "bystanders": any(look.is_clear for look in others),
            "partial": any(look.is_facing for look in enemies),
        }
        view = next((name for name, holds in views.items() if holds), "none")
        return _Reading(place.light if self.sees else None, view, min(enemies) if enemies else self._all_round(place))

    def _all_round(self, place: Place) -> _Look:
        worst, *_, best = sorted(map(_look, self._imagined_pairs(place)))
        is_patchy = best.shelter.rank and not worst.shelter.rank
        return worst._replace(shelter=Shelter(0, "some-sides")) if is_patchy else worst

    def _imagined_pairs(self, place: Place) -> Iterator[Pair]:
        body, space = place.token.body, self.context.grid_space
        away = _SPACES_AWAY * space + max(body.width, body.height) / 2
        for angle in (2 * pi * number / _DIRECTIONS for number in range(_DIRECTIONS)):
            x, y = body.x + away * cos(angle), body.y + away * sin(angle)
            watcher = Body("", x, y, space, space, body.z, level=body.level, tallness=space)
            yield place.pair(Token("", "", watcher, self.other_side))


def _look(pair: Pair) -> _Look:
    rules, stealth = pair.game.rules, pair.answer(STEALTH_WITH_NO_ROLL, None)
    is_clear = rules[TOTAL_NEEDED](pair) == inf
    return _Look(rules[SHELTER](pair), -inf if stealth is None else stealth, is_clear, pair.view.in_angle)


def _look_if_any(pair: Pair) -> _Look | None:
    """Whether it sees in the dark is not for the player to know, so any line counts."""
    return _look(pair) if pair.view.lines and has_eyes(pair.observer) else None


def _gauge(context: Context, order: Order[_Gauge]) -> Job:
    token = order.sneaks()[0]
    if token.id in context.running_jobs(order.action):
        raise Refusal("map.busy")
    return context.start_job(
        order.action, token.id, _answer(_ForGauge(context, token, order.args.drawn), order.args.path)
    )


def _answer(scene: _ForGauge, path: Sequence[_Waypoint]) -> Job:
    yield from scene.prepare()
    token, context, rules = scene.token, scene.context, scene.context.rules
    reading = scene.read(token.body)
    is_lit = reading.light in (Brightness.BRIGHT, None)
    here = _as_data(rules, reading, rules.answer(MOVEMENT_LEFT, None, context, token, None, is_lit))
    ahead = (yield from _along(scene, _journey(scene, path), is_lit)) if path else []
    return Answer(data={"here": here, "path": ahead})


def _journey(scene: _ForGauge, path: Sequence[_Waypoint]) -> Journey:
    origin, settings = scene.token.body, scene.state.scene.settings
    levels = {level.id for level in settings.environment.levels}
    waypoints = []
    for point in path:
        level = point.level if point.level in levels else origin.level
        body = replace(origin, x=point.x, y=point.y, z=point.elevation * settings.unit, level=level)
        waypoints.append(Waypoint(body, point.teleport))
    return Journey(origin, steps_along(origin, waypoints, waypoints[-1].body, settings))


def _along(scene: _ForGauge, journey: Journey, is_lit: bool) -> Work[list[Json]]:
    context, rules, steps = scene.context, scene.context.rules, journey.steps
    seen = []
    for number, step in enumerate(steps, 1):
        seen.append(scene.has_in_sight(step.body))
        if number % (4 * _STEPS_AT_ONCE) == 0:
            yield
    rules.fire(BEFORE_MOVES, context, [journey])
    marks = []
    for step, is_seen in zip(steps, seen, strict=True):
        journey.taken += 1
        reading = scene.read(step.body) if is_seen else None
        is_lit = is_lit or (reading is not None and reading.light is Brightness.BRIGHT)
        left = rules.answer(MOVEMENT_LEFT, None, context, scene.token, journey, is_lit)
        if step is steps[-1] and is_seen:
            rules.fire(AFTER_MOVE, context, journey)
            reading = scene.read(step.body)
        marks.append({"x": round(step.body.x, 2), "y": round(step.body.y, 2), **_as_data(rules, reading, left)})
        if journey.taken % _STEPS_AT_ONCE == 0:
            yield
    # Between two spaces, only a clear view that neither of them has is worth a mark.
    is_clear = [False, *(mark.get("view") == "clear" for mark in marks), False]
    return [
        mark if step.rest else mark | {"between": True}
        for number, (step, mark) in enumerate(zip(steps, marks, strict=True))
        if step.rest or is_clear[number : number + 3] == [False, True, False]
    ]


def _as_data(rules: RuleSet, reading: _Reading | None, left: MovementLeft | None) -> dict[str, Json]:
    data: dict[str, Json] = {}
    if reading:
        light, view, (shelter, stealth, *_) = reading
        data = {"light": None if light is None else light.name.lower(), "view": view, "cover": shelter.name}
        if rules.has(STEALTH_WITH_NO_ROLL):
            data["stealth"] = None if stealth == -inf else stealth
    if left:
        data["movement"] = {"feet": None if left.feet == inf else max(round(left.feet, 1), 0), "check": left.check}
    return data


RULE = Action("gauge", _gauge, _Gauge)
