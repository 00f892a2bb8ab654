"""What a rule may ask of a scene. Nothing here writes, so this is all that an explanation gets."""

from collections.abc import Container, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TypeVar

from rules.engine.pair import SENSE, Game
from rules.engine.parts import RuleSet
from rules.engine.place import Place, lit_place
from rules.engine.state import SceneState
from rules.engine.watching import PairCache
from rules.geometry.measures import distance
from rules.geometry.parts import Brightness
from rules.geometry.space import Space
from rules.model.creatures import is_lifeless
from rules.model.memory import Knowledge, Record, Spot
from rules.model.outcome import SignCard
from rules.model.rulings import Rulings
from rules.model.scene import Clued, Combat, Scene, State, Token

R = TypeVar("R", bound=Record)


def _is_blindfold(token: Token) -> bool:
    return token.is_player_character and not token.shows_its_player


class Queries:
    def __init__(self, state: SceneState, cache: PairCache) -> None:
        self._state, self._cache = state, cache
        self.rules: RuleSet = state.game.rules
        self.scene: Scene = state.scene
        self.tokens: Mapping[str, Token] = state.tokens
        self.space: Space = state.space

    @property
    def game(self) -> Game:
        return self._state.game

    @property
    def rulings(self) -> Rulings:
        return self._state.game.rulings

    @property
    def grid_space(self) -> float:
        return self.scene.settings.environment.space

    @property
    def is_unlit(self) -> bool:
        environment = self.scene.settings.environment
        return not self.scene.lamps and environment.global_light is None and environment.ambient is None

    @property
    def clued(self) -> AbstractSet[Clued]:
        """All that carries a clue, and the hazards."""
        return self._state.clued

    @property
    def combat(self) -> Combat | None:
        """The combat, once it has started."""
        return self._state.combat

    @property
    def has_combat_just_ended(self) -> bool:
        """True from the change that ended it until that event's upkeep is over."""
        return self._state.combat is None and self._state.scene_memory.combat is not None

    @property
    def combatants(self) -> frozenset[str]:
        """The tokens in the tracker, whether or not the combat has started."""
        return self._state.combatants

    @property
    def masters(self) -> Mapping[str, str]:
        """For each minion, which has no row in the tracker, the combatant whose turn it shares."""
        return self._state.masters

    @property
    def corrections(self) -> Sequence[tuple[str, str, State, State]]:
        """What the latest snapshot put right: observer, target, the state that was shown, and the right one."""
        return self._state.corrections

    @property
    def can_walk(self) -> bool:
        """False beside a module that is too old to walk a token."""
        return self._state.can_walk

    @property
    def errand_ends(self) -> dict[str, Spot]:
        """Where those who have been sent somewhere will stand."""
        return {token: errand.legs[-1].path[-1] for token, errand in self._state.errands.items()}

    @property
    def open_signs(self) -> Mapping[str, tuple[int, SignCard]]:
        """By key, the oldest first, each with a number that a later sign of that key does not share. Not stored."""
        return self._state.open_signs

    def last_drag(self, token: str) -> tuple[Spot, ...]:
        """The corners of the last move that somebody walked it, from its origin on. They are not stored."""
        return self._state.drags.get(token, ())

    def turn_for(self, token: str) -> str | None:
        """A name for the current turn, whoever's it is; None for a token that is not in combat."""
        return self._state.turn_for(token)

    def on_stage(self) -> Iterator[Token]:
        return self._state.on_stage()

    def sneaks(self) -> list[Token]:
        return [token for token in self.tokens.values() if token.sneak and not token.off_stage]

    def others(self, token: Token) -> list[Token]:
        """Everyone whom the token can hide from."""
        return self._state.others(token)

    def allies(self, token: Token) -> list[Token]:
        return [other for other in self.on_stage() if other.id != token.id and other.is_ally_of(token)]

    def feet_between(self, one: Token, other: Token) -> float:
        """To hold against a range."""
        return self.game.feet(distance(one.body, other.body, self.grid_space))

    def recall(self, kind: type[R], token: str = "") -> R:
        """A rule's record of a token or of its sneak; with no token, of the scene."""
        return self._state.recall(kind, token)

    def holders(self, kind: type[Record]) -> list[str]:
        """The tokens that have such a record, of those that last as long as the token."""
        return [token for token, memory in self._state.memories.items() if kind in memory.records]

    def knowledge(self, sneak: str) -> Knowledge:
        return self._state.hiding(sneak)

    def perceived_by(self, token: str) -> Mapping[str, Spot | None]:
        """Who has located the token in this combat, and where they lost it."""
        return self._state.memories[token].perceived_by

    def place(self, token: Token) -> Place:
        """The place that it was last judged in, while that is current. It is quick for `results`."""
        return self._cache.place_of(token)

    def fresh_place(self, token: Token) -> Place:
        """For one question. The facts that it asks are not kept up to date afterwards."""
        return Place(self._state, token)

    def place_as_known(self, token: Token, known: Container[str]) -> Place:
        """With no other tokens about than the known ones, for what a player is told."""
        return Place(self._state, token, known=known)

    def last_states(self, target: str) -> Mapping[str, State] | None:
        """At its last judgement, without allies and `unnoticed`. None unless it is sneaking or in combat."""
        sighting = self._state.sightings.get(target)
        return sighting.states if sighting else None

    def had_located(self, observer: Token, target: Token) -> bool:
        """At the target's last judgement."""
        return (self.last_states(target.id) or {}).get(observer.id, State.UNNOTICED).is_located

    def open_states(self, token: Token) -> dict[str, State]:
        """The states on a token if it were not sneaking, without allies and `unnoticed`."""
        states = self.place(token).results(self.rules[SENSE])
        return {observer: states[observer] for observer in sorted(states) if states[observer] is not State.UNNOTICED}

    def state_of(self, observer: Token, target: Token) -> State:
        """Any pair's state, sneaking or not. The verdicts must be current."""
        if observer.off_stage or target.off_stage:
            return State.UNNOTICED
        if target.sneak and not observer.is_ally_of(target):
            return self._state.sightings[target.id].states.get(observer.id, State.UNNOTICED)
        return self.rules[SENSE](Place(self._state, target).pair(observer))

    def in_contact(self, observer: Token, targets: Sequence[str]) -> list[Token]:
        """Those of the targets that the observer has a line to, or may sense without one."""
        views = self.space.views_from(observer.body, self._state.reach_of(observer), targets)
        return [self.tokens[view.target] for view in views]

    def open_states_to(self, observer: Token, targets: Sequence[str]) -> list[tuple[Token, State]]:
        """One observer's states on those of some tokens that it is in contact with, were they not sneaking."""
        views = self.space.views_from(observer.body, self._state.reach_of(observer), targets)
        seen = ((lit_place(self._state, self.tokens[view.target]), view) for view in views)
        return [(place.token, self.rules[SENSE](place.pair(observer, view))) for place, view in seen]

    def located_by(self, observer: Token) -> list[tuple[Token, State]]:
        """Every token whose place the observer knows. All that its player is told must follow from these."""
        if observer.off_stage or _is_blindfold(observer):
            return []
        others = [token for token in self.on_stage() if token.id != observer.id]
        open_tokens = [token.id for token in others if not token.sneak or token.is_ally_of(observer)]
        states = {
            token.id: state if self.is_drawn(observer, lit_place(self._state, token)) else State.HIDDEN
            for token, state in self.open_states_to(observer, open_tokens)
            if state.is_located
        }
        states |= {token.id: state for token, state in self.sneaks_located_by(observer)}
        return [(token, states[token.id]) for token in others if states.get(token.id, State.UNNOTICED).is_located]

    def is_drawn(self, observer: Token, place: Place) -> bool:
        """A sheet's darkvision shows its player nothing unless the token has it too."""
        if not observer.is_player_character or self.feet_between(observer, place.token) <= observer.drawn_in_the_dark:
            return True
        return place.light is not Brightness.DARK

    def sneaks_located_by(self, observer: Token) -> list[tuple[Token, State]]:
        """Those of them that are sneaking, and not on its side."""
        if _is_blindfold(observer):
            return []
        sneaks = (sneak for sneak in self.sneaks() if sneak.id != observer.id and not sneak.is_ally_of(observer))
        return [(sneak, state) for sneak in sneaks if (state := self.state_of(observer, sneak)).is_located]

    def enemies_on_screen(self, observer: Token) -> list[tuple[Token, State]]:
        """The living that its player has a token or a marker for. One that is only heard, not sneaking, has neither."""
        return [
            (other, state)
            for other, state in self.located_by(observer)
            if other.is_enemy_of(observer) and not is_lifeless(other) and (other.sneak or state is State.OBSERVED)
        ]
