"""Creatures that sunlight, or any bright light, puts at a disadvantage while they stand in it."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.common.senses.sense import SIGHT
from rules.engine.context import Context
from rules.engine.hooks import UPKEEP
from rules.engine.pair import Game, Pair, Scope, the_observer
from rules.engine.parts import Feature, Rule
from rules.engine.place import Place, line_fact, place_fact
from rules.geometry.parts import Brightness
from rules.model.memory import Lifetime, Record
from rules.model.scene import Token
from rules.sets.dnd5e.contest import PERCEPTION_EDGE, Edge
from rules.sets.dnd5e.features.plugs import DISADVANTAGE, is_2014, on_stealth, the_token, who_stands_there
from rules.sets.dnd5e.own_rolls import ATTACK_TAGS, SEARCH_EDGE
from rules.sets.dnd5e.sunlight import MINDS_THE_SUN, is_in_sunlight

SUNLIGHT_SENSITIVITY, SUNLIGHT_WEAKNESS = "sunlight-sensitivity", "sunlight-weakness"
LIGHT_SENSITIVITY = "light-sensitivity"

Test = Callable[[Token, Game], bool]


@dataclass(frozen=True)
class Glare(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """Kept so that a token's hints are written anew when only the light on it changes."""

    hampered_by: frozenset[str] = frozenset()


_GLARES: dict[str, Callable[[Place], bool]] = {
    SUNLIGHT_SENSITIVITY: is_in_sunlight,
    SUNLIGHT_WEAKNESS: is_in_sunlight,
    LIGHT_SENSITIVITY: lambda place: place.light is Brightness.BRIGHT,
}


def _hampering(place: Place) -> frozenset[str]:
    return frozenset(each for each in place.token.stats.features.intersection(_GLARES) if _GLARES[each](place))


def _minds_light(token: Token) -> bool:
    return not token.stats.features.isdisjoint(_GLARES)


def _work_out_all(place: Place) -> dict[str, frozenset[str]]:
    return {token.id: _hampering(place.of(token)) for token in place.on_stage() if _minds_light(token)}


@place_fact(Scope.SCENE)
def _hampering_all(place: Place) -> dict[str, frozenset[str]]:
    """Anyone may carry a light up to them."""
    return place.once(_work_out_all)


@line_fact
def _hampering_observer(place: Place, observer: Token) -> frozenset[str]:
    return place.fact(_hampering_all).get(observer.id, frozenset())


def _follow_light(context: Context) -> None:
    for token in filter(_minds_light, context.tokens.values()):
        context.remember(Glare(_hampering(context.fresh_place(token))), token.id)


def _sensitivity(identifier: str, *more: object, on_sight: Test, on_all_checks: Test) -> Feature:
    def on_perception(edge: Edge, pair: Pair, sense: str) -> Edge:
        applies = not edge.disadvantage and (on_sight if sense == SIGHT else on_all_checks)(pair.observer, pair.game)
        return edge.plus(DISADVANTAGE) if applies and identifier in pair.fact(_hampering_observer) else edge

    def hampers_checks(place: Place) -> bool:
        return on_all_checks(place.token, place.game) and _GLARES[identifier](place)

    return Feature(
        identifier,
        PERCEPTION_EDGE.changed_by(on_perception, of=the_observer),
        SEARCH_EDGE.changed_by(
            lambda edge, place: edge.plus(DISADVANTAGE) if hampers_checks(place) else edge, of=who_stands_there
        ),
        on_stealth(DISADVANTAGE, lambda attempt: hampers_checks(attempt.place)),
        ATTACK_TAGS.changed_by(
            lambda tags, place: (*tags, "disadvantage") if _GLARES[identifier](place) else tags, of=who_stands_there
        ),
        *more,
    )


_BY_THE_SUN = MINDS_THE_SUN.changed_by(lambda minds, token: True, of=the_token)
RULE = Rule(
    _sensitivity(
        SUNLIGHT_SENSITIVITY,
        _BY_THE_SUN,
        on_sight=lambda token, game: True,
        on_all_checks=lambda token, game: not is_2014(SUNLIGHT_SENSITIVITY, token, game),
    ),
    _sensitivity(
        SUNLIGHT_WEAKNESS, _BY_THE_SUN, on_sight=lambda token, game: True, on_all_checks=lambda token, game: True
    ),
    _sensitivity(
        LIGHT_SENSITIVITY,
        on_sight=lambda token, game: is_2014(LIGHT_SENSITIVITY, token, game),
        on_all_checks=lambda token, game: False,
    ),
    UPKEEP.runs(_follow_light),
)
