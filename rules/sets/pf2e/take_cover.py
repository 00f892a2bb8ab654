"""Take Cover raises the cover that a creature has by one grade, until it moves or attacks."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.actions import Action, PlainOrder
from rules.engine.browser import InBrowser
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import BEFORE_MOVES
from rules.engine.pair import Pair, Scope
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.engine.place import Place, place_fact
from rules.model.lines import say
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Answer
from rules.sets.pf2e.cover import COVER_AT_REST, Grade, with_lesser
from rules.sets.pf2e.strikes import AFTER_STRIKE


@dataclass(frozen=True)
class TookCover(Record, lifetime=Lifetime.TOKEN):
    took_cover: bool = False


@place_fact(Scope.BESIDE)
def _took_cover(place: Place) -> bool:
    return place.recall(TookCover).took_cover


def _raised(grade: Grade, pair: Pair) -> Grade:
    if not pair.fact(_took_cover) or not with_lesser(grade, pair):
        return grade
    return Grade.GREATER if grade >= Grade.STANDARD else Grade.STANDARD


def _take_cover(context: Context, order: PlainOrder) -> Answer:
    for token in order.tokens:
        context.remember(TookCover(took_cover=True), token.id)
    return Answer(lines=[say("pf2e.answer.cover", names=names(order.tokens))])


def _leave(context: Context, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        if journey.is_walked:
            context.remember(TookCover(), journey.token)


RULE = Rule(
    Action("cover", _take_cover, chat=Chat()),
    COVER_AT_REST.changed_by(_raised),
    BEFORE_MOVES.runs(_leave),
    AFTER_STRIKE.runs(lambda context, attacker: context.remember(TookCover(), attacker.id)),
    InBrowser(quiet_actions=["take-cover"]),
)
