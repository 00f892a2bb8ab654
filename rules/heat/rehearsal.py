"""A private copy of the table to try a token out on. A player's copy holds only what the character knows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from math import inf
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from rules.creatures import has_eyes
from rules.fifth_edition.contest import Standoff
from rules.geometry.kernel.layouts import Floats
from rules.geometry.parts import Body, Door, View
from rules.heat.gauge import Gauge, Work
from rules.heat.lattice import Lattice
from rules.model.memory import Hiding, Memory, Spot
from rules.model.scene import Json, Scene, Side, State, Stats, Token
from rules.paths import Journey, Step
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import located_by, open_states

Mask = NDArray[np.bool_]

PLAIN_TO_SEE = frozenset({"dead", "unconscious", "sleeping"})
CLEAR, COVERED, EXPOSED = -inf, 1.0, inf
_WALLS_AT_ONCE, _TOKENS_AT_ONCE = 3000, 40


@runtime_checkable
class _KnowsFights(Protocol):
    """The 5e rule sets, which cannot be imported here, since they import the actions."""

    def given_away_to(self, place: Surroundings) -> Mapping[str, Token]: ...
    def standoff(self, place: Surroundings, observer: Token) -> Standoff: ...
    def is_exposed(self, standoff: Standoff) -> bool: ...


class Rehearsal(ABC):
    """Copies the table at once, so that nothing that happens afterwards reaches the answer."""

    facts: dict[str, Json]  # for the answer

    def __init__(self, source: Table, token: Token) -> None:
        scene = source.scene
        self.table = table = Table(
            Scene(scene.settings), source.rules, source.options, {}, replace(source.scene_memory)
        )
        table.scene = replace(
            scene, tokens=scene.tokens.copy(), walls=scene.walls.copy(), lamps={}, zones=scene.zones.copy()
        )
        table.tokens, table.space = table.scene.tokens, source.space.copy()
        self._was_off_stage = token.off_stage
        self.token = replace(token, off_stage=False)
        self._memory = table.memories[token.id] = deepcopy(source.memories.get(token.id, Memory()))
        self._memory.hiding = self._memory.hiding or Hiding("", Spot.of(token.body))

    def prepare(self) -> Work[None]:
        yield
        self.table.put_token(self.token)
        for other in self.table.tokens.values():
            if other.sneak:  # the rules count on every sneak having a memory, though a map rests on none but this one's
                self.table.memories.setdefault(other.id, Memory(Hiding("", Spot.of(other.body))))

    def once_moved(self) -> Token:
        """The token without what a move costs it, such as a granted cover. There is no way back."""
        table, body = self.table, self.token.body
        table.hiding(body.id).moving_cover.clear()
        table.put_token(replace(self.token, off_stage=self._was_off_stage))
        table.rules.before_moves(table, [Journey(body, [Step(body, 1.0, body)])])
        table.put_token(replace(table.tokens[body.id], off_stage=False))
        return table.tokens[body.id]

    @abstractmethod
    def gauge(self, token: Token) -> Gauge: ...

    @abstractmethod
    def shown(self, lattice: Lattice) -> Work[Mask]:
        """Which spaces the asker may be told of."""

    @abstractmethod
    def word(self, need: float) -> Json:
        """A gauge's value, as the answer gives it."""


class ForGm(Rehearsal):
    def __init__(self, source: Table, token: Token) -> None:
        super().__init__(source, token)
        self._is_sneaking = token.sneak is not None
        self._finders = finders = set(self.table.hiding(token.id).found)
        states = source.sightings[token.id].states if token.sneak else {}
        aware = (finders - token.pins.keys()) | {other for other, state in states.items() if state.is_located}
        found_by: list[Json] = [other.id for other in source.on_stage() if other.id in aware and other is not token]
        self.facts = {"scale": "totals", "result": token.sneak.result if token.sneak else None, "foundBy": found_by}

    def gauge(self, token: Token) -> Gauge:
        unpinned = (other for other in self.table.on_stage() if other.id not in token.pins)
        return Gauge(self.table, token, self.table.rules.total_needed, unpinned, self._mark_fights)

    def shown(self, lattice: Lattice) -> Work[Mask]:
        yield
        return np.ones(len(lattice.points), np.bool_)

    def word(self, need: float) -> Json:
        return None if need == inf else 0 if need == -inf else max(int(need), 1)

    def _mark_fights(self, gauge: Gauge, points: Floats, needs: Floats) -> Work[None]:
        """Beside an enemy that knows of it, a token is given away to all who see that enemy."""
        table, rules, token = self.table, self.table.rules, gauge.token
        if table.combat is None or not isinstance(rules, _KnowsFights):
            return
        body, beside = token.body, np.zeros(len(points), np.bool_)
        for enemy in table.on_stage():
            if enemy.is_enemy_of(token) and (enemy.id in self._finders or not self._is_sneaking):
                reach = np.array([enemy.body.width + body.width, enemy.body.height + body.height]) / 2
                beside |= (np.abs(points - (enemy.body.x, enemy.body.y)) < reach + table.grid_space).all(axis=1)
                yield
        for index in np.flatnonzero(beside & (needs < inf)).tolist():
            table.put_token(gauge.token_at(*points[index].tolist()))  # for the light that it carries
            place = Surroundings(table, table.tokens[token.id])
            if not self._is_sneaking:
                table.hiding(token.id).found = set(open_states(place))
            watchers = rules.given_away_to(place).keys() & gauge.counted_at(place)
            if any(rules.is_exposed(rules.standoff(place, table.tokens[watcher])) for watcher in watchers):
                needs[index] = inf
            yield
        table.put_token(token)


class ForPlayer(Rehearsal):
    def __init__(self, source: Table, token: Token) -> None:
        super().__init__(source, token)
        self.token = replace(self.token, pins={})
        self.facts = {"scale": "exposure"}
        # Plain view is plain view, whatever a secret roll for initiative may allow.
        self.table.options = replace(source.options, cover_at_initiative=True)
        # Foundry draws nothing of a creature that is only heard, unless it is sneaking and has a marker.
        self._known = {
            other.id: state
            for other, state in located_by(source, token)
            if state is State.OBSERVED or (other.sneak and not other.is_ally_of(token))
        }
        moving = self.table.hiding(token.id).moving_cover
        known_moving = {giver: offset for giver, offset in moving.items() if giver in self._known}
        self._memory.hiding = Hiding("", Spot.of(token.body), moving_cover=known_moving)

    def prepare(self) -> Work[None]:
        yield from super().prepare()
        table = self.table
        for count, other in enumerate(list(table.tokens.values()), 1):
            if other.id in self._known:
                table.put_token(_as_it_looks(other, self._known[other.id]))
            elif other.id != self.token.id:
                table.remove_token(other.id)
            if count % _TOKENS_AT_ONCE == 0:
                yield
        for count, marked in enumerate(list(table.scene.walls.values()), 1):
            if marked.wall.door is Door.SECRET and not marked.wall.is_open:
                table.put_wall(marked.wall.id, replace(marked, wall=replace(marked.wall, door=Door.NONE)))
            if count % _WALLS_AT_ONCE == 0:
                yield

    def gauge(self, token: Token) -> Gauge:
        enemies = (other for other in self.table.on_stage() if other.is_enemy_of(token))
        return Gauge(self.table, token, _exposure, enemies)

    def shown(self, lattice: Lattice) -> Work[Mask]:
        token = self.token
        body = Body("", 0, 0, 0, 0, token.body.z, level=token.body.level, tallness=token.body.tallness)
        speck = Token("", "", body, Side.HOSTILE if token.side is Side.FRIENDLY else Side.FRIENDLY)
        seen = yield from Gauge(self.table, speck, _sight, [token]).at(lattice.points)
        return seen > 0

    def word(self, need: float) -> Json:
        return {CLEAR: "clear", COVERED: "covered", EXPOSED: "exposed"}[need]


def _as_it_looks(token: Token, state: State) -> Token:
    """A commoner in its place: nothing is left of its sheet or its alertness."""
    body, stats = token.body, token.stats
    if state is not State.OBSERVED:
        return Token(token.id, "", replace(body, vision_angle=360, facing=90, glow=None), token.side)
    looks = Stats(size=stats.size, conditions=stats.conditions & PLAIN_TO_SEE)
    return Token(token.id, "", body, token.side, stats=looks, cover=token.cover)


def _exposure(place: Surroundings, observer: Token, view: View) -> float:
    rules = place.table.rules
    if rules.total_needed(place, observer, view) == inf:
        return EXPOSED
    # Whether it sees in the dark is not for the player to know.
    may_see = view.lines and view.in_angle and has_eyes(observer)
    return COVERED if may_see or rules.sense(place, observer, view).is_located else CLEAR


def _sight(place: Surroundings, observer: Token, view: View) -> float:
    return view.piercing_lines > 0 and place.table.rules.sense(place, observer, view) is State.OBSERVED
