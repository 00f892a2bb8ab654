"""The cover that a token uses against one observer, on the scale 8, 12, 16."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from rules.creatures import is_dead
from rules.geometry.measures import is_on_centre_line
from rules.geometry.parts import Body, View
from rules.model.scene import Token
from rules.surroundings import Surroundings

SLIGHT, GOOD, FULL = 8, 12, 16
GROUP_SIZE, CROWD_SIZE = 3, 6


class Cover(NamedTuple):
    value: int
    kind: str  # names its wording: granted, walls, zone, token, creature, group or crowd


def best_cover(place: Surroundings, observer: Token, view: View, known: Container[str] | None = None) -> Cover | None:
    """With `known`, only those tokens count: a player is told nothing that rests on the others."""
    return max(covers(place, observer, view, known), key=lambda cover: cover.value, default=None)


def covers(place: Surroundings, observer: Token, view: View, known: Container[str] | None = None) -> Iterator[Cover]:
    hider, lost = place.token, _lost(place)
    if hider.sneak and hider.sneak.cover and hider.id not in lost:
        yield Cover(hider.sneak.cover, "granted")
    if view.covered_lines:
        yield Cover(FULL if view.covered_lines == 9 else GOOD if view.covered_lines >= 5 else SLIGHT, "walls")
    for zone in place.zones:
        if zone.cover and zone.area.id not in lost:
            yield Cover(zone.cover, "zone")
    for zone in place.zones_beside:
        area = zone.area.id
        if zone.cover and area not in lost and place.table.space.area_is_crossed(area, observer.body, hider.body):
            yield Cover(zone.cover, "zone")

    if not place.company:
        return
    company = [
        token
        for token in place.company
        if token.id != observer.id and token.id not in lost and (known is None or token.id in known)
    ]
    between = [token for token in company if is_on_centre_line(token.body, observer.body, hider.body)]
    for token in company:
        if token.cover and (token in between or _holds(token.body, hider.body)):
            yield Cover(token.cover, "token")
    creatures = sum(_shelters(token, hider) for token in company)
    screens = [token for token in between if _shelters(token, hider)]
    if creatures >= CROWD_SIZE:
        yield Cover(FULL, "crowd")
    elif creatures >= GROUP_SIZE and screens:
        yield Cover(GOOD, "group")
    elif any(token.stats.size > hider.stats.size for token in screens):
        yield Cover(SLIGHT, "creature")


def cover_givers(place: Surroundings) -> list[Token]:
    """The tokens beside the hider that give it cover from some direction."""
    hider, lost = place.token, _lost(place)
    company = [token for token in place.company if token.id not in lost]
    in_group = sum(_shelters(token, hider) for token in company) >= GROUP_SIZE
    return [
        token
        for token in company
        if token.cover or (_shelters(token, hider) and (in_group or token.stats.size > hider.stats.size))
    ]


def _lost(place: Surroundings) -> Container[str]:
    """The ids of what no longer covers the hider. Its own id stands for a granted cover."""
    memory = place.table.memories.get(place.token.id)
    return memory.lost_cover if memory else ()


def _shelters(creature: Token, hider: Token) -> bool:
    return not creature.is_enemy_of(hider) and not is_dead(creature)


def _holds(outer: Body, inner: Body) -> bool:
    return abs(inner.x - outer.x) <= outer.width / 2 and abs(inner.y - outer.y) <= outer.height / 2
