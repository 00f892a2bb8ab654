"""Light Blindness: it is dazzled while it stands in bright light. The blindness of its first turn there is the GM's."""

from collections.abc import Iterable

from rules.engine.pair import Pair, Scope, the_observer
from rules.engine.parts import Feature
from rules.engine.place import Place, line_fact, place_fact
from rules.geometry.parts import Body, Brightness
from rules.model.scene import Token
from rules.sets.pf2e.contact import IS_CONCEALED


def _glowing(tokens: Iterable[Token]) -> list[Body]:
    return [token.body for token in tokens if token.body.glow]


@place_fact(Scope.SCENE)
def _carried_lights(place: Place) -> list[Body]:
    return place.among_all(_glowing)


@line_fact
def _is_dazzled(place: Place, observer: Token) -> bool:
    place.fact(_carried_lights)  # so that it is asked again when one moves
    return place.of(observer).light is Brightness.BRIGHT


def _blurs(is_concealed: bool, pair: Pair) -> bool:
    return is_concealed or pair.fact(_is_dazzled)


FEATURE = Feature("light-blindness", IS_CONCEALED.changed_by(_blurs, of=the_observer))
