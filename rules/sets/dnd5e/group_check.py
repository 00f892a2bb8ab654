"""A group Stealth check: everyone rolls, and all hide with the total that half of them reached.

The dice come back as deeds, so that nobody is judged by its own total on the way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine.context import Context
from rules.engine.hooks import ON_DEED, UPKEEP
from rules.engine.parts import Rule
from rules.model.events import Deed
from rules.model.lines import say
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Roll
from rules.model.scene import Sneak, Token

GROUP_HIDE = "group-hide"


@dataclass(frozen=True)
class Planned(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """The sneak that waits for the group's total."""

    group_sneak: Sneak | None = None


class _Groups(dict[tuple[str, ...], dict[str, Deed]]):
    """The rolls that have come in during this event, by the group's members, and then by token."""


def as_group(context: Context, rolls: Sequence[Roll]) -> list[Roll]:
    """Turn the rolls of several Hides into one check."""
    for roll in rolls:
        context.remember(Planned(roll.sneak), roll.token)
    members = [roll.token for roll in rolls]
    return [
        replace(roll, sneak=None, deed={"kind": GROUP_HIDE, "targets": [*members], "blind": False}) for roll in rolls
    ]


def total_that_half_reached(totals: Sequence[int]) -> int:
    return sorted(totals)[len(totals) // 2]


def _note_roll(context: Context, token: Token, deed: Deed) -> None:
    if deed.kind == GROUP_HIDE and deed.total is not None:
        context.note(_Groups).setdefault(deed.targets, {})[token.id] = deed


def _hide_groups(context: Context) -> None:
    """Whoever has not rolled is left out."""
    for deeds in context.note(_Groups).values():
        totals = {token: deed.total or 0 for token, deed in deeds.items()}
        total, is_blind = total_that_half_reached([*totals.values()]), any(deed.blind for deed in deeds.values())
        rolled = [say("card.hider", name=context.tokens[token].name, result=each) for token, each in totals.items()]
        context.tell_gm(say("card.group-check", rolled=rolled, total=total))
        for token in deeds:
            sneak = context.recall(Planned, token).group_sneak or Sneak()
            context.remember(Planned(), token)
            context.request(Roll(token, None, total, secret=True, sneak=replace(sneak, is_blind=is_blind)))


RULE = Rule(ON_DEED.runs(_note_roll), UPKEEP.runs(_hide_groups))
