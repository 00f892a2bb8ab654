"""The best of an observer's senses on a target, and whether the target is concealed from it."""

from collections.abc import Collection
from typing import NamedTuple

from rules.common.senses.lens import by_the_senses
from rules.common.senses.perceiving import sensed
from rules.common.senses.sense import HEARING, SIGHT, Acuity, OfTheSenses, Sense
from rules.common.senses.sight import Eyesight
from rules.engine.pair import SENSE, Pair
from rules.engine.parts import Rule
from rules.engine.place import Place
from rules.geometry.parts import Brightness
from rules.model.creatures import Condition, has, is_invisible
from rules.model.scene import State, Stats

BEST_STATE = (State.UNNOTICED, State.UNDETECTED, State.HIDDEN, State.OBSERVED)  # by acuity
_BY_EYE, _BY_EAR = Sense(SIGHT, acuity=Acuity.PRECISE), Sense(HEARING)

# Whether a target that the observer sees is concealed from it.
IS_CONCEALED = OfTheSenses[bool, [Pair]]()
# Whether the observer knows the target's space for as long as the two stay as they are, whatever was rolled.
# Only its own features may change it.
FEELS_ITS_SPACE = OfTheSenses[bool, [Pair]]()


class Contact(NamedTuple):
    acuity: Acuity
    sense: Sense | None  # the one that has it
    is_concealed: bool
    hears: bool
    eyes: Eyesight

    @property
    def state(self) -> State:
        """The best that this sense can give."""
        return BEST_STATE[self.acuity]

    @property
    def is_precise(self) -> bool:
        return self.acuity is Acuity.PRECISE

    @property
    def is_clear(self) -> bool:
        return not self.is_concealed and self.is_precise


def perceive(pair: Pair) -> Contact:
    return pair.shared(contact_of)


@by_the_senses.noting
def contact_of(pair: Pair) -> Contact:
    eyes, hears, special, _ = sensed(pair)
    best = Contact(Acuity.PRECISE, _BY_EYE, _is_blurred(pair, eyes), hears, eyes) if eyes.sees else None
    for sense in (*special, _BY_EAR) if hears else special:
        acuity = Acuity.IMPRECISE if sense is _BY_EAR else _acuity(pair.observer.stats, sense)
        if best is None or acuity > best.acuity or (acuity is best.acuity and best.is_concealed):
            best = Contact(acuity, sense, False, hears, eyes)
    return best or Contact(Acuity.NONE, None, False, False, eyes)


@by_the_senses
def open_state(pair: Pair) -> State:
    state = perceive(pair).state
    return State.HIDDEN if not state.is_located and feels_its_space(pair) else state


@by_the_senses
def feels_its_space(pair: Pair) -> bool:
    return pair.answer(FEELS_ITS_SPACE, False)


def who_feel_its_space(place: Place, observers: Collection[str]) -> list[str]:
    able = place.once(_with_a_feature_to_feel).intersection(observers)
    return sorted(each for each, feels in place.results(feels_its_space, able).items() if feels) if able else []


def _with_a_feature_to_feel(place: Place) -> frozenset[str]:
    features = place.game.rules.features_answering(FEELS_ITS_SPACE)
    return frozenset(token.id for token in place.tokens.values() if not features.isdisjoint(token.stats.features))


def _acuity(stats: Stats, sense: Sense) -> Acuity:
    stated = stats.acuity.get(sense.name)
    return Acuity[stated.upper()] if stated else sense.acuity


def _is_blurred(pair: Pair, eyes: Eyesight) -> bool:
    return pair.answer(
        IS_CONCEALED,
        eyes.light is not Brightness.BRIGHT
        or has(pair.observer, Condition.DAZZLED)
        or has(pair.target, Condition.CONCEALED)
        or (is_invisible(pair.target) and not any(sense.unblurs_invisible for sense in eyes.aids)),
    )


RULE = Rule(SENSE.filled_by(open_state))
