"""What a rule set is made of: rules, each a few parts that plug into points which the engine or another rule offers.

A `Hook` runs every part, a `Slot` only the last, and a `Question` passes an answer through them all, in the order of
the rule set's list.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from rules.model.outcome import Rows
from rules.model.scene import Token

P = ParamSpec("P")
T = TypeVar("T")


class Plug(NamedTuple):
    point: object
    function: Callable[..., Any]
    holder: Callable[..., Token] | None = None  # whose feature it must be, from the question's arguments
    feature: str | None = None


class Hook(Generic[P]):
    """Something that happens."""

    def runs(self, handler: Callable[P, None]) -> Plug:
        return Plug(self, handler)


class Slot(Generic[P, T]):
    """Something that exactly one rule decides."""

    def filled_by(self, decide: Callable[P, T]) -> Plug:
        return Plug(self, decide)


class Question(Generic[T, P]):
    """A value that each rule in turn may change."""

    def changed_by(self, change: Callable[Concatenate[T, P], T], *, of: Callable[P, Token] | None = None) -> Plug:
        """In a `Feature`, `of` picks the token that must have it."""
        return Plug(self, change, of)


class Rule:
    """One unit of a rule set's list. Its parts are plugs, other rules, and declarations such as actions and senses."""

    def __init__(self, *parts: object) -> None:
        self.parts: Sequence[object] = [
            inner for part in parts for inner in (part.parts if isinstance(part, Rule) else (part,))
        ]


@dataclass(frozen=True, slots=True)
class FeatureName:
    identifier: str  # as the game system has it. `feature.<identifier>` and `feature-effect.<identifier>` word it


class Feature(Rule):
    """A feat or a trait. Its answers to questions count only for a token that has it, and are named in `why`."""

    def __init__(self, identifier: str, *parts: object) -> None:
        own = (part._replace(feature=identifier) if isinstance(part, Plug) and part.holder else part for part in parts)
        super().__init__(FeatureName(identifier), *own)


class _Run(NamedTuple):
    plugs: Sequence[Plug]
    holder: Callable[..., Token] | None
    features: frozenset[str]

    @classmethod
    def of(cls, plugs: Sequence[Plug]) -> "_Run":
        features = frozenset(plug.feature for plug in plugs if plug.feature)
        return cls(plugs, plugs[0].holder if features else None, features)


class RuleSet:
    """A list of rules under a name. It keeps no state."""

    def __init__(self, name: str, rules: Iterable[object], rows: Rows = "named") -> None:
        self.name = name
        self.rows: Rows = rows
        self.parts = Rule(*rules).parts
        self._plugs: dict[object, list[Plug]] = {}
        for plug in self.declared(Plug):
            self._plugs.setdefault(plug.point, []).append(plug)
        # Neighbours that ask about the same token are passed over together, if it has none of their features.
        self._runs = {
            point: [_Run.of(list(run)) for _, run in groupby(plugs, lambda plug: plug.feature and plug.holder)]
            for point, plugs in self._plugs.items()
        }
        self._answering: dict[object, frozenset[str]] = {}
        self.featured = frozenset(plug.point for plug in self.declared(Plug) if plug.feature)
        # For the many pairs in which nobody has a feature.
        self.featureless: dict[object, list[Callable[..., Any]]] = {
            point: [plug.function for plug in plugs if plug.feature is None] for point, plugs in self._plugs.items()
        }

    def declared(self, kind: type[T]) -> list[T]:
        return [part for part in self.parts if isinstance(part, kind)]

    def features_answering(self, *questions: object, unless_of: object = None) -> frozenset[str]:
        if (key := (questions, unless_of)) not in self._answering:
            plugs = (plug for question in questions for plug in self._plugs.get(question, ()))
            self._answering[key] = frozenset(it.feature for it in plugs if it.feature and it.holder is not unless_of)
        return self._answering[key]

    def has(self, point: object) -> bool:
        """Whether any rule plugs into a hook or a question."""
        return point in self._plugs

    def __getitem__(self, slot: Slot[P, T]) -> Callable[P, T]:
        return self._plugs[slot][-1].function

    def fire(self, hook: Hook[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        for plug in self._plugs.get(hook, ()):
            plug.function(*args)

    def answer(self, question: Question[T, P], value: T, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.answer_noting([], question, value, *args, **kwargs)

    def answer_noting(
        self, features: list[str], question: Question[T, P], value: T, /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `answer`, and add the features that made a difference to `features`."""
        for plugs, holder, named in self._runs.get(question, ()):
            if holder is None:
                for plug in plugs:
                    value = plug.function(value, *args)
            elif not named.isdisjoint(held := holder(*args).stats.features):
                for _, change, _, feature in plugs:
                    if feature and feature in held:
                        before, value = value, change(value, *args)
                        if value != before and feature not in features:
                            features.append(feature)
        return value
