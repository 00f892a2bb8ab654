"""Cover against one observer, and what it adds to Stealth."""

from collections.abc import Container
from enum import IntEnum

from rules.cover import FULL, GOOD, SLIGHT, covers
from rules.creatures import is_dead
from rules.geometry.measures import is_on_centre_line
from rules.geometry.parts import View
from rules.model.lines import Line, say
from rules.model.scene import Token
from rules.surroundings import Surroundings

MOST_LINES_PAST_TERRAIN = 4
SIZES_FOR_STANDARD = 2


class Cover(IntEnum):
    NONE = 0
    LESSER = 1
    STANDARD = 2
    GREATER = 4

    @property
    def bonus(self) -> int:
        return int(self) if self >= Cover.STANDARD else 0

    @property
    def word(self) -> Line:
        return say(f"pf2e.cover.{self.name.lower()}")


BY_VALUE = {SLIGHT: Cover.LESSER, GOOD: Cover.STANDARD, FULL: Cover.GREATER}
# The system's cover effect, as the adapter reports it.
BY_CONDITION = {"cover-lesser": Cover.LESSER, "cover-standard": Cover.STANDARD, "cover-greater": Cover.GREATER}
# Pathfinder has its own rule for creatures that stand in the way.
OF_CREATURES = frozenset({"creature", "group", "crowd"})


def cover_from(place: Surroundings, observer: Token, view: View, known: Container[str] | None = None) -> Cover:
    """With `known`, only those tokens count."""
    memory = place.table.memories.get(place.token.id)
    cover = _of_the_place(place, observer, view, known)
    if memory and memory.took_cover and cover:
        cover = Cover.GREATER if cover >= Cover.STANDARD else Cover.STANDARD
    return max(cover, _of_the_effect(place.token))


def cover_on_the_move(place: Surroundings, observer: Token, view: View) -> Cover:
    """A Sneak never has the increase from Take Cover."""
    return max(_of_the_place(place, observer, view, None), min(_of_the_effect(place.token), Cover.STANDARD))


def with_cover(total: int, circumstance: int, bonus: int) -> int:
    """Of several circumstance bonuses only the highest counts."""
    return total + max(bonus - max(circumstance, 0), 0)


def _of_the_effect(token: Token) -> Cover:
    return max((BY_CONDITION[name] for name in token.stats.conditions & BY_CONDITION.keys()), default=Cover.NONE)


def _of_the_place(place: Surroundings, observer: Token, view: View, known: Container[str] | None) -> Cover:
    hider = place.token
    found = [BY_VALUE[value] for value, kind in covers(place, observer, view, known) if kind not in OF_CREATURES]
    if view.piercing_lines <= MOST_LINES_PAST_TERRAIN:
        found.append(Cover.STANDARD)
    best = max(found, default=Cover.NONE)
    if best >= Cover.STANDARD:
        return best
    for other in place.table.on_stage():
        counts = other.id not in (hider.id, observer.id) and (known is None or other.id in known)
        if counts and is_on_centre_line(other.body, observer.body, hider.body) and not is_dead(other):
            if other.stats.size >= max(hider.stats.size, observer.stats.size) + SIZES_FOR_STANDARD:
                return Cover.STANDARD
            best = Cover.LESSER
    return best
