"""The two sides of a comparison, kept as their terms so that it can explain itself."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from rules.cover import Cover
from rules.fifth_edition.senses import Contact
from rules.geometry.parts import Brightness, View
from rules.model.lines import Line, say
from rules.model.scene import Mode, Stats, Token
from rules.surroundings import Surroundings

ADVANTAGE_ON_PASSIVE = 5

Terms = list[tuple[str, int]]  # each names its wording


class Standoff(NamedTuple):
    """One observer and one sneaking token."""

    place: Surroundings
    observer: Token
    view: View
    contact: Contact
    cover: Cover | None


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def worded(terms: Terms) -> Sequence[Line]:
    (first, start), *rest = terms
    signed = [(code, f"+{value}" if value > 0 else f"−{-value}") for code, value in rest if value]
    return [say(f"term.{first}", value=start), *(say(f"term.{code}", value=value) for code, value in signed)]


def net_mode(*, advantage: bool, disadvantage: bool) -> Mode | None:
    """Any number of one cancels any number of the other."""
    return None if advantage == disadvantage else "advantage" if advantage else "disadvantage"


def mode_terms(stats: Stats, *, advantage: bool, disadvantage: bool) -> Terms:
    """The ±5 on passive Perception. The sheet's own advantage is one more source, never a second 5."""
    mode = net_mode(
        advantage=advantage or stats.perception_mode == "advantage",
        disadvantage=disadvantage or stats.perception_mode == "disadvantage",
    )
    if mode is None:
        return []
    return [(mode, ADVANTAGE_ON_PASSIVE if mode == "advantage" else -ADVANTAGE_ON_PASSIVE)]


def ordinary_passive(stats: Stats) -> int:
    return 10 + stats.wis + floor(stats.proficiency * stats.perception_proficiency) + stats.passive_bonus


def light_word(light: Brightness) -> Line:
    return say(f"light.{light.name.lower()}")
