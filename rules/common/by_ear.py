"""For `why`: how far sound has to go between a pair, and the closed door on its way."""

from math import dist, inf

from rules.common.senses.hearing import hearing_range
from rules.common.senses.perceiving import sensed
from rules.engine.pair import Pair
from rules.engine.queries import Queries
from rules.geometry.parts import Door, Sound
from rules.model.creatures import has_ears
from rules.model.lines import Line, say

_LOOKED_FURTHER = 3  # times the range


def way_by_ear(scene: Queries, pair: Pair) -> list[Line]:
    """Also where the target is near enough for the ears but for the way that sound must take."""
    observer, view, game = pair.observer, pair.view, pair.game
    senses, hearing, foot = sensed(pair), hearing_range(game), game.settings.environment.foot
    by_air = [sense for sense in senses.special if sense.goes_as_sound]
    is_reached = senses.hears or bool(by_air)
    if is_reached and not senses.muffled:
        return [_way(view.distance if view.sound is Sound.CLEAR else view.open_way, pair)]
    if not is_reached and (not has_ears(observer) or not pair.within(hearing) or pair.sound_within(hearing)):
        return []
    reach = (
        min(view.way, view.distance if view.sound else inf) + foot if is_reached else _LOOKED_FURTHER * hearing * foot
    )
    way = scene.space.sound_ways(pair.target.body, [observer.id], reach).get(observer.id)
    if way is None:
        return [] if is_reached else [say("ear.no-way")]
    if not way.doors:
        return [_way(way.length, pair)]
    door = scene.scene.walls[way.doors[0]].wall
    kind = "secret" if door.door is Door.SECRET else "locked" if door.is_locked else "closed"
    to_door = dist(((door.x0 + door.x1) / 2, (door.y0 + door.y1) / 2), (observer.body.x, observer.body.y))
    where = say(f"ear.{kind}-door", feet=round(to_door / foot), name=observer.name)
    return [say("ear.through", way=_way(way.length, pair), door=where)]


def _way(pixels: float, pair: Pair) -> Line:
    feet = round(pixels / pair.game.settings.environment.foot, 1)
    return say("ear.way", feet=int(feet) if feet.is_integer() else feet)
