"""The rulings that a GM can change. A field of `Rulings` is a ruling's one declaration; `RULINGS` lists them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, Literal, get_args, get_origin


@dataclass(frozen=True, slots=True)
class Bounds:
    """The values that a number may take, from zero up."""

    most: float  # that the link and the command line accept
    most_in_form: float  # that the module's form offers


Feet = Annotated[float, Bounds(most=100_000, most_in_form=1_000)]
Degrees = Annotated[float, Bounds(most=180, most_in_form=180)]


@dataclass(frozen=True, slots=True)
class Rulings:
    """Each is a switch (`bool`), a choice (a `Literal` or a `StrEnum`), or a number with `Bounds`."""

    hearing_range: Feet = 30
    light: Literal["actual", "perceived"] = "actual"
    ties: Literal["hider", "observer"] = "hider"
    flank_range: Feet = 60
    flank_angle: Degrees = 120
    vigilance_floor: Literal["die", "total"] = "die"
    reroll: Literal["ask", "auto", "never"] = "ask"
    dash: Literal["exempt", "doubles"] = "exempt"
    unseen_attackers: Literal["sneaks", "everyone"] = "sneaks"
    cover_at_initiative: bool = False
    stop_when_found: bool = False
    tell_when_found: Literal["never", "seen", "always"] = "never"
    reactions: Literal["ask", "auto", "never"] = "ask"


@dataclass(frozen=True, slots=True)
class Ruling:
    """One field of `Rulings`, for whoever validates or lists them. A switch has neither `choices` nor `bounds`."""

    name: str  # as GMs and the link spell it: hearingRange
    field: str  # hearing_range
    type: Any
    default: str | float | bool
    choices: tuple[str, ...] = ()
    bounds: Bounds | None = None


def _describe(field: str, declared: Any, default: Any) -> Ruling:
    first, *rest = field.split("_")
    name = first + "".join(map(str.capitalize, rest))
    if get_origin(declared) is Annotated:
        number, bounds = get_args(declared)
        return Ruling(name, field, number, default, bounds=bounds)
    is_enum = isinstance(default, StrEnum)
    return Ruling(name, field, declared, default, tuple(declared) if is_enum else get_args(declared))


RULINGS: Mapping[str, Ruling] = {
    ruling.name: ruling for ruling in (_describe(each.name, each.type, each.default) for each in fields(Rulings))
}
