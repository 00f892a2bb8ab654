"""A blow is a sign to its target, hit or miss, and is as loud as a shout. A spoken spell is as loud as speech.

All the blows of one fight share a card, until its combat ends or the GM stands the scene down.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.common.signs.hearing import SHOUT, SPEECH, hearers
from rules.common.signs.noise import tell_of_noise
from rules.common.signs.reactions import NAMED_ON
from rules.common.signs.sign import Sign, may_notice, signs_count, tell_of
from rules.engine.actions import Action, PlainOrder
from rules.engine.browser import InBrowser
from rules.engine.cards import tally
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import ON_DEED, UPKEEP
from rules.engine.parts import Question, Rule
from rules.engine.queries import Queries
from rules.model.events import Act, Deed
from rules.model.lines import say
from rules.model.memory import Lifetime, Record, Spot
from rules.model.outcome import Answer
from rules.model.scene import Token

# Whether a spell is spoken aloud.
IS_SPOKEN = Question[bool, [Deed]]()


@dataclass(frozen=True)
class Embroiled(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    fight: str | None = None  # the key of the card that names it
    was_attacked: bool = False


def fight_of(scene: Queries, token: str) -> str | None:
    return scene.recall(Embroiled, token).fight


def end_fights(context: Context) -> None:
    """The next blow is news again."""
    context.close_signs(context.open_signs)
    for token in context.holders(Embroiled):
        context.remember(Embroiled(), token)


def _note_deed(context: Context, doer: Token, deed: Deed) -> None:
    if doer.off_stage or not signs_count(context):
        return
    if deed.kind in (Act.ATTACK, Act.AIMED_ATTACK):
        _note_blow(context, doer, [context.tokens[each] for each in deed.targets if each in context.tokens])
    elif deed.kind == Act.SPELL and context.rules.answer(IS_SPOKEN, deed.verbal, deed):
        _note_spell(context, doer)


def _note_blow(context: Context, attacker: Token, targets: Sequence[Token]) -> None:
    """A shot from afar is heard at both ends."""
    victims = [token for token in targets if may_notice(token) and token.id != attacker.id]
    ends = [attacker, *(token for token in targets[:1] if context.feet_between(attacker, token) > 10)]
    heard = [token for end in ends for token in _hearers_if_news(context, end, SHOUT)]
    _join_fight(context, attacker, victims, [token for token in heard if may_notice(token) and token.id != attacker.id])


def _note_spell(context: Context, caster: Token) -> None:
    """A friend's spell makes nobody suspicious."""
    heard = _hearers_if_news(context, caster, SPEECH)
    noticers = [token for token in heard if may_notice(token) and not token.is_ally_of(caster)]
    if context.combat:
        _join_fight(context, caster, [], noticers)
    elif any(fight_of(context, token.id) is None for token in noticers):
        tell_of_noise(context, say("noise.spell", name=caster.name), Spot.of(caster.body), SPEECH, heard, noticers)


def _hearers_if_news(scene: Queries, source: Token, feet: float) -> list[Token]:
    """Nobody, if all who are near enough have noticed a fight already. That spares most blows a search."""
    calm = (token for token in scene.on_stage() if may_notice(token) and fight_of(scene, token.id) is None)
    is_any_near = any(token.id != source.id and scene.feet_between(source, token) <= feet for token in calm)
    return hearers(scene, source, feet) if is_any_near else []


def _join_fight(context: Context, doer: Token, victims: Sequence[Token], heard: Sequence[Token]) -> None:
    noticers = {token.id: token for token in (*victims, *heard)}
    newcomers = [token for token in noticers.values() if fight_of(context, token.id) is None]
    newly_hit = [token for token in victims if not context.recall(Embroiled, token.id).was_attacked]
    if not (newcomers or newly_hit):
        return
    involved = [*noticers, doer.id, *(context.holders(Embroiled) if context.combat else ())]
    ongoing = next(filter(None, (fight_of(context, token) for token in involved)), None)
    key = ongoing or f"fight:{newcomers[0].id}"
    for token in newcomers:
        context.remember(Embroiled(key), token.id)
    for token in newly_hit:
        context.remember(Embroiled(key, was_attacked=True), token.id)

    named = [context.tokens[token] for token in sorted(_named_on(set(), context, key))]
    attacked = [token for token in named if context.recall(Embroiled, token.id).was_attacked]
    listeners = [token for token in named if not context.recall(Embroiled, token.id).was_attacked]
    told = {"sign.attacked": attacked, "sign.heard-by": listeners}
    lines = [say("sign.fight", name=doer.name), *(say(code, names=tally(it)) for code, it in told.items() if it)]
    # In a combat, a blow surprises nobody who has heard the fight.
    startled = newcomers if context.combat else [*newly_hit, *newcomers]
    tell_of(context, Sign(key, Spot.of(doer.body), lines, named), startled, is_new=ongoing is None)


def _named_on(named: set[str], scene: Queries, key: str) -> set[str]:
    return named.union(token for token in scene.holders(Embroiled) if fight_of(scene, token) == key)


def _end_with_combat(context: Context) -> None:
    if context.has_combat_just_ended:
        end_fights(context)


def _stand_down(context: Context, order: PlainOrder) -> Answer:
    end_fights(context)
    return Answer(lines=[say("sign.answer.stood-down")])


RULE = Rule(
    Action("standdown", _stand_down, chat=Chat(), gm_only=True, needs_tokens=False),
    ON_DEED.runs(_note_deed),
    UPKEEP.runs(_end_with_combat),
    NAMED_ON.changed_by(_named_on),
    InBrowser(noisy_deeds=[Act.ATTACK, Act.SPELL]),
)
