"""Who hears a noise. A sleeper does within half its reach."""

from collections.abc import Iterable

from rules.common.senses.earshot import Carried, reached_by
from rules.common.senses.sense import HEARING, PASSES
from rules.engine.queries import Queries
from rules.geometry.parts import Body
from rules.model.creatures import has_ears, is_asleep
from rules.model.memory import Spot
from rules.model.scene import Token

SPEECH, SHOUT, THUNDER = 30, 120, 300  # feet


def hearers(scene: Queries, source: Token | Spot, feet: float) -> list[Token]:
    """The nearest first. A token does not hear itself, and one that is off stage makes no noise."""
    if isinstance(source, Spot):
        return hearers_among(scene, source, feet, reached_by(scene, source, feet))
    return [] if source.off_stage else hearers_among(scene, source, feet, reached_by(scene, source.body, feet))


def hearers_among(scene: Queries, source: Token | Spot, feet: float, reached: Iterable[Carried]) -> list[Token]:
    maker = source if isinstance(source, Token) else Token("", "", source.holding(Body("", 0, 0, 0, 0)))
    # The way is known by now, so any view does for asking what else stops a sound.
    place, view = scene.fresh_place(maker), scene.space.view(maker.body, maker.body)
    heard = []
    for token, away, _ in reached:
        pair = place.pair(token, view)  # whose observer is as its features make it
        is_in_reach = away <= feet / 2 or not is_asleep(pair.observer)
        if token.id != maker.id and is_in_reach and has_ears(pair.observer) and pair.answer(PASSES, True, HEARING):
            heard.append(token)
    return heard
