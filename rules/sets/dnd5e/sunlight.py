"""Sunlight is bright light where the terrain includes it. Dungeons have global light too, so the GM is asked, once."""

from dataclasses import dataclass

from rules.common.terrain import terrain
from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import tally
from rules.engine.context import Context
from rules.engine.hooks import UPKEEP
from rules.engine.parts import Question, Rule
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.geometry.daylight import daylight
from rules.geometry.parts import Brightness
from rules.model.lines import say
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Answer, Button
from rules.model.scene import Token

SUNLIGHT = "sunlight"
MINDS_THE_SUN = Question[bool, [Token]]()


@dataclass(frozen=True)
class AskedOfSun(Record, lifetime=Lifetime.SCENE, bookkeeping=True):
    asked_of_sun: bool = False


def is_in_sunlight(place: Place) -> bool:
    return place.light is Brightness.BRIGHT and SUNLIGHT in place.fact(terrain)


def _is_in_bright_global_light(place: Place) -> bool:
    light = daylight(place.game.settings.environment, (zone.area for zone in place.zones))
    return light is Brightness.BRIGHT and place.light is Brightness.BRIGHT


def _minds_the_sun(scene: Queries, token: Token) -> bool:
    return bool(token.stats.features) and scene.rules.answer(MINDS_THE_SUN, False, token)


def _ask(context: Context) -> None:
    scene = context.scene
    if context.recall(AskedOfSun).asked_of_sun or SUNLIGHT in scene.settings.terrain:
        return
    minding = [
        token
        for token in context.on_stage()
        if _minds_the_sun(context, token) and _is_in_bright_global_light(context.fresh_place(token))
    ]
    # A GM who has marked a region has said where the sun shines.
    if minding and not any(SUNLIGHT in zone.terrain for zone in scene.zones.values()):
        context.remember(AskedOfSun(asked_of_sun=True))
        context.tell_gm(say("card.is-it-sunlight", names=tally(minding)), Button(say("button.sunlight"), SUNLIGHT))


def _set(context: Context, order: PlainOrder) -> Answer:
    context.set_terrain(context.scene.settings.terrain | {SUNLIGHT})
    return Answer(lines=[say("answer.sunlight")])


RULE = Rule(Action(SUNLIGHT, _set, gm_only=True, needs_tokens=False), UPKEEP.runs(_ask))
