"""From first contact to the start of an encounter: the GM's card, and its buttons."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rules.common.awaiting import AWAITING, Matter
from rules.engine.actions import Action, PlainOrder, Refusal
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, UPKEEP
from rules.engine.pair import Pair, numberless
from rules.engine.parts import Question, Rule
from rules.engine.paths import Journey
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.creatures import is_dead, is_lifeless
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record, token_ids
from rules.model.outcome import Answer, Button, Check, Roll, Tracker
from rules.model.scene import Token
from rules.sets.pf2e.contact import feels_its_space, perceive
from rules.sets.pf2e.initiative import tracker_value
from rules.sets.pf2e.judging import BEFORE_INITIATIVE
from rules.sets.pf2e.passing import both_sides_sneak

# Allies this near to one who is involved roll too, also behind a wall.
GROUP_FEET = 30

# Whether a sneak that an enemy's senses reach has come near enough for a card.
IS_CONTACT = Question[bool, [Pair]]()
# What the card offers, given everyone who is involved.
CONTACT_BUTTONS = Question[list[Button], [Sequence[Token]]]()


@dataclass(frozen=True)
class Contacts(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    contacts: frozenset[str] = token_ids()  # the GM has been told that their senses reach the sneak
    contact_waits: bool = False  # and has yet to say what comes of it


class _Offered(set[str]):
    """Those for whom this event's card has a button that rolls initiative."""


def enemy_senses(pair: Pair) -> bool:
    return pair.observer.is_enemy_of(pair.target) and bool(perceive(pair).acuity or feels_its_space(pair))


@numberless
def is_contact(pair: Pair) -> bool:
    return enemy_senses(pair) and pair.answer(IS_CONTACT, True)


def _note_contact(context: Context, place: Place, observers: Collection[str]) -> None:
    """One card for two groups, when an enemy's senses first reach a sneak that has not rolled."""
    token, told = place.token, place.recall(Contacts).contacts
    if _has_joined(context, token) or is_dead(token):
        return
    reached = place.results(is_contact, [observer for observer in observers if observer not in told])
    sensing = [context.tokens[observer] for observer in sorted(reached) if reached[observer]]
    if not sensing:
        return
    involved = with_their_groups(context, [token, *sensing])
    ids, sneaks = tuple(each.id for each in involved), [each.id for each in involved if each.sneak]
    on_cards = [context.recall(Contacts, sneak).contacts for sneak in sneaks]
    if all(any({token.id, observer.id} <= named for named in on_cards) for observer in sensing):
        # It was on the card for these groups before it began to sneak.
        _add_contacts(context, token.id, [observer.id for observer in sensing])
        return
    for sneak in sneaks:
        _add_contacts(context, sneak, ids)
    context.remember(replace(context.recall(Contacts, token.id), contact_waits=True), token.id)
    is_mutual = both_sides_sneak(context, involved)
    if not is_mutual:
        context.note(_Offered).update(ids)
    context.tell_gm(_contact_line(token, sensing, involved), *_contact_buttons(context, involved, is_mutual=is_mutual))
    if is_mutual:
        context.tell_gm(say("pf2e.card.both-sneak"))


def _contact_line(token: Token, sensing: Sequence[Token], involved: Sequence[Token]) -> Line:
    return say("pf2e.card.contact", name=token.name, observers=names(sensing), involved=names(involved))


def _contact_buttons(scene: Queries, involved: Sequence[Token], *, is_mutual: bool) -> list[Button]:
    ids = tuple(each.id for each in involved)
    buttons = [Button(say("pf2e.button.secret"), "roll-in-secret", ids), Button(say("pf2e.button.pass"), "pass", ids)]
    return scene.rules.answer(CONTACT_BUTTONS, buttons if is_mutual else [_initiative_button(ids), *buttons], involved)


def _add_contacts(context: Context, sneak: str, others: Collection[str]) -> None:
    told = context.recall(Contacts, sneak)
    context.remember(replace(told, contacts=told.contacts.union(others)), sneak)


def settle_contact(context: Context, sneak: str) -> None:
    """The GM has said what comes of it."""
    if (told := context.recall(Contacts, sneak)).contact_waits:
        context.remember(replace(told, contact_waits=False), sneak)


def _has_joined(scene: Queries, token: Token) -> bool:
    return bool(token.initiative) or token.id in scene.combatants or token.id in scene.masters


def _settle_those_who_joined(context: Context) -> None:
    for token in context.sneaks():
        if _has_joined(context, token):
            settle_contact(context, token.id)


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    """One matter for two groups, for as long as the senses reach."""
    listed: set[str] = set()
    for token in scene.sneaks():
        if token.id in listed or is_dead(token) or not scene.recall(Contacts, token.id).contact_waits:
            continue
        if sensing := [scene.tokens[each] for each in sorted(scene.fresh_place(token).observers_for_whom(is_contact))]:
            involved = with_their_groups(scene, [token, *sensing])
            listed.update(each.id for each in involved)
            buttons = _contact_buttons(scene, involved, is_mutual=both_sides_sneak(scene, involved))
            key = f"contact:{token.id}:{len(scene.recall(Contacts, token.id).contacts)}"
            matters.append(Matter(key, [_contact_line(token, sensing, involved)], buttons))
    return matters


def initiative_button(context: Context, ids: tuple[str, ...]) -> Button:
    context.note(_Offered).update(ids)
    return _initiative_button(ids)


def _initiative_button(ids: tuple[str, ...]) -> Button:
    return Button(say("pf2e.button.initiative"), "roll-initiative", ids)


def _note_run_into(context: Context, journey: Journey) -> None:
    """Enemies that collide outside an encounter have met, so the GM can start one."""
    if journey.ran_into is None:
        return
    mover, other = context.tokens[journey.token], context.tokens[journey.ran_into]
    are_fighting = context.turn_for(mover.id) and context.turn_for(other.id)
    if mover.is_enemy_of(other) and not are_fighting and mover.id not in context.note(_Offered):
        ids = tuple(each.id for each in with_their_groups(context, [mover, other]))
        context.offer_gm(initiative_button(context, ids))


def with_their_groups(scene: Queries, tokens: Sequence[Token]) -> list[Token]:
    group, reach = list(tokens), GROUP_FEET * scene.scene.settings.environment.foot
    outside = {each.id: each for each in scene.on_stage() if not is_lifeless(each)}
    for member in tokens:
        outside.pop(member.id, None)
    for member in group:
        if allies := [each.id for each in outside.values() if each.is_ally_of(member)]:
            group += [outside.pop(view.target) for view in scene.space.views_from(member.body, reach, allies)]
    return group


def _roll_initiative(context: Context, order: PlainOrder) -> Answer:
    context.request(Tracker("roll", dict.fromkeys(token.id for token in order.tokens)))
    return Answer()


def _not_yet_fighting(scene: Queries, order: PlainOrder) -> list[Token]:
    tokens = [token for token in order.tokens if not scene.turn_for(token.id)]
    if not tokens:
        raise Refusal("pf2e.refusal.begun")
    return tokens


def _roll_in_secret(context: Context, order: PlainOrder) -> Answer:
    return Answer(rolls=[Roll(token.id, Check.INITIATIVE, secret=True) for token in _not_yet_fighting(context, order)])


def _let_pass(context: Context, order: PlainOrder) -> Answer:
    passing = _not_yet_fighting(context, order)
    for token in passing:
        context.edit(replace(token, initiative=None))
        if token.sneak:
            _add_contacts(context, token.id, [other.id for other in order.tokens if other.is_enemy_of(token)])
            settle_contact(context, token.id)
            context.leave_no_trace(token.id)
    if listed := [token.id for token in passing if token.id in context.combatants]:
        context.request(Tracker("leave", dict.fromkeys(listed)))
    return Answer(lines=[say("pf2e.answer.passed")])


def _start(context: Context, order: PlainOrder) -> Answer:
    rolled = [token for token in order.tokens if token.initiative and not context.turn_for(token.id)]
    if not rolled:
        raise Refusal("pf2e.refusal.no-rolls")
    context.request(Tracker("start", {token.id: tracker_value(context, token) for token in rolled}))
    return Answer()


RULE = Rule(
    Action("roll-initiative", _roll_initiative, gm_only=True),
    Action("roll-in-secret", _roll_in_secret, gm_only=True),
    Action("pass", _let_pass, gm_only=True),
    Action("start", _start, gm_only=True),
    BEFORE_INITIATIVE.runs(_note_contact),
    AFTER_MOVE.runs(_note_run_into),
    UPKEEP.runs(_settle_those_who_joined),
    AWAITING.changed_by(_awaiting),
)
