"""Whether the Invisible condition does a creature any good. Some spells leave the condition, and take that away."""

from rules.common.senses.sense import OfTheSenses
from rules.common.senses.sight import EYESIGHT, Eyesight
from rules.engine.pair import Game, Pair
from rules.engine.parts import Rule
from rules.model.creatures import is_invisible
from rules.model.scene import Token

STAYS_INVISIBLE = OfTheSenses[bool, [Token, Game]]()


def counts_as_invisible(token: Token, game: Game) -> bool:
    return is_invisible(token) and game.rules.answer(STAYS_INVISIBLE, True, token, game)


def _unless_shown(eyes: Eyesight, pair: Pair) -> Eyesight:
    if not eyes.is_target_invisible:
        return eyes
    is_unseen = pair.game.rules.answer_noting(pair.features, STAYS_INVISIBLE, True, pair.target, pair.game)
    return eyes._replace(is_target_invisible=is_unseen)


RULE = Rule(EYESIGHT.changed_by(_unless_shown))
