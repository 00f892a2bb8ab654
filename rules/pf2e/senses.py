"""The best of an observer's senses on a target, and whether the target is concealed from it."""

from enum import IntEnum
from typing import NamedTuple

from rules.creatures import has_ears, has_eyes, is_awake, is_invisible
from rules.geometry.parts import Brightness, Sound, View
from rules.model.scene import State, Stats, Token
from rules.surroundings import Surroundings
from rules.table import Table

SEES_IN_THE_DARK = frozenset({"darkvision", "greater-darkvision"})
SEES_THE_INVISIBLE = frozenset({"see-invisibility", "truesight"})
KINDS_OF_SIGHT = SEES_IN_THE_DARK | SEES_THE_INVISIBLE | {"low-light-vision"}


class Acuity(IntEnum):
    NONE = 0
    VAGUE = 1
    IMPRECISE = 2
    PRECISE = 3


USUAL_ACUITY = {"scent": Acuity.VAGUE} | dict.fromkeys(
    ("blindsight", "echolocation", "infrared-vision"), Acuity.PRECISE
)
BEST_STATE = (State.UNNOTICED, State.UNDETECTED, State.HIDDEN, State.OBSERVED)


class Contact(NamedTuple):
    acuity: Acuity
    sense: str  # the one that has it
    is_concealed: bool
    hears: bool

    @property
    def state(self) -> State:
        """The best that this sense can give."""
        return BEST_STATE[self.acuity]

    @property
    def is_precise(self) -> bool:
        return self.acuity is Acuity.PRECISE


def hearing_range(table: Table) -> float:
    own = table.scene.settings.hearing_range
    return table.options.hearing_range if own is None else own


def reach(table: Table, observer: Token) -> float:
    ranges = [feet for sense, feet in observer.stats.senses.items() if sense not in KINDS_OF_SIGHT]
    return max([hearing_range(table), *ranges])


def perceive(place: Surroundings, observer: Token, view: View) -> Contact:
    feet = place.table.feet(view.distance)
    senses = [sense for sense, limit in observer.stats.senses.items() if feet <= limit and is_awake(observer)]
    hears = view.sound != Sound.BLOCKED and feet <= hearing_range(place.table) and has_ears(observer)
    contacts = [
        Contact(_acuity(observer.stats, sense), sense, False, hears)
        for sense in senses
        if sense not in KINDS_OF_SIGHT and _reaches(sense, place, observer, view)
    ]
    if _sees(place, observer, view, senses):
        contacts.insert(0, Contact(Acuity.PRECISE, "sight", _is_blurred(place, observer, senses), hears))
    if hears:
        contacts.append(Contact(Acuity.IMPRECISE, "hearing", False, hears))
    nothing = Contact(Acuity.NONE, "", False, False)
    return max(contacts, key=lambda contact: (contact.acuity, not contact.is_concealed), default=nothing)


def lines_for(observer: Token, view: View) -> int:
    return view.piercing_lines if "greater-darkvision" in observer.stats.senses else view.lines


def _acuity(stats: Stats, sense: str) -> Acuity:
    stated = stats.acuity.get(sense)
    return Acuity[stated.upper()] if stated else USUAL_ACUITY.get(sense, Acuity.IMPRECISE)


def _sees(place: Surroundings, observer: Token, view: View, senses: list[str]) -> bool:
    light = place.light if SEES_IN_THE_DARK.isdisjoint(senses) else place.brightest
    return (
        has_eyes(observer)
        and view.in_angle
        and (view.piercing_lines if "greater-darkvision" in senses else view.lines) > 0
        and light is not Brightness.DARK
        and not (is_invisible(place.token) and SEES_THE_INVISIBLE.isdisjoint(senses))
    )


def _is_blurred(place: Surroundings, observer: Token, senses: list[str]) -> bool:
    sees_in_gloom = "low-light-vision" in senses or not SEES_IN_THE_DARK.isdisjoint(senses)
    return (
        (place.brightest if sees_in_gloom else place.light) is not Brightness.BRIGHT
        or "dazzled" in observer.stats.conditions
        or "concealed" in place.token.stats.conditions
        or (is_invisible(place.token) and "truesight" not in senses)
    )


def _reaches(sense: str, place: Surroundings, observer: Token, view: View) -> bool:
    if sense == "scent":
        return view.sound != Sound.BLOCKED
    if sense == "tremorsense":
        memory = place.table.memories.get(place.token.id)
        return observer.body.z == place.token.body.z and not (memory and memory.stood_still)
    return view.piercing_lines > 0 and (sense != "echolocation" or has_ears(observer))
