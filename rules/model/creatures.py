"""What a creature's conditions leave it able to do, under every rule set."""

from enum import StrEnum

from rules.model.scene import Token


class Condition(StrEnum):
    """Those that some rule reads. A sheet may name others."""

    BLINDED = "blinded"
    BURROWING = "burrowing"
    CONCEALED = "concealed"
    CONCENTRATING = "concentrating"
    DAZZLED = "dazzled"
    DEAD = "dead"
    DEAFENED = "deafened"
    ETHEREAL = "ethereal"
    FLYING = "flying"
    HOVERING = "hovering"
    INVISIBLE = "invisible"
    PETRIFIED = "petrified"
    PRONE = "prone"
    SILENCED = "silenced"
    SLEEPING = "sleeping"
    UNCONSCIOUS = "unconscious"


NOT_AWAKE = frozenset({Condition.DEAD, Condition.PETRIFIED, Condition.UNCONSCIOUS, Condition.SLEEPING})


def has(token: Token, condition: Condition) -> bool:
    return condition in token.stats.conditions


def is_dead(token: Token) -> bool:
    return has(token, Condition.DEAD)


def is_lifeless(token: Token) -> bool:
    """Nobody need hide from it, and it takes no part in a meeting."""
    return is_dead(token) or token.stats.is_object


def is_past_waking(token: Token) -> bool:
    hit_points = token.stats.hit_points
    return is_lifeless(token) or has(token, Condition.PETRIFIED) or (hit_points is not None and hit_points <= 0)


def is_asleep(token: Token) -> bool:
    # dnd5e adds `unconscious` to every sleeper.
    return has(token, Condition.SLEEPING) and not is_past_waking(token)


def is_awake(token: Token) -> bool:
    return token.stats.conditions.isdisjoint(NOT_AWAKE) and not is_past_waking(token)


def can_notice(token: Token) -> bool:
    """A sleeper still hears."""
    return is_awake(token) or is_asleep(token)


def has_eyes(token: Token) -> bool:
    return is_awake(token) and not has(token, Condition.BLINDED)


def sees_for_its_player(token: Token) -> bool:
    return has_eyes(token) and not token.is_vision_off


def has_ears(token: Token) -> bool:
    return can_notice(token) and not has(token, Condition.DEAFENED) and not has(token, Condition.SILENCED)


def is_invisible(token: Token) -> bool:
    return has(token, Condition.INVISIBLE)


def stealth_dc(token: Token) -> int:
    """Pathfinder's. A hazard that lists no Stealth has none."""
    return 0 if token.stats.is_object and not token.has_numbers else 10 + token.stats.stealth
