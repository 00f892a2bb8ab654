"""The plugs that several features are made of."""

from collections.abc import Callable, Mapping

from rules.common.editions import edition_of
from rules.common.senses.sense import SENSES_OF, SIGHT, Sense
from rules.engine.pair import Game, the_observer
from rules.engine.parts import Plug
from rules.engine.place import Place
from rules.model.scene import Token
from rules.sets.dnd5e.contest import PERCEPTION_EDGE, PINPOINTS, Edge
from rules.sets.dnd5e.own_rolls import SEARCH_EDGE
from rules.sets.dnd5e.stealth_check import STEALTH_EDGE, Attempt, the_roller

ADVANTAGE, DISADVANTAGE = Edge(advantage=True), Edge(disadvantage=True)


def the_token(token: Token, *_: object) -> Token:
    return token


def who_stands_there(place: Place, *_: object) -> Token:
    return place.token


def is_2014(identifier: str, token: Token, game: Game) -> bool:
    return edition_of(token, identifier, game) == "2014"


def on_stealth(source: Edge, when: Callable[[Attempt], bool] = lambda attempt: True) -> Plug:
    return STEALTH_EDGE.changed_by(lambda edge, attempt: edge.plus(source) if when(attempt) else edge, of=the_roller)


def on_perception(source: Edge) -> tuple[Plug, Plug]:
    """By any sense, passive or rolled."""
    return (
        PERCEPTION_EDGE.changed_by(lambda edge, pair, sense: edge.plus(source), of=the_observer),
        SEARCH_EDGE.changed_by(lambda edge, place: edge.plus(source), of=who_stands_there),
    )


def on_sight(source: Edge) -> Plug:
    return PERCEPTION_EDGE.changed_by(
        lambda edge, pair, sense: edge.plus(source) if sense == SIGHT else edge, of=the_observer
    )


def gives_sense(name: str, feet: float, when: Callable[[Token, Game], bool] = lambda token, game: True) -> Plug:
    """A longer range on the sheet stands."""

    def add(senses: Mapping[str, float], token: Token, game: Game) -> Mapping[str, float]:
        return {**senses, name: max(feet, senses.get(name, 0))} if when(token, game) else senses

    return SENSES_OF.changed_by(add, of=the_token)


def pinpoints_by(sense: Sense) -> Plug:
    return PINPOINTS.changed_by(lambda knows, pair, contact: knows or sense in contact.special, of=the_observer)
