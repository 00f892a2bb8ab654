"""What is remembered of clues. Each is named by its key, such as `wall:<id>`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.model.memory import Lifetime, Record, Spot


@dataclass(frozen=True)
class FoundClues(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """Only the GM knows of these, until they are told."""

    clues: frozenset[str] = frozenset()


@dataclass(frozen=True)
class ToldClues(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    # Each with its mark, which stays where it was made: one that followed would show a hidden thing being moved.
    clues_told: Mapping[str, Spot | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Entry:
    """Where a token stepped into a trap."""

    before: Spot
    inside: Spot


@dataclass(frozen=True)
class Chances(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """The one chance that a character gets at a clue in passing, so that walking by again is no second try."""

    clues_asked: frozenset[str] = frozenset()  # left to the GM
    clue_rolls: Mapping[str, int | None] = field(default_factory=dict)  # no total while the roll is on its way
    traps_entered: Mapping[str, Entry] = field(default_factory=dict)  # meanwhile

    def awaits_roll(self, key: str) -> bool:
        return key in self.clue_rolls and self.clue_rolls[key] is None


@dataclass(frozen=True)
class SpentClues(Record, lifetime=Lifetime.SCENE, bookkeeping=True):
    traps_sprung: Mapping[str, str] = field(default_factory=dict)  # by which token; by none for a disarmed one
    doors_bared: frozenset[str] = frozenset()  # secret doors that the GM has made ordinary
