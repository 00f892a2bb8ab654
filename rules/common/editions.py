"""Which 5e text a feature or a sense has. An official rule set has its own; the homebrew goes by the sheet."""

from rules.engine.pair import Game
from rules.engine.parts import Question, Rule
from rules.model.scene import Edition, Token

_EDITION = Question[Edition, []]()


def edition_of(token: Token, identifier: str, game: Game) -> Edition:
    return game.rules.answer(_EDITION, token.stats.edition_of(identifier))


def always(edition: Edition) -> Rule:
    return Rule(_EDITION.changed_by(lambda own: edition))
