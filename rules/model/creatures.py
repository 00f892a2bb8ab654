"""What a creature's conditions leave it able to do, under every rule set."""

from enum import StrEnum

from rules.model.scene import Token


class Condition(StrEnum):
    """Those that some rule reads. A sheet may name others."""

    BLINDED = "blinded"
    CONCEALED = "concealed"
    CONCENTRATING = "concentrating"
    DAZZLED = "dazzled"
    DEAD = "dead"
    DEAFENED = "deafened"
    INVISIBLE = "invisible"
    SLEEPING = "sleeping"
    UNCONSCIOUS = "unconscious"


NOT_AWAKE = frozenset({Condition.DEAD, Condition.UNCONSCIOUS, Condition.SLEEPING})


def has(token: Token, condition: Condition) -> bool:
    return condition in token.stats.conditions


def is_dead(token: Token) -> bool:
    return has(token, Condition.DEAD)


def is_asleep(token: Token) -> bool:
    # dnd5e adds `unconscious` to every sleeper.
    return has(token, Condition.SLEEPING) and not is_dead(token)


def is_awake(token: Token) -> bool:
    return token.stats.conditions.isdisjoint(NOT_AWAKE)


def can_notice(token: Token) -> bool:
    """A sleeper still hears."""
    return is_awake(token) or is_asleep(token)


def has_eyes(token: Token) -> bool:
    return is_awake(token) and not has(token, Condition.BLINDED)


def has_ears(token: Token) -> bool:
    return can_notice(token) and not has(token, Condition.DEAFENED)


def is_invisible(token: Token) -> bool:
    return has(token, Condition.INVISIBLE)
