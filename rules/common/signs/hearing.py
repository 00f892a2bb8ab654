"""Who hears a noise. A sleeper does within half its reach."""

from rules.common.senses.earshot import reached_by
from rules.common.senses.sense import HEARING, PASSES
from rules.engine.queries import Queries
from rules.geometry.parts import Body
from rules.model.creatures import has_ears, is_asleep
from rules.model.memory import Spot
from rules.model.scene import Token

SPEECH, SHOUT, THUNDER = 30, 120, 300  # feet


def hearers(scene: Queries, source: Token | Spot, feet: float) -> list[Token]:
    """The nearest first. A token does not hear itself, and one that is off stage makes no noise."""
    maker = source if isinstance(source, Token) else Token("", "", source.holding(Body("", 0, 0, 0, 0)))
    if maker.off_stage:
        return []
    # The way is known by now, so any view does for asking what else stops a sound.
    place, view = scene.fresh_place(maker), scene.space.view(maker.body, maker.body)
    heard = []
    for reached in reached_by(scene, source.body if isinstance(source, Token) else source, feet):
        pair = place.pair(reached.token, view)
        is_in_reach = reached.feet <= feet / 2 or not is_asleep(pair.observer)
        if reached.token.id != maker.id and is_in_reach and has_ears(pair.observer):
            heard += [reached.token] * pair.answer(PASSES, True, HEARING)
    return heard
