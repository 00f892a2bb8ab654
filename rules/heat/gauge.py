"""Puts a rule to one token at many points, and asks it only once about points that it cannot tell apart."""

from bisect import bisect_left
from collections.abc import Callable, Generator, Hashable, Iterable
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import TypeVar

import numpy as np

from rules.cover import cover_givers
from rules.fifth_edition.senses import KEEN_NOSE_FEET
from rules.geometry.kernel.layouts import Floats
from rules.geometry.measures import is_on_centre_line
from rules.geometry.parts import View
from rules.geometry.sweeping import Stop
from rules.model.scene import Size, Token
from rules.surroundings import Surroundings
from rules.table import Table

Result = TypeVar("Result")
Work = Generator[None, None, Result]  # part of a `Job`
Rule = Callable[[Surroundings, Token, View], float]
Fact = Callable[[Surroundings], bool]

_ASKED_AT_ONCE = 8
_SIZES_TO_LOOM = 2  # in Pathfinder, such a creature gives cover from any distance


class _Place(Surroundings):
    """Starts with what the sweep has found out, and notes which facts about the whole place a rule asks for."""

    def __init__(self, table: Table, token: Token, stop: Stop) -> None:
        super().__init__(table, token)
        self.asked: list[Fact] = []
        self._stop = stop
        if stop.brightness is not None:
            self.light, self.zones, self.zones_beside = stop.brightness, [], []
        if not stop.has_neighbours:
            self.neighbours = []

    def once(self, fact: Fact) -> bool:
        self.asked.append(fact)
        return super().once(fact)

    @cached_property
    def observers(self) -> list[tuple[Token, View]]:
        return [(self.table.tokens[view.observer], view) for view in self._stop.views]


class Gauge:
    """The highest that a rule gives for any observer; `-inf` where none is in contact.

    Away from creatures and from areas that give cover, a rule is taken to depend only on the observer, the view, the
    ranges that the distance lies between, the light, the zones, the much larger creatures that stand in the way, and
    the facts that it gets through `once`.
    """

    def __init__(
        self,
        table: Table,
        token: Token,
        rule: Rule,
        counted: Iterable[Token],
        besides: Callable[["Gauge", Floats, Floats], Work[None]] | None = None,
    ) -> None:
        """`besides` may raise the values for what does not rest on any one observer's contact."""
        self.table, self.token, self._rule, self._besides = table, token, rule, besides
        self._counted = {observer.id for observer in counted}
        observers = [other for other in table.on_stage() if other.id != token.id and not other.is_ally_of(token)]
        self._ranges = {observer.id: _ranges_of(table, observer) for observer in observers}
        tokens, least = list(table.on_stage()), token.stats.size
        self._looming = {
            size: [other.body for other in tokens if other.stats.size >= max(size, least) + _SIZES_TO_LOOM]
            for size in Size
        }
        self._known: dict[Hashable, float | Fact] = {}
        self._asked = 0

    def token_at(self, x: float, y: float) -> Token:
        return replace(self.token, body=replace(self.token.body, x=x, y=y))

    def counted_at(self, place: Surroundings) -> set[str]:
        """That a crowd sees who stands in it is not being found."""
        return self._counted - {giver.id for giver in cover_givers(place) if not giver.is_enemy_of(self.token)}

    def at(self, points: Floats) -> Work[Floats]:
        values = np.full(len(points), -inf)
        for stops in self.table.space.sweep(self.token.body, points, self._ranges):
            yield
            for stop in stops:
                values[stop.point] = yield from self._highest(stop, points)
        if self._besides:
            yield from self._besides(self, points, values)
        return values

    def _place(self, stop: Stop, points: Floats) -> _Place:
        self._asked += 1
        return _Place(self.table, self.token_at(*points[stop.point].tolist()), stop)

    def _highest(self, stop: Stop, points: Floats) -> Work[float]:
        place, counted, known = None, self._counted, self._known
        setting: Hashable = stop.brightness
        if stop.has_neighbours or setting is None:
            place = self._place(stop, points)
            counted = self.counted_at(place)
            if stop.has_neighbours or any(zone.cover for zone in place.zones_beside):
                known = {}
            else:
                setting = place.light, *(zone.area.id for zone in place.zones)
        is_alone = len(stop.views) == 1
        highest = -inf
        for view in stop.views:
            observer = view.observer
            if observer not in counted:
                continue
            band = bisect_left(self._ranges[observer], self.table.feet(view.distance))
            key: Hashable = observer, band, view[3:], setting, is_alone
            if looming := self._looming[(watcher := self.table.tokens[observer]).stats.size]:
                place = place or self._place(stop, points)
                key = key, *(body.id for body in looming if is_on_centre_line(body, watcher.body, place.token.body))
            value = known.get(key)
            if not isinstance(value, float):
                place = place or self._place(stop, points)
                value = self._work_out(place, view, known, key, is_alone=is_alone)
            if self._asked >= _ASKED_AT_ONCE:
                self._asked = 0
                yield
            if value > highest:
                highest = value
                if highest == inf:
                    break
        return highest

    def _work_out(
        self, place: _Place, view: View, known: dict[Hashable, float | Fact], first_key: Hashable, *, is_alone: bool
    ) -> float:
        """Where `known` holds a fact, the value is under a longer key, which adds that fact's answer."""
        key = first_key
        while callable(value := known.get(key)):
            key = key, place.once(value)
        if value is not None:
            return value
        self._asked += 1
        place.asked = []
        value = float(self._rule(place, self.table.tokens[view.observer], view))
        key = first_key
        # With a single observer, the key already says all that a fact could rest on.
        for fact in () if is_alone else dict.fromkeys(place.asked):
            known[key] = fact
            key = key, place.once(fact)
        known[key] = value
        return value


def _ranges_of(table: Table, observer: Token) -> list[float]:
    """Every distance, in feet, at which a rule may change its mind about an observer."""
    options, scene_limit = table.options, table.scene.settings.hearing_range
    ranges = {options.hearing_range, options.flank_range, KEEN_NOSE_FEET, *observer.stats.senses.values()}
    return sorted(ranges if scene_limit is None else {*ranges, scene_limit})
