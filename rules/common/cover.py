"""The cover that a token uses against one observer, on the scale 8, 12, 16."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.engine.pair import Pair, Scope
from rules.engine.parts import Question, Rule
from rules.engine.place import Place, company, line_of_cover, place_fact
from rules.geometry.measures import heights_meet, is_on_centre_line
from rules.geometry.parts import Body, LowWall
from rules.heat.hooks import OVERLOOKED
from rules.model.memory import Lifetime, Record
from rules.model.scene import Token

SLIGHT, GOOD, FULL = 8, 12, 16
GROUP_SIZE, CROWD_SIZE = 3, 6


class CoverKind(StrEnum):
    GRANTED = "granted"
    WALLS = "walls"
    ZONE = "zone"
    TOKEN = "token"
    LOW_WALL = "low-wall"
    CREATURE = "creature"
    GROUP = "group"
    CROWD = "crowd"


class Cover(NamedTuple):
    value: int
    kind: CoverKind


@dataclass(frozen=True)
class LostCover(Record, lifetime=Lifetime.TOKEN):
    """The tokens and zones that a failed check has turned against a hider. Its own id stands for a granted cover."""

    lost_cover: frozenset[str] = frozenset()


# Every cover that the target has against the observer. Of equal values, the first is named.
COVERS = Question[list[Cover], [Pair]]()


def best_cover(pair: Pair) -> Cover | None:
    return max(covers(pair), key=lambda cover: cover.value, default=None)


def covers(pair: Pair, *, with_creatures: bool = True) -> list[Cover]:
    (granted, within), lines, found = pair.fact(_all_round), pair.view.covered_lines, []
    if granted:
        found.append(Cover(granted, CoverKind.GRANTED))
    if lines:
        found.append(Cover(FULL if lines == 9 else GOOD if lines >= 5 else SLIGHT, CoverKind.WALLS))
    if pair.view.low_wall:
        found.append(Cover(GOOD if pair.view.low_wall is LowWall.THREE_QUARTERS else SLIGHT, CoverKind.LOW_WALL))
    if within:
        found.append(Cover(within, CoverKind.ZONE))
    if cover := pair.fact(_marked_cover):
        found.append(cover)
    if with_creatures and (cover := pair.fact(_creature_cover)):
        found.append(cover)
    return pair.answer(COVERS, found)


def cover_givers(place: Place) -> list[Token]:
    """The tokens beside the hider that give it cover from some direction."""
    hider, near = place.token, _company(place)
    in_group = sum(_shelters(token, hider) for token in near) >= GROUP_SIZE
    return [
        token
        for token in near
        if token.cover or (_shelters(token, hider) and (in_group or token.stats.size > hider.stats.size))
    ]


def crowd_of(place: Place) -> set[str]:
    """Those who cover the hider without being its enemies. That they see who stands among them is no news."""
    return {giver.id for giver in cover_givers(place) if not giver.is_enemy_of(place.token)}


@place_fact(Scope.BESIDE)
def _all_round(place: Place) -> tuple[int | None, int]:
    """The granted cover, and the best of the zones that it stands in."""
    hider, lost = place.token, place.recall(LostCover).lost_cover
    granted = hider.sneak.cover if hider.sneak and hider.id not in lost else None
    return granted, max((zone.cover or 0 for zone in place.zones if zone.area.id not in lost), default=0)


@place_fact(Scope.BESIDE)
def _is_beside_marked(place: Place) -> bool:
    _, within = place.fact(_all_round)
    return any((zone.cover or 0) > within for zone in place.zones_beside) or any(each.cover for each in _company(place))


@place_fact(Scope.BESIDE)
def _is_beside_creatures(place: Place) -> bool:
    creatures = place.fact(_creatures)
    return len(creatures) >= GROUP_SIZE or any(each.stats.size > place.token.stats.size for each in creatures)


@line_of_cover(_is_beside_marked)
def _marked_cover(place: Place, observer: Token) -> Cover | None:
    """The best of the zones and tokens beside the hider that the GM has given a value."""
    hider, lost, found = place.token, place.recall(LostCover).lost_cover, []
    for zone in place.zones_beside:
        area = zone.area.id
        if zone.cover and area not in lost and place.space.area_is_crossed(area, observer.body, hider.body):
            found.append(Cover(zone.cover, CoverKind.ZONE))
    for token in _company(place):
        counts = token.cover and token.id != observer.id
        if counts and (_holds(token.body, hider.body) or is_on_centre_line(token.body, observer.body, hider.body)):
            found.append(Cover(token.cover or 0, CoverKind.TOKEN))
    return max(found, key=lambda cover: cover.value, default=None)


@place_fact(Scope.BESIDE)
def _creatures(place: Place) -> list[Token]:
    return [token for token in _company(place) if _shelters(token, place.token)]


@line_of_cover(_is_beside_creatures)
def _creature_cover(place: Place, observer: Token) -> Cover | None:
    hider = place.token
    creatures = [token for token in place.fact(_creatures) if token.id != observer.id]
    if len(creatures) >= CROWD_SIZE and sum(heights_meet(each.body, hider.body) for each in creatures) >= CROWD_SIZE:
        return Cover(FULL, CoverKind.CROWD)
    in_group = len(creatures) >= GROUP_SIZE
    for token in creatures:
        counts = in_group or token.stats.size > hider.stats.size
        if counts and is_on_centre_line(token.body, observer.body, hider.body):
            return Cover(GOOD, CoverKind.GROUP) if in_group else Cover(SLIGHT, CoverKind.CREATURE)
    return None


def _company(place: Place) -> list[Token]:
    near, lost = place.fact(company), place.recall(LostCover).lost_cover
    return [token for token in near if token.id not in lost] if lost else near


def _shelters(creature: Token, hider: Token) -> bool:
    return not creature.is_enemy_of(hider) and not creature.body.is_lying


def _holds(outer: Body, inner: Body) -> bool:
    return abs(inner.x - outer.x) <= outer.width / 2 and abs(inner.y - outer.y) <= outer.height / 2


RULE = Rule(OVERLOOKED.changed_by(lambda overlooked, place: overlooked | crowd_of(place)))
