"""What a creature's conditions leave it able to do, under every rule set."""

from rules.model.scene import Token


def is_dead(token: Token) -> bool:
    return "dead" in token.stats.conditions


def is_asleep(token: Token) -> bool:
    # dnd5e adds `unconscious` to every sleeper.
    return "sleeping" in token.stats.conditions and not is_dead(token)


def is_awake(token: Token) -> bool:
    return token.stats.conditions.isdisjoint(("dead", "unconscious", "sleeping"))


def has_eyes(token: Token) -> bool:
    return is_awake(token) and "blinded" not in token.stats.conditions


def has_ears(token: Token) -> bool:
    return (is_awake(token) or is_asleep(token)) and "deafened" not in token.stats.conditions


def is_invisible(token: Token) -> bool:
    return "invisible" in token.stats.conditions
