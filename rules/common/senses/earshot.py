"""How far a noise carries: as any sound does, but also through several closed doors."""

from collections.abc import Collection
from typing import NamedTuple

from rules.engine.context import Context
from rules.engine.pair import RANGE_SLACK_FEET
from rules.engine.queries import Queries
from rules.geometry.parts import Body, SoundWay
from rules.heat.spread import Spread, known_spread, whole_spread
from rules.model.jobs import Work
from rules.model.memory import Spot
from rules.model.scene import Token

FURTHER_DOOR_FEET = 30


class Carried(NamedTuple):
    token: Token
    feet: float  # to hold against a reach, with what the doors count for
    doors: tuple[str, ...]  # the closed ones, from the noise on


def reached_by(scene: Queries, at: Spot | Body, feet: float, among: Collection[str] | None = None) -> list[Carried]:
    """Every token on the stage that a noise comes to, ears or none, the nearest first. Its maker is among them."""
    maker, listeners = _maker(scene, at), [id for id in scene.space.body_ids() if among is None or id in among]
    ways = scene.space.sound_ways(maker, listeners, *_in_pixels(scene, feet))
    if maker.id in listeners:
        ways[maker.id] = SoundWay(0.0, ())
    return _nearest_first(scene, ways)


def spread_from(scene: Queries, at: Spot, feet: float) -> tuple[Spread, list[Carried]]:
    """The spaces that a noise comes to, each with its distance, and the tokens as `reached_by` gives them."""
    spread, ways = whole_spread(scene, _maker(scene, at), *_in_pixels(scene, feet))
    return spread, _nearest_first(scene, ways)


def spread_known_to(context: Context, character: Token, at: Spot, feet: float) -> Work[Spread]:
    """Only by way of the spaces that it knows."""
    return known_spread(context, _maker(context, at), *_in_pixels(context, feet), character)


def _nearest_first(scene: Queries, ways: dict[str, SoundWay]) -> list[Carried]:
    carried = (Carried(scene.tokens[id], max(scene.game.feet(way.length), 0.0), way.doors) for id, way in ways.items())
    return sorted(carried, key=lambda each: each.feet)


def _maker(scene: Queries, at: Spot | Body) -> Body:
    """A noise at a place is as high as a creature that stood there."""
    return at if isinstance(at, Body) else at.holding(Body("", 0, 0, 0, 0, tallness=scene.grid_space))


def _in_pixels(scene: Queries, feet: float) -> tuple[float, float]:
    foot = scene.scene.settings.environment.foot
    return (feet + RANGE_SLACK_FEET) * foot, FURTHER_DOOR_FEET * foot
