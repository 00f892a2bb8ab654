"""Passive Perception against Stealth. Each side is kept as its terms, so that it can explain itself."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from rules.common.cover import best_cover
from rules.engine.pair import Game, Pair
from rules.engine.parts import Question, Slot
from rules.geometry.parts import Brightness
from rules.model.lines import Line, say
from rules.model.scene import Mode, Stats
from rules.sets.dnd5e.contact import Contact

ADVANTAGE_ON_PASSIVE = 5

Terms = list[tuple[str, int]]  # each names its wording


class Edge(NamedTuple):
    """Whether a roll has any source of advantage, and any of disadvantage."""

    advantage: bool = False
    disadvantage: bool = False

    @property
    def mode(self) -> Mode | None:
        """Any number of one cancels any number of the other."""
        return None if self.advantage == self.disadvantage else "advantage" if self.advantage else "disadvantage"

    @classmethod
    def of(cls, *modes: Mode | None) -> "Edge":
        return cls("advantage" in modes, "disadvantage" in modes)

    def plus(self, other: "Edge") -> "Edge":
        return Edge(self.advantage or other.advantage, self.disadvantage or other.disadvantage)


NO_EDGE = Edge()

PASSIVE_PERCEPTION = Slot[[Pair, Contact], Terms]()
# Advantage and disadvantage on Perception by one sense, given its name.
PERCEPTION_EDGE = Question[Edge, [Pair, str]]()
DIM_LIGHT_HINDERS = Question[bool, [Pair]]()
# Whether an observer that sees the hider would see it clearly, so that no total helps.
SEES_CLEARLY = Slot[[Pair, Contact], bool]()
# Asked of one that would.
STILL_SEEN_CLEARLY = Question[bool, [Pair, Contact]]()
# Whether the observer knows the hider's place by a sense against which no total helps.
PINPOINTS = Question[bool, [Pair, Contact]]()
ADDED_TO_ROLL = Question[Terms, [Pair]]()
# The Stealth that a hider has with no roll, if any.
PASSIVE_STEALTH = Question[Terms, [Pair, Contact]]()
# A lower total counts as no roll at all.
LEAST_ROLL = Question[float, [Game]]()
TIES_GO_TO_OBSERVER = Question[bool, [Game]]()


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def worded(terms: Terms) -> Sequence[Line]:
    (first, start), *rest = terms
    signed = [(code, f"+{value}" if value > 0 else f"−{-value}") for code, value in rest if value]
    return [say(f"term.{first}", value=start), *(say(f"term.{code}", value=value) for code, value in signed)]


def by_best_sense(pair: Pair, edges: Mapping[str, Edge]) -> Terms:
    """The ±5 on passive Perception, for whichever of the senses serves the observer best."""
    terms = (
        mode_terms(pair.observer.stats, pair.answer(PERCEPTION_EDGE, edge, sense)) for sense, edge in edges.items()
    )
    return max(terms, key=total)


def mode_terms(stats: Stats, edge: Edge) -> Terms:
    """The sheet's own advantage is one more source, never a second 5."""
    mode = edge.plus(Edge.of(stats.perception_mode)).mode
    if mode is None:
        return []
    return [(mode, ADVANTAGE_ON_PASSIVE if mode == "advantage" else -ADVANTAGE_ON_PASSIVE)]


def perception(pair: Pair, contact: Contact) -> Terms:
    return pair.game.rules[PASSIVE_PERCEPTION](pair, contact)


def is_exposed(pair: Pair, contact: Contact) -> bool:
    return pair.game.rules[SEES_CLEARLY](pair, contact) and pair.answer(STILL_SEEN_CLEARLY, True, contact)


def is_pinpointed(pair: Pair, contact: Contact) -> bool:
    return pair.answer(PINPOINTS, False, contact)


def in_bright_light_uncovered(pair: Pair, contact: Contact) -> bool:
    return contact.light is Brightness.BRIGHT and best_cover(pair) is None


def stealth(pair: Pair, contact: Contact) -> Terms | None:
    """The higher of the rolled result and the passive Stealth."""
    return max(filter(None, (_rolled(pair), pair.answer(PASSIVE_STEALTH, [], contact))), key=total, default=None)


def beats(pair: Pair, contact: Contact, perception: int) -> bool:
    """The roll is tried first, since passive Stealth is far dearer to work out."""
    needed = _stealth_needed(pair, perception)
    return not _meets(_rolled(pair), needed) and not _meets(pair.answer(PASSIVE_STEALTH, [], contact), needed)


def roll_needed(pair: Pair, contact: Contact) -> float:
    """The lowest result that the observer's passive Perception does not beat."""
    needed = _stealth_needed(pair, total(perception(pair, contact)))
    if _meets(pair.answer(PASSIVE_STEALTH, [], contact), needed):
        return -inf
    return max(needed - total(pair.answer(ADDED_TO_ROLL, [])), _least_roll(pair.game))


def _rolled(pair: Pair) -> Terms:
    result = pair.target.sneak.result if pair.target.sneak else None
    if result is None or result < _least_roll(pair.game):
        return []
    return [("rolled", result), *pair.answer(ADDED_TO_ROLL, [])]


def _least_roll(game: Game) -> float:
    return game.rules.answer(LEAST_ROLL, -inf, game)


def _stealth_needed(pair: Pair, perception: int) -> int:
    game = pair.game
    return perception + game.rules.answer(TIES_GO_TO_OBSERVER, game.rulings.ties == "observer", game)


def _meets(terms: Terms, needed: int) -> bool:
    return bool(terms) and total(terms) >= needed
