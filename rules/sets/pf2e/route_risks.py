"""A route's total decides nothing by itself: contact calls for initiative, and in an encounter each Sneak is rolled."""

from collections.abc import Iterator

from rules.engine.cards import names
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.heat.hooks import STANDING_TOTAL, Lookout, Stride, keeps_lookout
from rules.model.lines import Line, say
from rules.model.scene import Token
from rules.sets.pf2e.awareness import STEALTH
from rules.sets.pf2e.encounter import is_contact
from rules.sets.pf2e.sneaking import SNEAK_FEET


class _Rolls(Lookout):
    def __init__(self, scene: Queries, token: Token) -> None:
        self._is_fighting = scene.turn_for(token.id) is not None
        self._has_rolled = token.initiative is not None
        self._limit = scene.rules.answer(SNEAK_FEET, token.stats.speed / 2, token)
        self._met: dict[str, Token] = {}
        self._feet = 0.0

    def watch(self, scene: Queries, stride: Stride) -> None:
        self._feet = stride.feet
        self._met |= {each: scene.tokens[each] for each in sorted(stride.place.observers_for_whom(is_contact))}

    def risks(self) -> Iterator[Line]:
        if self._met and self._is_fighting:
            yield say("risk.sneaks", feet=round(self._feet), limit=self._limit)
        elif self._met and not self._has_rolled:
            yield say("risk.contact", names=names(self._met.values()))


def _or_its_initiative(total: int | None, token: Token) -> int | None:
    rolled = token.initiative
    return rolled.total if total is None and rolled and rolled.statistic == STEALTH else total


RULE = Rule(keeps_lookout(_Rolls), STANDING_TOTAL.changed_by(_or_its_initiative))
