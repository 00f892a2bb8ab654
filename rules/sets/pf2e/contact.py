"""The best of an observer's senses on a target, and whether the target is concealed from it."""

from dataclasses import replace
from typing import NamedTuple

from rules.common.senses.lens import by_the_senses
from rules.common.senses.perceiving import sensed
from rules.common.senses.sense import HEARING, SIGHT, Acuity, OfTheSenses, Sense
from rules.common.senses.sight import Eyesight
from rules.engine.pair import SENSE, Pair
from rules.engine.parts import Rule, RuleSet
from rules.geometry.parts import Brightness
from rules.model.creatures import Condition, has, is_invisible
from rules.model.scene import State, Stats, Token

BEST_STATE = (State.UNNOTICED, State.UNDETECTED, State.HIDDEN, State.OBSERVED)  # by acuity
_BY_EYE, _BY_EAR = Sense(SIGHT, acuity=Acuity.PRECISE), Sense(HEARING)

# Whether a target that the observer sees is concealed from it.
IS_CONCEALED = OfTheSenses[bool, [Pair]]()
# Whether the observer knows the target's space for as long as the two stay as they are, whatever was rolled.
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
        return self.is_precise and not self.is_concealed


def perceive(pair: Pair) -> Contact:
    return pair.shared(contact_of)


@by_the_senses.noting
def contact_of(pair: Pair) -> Contact:
    eyes, hears, special, _ = sensed(pair)
    contacts = [Contact(_acuity(pair.observer.stats, sense), sense, False, hears, eyes) for sense in special]
    if eyes.sees:
        contacts.insert(0, Contact(Acuity.PRECISE, _BY_EYE, _is_blurred(pair, eyes), hears, eyes))
    if hears:
        contacts.append(Contact(Acuity.IMPRECISE, _BY_EAR, False, hears, eyes))
    nothing = Contact(Acuity.NONE, None, False, False, eyes)
    return max(contacts, key=lambda contact: (contact.acuity, not contact.is_concealed), default=nothing)


@by_the_senses
def open_state(pair: Pair) -> State:
    state = perceive(pair).state
    return State.HIDDEN if not state.is_located and feels_its_space(pair) else state


def _as_one_who_may_feel(token: Token, rules: RuleSet) -> Token:
    """Only a feature lets it, so all who have none are alike."""
    has_any = not token.stats.features.isdisjoint(rules.features_answering(FEELS_ITS_SPACE))
    return by_the_senses.observer(token, rules) if has_any else Token("", "", token.body)


@replace(by_the_senses, observer=_as_one_who_may_feel)
def feels_its_space(pair: Pair) -> bool:
    return pair.answer(FEELS_ITS_SPACE, False)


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
