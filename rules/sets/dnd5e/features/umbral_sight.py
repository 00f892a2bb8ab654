"""Umbral Sight: in darkness, invisible to whoever relies on darkvision. Its own darkvision is on the sheet."""

from rules.common.senses.darkvision import DARKVISION, GREATER_DARKVISION
from rules.common.senses.sight import EYESIGHT, Eyesight
from rules.engine.browser import InBrowser
from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature
from rules.geometry.parts import Brightness
from rules.sets.dnd5e.attacks import SNEAKS_ON
from rules.sets.dnd5e.features.plugs import who_stands_there

UMBRAL_SIGHT = "umbral-sight"


def _unseen_by_darkvision(eyes: Eyesight, pair: Pair) -> Eyesight:
    if pair.light is not Brightness.DARK or eyes.light is Brightness.DARK:
        return eyes
    others = (sense for sense in eyes.aids if sense.name not in (DARKVISION, GREATER_DARKVISION))
    if any(sense.lifts or sense.sees_invisible or sense.is_as_sight for sense in others):
        return eyes
    return eyes._replace(is_target_invisible=True)


RULE = Feature(
    UMBRAL_SIGHT,
    EYESIGHT.changed_by(_unseen_by_darkvision, of=the_target),
    SNEAKS_ON.changed_by(lambda goes_on, place: goes_on or place.light is Brightness.DARK, of=who_stands_there),
    InBrowser(unseen_attack_features=[UMBRAL_SIGHT]),
)
