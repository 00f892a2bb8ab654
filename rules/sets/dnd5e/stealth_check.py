"""What features add to a Stealth roll, be it a Hide or a new check, and the record of those that did."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.context import Context
from rules.engine.hooks import ON_HIDE
from rules.engine.parts import Hook, Question, Rule
from rules.engine.place import Place
from rules.model.memory import Lifetime, Record
from rules.model.scene import Token
from rules.sets.dnd5e.contest import Edge


class Attempt(NamedTuple):
    """A roll that is about to be made. Its player sees the dice, so the place has nobody else about."""

    place: Place
    is_hide: bool


class Boost(NamedTuple):
    edge: Edge
    bonus: int


STEALTH_EDGE = Question[Edge, [Attempt]]()
# What the sheet's Stealth modifier lacks.
STEALTH_BONUS = Question[int, [Token]]()
# A sneak is about to take a new total, without hiding again.
ON_NEW_CHECK = Hook[[Context, Token]]()


@dataclass(frozen=True)
class Offered(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """The features of the roll that was asked for last, until its total is in."""

    features_offered: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Counted(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    features_rolled: frozenset[str] = frozenset()


def the_roller(attempt: Attempt) -> Token:
    return attempt.place.token


def boost_for(context: Context, token: Token, *, is_hide: bool) -> Boost:
    """Call it when the roll is asked for: the features that count are named with the total that comes back."""
    features, attempt = list[str](), Attempt(context.place_as_known(token, ()), is_hide)
    edge = context.rules.answer_noting(features, STEALTH_EDGE, Edge(), attempt)
    bonus = context.rules.answer_noting(features, STEALTH_BONUS, 0, token)
    context.remember(Offered(frozenset(features)), token.id)
    return Boost(edge, bonus)


def no_boost(context: Context, token: Token) -> Boost:
    """Call it when a total is about to come that owes nothing to a feature."""
    context.remember(Offered(), token.id)
    return Boost(Edge(), 0)


def _take_total(context: Context, token: Token) -> None:
    context.remember(Counted(context.recall(Offered, token.id).features_offered), token.id)
    context.remember(Offered(), token.id)


RULE = Rule(ON_HIDE.runs(lambda context, hide: _take_total(context, hide.token)), ON_NEW_CHECK.runs(_take_total))
