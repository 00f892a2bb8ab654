"""A private copy of the scene to try a token out on. A player's copy holds only what the character knows."""

from abc import ABC, abstractmethod
from dataclasses import replace
from math import inf

import numpy as np
from numpy.typing import NDArray

from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, BEFORE_MOVES
from rules.engine.pair import SENSE, TOTAL_NEEDED, Pair
from rules.engine.paths import Journey, Step
from rules.engine.place import Place
from rules.engine.watching import PairCache
from rules.geometry.kernel.layouts import Floats
from rules.geometry.parts import Body, Door
from rules.heat.hooks import GIVEN_AWAY_IN_A_FIGHT, STANDING_TOTAL
from rules.heat.lattice import Lattice
from rules.heat.sampler import Sampler
from rules.model.creatures import NOT_AWAKE, Condition, has_eyes
from rules.model.jobs import Work
from rules.model.memory import Hiding, Spot
from rules.model.scene import Json, Side, Sneak, State, Stats, Token

Mask = NDArray[np.bool_]

CLEAR, COVERED, EXPOSED = -inf, 1.0, inf
_WALLS_AT_ONCE, _TOKENS_AT_ONCE = 3000, 10


class Rehearsal(ABC):
    """Copies the scene at once, so that nothing that happens afterwards reaches the answer."""

    facts: dict[str, Json]  # for the answer

    def __init__(self, source: Context, token: Token) -> None:
        self.state = source.sandbox(token.id)
        self.total = source.rules.answer(STANDING_TOTAL, token.sneak.result, token) if token.sneak else None
        self._was_off_stage = token.off_stage
        self.token = replace(token, off_stage=False)

    def prepare(self) -> Work[None]:
        yield
        state = self.state
        state.put_token(self.token)
        # The rules count on every sneak having a memory, though a map rests on none but this one's.
        for other in state.tokens.values():
            if other.sneak or other.id == self.token.id:
                memory = state.memories[other.id]
                memory.hiding = memory.hiding or Hiding("", Spot.of(other.body))

    def once_moved(self) -> Token:
        """The token without what a move costs it, such as a granted cover. There is no way back."""
        state, body = self.state, self.token.body
        context, journey = Context(state, PairCache(state)), Journey(body, [Step(body, 1.0, body)])
        state.put_token(replace(self.token, off_stage=self._was_off_stage))
        context.rules.fire(BEFORE_MOVES, context, [journey])
        context.rules.fire(AFTER_MOVE, context, journey)
        state.put_token(replace(state.tokens[body.id], off_stage=False))
        return state.tokens[body.id]

    @abstractmethod
    def sampler(self, token: Token) -> Sampler: ...

    @abstractmethod
    def shown(self, lattice: Lattice) -> Work[Mask]:
        """Which spaces the asker may be told of. From then on, sound bends only within them."""

    @abstractmethod
    def word(self, need: float) -> Json:
        """A sampler's value, as the answer gives it."""


class ForGm(Rehearsal):
    def __init__(self, source: Context, token: Token) -> None:
        super().__init__(source, token)
        self._finders = set(source.knowledge(token.id).found) if token.sneak else set()
        states = (token.sneak and source.last_states(token.id)) or {}
        aware = (self._finders - token.pins.keys()) | {other for other, state in states.items() if state.is_located}
        found_by: list[Json] = [other.id for other in source.on_stage() if other.id in aware and other is not token]
        self.facts = {"scale": "totals", "result": self.total, "foundBy": found_by}

    def sampler(self, token: Token) -> Sampler:
        unpinned = (other for other in self.state.on_stage() if other.id not in token.pins)
        hider = replace(token, sneak=token.sneak or Sneak())
        return Sampler(self.state, hider, self.state.game.rules[TOTAL_NEEDED], unpinned, self._mark_fights)

    def shown(self, lattice: Lattice) -> Work[Mask]:
        yield
        return np.ones(len(lattice.points), np.bool_)

    def word(self, need: float) -> Json:
        return None if need == inf else 0 if need == -inf else max(int(need), 1)

    def _mark_fights(self, sampler: Sampler, points: Floats, needs: Floats) -> Work[None]:
        """Beside an enemy that knows of it, a token may be given away to others."""
        state, rules, token = self.state, self.state.game.rules, self.token
        if state.combat is None or not rules.has(GIVEN_AWAY_IN_A_FIGHT):
            return
        body, space, beside = token.body, state.scene.settings.environment.space, np.zeros(len(points), np.bool_)
        for enemy in state.on_stage():
            if enemy.is_enemy_of(token) and (enemy.id in self._finders or token.sneak is None):
                reach = np.array([enemy.body.width + body.width, enemy.body.height + body.height]) / 2
                beside |= (np.abs(points - (enemy.body.x, enemy.body.y)) < reach + space).all(axis=1)
        yield
        for index in np.flatnonzero(beside & (needs < inf)).tolist():
            state.move(sampler.token_at(*points[index].tolist()).body)  # for the light that it carries
            place = Place(state, state.tokens[token.id])
            sensed = {} if token.sneak else place.results(rules[SENSE])
            aware = self._finders | {observer for observer, known in sensed.items() if known is not State.UNNOTICED}
            if rules.answer(GIVEN_AWAY_IN_A_FIGHT, set(), place, aware) & sampler.counted_at(place):
                needs[index] = inf
            yield
        state.move(body)


class ForPlayer(Rehearsal):
    def __init__(self, source: Context, token: Token) -> None:
        super().__init__(source, token)
        self.token = replace(self.token, pins={})
        self.facts = {"scale": "exposure"}
        # Plain view is plain view, whatever a secret roll for initiative may allow.
        self.state.put_rulings(replace(source.rulings, cover_at_initiative=True))
        # Foundry draws nothing of a creature that is only heard, unless it is sneaking and has a marker.
        self.known = {
            other.id: state
            for other, state in source.located_by(token)
            if state is State.OBSERVED or (other.sneak and not other.is_ally_of(token))
        }
        memory = self.state.memories[token.id]
        memory.hiding = Hiding("", Spot.of(token.body), records=memory.hiding.records if memory.hiding else {})

    def prepare(self) -> Work[None]:
        yield from super().prepare()
        state = self.state
        for count, other in enumerate(list(state.tokens.values()), 1):
            if other.id != self.token.id and (stand_in := self.stand_in_for(other)):
                state.put_token(stand_in)
            elif other.id != self.token.id:
                state.remove_token(other.id)
            if count % _TOKENS_AT_ONCE == 0:
                yield
        state.prune()
        for count, marked in enumerate(list(state.scene.walls.values()), 1):
            if marked.wall.door is Door.SECRET and not marked.wall.is_open:
                state.put_wall(marked.wall.id, replace(marked, wall=replace(marked.wall, door=Door.NONE)))
            if count % _WALLS_AT_ONCE == 0:
                yield

    def stand_in_for(self, other: Token) -> Token | None:
        return _as_it_looks(other, self.known[other.id]) if other.id in self.known else None

    @property
    def other_side(self) -> Side:
        return Side.HOSTILE if self.token.side is Side.FRIENDLY else Side.FRIENDLY

    def speck_at(self, body: Body) -> Token:
        """Something to look for, to learn whether the character sees that place."""
        speck = Body("", body.x, body.y, 0, 0, body.z, level=body.level, tallness=body.tallness)
        return Token("", "", speck, self.other_side)

    def sampler(self, token: Token) -> Sampler:
        enemies = (other for other in self.state.on_stage() if other.is_enemy_of(token))
        return Sampler(self.state, token, _exposure, enemies)

    def shown(self, lattice: Lattice) -> Work[Mask]:
        token = self.token
        if token.is_vision_off:
            return np.zeros(len(lattice.points), np.bool_)
        seen = yield from Sampler(self.state, self.speck_at(token.body), in_sight, [token]).at(lattice.points)
        self.state.space.confine_sound(lattice.points[seen > 0])
        return seen > 0

    def word(self, need: float) -> Json:
        return {CLEAR: "clear", COVERED: "covered", EXPOSED: "exposed"}[need]


def _as_it_looks(token: Token, state: State) -> Token:
    """A commoner in its place: nothing is left of its sheet or its alertness."""
    body, stats = token.body, token.stats
    if state is not State.OBSERVED:
        return Token(token.id, "", replace(body, vision_angle=360, facing=90, glow=None), token.side)
    posture = {Condition.PRONE} if body.is_lying else set()
    looks = Stats(size=stats.size, conditions=stats.conditions & NOT_AWAKE | posture, is_object=stats.is_object)
    return Token(token.id, "", body, token.side, stats=looks, cover=token.cover, noisy=token.noisy)


def _exposure(pair: Pair) -> float:
    rules = pair.game.rules
    if rules[TOTAL_NEEDED](pair) == inf:
        return EXPOSED
    # Whether it sees in the dark is not for the player to know.
    may_see = pair.view.lines and pair.view.in_angle and has_eyes(pair.observer)
    return COVERED if may_see or rules[SENSE](pair).is_located else CLEAR


def in_sight(pair: Pair) -> float:
    return pair.view.piercing_lines > 0 and pair.game.rules[SENSE](pair) is State.OBSERVED
