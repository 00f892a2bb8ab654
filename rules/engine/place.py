"""Where one token stands, at one instant. It can only be read, and works each fact out when a rule first asks."""

from __future__ import annotations  # or those of the inner functions would be worked out at every call

from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar

from rules.engine.memo import UNKNOWN, Answers, Fork, Inquiry, Kind, LookUp
from rules.engine.pair import LENSES, Fact, Game, Lens, Pair, PairRule, Scope
from rules.engine.parts import Question
from rules.engine.state import SceneState
from rules.geometry.pair_codes import Lie, view_from_code
from rules.geometry.parts import Brightness, View
from rules.model.memory import Knowledge, Record
from rules.model.scene import Token, Zone

T = TypeVar("T")
R = TypeVar("R", bound=Record)

# A rule, what its lens leaves of observers and of codes, its answers in one place's setting, and its target.
Kept = tuple[PairRule[T], Mapping[str, Kind], Mapping[int, int], Answers, Token]

BRIGHTEST_WHEN_OBSCURED = {None: Brightness.BRIGHT, "light": Brightness.DIM, "heavy": Brightness.DARK}


def place_fact(scope: Scope, *, at_worst: tuple[Any] | None = None) -> Callable[[Callable[[Place], T]], Fact[T]]:
    """Declare a fact about a target's place. One that a pair asks for must be hashable, and should have few values."""
    return lambda work_out: Fact(work_out, scope, at_worst)


def line_fact(work_out: Callable[[Place, Token], T]) -> Fact[T]:
    """Declare a fact about the line from an observer. Whatever else may move, it must get through place facts."""
    return Fact(work_out, Scope.LINE)


def line_of_cover(
    only_where: Fact[bool] | None = None,
) -> Callable[[Callable[[Place, Token], T | None]], Fact[T | None]]:
    """A `line_fact` about what may stand in the way. None is the worst that it can be for a sneak."""
    return lambda work_out: Fact(work_out, Scope.LINE, (None,), only_where)


def is_company(other: Token, token: Token) -> bool:
    """An enemy beside a token counts only for the cover or the noise that the GM has marked it with."""
    return not other.is_enemy_of(token) or bool(other.cover) or other.noisy


class AskAll(Protocol):
    def __call__(self, rule: PairRule[T], observers: Collection[str]) -> dict[str, T]: ...


class Place:
    _parts: dict[PairRule[Any], Kept[Any]]
    _parts_era: object = None

    def __init__(
        self,
        state: SceneState,
        token: Token,
        lie: Lie | None = None,
        kinds: dict[Lens | None, Kind] | None = None,
        known: Container[str] | None = None,
    ) -> None:
        """With `known`, no other tokens are about: a player is told nothing that rests on the others."""
        self._state, self._known = state, known
        self.token, self.game, self.space = token, state.game, state.space
        self.facts: dict[Fact[Any], Any] = {}  # those that have been asked for
        self.asked_by: set[str] = set()  # the observers whose pairs have asked for a fact
        self._kinds = state.kinds_as_target(token) if kinds is None else kinds
        if lie and not lie.is_near_area:
            self.zones, self.zones_beside, self.brightest = [], [], Brightness.BRIGHT
        if lie and lie.brightness is not None:
            self.light = self._light_in(lie.brightness, [])

    def fact(self, fact: Fact[T]) -> T:
        if fact not in self.facts:
            self.facts[fact] = fact.work_out(self)
        answer: T = self.facts[fact]
        return answer

    def recall(self, kind: type[R]) -> R:
        return self._state.recall(kind, self.token.id)

    @property
    def knowledge(self) -> Knowledge:
        """What observers know of the token, which must be sneaking."""
        return self._state.hiding(self.token.id)

    @property
    def turn(self) -> str | None:
        return self._state.turn_for(self.token.id)

    @property
    def is_in_combat(self) -> bool:
        """Whether a combat has started on the scene, with or without the token."""
        return self._state.combat is not None

    @property
    def tokens(self) -> Mapping[str, Token]:
        return self._state.tokens

    def on_stage(self) -> Iterator[Token]:
        return (token for token in self._state.on_stage() if self.knows_of(token.id))

    def among_all(self, pick: Callable[[Iterable[Token]], T]) -> T:
        """Something about all the tokens on the stage, worked out once for every place. For facts of any scope."""
        state = self._state
        if self._known is not None:
            return pick(self.on_stage())
        if pick not in state.about_tokens:
            state.about_tokens[pick] = pick(state.on_stage())
        picked: T = state.about_tokens[pick]
        return picked

    def once(self, work_out: Callable[[Place], T]) -> T:
        """Like `among_all`, for what also rests on the map. It must come out the same from every place."""
        about_tokens = self._state.about_tokens
        if self._known is not None:
            return work_out(self)
        if work_out not in about_tokens:
            about_tokens[work_out] = work_out(self)
        answer: T = about_tokens[work_out]
        return answer

    def of(self, other: Token) -> Place:
        return lit_place(self._state, other)

    def beside(self) -> list[Token]:
        """The tokens less than one grid space from its edge. Facts get them through `neighbours` or `company`."""
        near = self.space.bodies_near(self.token.body, self.game.settings.environment.space)
        return [self._state.tokens[token] for token in near if self._known is None or token in self._known]

    def knows_of(self, token: str) -> bool:
        return self._known is None or token in self._known

    @cached_property
    def zones(self) -> list[Zone]:
        """Those that hold its centre."""
        zones = self._state.scene.zones
        return [zones[area] for area in self.space.areas_at(self.token.body)] if zones else []

    @cached_property
    def zones_beside(self) -> list[Zone]:
        zones, gap = self._state.scene.zones, self.game.settings.environment.space
        return [zones[area] for area in self.space.areas_near(self.token.body, gap)] if zones else []

    @cached_property
    def brightest(self) -> Brightness:
        """The most that fog or smoke lets eyes make of any light here."""
        return min((BRIGHTEST_WHEN_OBSCURED[zone.obscured] for zone in self.zones), default=Brightness.BRIGHT)

    @cached_property
    def light(self) -> Brightness:
        return self._light_in(self.space.brightness_at(self.token.body), [])

    def _light_in(self, light: Brightness, features: list[str]) -> Brightness:
        if self.token.stats.features:
            light = self.game.rules.answer_noting(features, LIGHT_ON, light, self.token, self.game)
        return min(light, self.brightest)

    def pair(self, observer: Token, view: View | None = None) -> Pair:
        """One observer's pair with its exact numbers, in contact or not. It is dear beside `results`."""
        view = view or self.space.view(observer.body, self.token.body)
        look_up = partial(self._look_up, observer)
        pair = Pair(self.game, observer, self.token, view, self.light, self.brightest, look_up, {})
        if not self.token.stats.features.isdisjoint(self.game.rules.features_answering(LIGHT_ON)):
            self._light_in(self.space.brightness_at(self.token.body), pair.features)
        return pair

    def pairs(self, observers: Iterable[Token]) -> list[Pair]:
        """Like `pair`, for many who are on the stage."""
        observers = list(observers)
        views = self.space.views_to(self.token.body, [observer.id for observer in observers])
        return [self.pair(observer, views[observer.id]) for observer in observers]

    @cached_property
    def codes(self) -> dict[str, int]:
        """Of the observers in contact: not on its side, and with a line to it or near enough to sense it without."""
        state, token = self._state, self.token
        return self.space.codes_to(token.body, [other.id for other in state.others(token)], state.limits)

    def results(self, rule: PairRule[T], observers: Collection[str] | None = None) -> dict[str, T]:
        """What a rule makes of each of the observers, by default all, that is in contact. It runs only on new facts."""
        return self._results(rule, self.codes, self.codes if observers is None else observers)

    def results_in_contact(self, rule: PairRule[T], observers: Collection[str]) -> dict[str, T]:
        """Like `results`, for a few observers, who may be allies."""
        return self._results(rule, self.space.codes_to(self.token.body, observers, self._state.limits), observers)

    def results_for_all(self, rule: PairRule[T], observers: Collection[str]) -> dict[str, T]:
        """Like `results`, for any that are on the stage: in contact or not, and allies too."""
        return self._results(rule, self._codes_of_all(observers), observers)

    def asking_all(self, observers: Collection[str]) -> AskAll:
        """For several `results_for_all` at one instant."""
        codes = self._codes_of_all(observers)
        return lambda rule, observers: self._results(rule, codes, observers)

    def _codes_of_all(self, observers: Collection[str]) -> dict[str, int]:
        codes: dict[str, int] = vars(self).get("codes", {})
        if unknown := [observer for observer in observers if observer not in codes]:
            codes = codes | self.space.codes_to(self.token.body, unknown, self._state.limits, at_any_range=True)
        return codes

    def observers_for_whom(self, rule: PairRule[bool]) -> Iterator[str]:
        """Those in contact of whom a rule holds, worked out only as far as they are asked for."""
        _, kinds, alike, answers, _ = kept = self.kept(rule)
        for observer, code in self.codes.items():
            answer = answers.get((kinds[observer], alike[code]), UNKNOWN)
            if self.resolve(kept, observer, code) if type(answer) is Fork else answer:
                yield observer

    def highest(self, rule: PairRule[float], at_most: Iterable[tuple[str, float]], highest: float) -> float:
        """Asks about one observer after another, the most promising first, until none is left who could give more."""
        _, kinds, alike, answers, _ = kept = self.kept(rule)
        facts = self.facts
        for observer, limit in at_most:
            if limit <= highest:
                break
            answer = answers.get((kinds[observer], alike[code := self.codes[observer]]), UNKNOWN)
            while type(answer) is Fork and answer.fact in facts:
                answer = answer.branches.get(facts[answer.fact], UNKNOWN)
            highest = max(highest, self.resolve(kept, observer, code) if type(answer) is Fork else answer)
        return highest

    def _results(self, rule: PairRule[T], codes: Mapping[str, int], observers: Iterable[str]) -> dict[str, T]:
        _, kinds, alike, answers, _ = kept = self.kept(rule)
        facts, results = self.facts, {}
        for observer in observers:
            if code := codes.get(observer):
                answer = answers.get((kinds[observer], alike[code]), UNKNOWN)
                if type(answer) is Fork:
                    if answer is not UNKNOWN:
                        self.asked_by.add(observer)
                    while type(answer) is Fork and (fact := answer.fact):
                        value = facts[fact] if fact in facts else self._look_up(self._state.tokens[observer], fact)
                        answer = answer.branches.get(value, UNKNOWN)
                    if answer is UNKNOWN:
                        answer = self.resolve(kept, observer, code)
                results[observer] = answer
        return results

    def kept(self, rule: PairRule[T]) -> Kept[T]:
        state, lens, target = self._state, LENSES.get(rule), self._kind_for(rule)
        answers = state.memo.answers(rule, target, self.light, self.brightest)
        return rule, state.kinds_through(lens), state.memo.codes_through(lens), answers, target.token

    def resolve(self, kept: Kept[T], observer: str, code: int, look_up: LookUp | None = None) -> T:
        """A rule's answer for one pair. The rule runs if the forks under the pair end in none."""
        rule, kinds, alike, answers, target = kept
        state, kind, seen, look_up = self._state, kinds[observer], alike[code], look_up or self._look_up
        token, known = state.tokens[observer], {}
        key: Hashable = kind, seen
        while type(answer := answers.get(key, UNKNOWN)) is Fork and answer.fact:
            answers = answer.branches
            key = known[answer.fact] = look_up(token, answer.fact)
        if answer is not UNKNOWN:
            found: T = answer
            return found
        memo, inquiry = state.memo, Inquiry(answers, key, known, look_up, token)
        memo.count += 1
        view = memo.views.get(seen) or memo.views.setdefault(seen, view_from_code(seen, state.ranges))
        share = partial(self._share, observer, seen, inquiry)
        pair = Pair(
            self.game, kind.token, target, view, self.light, self.brightest, inquiry.ask, memo.about[kind], share
        )
        return inquiry.keep(rule(pair))

    def _share(self, observer: str, code: int, whole: Inquiry, part: PairRule[T]) -> T:
        """The facts that a part asks for count for the whole too."""
        if self._parts_era is not (era := self._state.memo.era):
            self._parts_era, self._parts = era, {}
        kept: Kept[T] = self._parts.get(part) or self._parts.setdefault(part, self.kept(part))
        return self.resolve(kept, observer, code, whole.ask_for_part)

    def has_facts_changed(self, scope: Scope) -> bool:
        """Work out again the facts that rest on this scope or a wider one."""
        doubted = {fact: answer for fact, answer in self.facts.items() if fact.scope >= scope}
        for fact in doubted:
            del self.facts[fact]
        return bool([fact for fact, answer in doubted.items() if not fact.only_where and self.fact(fact) != answer])

    def _kind_for(self, rule: PairRule[T]) -> Kind:
        kinds, memo = self._kinds, self._state.memo
        if (lens := LENSES.get(rule)) not in kinds:
            whole = kinds[None] = kinds.get(None) or memo.kind_of(self.token)
            kinds[lens] = memo.narrowed(whole, lens.target) if lens else whole
        return kinds[lens]

    def _look_up(self, observer: Token, fact: Fact[T]) -> T | None:
        self.asked_by.add(observer.id)
        if fact.only_where and not self.fact(fact.only_where):
            self.facts[fact] = None
            return None
        return fact.work_out(self, observer) if fact.scope is Scope.LINE else self.fact(fact)


def lit_place(state: SceneState, token: Token) -> Place:
    """Like a new one, but it knows its light and its zones if they were worked out before and still hold."""
    place = Place(state, token)
    kept: Place | None = state.lit_places.get(token.id)
    if kept and kept.token is token:
        place.light, place.zones, place.brightest = kept.light, kept.zones, kept.brightest
    elif state.tokens.get(token.id) is token:
        state.lit_places[token.id] = place
    return place


# The light that a token's features have it stand in, given what the map sheds there.
LIGHT_ON = Question[Brightness, [Token, Game]]()
# The tokens that count as standing with a target.
COMPANY = Question[list[Token], [Place]]()


@place_fact(Scope.CONTACT)
def neighbours(place: Place) -> list[Token]:
    return place.beside()


@place_fact(Scope.BESIDE)
def company(place: Place) -> list[Token]:
    """The neighbours that may cover or muffle a target."""
    near = [other for other in place.beside() if is_company(other, place.token)]
    return place.game.rules.answer(COMPANY, near, place)
