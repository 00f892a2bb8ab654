"""A sense's one declaration, and the points at which other rules change what a creature perceives."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import ParamSpec, TypeVar

from rules.engine.pair import Game, Pair
from rules.engine.parts import Question
from rules.geometry.parts import Brightness
from rules.model.lines import Line
from rules.model.scene import Token

T = TypeVar("T")
P = ParamSpec("P")

SIGHT, HEARING = "sight", "hearing"
UNNAMED = ""  # stands for every sense that a rule set does not list


class Acuity(IntEnum):
    """Pathfinder's grades of a sense."""

    NONE = 0
    VAGUE = 1
    IMPRECISE = 2
    PRECISE = 3


@dataclass(frozen=True, slots=True)
class Sense:
    """A special sense has `reaches`. Any other is a way of seeing better. Both count only within their range."""

    name: str  # as the sheets have it
    _: KW_ONLY
    reaches: Callable[[Pair, int], bool] | None = None  # given how many of the nine lines the eyes could use
    lifts: Callable[[Pair], Brightness] | None = None  # what it makes of the target's light
    pierces_darkness: bool = False  # darkness sources stop none of the eyes' lines
    sees_invisible: bool = False
    sees_ethereal: bool = False
    unblurs_invisible: bool = False  # in Pathfinder, what it sees so is not concealed
    is_as_sight: bool = False  # in 5e, it perceives as eyes do in bright light
    uses_eyes: bool = False
    is_a_feature: bool = False  # the feature of its name gives it, and words it
    goes_as_sound: bool = False  # its range is held against the way that sound takes
    comes_by_air: bool = False  # a closed door hampers it
    acuity: Acuity = Acuity.IMPRECISE  # unless the sheet says otherwise


class OfTheSenses(Question[T, P]):
    """One that is asked on the way to what an observer perceives. `lens.py` keeps the features that answer it."""


# A creature's senses beyond plain sight and hearing, each with its range in feet.
SENSES_OF = OfTheSenses[Mapping[str, float], [Token, Game]]()
# Whether a sense, by its name, works between the two. It is asked only of one that otherwise would.
PASSES = OfTheSenses[bool, [Pair, str]]()
# For an explanation: what keeps some sense from passing.
HINDRANCES = Question[list[Line], [Pair]]()


def along_a_line(pair: Pair, lines: int) -> bool:
    return lines > 0


def through_any_darkness(pair: Pair, lines: int) -> bool:
    return pair.view.piercing_lines > 0


def wherever_in_range(pair: Pair, lines: int) -> bool:
    return True


def as_if_lit(pair: Pair) -> Brightness:
    return pair.brightest
