"""When both sides sneak, they may pass without meeting."""

from collections.abc import Sequence

from rules.engine.queries import Queries
from rules.model.creatures import is_lifeless
from rules.model.scene import Token
from rules.sets.pf2e.awareness import InitiativeResult, result_of
from rules.sets.pf2e.contact import open_state


def standing_results(scene: Queries) -> list[tuple[Token, InitiativeResult]]:
    """The sneaks whose initiative roll still stands."""
    rolled = ((token, result_of(scene, token.id)) for token in scene.sneaks())
    return [(token, result) for token, result in rolled if result and not result.is_superseded]


def both_sides_sneak(scene: Queries, tokens: Sequence[Token]) -> bool:
    """A group with a member in plain view is not sneaking, whatever the rest of it does."""
    sneaks = [token for token in tokens if token.sneak]
    return any(one.is_enemy_of(other) for one in sneaks for other in sneaks) and not in_plain_view(scene, tokens)


def in_plain_view(scene: Queries, tokens: Sequence[Token]) -> list[Token]:
    """Those of the tokens that are not sneaking, and whose place an enemy among them knows."""

    def is_located(token: Token) -> bool:
        enemies = [each.id for each in tokens if each.is_enemy_of(token)]
        return any(state.is_located for state in scene.place(token).results(open_state, enemies).values())

    return [token for token in tokens if token.sneak is None and not is_lifeless(token) and is_located(token)]


def may_still_pass(scene: Queries) -> bool:
    """Whether both sides have rolled without locating anyone, and the GM has yet to begin the encounter."""
    if scene.combat:
        return False
    rolled = [token for token, _ in standing_results(scene)]
    rolled += [token for token in scene.on_stage() if token.initiative and token.sneak is None]
    return both_sides_sneak(scene, rolled) and not has_met(scene)


def has_met(scene: Queries) -> bool:
    for token, result in standing_results(scene):
        known = scene.knowledge(token.id)
        located = {*known.found, *known.spotted, *(who for who, grade in result.grades.items() if grade.is_located)}
        if any(scene.tokens[observer].is_enemy_of(token) for observer in located):
            return True
    return False
