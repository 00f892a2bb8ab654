"""A sneak is exposed to an observer whose precise sense has it with neither cover nor concealment."""

from typing import NamedTuple

from rules.common.senses.sense import Acuity
from rules.engine.pair import Pair, numberless
from rules.engine.parts import Question
from rules.engine.queries import Queries
from rules.model.scene import State, Token
from rules.sets.pf2e.contact import BEST_STATE, Contact, perceive
from rules.sets.pf2e.cover import Grade, bonus_at_rest, cover_at_rest
from rules.sets.pf2e.perception_dc import perception_dc

# It is asked only of a sneak that otherwise would be.
IS_EXPOSED = Question[bool, [Pair]]()


class Prospect(NamedTuple):
    """What a Stealth roll meets in one observer."""

    dc: int
    acuity: Acuity
    is_exposed: bool
    bonus: int  # from cover
    features: tuple[str, ...]  # those that have made a difference to any of that

    @property
    def best_state(self) -> State:
        return BEST_STATE[self.acuity]

    @property
    def is_precise(self) -> bool:
        return self.acuity is Acuity.PRECISE


@numberless
def is_exposed(pair: Pair) -> bool:
    return _is_exposed(pair, perceive(pair))


def _is_exposed(pair: Pair, contact: Contact) -> bool:
    in_the_open = contact.is_precise and not contact.is_concealed and cover_at_rest(pair) < Grade.STANDARD
    return in_the_open and pair.answer(IS_EXPOSED, True)


def prospects(scene: Queries, token: Token) -> dict[str, Prospect]:
    """For everyone whom the token can hide from."""
    others = {other.id: other for other in scene.others(token)}
    met = scene.fresh_place(token).results_for_all(_what_it_meets, others)
    return {observer: Prospect(perception_dc(others[observer]), *rest) for observer, rest in met.items()}


@numberless
def _what_it_meets(pair: Pair) -> tuple[Acuity, bool, int, tuple[str, ...]]:
    contact = perceive(pair)
    return contact.acuity, _is_exposed(pair, contact), bonus_at_rest(pair), tuple(pair.features)
