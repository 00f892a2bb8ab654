"""Puts a rule to one token at many points. Points and observers with the same facts share one answer."""

from __future__ import annotations  # or those of the inner functions would be worked out at every call

from collections.abc import Callable, Hashable, Iterable
from math import inf
from operator import itemgetter
from typing import Any

import numpy as np

from rules.engine.memo import Kind
from rules.engine.pair import Fact, Lens, PairRule, Scope
from rules.engine.place import Place, is_company
from rules.engine.state import SceneState
from rules.geometry.kernel.layouts import NOTHING, Codes, Floats
from rules.geometry.pair_codes import Lie, lie_from_code
from rules.geometry.sweeping import sweep_points
from rules.heat.hooks import OVERLOOKED
from rules.model.jobs import Work
from rules.model.scene import Token

# Each is a millisecond or two of work.
_PAIRS_AT_ONCE, _PLACES_AT_ONCE = 6000, 12


class _RestsOnMore(Exception):
    """A rule has asked for a fact in which the points of one setting may differ."""


class _Setting:
    """What places have in common that are as bright, and agree in the facts about what is beside them."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.values: dict[int, tuple[float, float]] = {}  # by the observer's kind and the pair's code


class Sampler:
    """The highest that a rule gives for any observer; `-inf` where none is in contact."""

    def __init__(
        self,
        state: SceneState,
        token: Token,
        rule: PairRule[float],
        counted: Iterable[Token],
        besides: Callable[[Sampler, Floats, Floats], Work[None]] | None = None,
    ) -> None:
        """`besides` may raise the values for what does not rest on any one observer's contact."""
        self.state, self.token, self._rule, self._besides = state, token, rule, besides
        self._counted = {observer.id for observer in counted}
        others = [other for other in state.on_stage() if other.id != token.id]
        self._observers = [other.id for other in state.others(token)]
        self._rows = state.space.rows_of(self._observers)
        self._company = state.space.rows_of(other.id for other in others if is_company(other, token))
        self._own_kinds: dict[Lens | None, Kind] = {}
        # A kind is numbered by its first observer.
        firsts = {state.kinds[observer]: index for index, observer in reversed(list(enumerate(self._observers)))}
        self._kinds = np.array([firsts[state.kinds[observer]] for observer in self._observers], np.int64)
        self._is_counted = np.array([observer in self._counted for observer in self._observers], np.bool_)
        self._facts: list[Fact[Any]] = []  # about what is beside a place, that the rule has asked for
        self._settings: dict[Hashable, _Setting] = {}
        self._plain: dict[int, _Setting] = {}  # by the code of a place that has nothing beside it

    def token_at(self, x: float, y: float) -> Token:
        return self.token.with_body(self.token.body.at(x, y, self.token.body.z, self.token.body.facing))

    def counted_at(self, place: Place) -> set[str]:
        overlooked = place.game.rules.answer(OVERLOOKED, set(), place)
        return self._counted - overlooked

    def at(self, points: Floats) -> Work[Floats]:
        values, at_once = np.full(len(points), -inf), _PAIRS_AT_ONCE // (len(self._observers) + 1) + 1
        for first in range(0, len(points), at_once):
            yield from self._fill(points[first : first + at_once], values[first : first + at_once])
        if self._besides:
            yield from self._besides(self, points, values)
        return values

    def _fill(self, points: Floats, values: Floats) -> Work[None]:
        arrays = self.state.space.arrays(self.token.body)
        codes, place_codes = sweep_points(arrays, points, self._rows, self._company, self.state.limits)
        yield
        counted = codes * self._is_counted
        lies = {code: lie_from_code(code, arrays) for code in set(place_codes.tolist()) - {NOTHING}}
        groups: dict[_Setting, list[int]] = {}
        places: dict[int, Place] = {}
        for index, code in enumerate(place_codes.tolist()):
            if code == NOTHING:
                continue
            if (setting := self._plain.get(code)) is None:
                lie = lies[code]
                place = places[index] = self._place(points[index], lie)
                setting = self._setting_of(place)
                if not (lie.has_company or lie.is_near_area):
                    self._plain[code] = setting
                elif len(present := self.counted_at(place)) < len(self._counted):
                    counted[index] *= [observer in present for observer in self._observers]
                if len(places) % _PLACES_AT_ONCE == 0:
                    yield
            groups.setdefault(setting, []).append(index)

        facts, worked_out = self._facts.copy(), 0
        for setting, indices in groups.items():
            known, at_most = self._shared_values(setting, facts, counted[indices])
            shared = {fact: setting.place.fact(fact) for fact in facts}
            values[indices] = highest = known.max(axis=1, initial=-inf)
            for row in np.flatnonzero(at_most.max(axis=1, initial=-inf) > highest).tolist():
                index = indices[row]
                place = places.get(index) or self._place(points[index], lies[place_codes[index]])
                place.facts |= shared
                values[index] = self._highest(place, codes[index], at_most[row], float(highest[row]))
                if (worked_out := worked_out + 1) % _PLACES_AT_ONCE == 0:
                    yield
        if len(self._facts) > len(facts):
            self._settings, self._plain = {}, {}

    def _highest(self, place: Place, codes: Codes, at_most: Floats, highest: float) -> float:
        place.codes = dict(filter(itemgetter(1), zip(self._observers, codes.tolist(), strict=True)))
        order = np.argsort(-at_most)
        observers = map(self._observers.__getitem__, order.tolist())
        return place.highest(self._rule, zip(observers, at_most[order].tolist(), strict=True), highest)

    def _place(self, point: Floats, lie: Lie) -> Place:
        return Place(self.state, self.token_at(*point.tolist()), lie, self._own_kinds)

    def _setting_of(self, place: Place) -> _Setting:
        key = place.light, place.brightest, *map(place.fact, self._facts)
        if key not in self._settings:
            self._settings[key] = _Setting(place)
        return self._settings[key]

    def _shared_values(self, setting: _Setting, facts: list[Fact[Any]], codes: Codes) -> tuple[Floats, Floats]:
        """By point and observer: the value, or `-inf` where each pair has its own; and the most that it can be."""
        keys, positions = np.unique(codes * len(self._kinds) + self._kinds, return_inverse=True)
        for key in keys.tolist():
            if key not in setting.values:
                setting.values[key] = self._shared_value(setting, facts, *divmod(key, len(self._kinds)))
        known, at_most = np.array([setting.values[key] for key in keys.tolist()], float).T
        return known[positions].reshape(codes.shape), at_most[positions].reshape(codes.shape)

    def _shared_value(self, setting: _Setting, facts: list[Fact[Any]], code: int, observer: int) -> tuple[float, float]:
        place, is_exact = setting.place, True

        def look_up(observer: Token, fact: Fact[Any]) -> Any:
            nonlocal is_exact
            if fact in facts:
                return place.fact(fact)
            if fact.only_where and not look_up(observer, fact.only_where):
                return None
            if fact.at_worst:
                is_exact = False
                return fact.at_worst[0]
            if fact.scope is Scope.BESIDE and fact not in self._facts:
                self._facts.append(fact)
            raise _RestsOnMore

        if not code:
            return -inf, -inf
        try:
            value = place.resolve(place.kept(self._rule), self._observers[observer], code, look_up)
        except _RestsOnMore:
            return -inf, inf
        return value if is_exact else -inf, value
