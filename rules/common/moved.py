"""Whether a token has moved in the current turn, which rules for keeping still ask."""

from dataclasses import dataclass

from rules.model.memory import Lifetime, Record


@dataclass(frozen=True)
class Moved(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    moved_in: str | None = None  # the turn
