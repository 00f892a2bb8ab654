"""Which of an observer's senses reach a target."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.creatures import has_ears, has_eyes, is_awake, is_invisible
from rules.geometry.parts import Brightness, Sound, View
from rules.model.scene import State, Stats, Token
from rules.surroundings import Surroundings

KEEN_NOSE_FEET = 30
# Ways of seeing better, which do not count as special senses.
KINDS_OF_SIGHT = frozenset({"darkvision", "greater-darkvision", "low-light-vision", "devils-sight", "see-invisibility"})
PIERCE_DARKNESS = frozenset({"blindsight", "truesight", "devils-sight"})


class Contact(NamedTuple):
    lines: int  # of the nine, as this observer's senses count darkness sources
    light: Brightness  # as this observer perceives it
    sees: bool
    by_eye: bool  # it sees with its eyes, not by blindsight alone
    hears: bool
    special: tuple[str, ...]
    muffled: bool  # all that reaches it comes through a closed door

    @property
    def reaches(self) -> bool:
        return self.sees or self.hears or bool(self.special)

    @property
    def state(self) -> State:
        """If the target is not hiding from this observer."""
        return State.OBSERVED if self.sees else State.HIDDEN if self.reaches else State.UNNOTICED


def senses_of(stats: Stats) -> Mapping[str, float]:
    return {"scent": KEEN_NOSE_FEET, **stats.senses} if "smell" in stats.keen else stats.senses


def perceive(place: Surroundings, observer: Token, view: View) -> Contact:
    feet = place.table.feet(view.distance)
    senses = [sense for sense, reach in senses_of(observer.stats).items() if feet <= reach and is_awake(observer)]
    lines = view.lines if PIERCE_DARKNESS.isdisjoint(senses) else view.piercing_lines
    special: tuple[str, ...] = ()
    if not KINDS_OF_SIGHT.issuperset(senses):
        special = tuple(sense for sense in senses if _special_sense_reaches(sense, place, observer, view, lines))

    light = place.light
    if "devils-sight" in senses:
        light = place.brightest
    elif "darkvision" in senses or "greater-darkvision" in senses:
        light = min(Brightness.DIM if light is Brightness.DARK else Brightness.BRIGHT, place.brightest)
    by_eye = "truesight" in special or (
        lines > 0
        and view.in_angle
        and light is not Brightness.DARK
        and has_eyes(observer)
        and (not is_invisible(place.token) or "see-invisibility" in senses)
    )
    sees = by_eye or "blindsight" in special
    if "blindsight" in special or "truesight" in special:
        light = Brightness.BRIGHT

    hears = view.sound != Sound.BLOCKED and feet <= place.table.options.hearing_range and has_ears(observer)
    by_air_alone = not sees and (special == ("scent",) or (hears and not special))
    return Contact(lines, light, sees, by_eye, hears, special, by_air_alone and view.sound == Sound.MUFFLED)


def has_keen_sense_for(stats: Stats, contact: Contact) -> bool:
    keen = stats.keen
    return bool(keen) and (
        ("sight" in keen and contact.by_eye)
        or ("hearing" in keen and contact.hears)
        or ("smell" in keen and "scent" in contact.special)
    )


def _special_sense_reaches(sense: str, place: Surroundings, observer: Token, view: View, lines: int) -> bool:
    if sense in KINDS_OF_SIGHT:
        return False
    if sense == "scent":
        return view.sound != Sound.BLOCKED
    if sense == "tremorsense":
        return observer.body.z == place.token.body.z
    return lines > 0 and (sense != "truesight" or has_eyes(observer))
