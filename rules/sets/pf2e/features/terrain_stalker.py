"""Terrain Stalker, for one of three terrains.

There, an undetected Sneak of 5 ft that keeps more than 10 ft from enemies needs no check. Avoiding Notice there, it
gets to 15 ft of creatures that are neither Searching nor on guard, which only the GM can tell.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.common.terrain import terrain
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.hooks import BEFORE_MOVES
from rules.engine.pair import RANGES, Pair, Scope, the_target
from rules.engine.parts import Feature, Rule
from rules.engine.paths import Journey
from rules.engine.place import Place, place_fact
from rules.engine.queries import Queries
from rules.model.creatures import is_lifeless
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, OnUndo, Record, token_ids
from rules.model.scene import State, Token
from rules.sets.pf2e.awareness import pending_sneak
from rules.sets.pf2e.encounter import IS_CONTACT, Contacts, enemy_senses, initiative_button, with_their_groups
from rules.sets.pf2e.judging import BEFORE_INITIATIVE
from rules.sets.pf2e.reasons import REMARKS
from rules.sets.pf2e.sneaking import NEEDS_CHECK, Attempt, the_sneaker

IDENTIFIERS = {kind: f"terrain-stalker:{kind}" for kind in ("rubble", "snow", "underbrush")}
MOST_FEET, ENEMY_FEET, APPROACH_FEET = 5, 10, 15


@dataclass(frozen=True)
class SetOut(Record, lifetime=Lifetime.SNEAK, on_undo=OnUndo.RESTORE, bookkeeping=True):
    stalking_in: frozenset[str] = frozenset()  # the terrain in which its latest move began as the feat asks


@dataclass(frozen=True)
class Stalked(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    stalked: frozenset[str] = token_ids()  # the GM has been told that it is creeping up on them


def stalked_by(token: Token) -> frozenset[str]:
    """The terrains that it has the feat for."""
    return frozenset(kind for kind, identifier in IDENTIFIERS.items() if identifier in token.stats.features)


def _stalking_in(scene: Queries, token: Token) -> frozenset[str]:
    """Its own terrains where it stands; none if anyone has located it, or an enemy is near."""
    is_located = any(state.is_located for state in (scene.last_states(token.id) or {}).values())
    enemies = (each for each in scene.on_stage() if each.is_enemy_of(token) and not is_lifeless(each))
    if is_located or any(scene.feet_between(token, each) <= ENEMY_FEET for each in enemies):
        return frozenset()
    return stalked_by(token) & scene.fresh_place(token).fact(terrain)


def _set_out(context: Context, journeys: Sequence[Journey]) -> None:
    for token in (context.tokens[journey.token] for journey in journeys):
        move = pending_sneak(context, token.id)
        if token.sneak and move and not move.feet and stalked_by(token):
            context.remember(SetOut(_stalking_in(context, token)), token.id)


def _needs_no_check(attempt: Attempt, kind: str) -> bool:
    scene, token, move = attempt
    has_set_out_so = not move.feet or kind in scene.recall(SetOut, token.id).stalking_in
    return move.feet <= MOST_FEET and has_set_out_so and kind in _stalking_in(scene, token)


@place_fact(Scope.BESIDE)
def _is_exploring(place: Place) -> bool:
    return not place.is_in_combat


def _is_creeping_up(pair: Pair, kinds: Collection[str]) -> bool:
    return not (pair.within(APPROACH_FEET) or pair.fact(terrain).isdisjoint(kinds)) and pair.fact(_is_exploring)


def _is_stalked(pair: Pair) -> bool:
    return _is_creeping_up(pair, stalked_by(pair.target)) and enemy_senses(pair)


def _tell_gm(context: Context, place: Place, observers: Collection[str]) -> None:
    """Once for each group, since the GM may know it to be Searching or on guard."""
    token = place.token
    if not stalked_by(token) or token.initiative or token.id in context.combatants or is_lifeless(token):
        return
    told = place.recall(Stalked).stalked
    reached = place.results(_is_stalked, sorted(set(observers) - told - place.recall(Contacts).contacts))
    if stalked := [context.tokens[observer] for observer, is_so in reached.items() if is_so]:
        ids = tuple(each.id for each in with_their_groups(context, [token, *stalked]))
        context.remember(Stalked(told.union(ids)), token.id)
        line = say("pf2e.card.stalking", name=token.name, names=names(stalked))
        context.tell_gm(line, initiative_button(context, ids))


def _feature(kind: str) -> Feature:
    def needs_check(needs: bool, attempt: Attempt) -> bool:
        return needs and not _needs_no_check(attempt, kind)

    def is_contact(is_so: bool, pair: Pair) -> bool:
        return is_so and not _is_creeping_up(pair, [kind])

    def remark(remarks: list[Line], place: Place, pair: Pair, state: State) -> list[Line]:
        is_avoiding_notice = place.token.sneak and not place.token.initiative
        is_so = is_avoiding_notice and _is_creeping_up(pair, [kind]) and enemy_senses(pair)
        return [*remarks, say("pf2e.reason.stalking")] if is_so else remarks

    return Feature(
        IDENTIFIERS[kind],
        NEEDS_CHECK.changed_by(needs_check, of=the_sneaker),
        IS_CONTACT.changed_by(is_contact, of=the_target),
        RANGES.changed_by(lambda ranges, token, game: ranges | {APPROACH_FEET}, of=lambda token, game: token),
        REMARKS.changed_by(remark, of=lambda place, pair, state: place.token),
    )


FEATURES = Rule(*map(_feature, IDENTIFIERS), BEFORE_MOVES.runs(_set_out), BEFORE_INITIATIVE.runs(_tell_gm))
