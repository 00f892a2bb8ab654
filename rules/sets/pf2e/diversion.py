"""Create a Diversion: Deception against each chosen creature's Perception DC hides a character, with no need of cover.

It lasts until the turn ends or, outside an encounter, until the next move has. Met or not, those creatures have +4
against its diversions for a minute.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.common.senses.hearing import hears
from rules.common.signs.fights import end_fights
from rules.engine.actions import Action, Order, PlainOrder
from rules.engine.browser import InBrowser
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat, Words
from rules.engine.hooks import AFTER_MOVE, TOKEN_UPKEEP
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record, token_ids
from rules.model.outcome import Answer, Check
from rules.model.scene import Json, State, Token
from rules.sets.pf2e.awareness import has_found
from rules.sets.pf2e.contact import perceive
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.hiding import ON_SUCCESS
from rules.sets.pf2e.judging import FIND_THE_EXPOSED
from rules.sets.pf2e.perception_dc import perception_dc
from rules.sets.pf2e.reasons import CAUSE
from rules.sets.pf2e.secret_rolls import Rolled, ready_for_new_result, rolled_in_secret

DIVERT = "divert"
WARY_BONUS = 4
ROUNDS_IN_A_MINUTE = 10


class Variant(StrEnum):
    WORDS = "distracting-words"
    GESTURE = "gesture"
    TRICK = "trick"


@dataclass(frozen=True)
class Diversion(Record, lifetime=Lifetime.SNEAK):
    diverted: frozenset[str] = token_ids()
    diverted_in: str | None = None  # the turn


@dataclass(frozen=True)
class Wary(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """Those on whom it has tried a diversion, each with the encounter and the round; outside one, with "" and 0."""

    wary: Mapping[str, tuple[str, int]] = token_ids(dict)


class _Divert(Rolled):
    variant: Variant = Variant.GESTURE


def _divert(context: Context, order: Order[_Divert]) -> Answer:
    rolls, args = [], order.args
    for token in order.tokens:
        aim: list[Json] = [each.id for each in order.targets if context.state_of(token, each).is_located]
        rolls.append(order.roll(token, Check.DECEPTION, args.result, True, targets=aim, variant=args.variant.value))
    return Answer(lines=rolled_in_secret(order, order.tokens), rolls=rolls)


def _settle(context: Context, token: Token, deed: Deed) -> None:
    total, wary, chosen = deed.total or 0, _still_wary(context, token), _chosen(context, token, deed)
    dcs = {each.id: perception_dc(each) + WARY_BONUS * (each.id in wary) for each in chosen}
    fooled = [each for each in chosen if degree_of(total, deed.die, dcs[each.id]) >= Degree.SUCCESS]
    combat = context.combat if context.turn_for(token.id) else None
    context.remember(Wary(wary | dict.fromkeys(dcs, (combat.id, combat.round) if combat else ("", 0))), token.id)
    if not fooled:
        context.tell_gm(say("pf2e.card.diversion-fails", name=token.name, total=total))
        return
    ready_for_new_result(context, token)
    # One that had lost it already stays as it is.
    diverted = {each.id for each in fooled if has_found(context, each.id, token.id)}
    for observer in diverted:
        context.lose(observer, token.id)
        context.spot(observer, token.id)
    context.remember(
        Diversion(context.recall(Diversion, token.id).diverted | diverted, context.turn_for(token.id)), token.id
    )
    context.tell_gm(say("pf2e.card.diverted", name=token.name, total=total, names=names(fooled)))


def _chosen(scene: Queries, token: Token, deed: Deed) -> list[Token]:
    """Its targets, or else every enemy that it perceives and that observes it. Words must be heard, the rest seen."""
    located = [other for other, _ in scene.located_by(token) if not other.is_ally_of(token)]
    watching = (each for each in located if each.is_enemy_of(token) and scene.state_of(each, token) is State.OBSERVED)
    pairs = scene.fresh_place(token).pairs([each for each in located if each.id in deed.targets] or watching)
    return [
        pair.observer for pair in pairs if (hears(pair) if deed.variant == Variant.WORDS else perceive(pair).eyes.sees)
    ]


def _still_wary(scene: Queries, token: Token) -> dict[str, tuple[str, int]]:
    combat = scene.combat
    return {
        observer: (encounter, round)
        for observer, (encounter, round) in scene.recall(Wary, token.id).wary.items()
        if not encounter or (combat and combat.id == encounter and combat.round < round + ROUNDS_IN_A_MINUTE)
    }


def _stand_down(context: Context, order: PlainOrder) -> Answer:
    end_fights(context)
    for token in context.tokens:
        context.remember(Wary(), token)
    return Answer(lines=[say("pf2e.answer.stood-down")])


def _without_the_diverted(exposed: list[str], place: Place) -> list[str]:
    return [observer for observer in exposed if observer not in place.recall(Diversion).diverted]


def _replace(context: Context, token: Token, beaten: set[str]) -> None:
    """A Hide or a Sneak that succeeds takes the diversion's place."""
    diversion = context.recall(Diversion, token.id)
    left = diversion.diverted - beaten
    context.remember(Diversion(left, diversion.diverted_in) if left else Diversion(), token.id)


def _end_with_turn(context: Context, token: Token) -> None:
    if context.recall(Diversion, token.id).diverted_in != context.turn_for(token.id):
        _end(context, token.id)


def _end_with_move(context: Context, journey: Journey) -> None:
    if not context.turn_for(journey.token):
        _end(context, journey.token)


def _end(context: Context, sneak: str) -> None:
    for observer in sorted(context.recall(Diversion, sneak).diverted):
        context.lose_space(observer, sneak)
        context.find(observer, sneak, say("pf2e.how.diversion-over"))
    context.remember(Diversion(), sneak)


def _cause(cause: Line, place: Place, observer: str) -> Line:
    is_diverted = observer in place.recall(Diversion).diverted and observer not in place.knowledge.found
    return say("pf2e.reason.diverted") if is_diverted and observer not in place.token.pins else cause


_VARIANTS = Words({variant.name.lower(): {"variant": variant.value} for variant in Variant})
RULE = Rule(
    Action(
        DIVERT,
        _divert,
        _Divert,
        chat=Chat(_VARIANTS, usage="[words|gesture|trick]", help="pf2e.help.divert"),
        settle=_settle,
    ),
    Action("standdown", _stand_down, chat=Chat(help="pf2e.help.standdown"), gm_only=True, needs_tokens=False),
    FIND_THE_EXPOSED.changed_by(_without_the_diverted),
    ON_SUCCESS.runs(_replace),
    TOKEN_UPKEEP.runs(_end_with_turn),
    AFTER_MOVE.runs(_end_with_move),
    CAUSE.changed_by(_cause),
    InBrowser(check_deeds={"create-a-diversion": DIVERT}),
)
