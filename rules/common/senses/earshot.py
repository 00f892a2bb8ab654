"""How far a noise carries: as any sound does, but also through several closed doors."""

from collections.abc import Collection
from typing import NamedTuple

from rules.engine.context import Context
from rules.engine.pair import RANGE_SLACK_FEET
from rules.engine.queries import Queries
from rules.geometry.parts import Body, SoundWay
from rules.heat.spread import spread
from rules.model.jobs import Work
from rules.model.memory import Spot
from rules.model.scene import Json, Token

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
    carried = (Carried(scene.tokens[id], max(scene.game.feet(way.length), 0.0), way.doors) for id, way in ways.items())
    return sorted(carried, key=lambda each: each.feet)


def spread_of(context: Context, at: Spot | Body, feet: float, shown_to: Token | None = None) -> Work[dict[str, Json]]:
    """The spaces that it comes to, each with its distance. For a character, only by way of those that it knows."""
    return spread(context, _maker(context, at), *_in_pixels(context, feet), shown_to)


def _maker(scene: Queries, at: Spot | Body) -> Body:
    """A noise at a place is as high as a creature that stood there."""
    return at if isinstance(at, Body) else at.holding(Body("", 0, 0, 0, 0, tallness=scene.grid_space))


def _in_pixels(scene: Queries, feet: float) -> tuple[float, float]:
    foot = scene.scene.settings.environment.foot
    return (feet + RANGE_SLACK_FEET) * foot, FURTHER_DOOR_FEET * foot
