"""The cover that a token uses against one observer, on the scale 8, 12, 16."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.engine.pair import Pair, Scope
from rules.engine.parts import Question, Rule
from rules.engine.place import Place, company, line_fact, place_fact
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


class _Shelter(NamedTuple):
    granted: int | None
    is_beside_any: bool  # if not, no line need be looked at


# Every cover that the target has against the observer. Of equal values, the first is named.
COVERS = Question[list[Cover], [Pair]]()


def best_cover(pair: Pair) -> Cover | None:
    return max(covers(pair), key=lambda cover: cover.value, default=None)


def covers(pair: Pair) -> list[Cover]:
    shelter, lines, found = pair.fact(_shelter), pair.view.covered_lines, []
    if shelter.granted:
        found.append(Cover(shelter.granted, CoverKind.GRANTED))
    if lines:
        found.append(Cover(FULL if lines == 9 else GOOD if lines >= 5 else SLIGHT, CoverKind.WALLS))
    if pair.view.low_wall:
        found.append(Cover(GOOD if pair.view.low_wall is LowWall.THREE_QUARTERS else SLIGHT, CoverKind.LOW_WALL))
    if shelter.is_beside_any:
        found += pair.fact(_covers_beside)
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
def _shelter(place: Place) -> _Shelter:
    hider, lost = place.token, place.recall(LostCover).lost_cover
    granted = hider.sneak.cover if hider.sneak and hider.id not in lost else None
    has_zone = any(zone.cover for zone in (*place.zones, *place.zones_beside))
    return _Shelter(granted, has_zone or bool(cover_givers(place)))


@line_fact
def _covers_beside(place: Place, observer: Token) -> tuple[Cover, ...]:
    return tuple(dict.fromkeys((*_of_zones(place, observer), *_of_tokens(place, observer))))


def _of_zones(place: Place, observer: Token) -> Iterator[Cover]:
    lost = place.recall(LostCover).lost_cover
    for zone in place.zones:
        if zone.cover and zone.area.id not in lost:
            yield Cover(zone.cover, CoverKind.ZONE)
    for zone in place.zones_beside:
        area = zone.area.id
        if zone.cover and area not in lost and place.space.area_is_crossed(area, observer.body, place.token.body):
            yield Cover(zone.cover, CoverKind.ZONE)


def _of_tokens(place: Place, observer: Token) -> Iterator[Cover]:
    hider = place.token
    near = [token for token in _company(place) if token.id != observer.id]
    creatures = [token for token in near if _shelters(token, hider)]

    def is_between(token: Token) -> bool:
        return is_on_centre_line(token.body, observer.body, hider.body)

    for token in near:
        if token.cover and (_holds(token.body, hider.body) or is_between(token)):
            yield Cover(token.cover, CoverKind.TOKEN)
    if sum(heights_meet(token.body, hider.body) for token in creatures) >= CROWD_SIZE:
        yield Cover(FULL, CoverKind.CROWD)
    elif len(creatures) >= GROUP_SIZE and any(map(is_between, creatures)):
        yield Cover(GOOD, CoverKind.GROUP)
    elif any(token.stats.size > hider.stats.size and is_between(token) for token in creatures):
        yield Cover(SLIGHT, CoverKind.CREATURE)


def _company(place: Place) -> list[Token]:
    near, lost = place.fact(company), place.recall(LostCover).lost_cover
    return [token for token in near if token.id not in lost] if lost else near


def _shelters(creature: Token, hider: Token) -> bool:
    return not creature.is_enemy_of(hider) and not creature.body.is_lying


def _holds(outer: Body, inner: Body) -> bool:
    return abs(inner.x - outer.x) <= outer.width / 2 and abs(inner.y - outer.y) <= outer.height / 2


RULE = Rule(OVERLOOKED.changed_by(lambda overlooked, place: overlooked | crowd_of(place)))
