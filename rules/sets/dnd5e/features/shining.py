"""Creatures that shed light. Only the light on the creature itself counts here: its token's own light does the rest."""

from rules.engine.pair import Game
from rules.engine.parts import Feature, Plug, Rule
from rules.engine.place import LIGHT_ON
from rules.geometry.parts import Brightness
from rules.model.scene import Token
from rules.sets.dnd5e.features.plugs import is_2014, the_token
from rules.sets.dnd5e.invisibility import STAYS_INVISIBLE

SHINING_SMITE = "shining-smite"


def _sheds(own: Brightness) -> Plug:
    return LIGHT_ON.changed_by(lambda light, token, game: max(light, own), of=the_token)


def _branded(light: Brightness, token: Token, game: Game) -> Brightness:
    return max(light, Brightness.DIM if is_2014(SHINING_SMITE, token, game) else Brightness.BRIGHT)


_SHOWN = STAYS_INVISIBLE.changed_by(lambda stays, token, game: False, of=the_token)
RULE = Rule(
    Feature("illumination", _sheds(Brightness.BRIGHT)),
    Feature("faerie-fire", _sheds(Brightness.DIM), _SHOWN),
    Feature("starry-wisp", _sheds(Brightness.DIM), _SHOWN),
    Feature(SHINING_SMITE, LIGHT_ON.changed_by(_branded, of=the_token), _SHOWN),
)
