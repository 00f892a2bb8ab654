"""The ears: they reach as far as the ruling says, along the way that sound takes."""

from math import inf

from rules.common.senses.lens import by_the_senses
from rules.common.senses.sense import HEARING, PASSES
from rules.engine.pair import Game, Pair
from rules.engine.parts import Question, Rule
from rules.geometry.parts import Sound
from rules.model.creatures import has_ears
from rules.model.scene import Token

HEARING_RANGE = Question[float, [Game]]()


def hearing_range(game: Game) -> float:
    return game.rules.answer(HEARING_RANGE, game.rulings.hearing_range, game)


def range_of_ears(observer: Token, game: Game) -> float:
    return hearing_range(game) if has_ears(observer) else -inf


@by_the_senses
def hears(pair: Pair) -> bool:
    is_audible = pair.sound_within(pair.of_observer(range_of_ears)) is not Sound.BLOCKED
    return is_audible and pair.answer(PASSES, True, HEARING)


def _scenes_own(feet: float, game: Game) -> float:
    own = game.settings.hearing_range
    return feet if own is None else own


PATHFINDER = Rule(HEARING_RANGE.changed_by(_scenes_own))
