"""Quiet Allies: it and those who Follow the Expert may slip by on one Stealth check, at their lowest modifier.

That is no initiative, so it changes no state: the GM is told whether anyone notices them.
"""

from collections.abc import Sequence

from rules.engine.actions import Action, Order, Refusal
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.parts import Feature, Rule
from rules.model.creatures import is_dead
from rules.model.events import Deed
from rules.model.lines import say
from rules.model.outcome import Answer, Button, Check
from rules.model.scene import Json, Token
from rules.sets.pf2e.awareness import note_features
from rules.sets.pf2e.cover import with_cover
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.encounter import CONTACT_BUTTONS, initiative_button, settle_contact
from rules.sets.pf2e.exposure import prospects
from rules.sets.pf2e.secret_rolls import Rolled

QUIET_ALLIES, FOLLOWER = "quiet-allies", "follow-the-expert"


def _group(expert: Token, involved: Sequence[Token]) -> list[Token]:
    """The sneaks that go with one, if an expert and a follower are among them."""
    sneaks = [each for each in involved if each.sneak and each.is_ally_of(expert) and not is_dead(each)]
    group = [each for each in sneaks if not each.stats.features.isdisjoint((QUIET_ALLIES, FOLLOWER))]
    has_both = all(any(feature in each.stats.features for each in group) for feature in (QUIET_ALLIES, FOLLOWER))
    return group if has_both and len(group) > 1 else []


def _groups(involved: Sequence[Token]) -> list[list[Token]]:
    """At most one to a side."""
    experts = {each.side: each for each in involved if QUIET_ALLIES in each.stats.features}
    return [group for expert in experts.values() if (group := _group(expert, involved))]


def _offer(buttons: list[Button], involved: Sequence[Token]) -> list[Button]:
    button = Button(say("pf2e.button.quiet-allies"), QUIET_ALLIES, tuple(each.id for each in involved))
    return [*buttons, button] if _groups(involved) else buttons


def _roll(context: Context, order: Order[Rolled]) -> Answer:
    groups = _groups([token for token in order.tokens if not context.turn_for(token.id)])
    if not groups:
        raise Refusal("pf2e.refusal.no-quiet-allies")
    involved: list[Json] = [token.id for token in order.tokens]
    worst = [min(group, key=lambda member: member.stats.stealth) for group in groups]
    return Answer(
        rolls=[order.roll(token, Check.STEALTH, order.args.result, True, targets=involved) for token in worst]
    )


def _settle(context: Context, roller: Token, deed: Deed) -> None:
    involved = [token for token in context.on_stage() if token.id in deed.targets]
    group, total = _group(roller, involved), deed.total or 0
    if not group:
        return
    enemies, noticing = [each for each in involved if each.is_enemy_of(roller)], set()
    for member in group:
        met = prospects(context, member)
        for enemy, prospect in ((each.id, met[each.id]) for each in enemies if met[each.id].acuity):
            if degree_of(with_cover(total, deed.circumstance, prospect.bonus), deed.die, prospect.dc) < Degree.SUCCESS:
                noticing.add(enemy)
        note_features(context, member.id, {each.id: [QUIET_ALLIES, *met[each.id].features] for each in enemies})
    if noticing:
        by = names(each for each in enemies if each.id in noticing)
        line = say("pf2e.card.group-noticed", names=names(group), total=total, observers=by)
        context.tell_gm(line, initiative_button(context, tuple(each.id for each in involved)))
    else:
        for member in group:
            settle_contact(context, member.id)
        context.tell_gm(say("pf2e.card.group-slips-by", names=names(group), total=total))


FEATURES = Rule(
    Feature(
        QUIET_ALLIES,
        CONTACT_BUTTONS.changed_by(_offer),
        Action(QUIET_ALLIES, _roll, Rolled, gm_only=True, settle=_settle),
    ),
    Feature(FOLLOWER),
)
