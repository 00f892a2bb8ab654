"""A sneak is exposed to an observer whose precise sense has it with neither cover nor concealment."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.common.senses.sense import Acuity
from rules.engine.pair import Noted, Pair, numberless
from rules.engine.parts import Question
from rules.engine.place import AskAll, Place
from rules.engine.queries import Queries
from rules.model.scene import State, Token
from rules.sets.pf2e.contact import BEST_STATE, contact_of, perceive
from rules.sets.pf2e.cover import Grade, cover_at_rest, cover_of
from rules.sets.pf2e.perception_dc import perception_dc

# It is asked only of a sneak that otherwise would be. Only the sneak's features may change it.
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
    return perceive(pair).is_clear and not cover_at_rest(pair).bonus and pair.answer(IS_EXPOSED, True)


_exposure = numberless.noting(is_exposed)


def exposures(place: Place, ask: AskAll, covers: Mapping[str, Noted[Grade]]) -> dict[str, Noted[bool]]:
    """`is_exposed` for observers whose contact is clear, given their cover. It leaves out those who meet enough."""
    in_the_open = [observer for observer, (cover, _) in covers.items() if not cover.bonus]
    if place.token.stats.features.isdisjoint(place.game.rules.features_answering(IS_EXPOSED)):
        return dict.fromkeys(in_the_open, (True, ()))
    return ask(_exposure, in_the_open)


def prospects(scene: Queries, token: Token) -> dict[str, Prospect]:
    """For everyone whom the token can hide from."""
    others = {other.id: other for other in scene.others(token)}
    ask = (place := scene.fresh_place(token)).asking_all(others)
    contacts, covers = ask(contact_of, others), ask(cover_of, others)
    clear = {observer: covers[observer] for observer, (contact, _) in contacts.items() if contact.is_clear}
    exposed, met = exposures(place, ask, clear), {}
    for observer, (contact, of_senses) in contacts.items():
        (cover, of_cover), (is_seen, of_exposure) = covers[observer], exposed.get(observer, (False, ()))
        features = of_senses + of_cover + of_exposure
        features = features and tuple(dict.fromkeys(features))
        met[observer] = Prospect(perception_dc(others[observer]), contact.acuity, is_seen, cover.bonus, features)
    return met
