"""Works out which pairs have new facts after a change. Only those are put to the rules again."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.pair import Scope
from rules.engine.place import Place
from rules.engine.state import Doubts, SceneState
from rules.geometry.pair_codes import Lie
from rules.geometry.pair_store import NO_SIDE, PairStore, Shift
from rules.model.scene import Side, Token

_SIDES = {Side.NEUTRAL: NO_SIDE, Side.FRIENDLY: 1, Side.HOSTILE: 2}


class Review(NamedTuple):
    """One target to judge again."""

    token: Token
    place: Place | None  # None if it is off stage, or neither sneaking nor in combat
    observers: set[str] | None  # whose pairs are in doubt; None for all


class PairCache:
    """The facts of every pair whose target is sneaking or in combat."""

    def __init__(self, state: SceneState) -> None:
        self._state = state
        self._store = PairStore()
        self._places: dict[str, Place] = {}
        self._lies: dict[str, Lie] = {}

    def place_of(self, token: Token) -> Place:
        """The one that it was last judged in, while nothing has put that in doubt."""
        place = self._places.get(token.id)
        return place if place and place.token is token and not self._state.doubts else Place(self._state, token)

    def reviews(self, doubts: Doubts) -> Iterator[Review]:
        """In the order of the targets' ids. Rules may change anything but the bodies between one and the next."""
        state, places = self._state, self._places
        shifts = self._compare(doubts)
        for target in doubts.changed - state.tokens.keys():
            places.pop(target, None)
            self._lies.pop(target, None)
        gone = [token for token in doubts.changed if token not in state.tokens or state.tokens[token].off_stage]
        due = doubts.targets | doubts.pairs.keys() | doubts.moved | shifts.keys()
        due.update(
            places if doubts.changed else (each for each, place in places.items() if doubts.moved and place.facts)
        )
        for target in sorted(due & state.tokens.keys()):
            token, shift, before = state.tokens[target], shifts.get(target), places.get(target)
            if shift is None and (before is None or not self._store.is_target(target)):
                places.pop(target, None)
                if target in doubts.targets or target in state.sightings:
                    yield Review(token, None, None)
                continue
            codes = before.codes if before else {}
            for observer in gone:
                codes.pop(observer, None)
            if shift:
                codes.update(shift.codes)
                for observer in [observer for observer, code in shift.codes.items() if not code]:
                    del codes[observer]
            if review := self._review(token, before, shift, codes, doubts):
                yield review

    def _compare(self, doubts: Doubts) -> dict[str, Shift]:
        state, store = self._state, self._store
        for token in filter(None, map(state.tokens.get, doubts.targets)):
            is_target = not token.off_stage and bool(token.sneak or state.tracks_everyone or state.turn_for(token.id))
            store.cast(token.id, _SIDES[token.side], is_target=is_target)
        if not (doubts.moved or doubts.is_map_changed or store.is_recast):
            return {}
        moved = None if doubts.is_map_changed else doubts.moved
        shifts = store.compare(state.space.arrays(), state.limits, moved, relight=doubts.is_light_moved)
        return {shift.target: shift for shift in shifts}

    def _review(
        self, token: Token, before: Place | None, shift: Shift | None, codes: dict[str, int], doubts: Doubts
    ) -> Review | None:
        state, target = self._state, token.id
        is_relit = shift is not None and shift.lie != self._lies.get(target)
        if shift:
            self._lies[target] = shift.lie
        observers = doubts.changed.union(shift.codes if shift else (), doubts.pairs.get(target, ()))
        is_whole = before is None or target in doubts.targets
        # Where areas shade the daylight, the kernel does not say how bright it is.
        may_be_relit = is_relit or (doubts.is_light_moved and self._lies[target].brightness is None)
        if before is None or is_whole or may_be_relit or before.token is not token or (shift and shift.has_moved):
            place = self._places[target] = Place(state, token, self._lies[target])
            place.codes = codes
            if before is None or is_whole:
                return Review(token, place, None)
            is_as_bright = (place.light, place.brightest) == (before.light, before.brightest)
            return Review(token, place, observers.union(before.asked_by if is_as_bright else codes))

        if observers or (shift and shift.moved_beside):
            scope = Scope.BESIDE if doubts.changed or (shift and shift.moved_beside) else Scope.CONTACT
        else:
            scope = Scope.CONTACT if shift and shift.moved_in_contact else Scope.SCENE
        if before.facts and before.has_facts_changed(scope):
            observers |= before.asked_by
        elif not (observers := observers | (before.asked_by & doubts.moved)):
            return None
        before.asked_by -= observers
        return Review(token, before, observers)
