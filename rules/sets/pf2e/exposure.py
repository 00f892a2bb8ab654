"""A sneak is exposed to an observer whose precise sense has it with neither cover nor concealment."""

from typing import NamedTuple

from rules.common.senses.sense import Acuity
from rules.engine.pair import Pair, numberless
from rules.engine.parts import Question
from rules.engine.queries import Queries
from rules.model.scene import State, Token
from rules.sets.pf2e.contact import BEST_STATE, contact_of, perceive
from rules.sets.pf2e.cover import Grade, cover_at_rest, cover_of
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
    in_the_open = perceive(pair).is_clear and cover_at_rest(pair) < Grade.STANDARD
    return in_the_open and pair.answer(IS_EXPOSED, True)


exposure = numberless.noting(is_exposed)


def prospects(scene: Queries, token: Token) -> dict[str, Prospect]:
    """For everyone whom the token can hide from."""
    others = {other.id: other for other in scene.others(token)}
    ask = scene.fresh_place(token).asking_all(others)
    contacts, covers = ask(contact_of, others), ask(cover_of, others)
    clear = [observer for observer, (contact, _) in contacts.items() if contact.is_clear]
    exposures, met = ask(exposure, clear), {}
    for observer, (contact, of_senses) in contacts.items():
        (cover, of_cover), (is_seen, of_exposure) = covers[observer], exposures.get(observer, (False, ()))
        features = of_senses + of_exposure + of_cover
        features = features and tuple(dict.fromkeys(features))
        met[observer] = Prospect(perception_dc(others[observer]), contact.acuity, is_seen, cover.bonus, features)
    return met
