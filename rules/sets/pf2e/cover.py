"""Pathfinder's cover against one observer, and what it adds to Stealth."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from itertools import takewhile
from math import dist, hypot

from rules.common.cover import COVERS, FULL, GOOD, SLIGHT, covers
from rules.engine.pair import TELLS_FEW_LINES, Lens, Pair, Scope, numberless
from rules.engine.parts import Question, RuleSet
from rules.engine.place import Place, line_of_cover, place_fact
from rules.geometry.measures import is_on_centre_line
from rules.geometry.pair_codes import cover_alone
from rules.model.lines import Line, say
from rules.model.scene import Size, Stats, Token

MOST_LINES_PAST_TERRAIN = 4
SIZES_FOR_STANDARD = 2


class Grade(IntEnum):
    NONE = 0
    LESSER = 1
    STANDARD = 2
    GREATER = 4

    @cached_property
    def bonus(self) -> int:
        return int(self) if self >= Grade.STANDARD else 0

    @property
    def word(self) -> Line:
        return say(f"pf2e.cover.{self.name.lower()}")


BY_VALUE = {SLIGHT: Grade.LESSER, GOOD: Grade.STANDARD, FULL: Grade.GREATER}
# The system's cover effect, as the adapter reports it.
BY_CONDITION = {"cover-lesser": Grade.LESSER, "cover-standard": Grade.STANDARD, "cover-greater": Grade.GREATER}

# The cover that the target's place gives it, on the move too. Lesser cover from creatures is not in it yet, since
# that is dear to work out and adds nothing to Stealth: a rule that needs it asks `with_lesser`.
COVER_OF_PLACE = Question[Grade, [Pair]]()
# The same while it stays where it is.
COVER_AT_REST = Question[Grade, [Pair]]()


def _as_cover_goes(token: Token, rules: RuleSet) -> Token:
    own = token.stats
    features = own.features & rules.features_answering(COVERS, COVER_OF_PLACE, COVER_AT_REST)
    stats = Stats(size=own.size, conditions=own.conditions.intersection(BY_CONDITION), features=features)
    return Token("", "", token.body, stats=stats)


def cover_at_rest(pair: Pair) -> Grade:
    return pair.shared(cover_of)


@Lens(_as_cover_goes, _as_cover_goes, cover_alone).noting
def cover_of(pair: Pair) -> Grade:
    return max(pair.answer(COVER_AT_REST, _of_the_place(pair)), _of_the_effect(pair.target))


def bonus_at_rest(pair: Pair) -> int:
    return cover_at_rest(pair).bonus


@numberless
def bonus_on_the_move(pair: Pair) -> int:
    """A Sneak never has the increase from Take Cover."""
    return max(_of_the_place(pair), min(_of_the_effect(pair.target), Grade.STANDARD)).bonus


def with_lesser(grade: Grade, pair: Pair) -> Grade:
    """Any creature in the way gives lesser cover."""
    return grade or (Grade.NONE if pair.fact(largest_in_the_way) is None else Grade.LESSER)


def with_cover(total: int, circumstance: int, bonus: int) -> int:
    """Of several circumstance bonuses only the highest counts."""
    return total + max(bonus - max(circumstance, 0), 0)


def _of_the_effect(token: Token) -> Grade:
    return max((BY_CONDITION[name] for name in token.stats.conditions & BY_CONDITION.keys()), default=Grade.NONE)


def _of_the_place(pair: Pair) -> Grade:
    """Pathfinder has its own rule for creatures that stand in the way."""
    best = max((BY_VALUE[value] for value, _ in covers(pair, with_creatures=False)), default=Grade.NONE)
    if best < Grade.STANDARD and (pair.view.piercing_lines <= MOST_LINES_PAST_TERRAIN or _is_behind_a_giant(pair)):
        best = Grade.STANDARD
    return pair.answer(COVER_OF_PLACE, best)


def _is_behind_a_giant(pair: Pair) -> bool:
    least = max(pair.target.stats.size, pair.observer.stats.size) + SIZES_FOR_STANDARD
    return pair.fact(_largest_about) >= least and (pair.fact(_largest_giant_in_the_way) or 0) >= least


# Its centre, how far any part of it is from there, and its token. A plain tuple is quicker to unpack.
_Blocker = tuple[float, float, float, Token]


def _upright(tokens: Iterable[Token]) -> list[_Blocker]:
    """The largest first."""
    upright = sorted((token for token in tokens if not token.body.is_lying), key=lambda token: -token.stats.size)
    return [(it.body.x, it.body.y, hypot(it.body.width, it.body.height) / 2 + 1, it) for it in upright]


@place_fact(Scope.BESIDE)
def _largest_about(place: Place) -> Size:
    upright = place.among_all(_upright)
    return upright[0][-1].stats.size if upright else Size.TINY


@place_fact(Scope.SCENE)
def _creatures(place: Place) -> list[_Blocker]:
    return place.among_all(_upright)


@place_fact(Scope.SCENE)
def _giants(place: Place) -> list[_Blocker]:
    least = place.token.stats.size + SIZES_FOR_STANDARD
    return list(takewhile(lambda each: each[-1].stats.size >= least, place.among_all(_upright)))


@line_of_cover()
def largest_in_the_way(place: Place, observer: Token) -> Size | None:
    return _first_in_the_way(place.fact(_creatures), observer, place.token)


@line_of_cover()
def _largest_giant_in_the_way(place: Place, observer: Token) -> Size | None:
    return _first_in_the_way(place.fact(_giants), observer, place.token)


def _first_in_the_way(blockers: Iterable[_Blocker], observer: Token, hider: Token) -> Size | None:
    start, end = observer.body, hider.body
    dx, dy = end.x - start.x, end.y - start.y
    offset, length, middle = dx * start.y - dy * start.x, hypot(dx, dy), (start.x + dx / 2, start.y + dy / 2)
    for x, y, reach, other in blockers:
        # Most are too far to one side, or beyond an end, to be worth the exact test.
        if (
            -(slack := reach * length) <= dx * y - dy * x - offset <= slack
            and other.id not in (hider.id, observer.id)
            and dist((x, y), middle) <= length / 2 + reach
            and is_on_centre_line(other.body, start, end)
        ):
            return other.stats.size
    return None


RULE = TELLS_FEW_LINES.changed_by(lambda tells, game: True)
