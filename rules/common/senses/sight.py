"""The eyes: they need a line, light, and a target that is in their angle and not invisible."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.common.senses.sense import PASSES, SIGHT, OfTheSenses, Sense
from rules.engine.pair import Pair
from rules.geometry.parts import Brightness
from rules.model.creatures import has_eyes, is_asleep, is_invisible
from rules.model.lines import Line, say


class Eyesight(NamedTuple):
    lines: int  # of the nine, as this observer's senses count darkness sources
    light: Brightness  # as it perceives that
    is_target_invisible: bool  # to these eyes
    aids: Sequence[Sense]  # the observer's senses that have the target in range
    sees: bool = False


# What the eyes have to go on, before it is decided whether they see.
EYESIGHT = OfTheSenses[Eyesight, [Pair]]()


def eyesight(pair: Pair, aids: Sequence[Sense]) -> Eyesight:
    view = pair.view
    lines, light, is_unseen = view.lines, pair.light, is_invisible(pair.target)
    for sense in aids:
        lines = view.smokeless_lines if sense.pierces_darkness else lines
        light = max(light, sense.lifts(pair)) if sense.lifts else light
        is_unseen = is_unseen and not sense.sees_invisible
    eyes = pair.answer(EYESIGHT, Eyesight(lines, light, is_unseen, aids))
    could_see = eyes.lines > 0 and view.in_angle and eyes.light is not Brightness.DARK and not eyes.is_target_invisible
    sees = could_see and has_eyes(pair.observer) and pair.answer(PASSES, True, SIGHT)
    return eyes if eyes.sees is sees else Eyesight(*eyes[:-1], sees)


def why_unseen(pair: Pair, eyes: Eyesight) -> Line:
    causes = {
        "asleep": is_asleep(pair.observer),
        "blinded": not has_eyes(pair.observer),
        "no-line": pair.view.piercing_lines == 0,
        "smoke": pair.view.smokeless_lines == 0,
        "magical-darkness": eyes.lines == 0,
        "facing-away": not pair.view.in_angle,
        "too-dark": eyes.light is Brightness.DARK,
        "invisible": eyes.is_target_invisible,
    }
    cause = next((cause for cause, holds in causes.items() if holds), "not-seen")
    return say(f"reason.{cause}")


def light_word(light: Brightness) -> Line:
    return say(f"light.{light.name.lower()}")
