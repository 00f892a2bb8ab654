"""The rogue's Blindsense and the ranger's Feral Senses, which locate by ear what cannot be seen."""

from rules.common.senses.sense import Sense
from rules.engine.pair import Game, Pair
from rules.engine.parts import Feature, Rule
from rules.engine.place import Place
from rules.model.creatures import has_ears, has_eyes, is_invisible
from rules.model.scene import Token
from rules.sets.dnd5e.features.plugs import gives_sense, is_2014, pinpoints_by, who_stands_there
from rules.sets.dnd5e.own_rolls import ATTACK_TAGS

BLINDSENSE_FEET, FERAL_FEET = 10, 30


def _by_ear(pair: Pair, lines: int) -> bool:
    return has_ears(pair.observer)


def _feels_the_invisible(pair: Pair, lines: int) -> bool:
    target = pair.target
    return is_invisible(target) and target.sneak is None and has_eyes(pair.observer) and _by_ear(pair, lines)


BLINDSENSE = Sense("blindsense", reaches=_by_ear, goes_as_sound=True, is_a_feature=True)
FERAL_SENSES = Sense("feral-senses", reaches=_feels_the_invisible, goes_as_sound=True, is_a_feature=True)


def _is_old(token: Token, game: Game) -> bool:
    return is_2014(FERAL_SENSES.name, token, game)


def _strikes_the_unseen(tags: tuple[str, ...], place: Place) -> tuple[str, ...]:
    return (*tags, "ignores-unseen") if _is_old(place.token, place.game) else tags


RULE = Rule(
    Feature(BLINDSENSE.name, BLINDSENSE, gives_sense(BLINDSENSE.name, BLINDSENSE_FEET), pinpoints_by(BLINDSENSE)),
    Feature(
        FERAL_SENSES.name,
        FERAL_SENSES,
        gives_sense(FERAL_SENSES.name, FERAL_FEET, _is_old),
        gives_sense("blindsight", FERAL_FEET, lambda token, game: not _is_old(token, game)),
        ATTACK_TAGS.changed_by(_strikes_the_unseen, of=who_stands_there),
    ),
)
