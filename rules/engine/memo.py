"""Keeps what rules have made of pairs, so that a rule runs once for all pairs with the same facts."""

from __future__ import annotations  # or those of the inner functions would be worked out at every call

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from copy import copy
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from rules.engine.pair import Fact, Lens, Narrowing, PairRule
from rules.engine.parts import RuleSet
from rules.geometry.parts import Body, View
from rules.model.scene import Stats, Token

K = TypeVar("K")
T = TypeVar("T")

MOST_ANSWERS = 10_000  # beyond this, all are dropped, so that a long game takes no more memory than a short one
_NOWHERE = Body("", 0, 0, 0, 0)
_OF_TOKEN = attrgetter(*(field for field in Token.__match_args__ if field not in ("body", "stats", "pins")))
_MAPPINGS = ("senses", "acuity", "editions")
_OF_STATS = attrgetter(*(field for field in Stats.__match_args__ if field not in _MAPPINGS))
_MAPPINGS_OF = attrgetter(*_MAPPINGS)


class Kind:
    """What tokens have in common that differ only in who and where they are."""

    __slots__ = ("__weakref__", "narrowed", "token")

    def __init__(self, token: Token) -> None:
        self.token = token
        self.narrowed: dict[Narrowing, Kind | None] = {}  # None for itself, which would make a cycle


class Fork:
    """Stands where an answer would, if the rule asks for a further fact. The answers are under that fact's values."""

    __slots__ = ("branches", "fact")

    def __init__(self, fact: Fact[Any] | None) -> None:
        self.fact = fact
        self.branches: Answers = {}


Answers = dict[Hashable, Any]
LookUp = Callable[[Token, Fact[Any]], Any]  # given the observer
UNKNOWN = Fork(None)


class OnDemand(dict[K, T]):
    """Works each value out when it is first asked for."""

    def __init__(self, work_out: Callable[[K], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> T:
        value = self[key] = self._work_out(key)
        return value


class Memo:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._kinds: WeakValueDictionary[Hashable, Kind] = WeakValueDictionary()
        self._answers: dict[Hashable, Answers] = {}
        self.count = 0
        self.era = object()  # a new one whenever the answers are dropped
        self._alike: dict[Lens | None, OnDemand[int, int]] = {}
        self.views: dict[int, View] = {}  # by code
        self.about: defaultdict[Kind, dict[Any, Any]] = defaultdict(dict)  # what pairs have worked out of an observer

    def kind_of(self, token: Token, *, as_observer: bool = False) -> Kind:
        sneak = None if as_observer else token.sneak and replace(token.sneak, id="", left_out=frozenset())
        stats = token.stats
        if stats.hit_points is not None and stats.hit_points > 0:
            stats = replace(stats, hit_points=None)
        nameless = replace(
            token,
            id="",
            name="",
            body=_NOWHERE,
            stats=stats,
            sneak=sneak,
            initiative=None,
            pins={},
            clue=None,
            drawn_in_the_dark=0,
            patrol=None,
        )
        return self._one_of(nameless)

    def narrowed(self, kind: Kind, narrow: Narrowing) -> Kind:
        if narrow not in kind.narrowed:
            wider = self._one_of(narrow(kind.token, self._rules))
            kind.narrowed[narrow] = None if wider is kind else wider
        return kind.narrowed[narrow] or kind

    def _one_of(self, nameless: Token) -> Kind:
        stats = nameless.stats
        key = _OF_TOKEN(nameless), _OF_STATS(stats), *[tuple(mapping.items()) for mapping in _MAPPINGS_OF(stats)]
        return self._kinds.get(key) or self._kinds.setdefault(key, Kind(nameless))

    def answers(self, rule: PairRule[T], *setting: Hashable) -> Answers:
        """A rule's answers in one setting, by the observer's kind and the pair's code."""
        if self.count > MOST_ANSWERS:
            self._clear()
        key = rule, *setting
        if (answers := self._answers.get(key)) is None:
            answers = self._answers[key] = {}
        return answers

    def codes_through(self, lens: Lens | None) -> Mapping[int, int]:
        """What a lens leaves of each code."""
        if (alike := self._alike.get(lens)) is None:
            alike = self._alike[lens] = OnDemand(lens.code if lens and lens.code else int)
        return alike

    def emptied(self) -> Memo:
        """Another, with the same kinds. A copy of the scene may still be using this one."""
        fresh = copy(self)
        fresh._clear()
        return fresh

    def _clear(self) -> None:
        self._answers, self._alike, self.count, self.era = {}, {}, 0, object()
        self.views, self.about = {}, defaultdict(dict)


class Inquiry:
    """One run of a rule. Each fact that it asks for becomes a fork, under which its answer is then kept."""

    __slots__ = ("_answers", "_key", "_known", "_look_up", "_observer")

    def __init__(
        self, answers: Answers, key: Hashable, known: dict[Fact[Any], Hashable], look_up: LookUp, observer: Token
    ) -> None:
        self._answers, self._key, self._known, self._look_up, self._observer = answers, key, known, look_up, observer

    def ask(self, fact: Fact[Any]) -> Hashable:
        known = self._known
        if fact not in known:
            fork = self._answers[self._key] = Fork(fact)
            self._answers = fork.branches
            self._key = known[fact] = self._look_up(self._observer, fact)
        return known[fact]

    def ask_for_part(self, _: Token, fact: Fact[Any]) -> Hashable:
        return self.ask(fact)

    def keep(self, answer: T) -> T:
        self._answers[self._key] = answer
        return answer
