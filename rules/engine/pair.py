"""One observer and one target, as facts. What a rule makes of a pair may rest on nothing else, so it can be kept."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import IntEnum
from math import inf
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from rules.engine.parts import Question, RuleSet, Slot
from rules.geometry.parts import Brightness, Sound, View
from rules.model.rulings import Rulings
from rules.model.scene import Settings, State, Token

P = ParamSpec("P")
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

# A target at exactly a range is within it, also where a foot is not a round number of pixels.
RANGE_SLACK_FEET = 1e-6


class Game(NamedTuple):
    """What holds for every pair of a scene."""

    rules: RuleSet
    rulings: Rulings
    settings: Settings

    def feet(self, pixels: float) -> float:
        """A distance to hold against a range."""
        return pixels / self.settings.environment.foot - RANGE_SLACK_FEET


class Scope(IntEnum):
    """What a fact rests on, which says whose move may change it."""

    BESIDE = 0  # the target, its records, its zones and its company
    CONTACT = 1  # also its other neighbours, and the observers whose senses may reach it
    SCENE = 2  # anyone
    LINE = 3  # where one observer stands, and other facts


@dataclass(frozen=True, eq=False, slots=True)
class Fact(Generic[T]):
    """Something about a target's place that is worked out only if a rule asks. `place.py` makes them."""

    work_out: Callable[..., T]
    scope: Scope
    at_worst: tuple[T] | None = None  # the value at which a sneak needs most. It spares the heat map asking the rest
    only_where: "Fact[bool] | None" = None  # where this fact about the place does not hold, a line's is None


class Pair:
    """Unless it is explained, the tokens lack their names, ids and places, and the observer its own sneak.

    The view's numbers are rounded too: compare a distance only through `within`, covered lines with none, half and all,
    and other lines with none (see `TELLS_FEW_LINES`).
    """

    __slots__ = ("_about", "_look_up", "_share", "brightest", "features", "game", "light", "observer", "target", "view")

    def __init__(
        self,
        game: Game,
        observer: Token,
        target: Token,
        view: View,
        light: Brightness,
        brightest: Brightness,
        look_up: Callable[[Fact[Any]], Any],
        about: dict[Any, Any],
        share: "Callable[[PairRule[Any]], Any] | None" = None,
    ) -> None:
        self.game, self.observer, self.target, self.view = game, observer, target, view
        self.light = light  # that the target stands in
        self.brightest = brightest  # the most that fog or smoke lets eyes make of any light there
        self.features: list[str] = []  # those that have made a difference so far
        self._look_up, self._about, self._share = look_up, about, share
        if observer.stats.features:
            self.observer, self.view = self.answer(AS_OBSERVER, observer), self.answer(VIEW, view)
            self._about = about if self.observer is observer else {}

    def of_observer(self, work_out: Callable[[Token, Game], T]) -> T:
        """Something that rests on the observer alone. It is worked out once for all pairs with its kind."""
        if work_out not in self._about:
            self._about[work_out] = work_out(self.observer, self.game)
        answer: T = self._about[work_out]
        return answer

    def shared(self, part: "PairRule[Noted[T]]") -> T:
        """A part of a rule that has a `Lens` of its own, and so runs far less often than the whole."""
        if self._share is None:
            return part(self)[0]
        noted: Noted[T] = self._share(part)
        answer, features = noted
        if features:
            self.features += [feature for feature in features if feature not in self.features]
        return answer

    def within(self, feet: float) -> bool:
        """The range must be among the observer's `RANGES`."""
        return self.game.feet(self.view.distance) <= feet

    def sound_within(self, feet: float) -> Sound:
        """The best that comes by a way of at most that length, which must be among `RANGES` and within `EARSHOT`."""
        view, in_feet = self.view, self.game.feet
        straight = view.sound if self.within(feet) else Sound.BLOCKED
        if view.way == inf or in_feet(view.way) > feet:
            return straight
        return Sound.CLEAR if view.open_way < inf and in_feet(view.open_way) <= feet else Sound.MUFFLED

    def fact(self, fact: Fact[H]) -> H:
        answer: H = self._look_up(fact)
        return answer

    def answer(self, question: Question[T, Concatenate["Pair", P]], value: T, *args: P.args, **kwargs: P.kwargs) -> T:
        rules = self.game.rules
        if question in rules.featured and (self.observer.stats.features or self.target.stats.features):
            return rules.answer_noting(self.features, question, value, self, *args, **kwargs)
        for change in rules.featureless.get(question, ()):
            value = change(value, self, *args)
        return value


PairRule = Callable[[Pair], T]
Noted = tuple[T, tuple[str, ...]]  # an answer, and the features that made a difference to it
Narrowing = Callable[[Token, RuleSet], Token]


@dataclass(frozen=True, eq=False, slots=True)
class Lens:
    """Leaves of each token what some rules read. Creatures that differ only in the rest share those rules' answers."""

    observer: Narrowing
    target: Narrowing
    code: Callable[[int], int] | None = None  # likewise for the pair's code

    def __call__(self, rule: PairRule[T]) -> PairRule[T]:
        """Declare that a rule reads no more."""
        LENSES[rule] = self
        return rule

    def noting(self, rule: PairRule[T]) -> PairRule[Noted[T]]:
        return self(lambda pair: (rule(pair), tuple(pair.features)))


def _without_numbers(token: Token, rules: RuleSet) -> Token:
    sneak = token.sneak and replace(token.sneak, result=None)
    return replace(token, sneak=sneak, stats=replace(token.stats, **_NO_NUMBERS))


_NO_NUMBERS: dict[str, Any] = dict.fromkeys(
    ("wis", "proficiency", "perception_proficiency", "passive_bonus", "perception_dc", "stealth"), 0
)
LENSES: dict[PairRule[Any], Lens] = {}
numberless = Lens(_without_numbers, _without_numbers)  # for a rule that reads no roll and no modifier


def the_observer(pair: Pair, *_: object) -> Token:
    return pair.observer


def the_target(pair: Pair, *_: object) -> Token:
    return pair.target


# What an observer's features make of it and of its view, before any other rule has the pair.
AS_OBSERVER = Question[Token, [Pair]]()
VIEW = Question[View, [Pair]]()
# Whether states are kept on every token, and not only on those that are sneaking or in combat.
TRACKS_EVERYONE = Question[bool, [Game]]()
# Whether any rule tells a view with fewer than half its lines from a better one.
TELLS_FEW_LINES = Question[bool, [Game]]()
# The observer's state on a target that is not hiding from it.
SENSE = Slot[[Pair], State]()
# The lowest Stealth total that keeps a sneak from being found: -inf if it needs no roll, and inf if none would do.
TOTAL_NEEDED = Slot[[Pair], float]()
# Every distance, in feet, that a rule holds against this observer's pairs.
RANGES = Question[frozenset[float], [Token, Game]]()
# How far, in feet, the observer may sense what it has no line to.
REACH = Question[float, [Token, Game]]()
# How long a way, in feet, sound may take to it round corners. No more than its reach.
EARSHOT = Question[float, [Token, Game]]()
