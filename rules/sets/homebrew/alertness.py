"""Passive Perception follows alertness. An NPC is roused by finding an enemy, by damage and by the alarm."""

from dataclasses import dataclass, replace

from rules.common.signs.alarm import ALARM_ANSWER
from rules.common.signs.fights import end_fights
from rules.common.signs.hearing import SHOUT, hearers
from rules.common.signs.reactions import ALERTED
from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat, Choice
from rules.engine.hooks import ON_FINDING, ON_TOKEN_CHANGE
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.engine.undo import CALMED
from rules.model.creatures import is_asleep
from rules.model.lines import say
from rules.model.outcome import Answer, Button
from rules.model.scene import Alertness, Stats, Token
from rules.sets.dnd5e.contact import Contact
from rules.sets.dnd5e.contest import PASSIVE_PERCEPTION, Edge, Terms, by_best_sense

SPECIAL_SENSE_BONUS = 3


@dataclass(slots=True)
class _Alarm:
    is_offered: bool = False  # on this event's card


def alertness_of(token: Token) -> Alertness:
    if is_asleep(token):
        return Alertness.CARELESS
    if token.is_player_character:
        return Alertness.LOW
    return Alertness.CARELESS if token.busy else token.alertness


def _passive_perception(pair: Pair, contact: Contact) -> Terms:
    observer = pair.observer
    stats, alertness = observer.stats, alertness_of(observer)
    is_proficient = stats.perception_proficiency >= 1
    if alertness is Alertness.CARELESS:
        score = 10 + (stats.wis if is_proficient else min(stats.wis, 0)) + stats.passive_bonus
    elif alertness is Alertness.HIGH and not is_proficient:
        score = 10 + stats.wis + stats.proficiency + stats.passive_bonus
    else:
        score = stats.passive_perception
    hampered = contact.muffled or is_asleep(observer) or bool(observer.vigilance and observer.vigilance.distracted)
    keen = _keen_senses(stats, contact)
    return [
        ("passive" if observer.is_player_character else f"alertness-{alertness}", score),
        *by_best_sense(pair, {sense: Edge(sense in keen, hampered) for sense in contact.senses}),
        ("special-senses", SPECIAL_SENSE_BONUS * len(contact.special)),
    ]


def _keen_senses(stats: Stats, contact: Contact) -> frozenset[str]:
    return stats.keen.union(sense.name for sense in contact.special if sense.comes_by_air and "smell" in stats.keen)


def _rouse(context: Context, finder: Token, target: Token) -> None:
    """The GM may let it pass the word on."""
    if finder.is_player_character or not finder.is_enemy_of(target):
        return
    _alert(context, finder)
    alarm = context.note(_Alarm)
    if alarm.is_offered:
        return
    calm = {ally.id for ally in context.allies(finder) if not (ally.is_player_character or _is_alert(ally))}
    if calm and any(token.id in calm for token in hearers(context, finder, SHOUT)):
        alarm.is_offered = True
        context.offer_gm(Button(say("button.alarm", name=finder.name), "alarm", (finder.id,)))


def _note_damage(context: Context, before: Token, after: Token) -> None:
    was, now = before.stats.hit_points, after.stats.hit_points
    if was is not None and now is not None and now < was and not after.is_player_character:
        _alert(context, after)


def _alarm_answer(answer: Answer, npcs: list[Token]) -> Answer:
    return Answer(
        lines=[say("answer.alarm", names=names(npcs))], buttons=[Button(say("button.standdown"), "standdown")]
    )


def _stand_down(context: Context, order: PlainOrder) -> Answer:
    end_fights(context)
    alert = [token for token in context.tokens.values() if token.alertness is Alertness.HIGH]
    for token in alert:
        context.edit(replace(token, alertness=Alertness.LOW))
    return Answer(lines=[say("answer.stood-down", names=names(alert)) if alert else say("answer.nobody-alert")])


def _is_alert(token: Token) -> bool:
    return token.alertness is Alertness.HIGH and not token.busy


def _alert(context: Context, token: Token) -> None:
    if not _is_alert(token := context.tokens[token.id]):
        context.edit(replace(token, alertness=Alertness.HIGH, busy=False))


_LEVELS = Choice({level.value: {"level": level.value} for level in Alertness})
RULE = Rule(
    PASSIVE_PERCEPTION.filled_by(_passive_perception),
    ON_FINDING.runs(_rouse),
    ON_TOKEN_CHANGE.runs(_note_damage),
    ALERTED.changed_by(lambda token: replace(token, alertness=Alertness.HIGH)),
    ALARM_ANSWER.changed_by(_alarm_answer),
    CALMED.changed_by(lambda token, before: replace(token, alertness=before.alertness, busy=before.busy)),
    Action("alert", None, chat=Chat(_LEVELS, usage="high|low|careless"), gm_only=True),
    Action("standdown", _stand_down, chat=Chat(), gm_only=True, needs_tokens=False),
)
