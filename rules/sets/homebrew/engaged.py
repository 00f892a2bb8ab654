"""Whoever sees an enemy that a hider is engaged with sees the hider clearly too, unless it has cover or gloom.

Engaged means adjacent, in combat, to a conscious enemy that has found the hider or had it as it hid.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from rules.engine.context import Context
from rules.engine.hooks import ON_HIDE, ON_SETTLED, Hide
from rules.engine.pair import Pair, Scope, numberless
from rules.engine.parts import Rule
from rules.engine.place import Place, neighbours, place_fact
from rules.heat.hooks import GIVEN_AWAY_IN_A_FIGHT
from rules.model.creatures import is_awake
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record, token_ids
from rules.model.scene import State, Token
from rules.sets.dnd5e.contact import open_state, perceive
from rules.sets.dnd5e.contest import is_exposed
from rules.sets.dnd5e.finding import GIVEN_AWAY_TO


@dataclass(frozen=True)
class LocatedAtFirst(Record, lifetime=Lifetime.SNEAK):
    """Those who had the token as it hid. It is kept only until the first verdict."""

    located_at_first: frozenset[str] = token_ids()


def _opponents(place: Place, aware: Container[str]) -> list[Token]:
    hider = place.token
    return [each for each in place.fact(neighbours) if each.id in aware and each.is_enemy_of(hider) and is_awake(each)]


def _aware(place: Place) -> Container[str]:
    at_first = place.recall(LocatedAtFirst).located_at_first
    return at_first | place.knowledge.found if at_first else place.knowledge.found


@numberless
def _is_exposed(pair: Pair) -> bool:
    return is_exposed(pair, perceive(pair))


def _onlookers(place: Place, opponents: list[Token]) -> dict[str, Token]:
    """Those to whom the fight shows the hider, each with the opponent that it sees."""
    hider, watching = place.token, dict[str, Token]()
    candidates = sorted(each.id for each in place.on_stage() if each.id != hider.id and not each.is_ally_of(hider))
    for opponent in opponents:
        states = place.of(opponent).results_for_all(open_state, [each for each in candidates if each != opponent.id])
        watching |= {observer: opponent for observer, state in states.items() if state is State.OBSERVED}
    exposed = place.results_for_all(_is_exposed, watching)
    return {observer: opponent for observer, opponent in watching.items() if exposed[observer]}


@place_fact(Scope.SCENE)
def _shown_by_the_fight(place: Place) -> Mapping[str, Line]:
    onlookers = _onlookers(place, _opponents(place, _aware(place)))
    return {observer: say("how.engaged", name=opponent.name) for observer, opponent in onlookers.items()}


def _given_away_to(others: Mapping[str, Line], place: Place) -> Mapping[str, Line]:
    if place.is_in_combat and (aware := _aware(place)) and _opponents(place, aware):
        return {**others, **place.fact(_shown_by_the_fight)}
    return others


class _JustHidden(set[str]):
    """Those whose first verdict is still to come in this event."""


def _note_who_had_it(context: Context, hide: Hide) -> None:
    if context.turn_for(hide.token.id) and hide.located_by:
        context.remember(LocatedAtFirst(frozenset(hide.located_by)), hide.token.id)
        context.note(_JustHidden).add(hide.token.id)


def _forget_who_had_it(context: Context) -> None:
    waiting = context.note(_JustHidden)
    while waiting:
        context.remember(LocatedAtFirst(), waiting.pop())


RULE = Rule(
    GIVEN_AWAY_TO.changed_by(_given_away_to),
    GIVEN_AWAY_IN_A_FIGHT.changed_by(
        lambda shown, place, aware: shown | _onlookers(place, _opponents(place, aware)).keys()
    ),
    ON_HIDE.runs(_note_who_had_it),
    ON_SETTLED.runs(_forget_who_had_it),
)
