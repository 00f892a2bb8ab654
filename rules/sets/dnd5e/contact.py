"""What an observer's senses amount to in 5e: it sees the target, senses it some other way, or has nothing."""

from typing import NamedTuple

from rules.common.senses.lens import by_the_senses
from rules.common.senses.perceiving import sensed
from rules.common.senses.sense import HEARING, SIGHT, Sense
from rules.common.senses.sight import Eyesight
from rules.engine.pair import SENSE, Pair
from rules.engine.parts import Rule
from rules.geometry.parts import Brightness
from rules.model.scene import State


class Contact(NamedTuple):
    eyes: Eyesight
    light: Brightness  # as the best of its senses perceives it
    sees: bool
    by_eye: bool  # it sees with its eyes, not by blindsight alone
    hears: bool
    special: tuple[Sense, ...]
    behind_door: frozenset[str]  # the senses that come to it only through a closed door

    @property
    def reaches(self) -> bool:
        return self.sees or self.hears or bool(self.special)

    @property
    def muffled(self) -> bool:
        """Whether all that reaches it comes through a closed door."""
        return not self.sees and self.behind_door.issuperset(self.senses)

    @property
    def senses(self) -> list[str]:
        """Those that reach, by name, with truesight as sight; with none, an empty name."""
        plain = [SIGHT] * self.by_eye + [HEARING] * self.hears
        return plain + [sense.name for sense in self.special if not sense.uses_eyes] or [""]

    @property
    def state(self) -> State:
        """If the target is not hiding from this observer."""
        return State.OBSERVED if self.sees else State.HIDDEN if self.reaches else State.UNNOTICED


def perceive(pair: Pair) -> Contact:
    return pair.shared(contact_of)


@by_the_senses.noting
def contact_of(pair: Pair) -> Contact:
    eyes, hears, special, muffled = sensed(pair)
    as_sight = any(sense.is_as_sight for sense in special)
    by_eye = eyes.sees or any(sense.uses_eyes for sense in special)
    sees = by_eye or as_sight
    return Contact(eyes, Brightness.BRIGHT if as_sight else eyes.light, sees, by_eye, hears, special, muffled)


@by_the_senses
def open_state(pair: Pair) -> State:
    return perceive(pair).state


RULE = Rule(SENSE.filled_by(open_state))
