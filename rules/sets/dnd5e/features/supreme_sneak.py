"""Supreme Sneak. In 2014: advantage on Stealth at half Speed or less.

In 2024: a hit need not end hiding, if the turn ends behind three-quarters cover. Its player pays a die for that.
"""

from dataclasses import dataclass

from rules.common.cover import GOOD, best_cover
from rules.engine.browser import InBrowser
from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, ON_DEED, ON_HIDE, TOKEN_UPKEEP, Hide
from rules.engine.parts import Feature
from rules.engine.paths import Journey
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.events import Act, Deed
from rules.model.lines import say
from rules.model.memory import Lifetime, OnUndo, Record
from rules.model.outcome import Button
from rules.model.scene import Token
from rules.sets.dnd5e.attacks import ATTACK_GIVES_AWAY, give_away
from rules.sets.dnd5e.features.plugs import ADVANTAGE, is_2014, on_stealth, who_stands_there
from rules.sets.dnd5e.stealth_check import Attempt, Counted

SUPREME_SNEAK = "supreme-sneak"


@dataclass(frozen=True)
class Pace(Record, lifetime=Lifetime.TOKEN, on_undo=OnUndo.RESTORE, bookkeeping=True):
    """Movement in one turn or, outside combat, in the last move since it hid."""

    paced_in: str | None = None
    paced_feet: float = 0.0


@dataclass(frozen=True)
class Struck(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    struck_in: str | None = None  # the turn at whose end it needs cover; "" outside combat


def _has_old_text(scene: Queries, token: Token) -> bool:
    return SUPREME_SNEAK in token.stats.features and is_2014(SUPREME_SNEAK, token, scene.game)


def _is_slow(attempt: Attempt) -> bool:
    place, pace = attempt.place, attempt.place.recall(Pace)
    feet = pace.paced_feet if pace.paced_in == place.turn else 0
    return is_2014(SUPREME_SNEAK, place.token, place.game) and feet <= place.token.stats.speed / 2


def _note_move(context: Context, journey: Journey) -> None:
    token, turn = context.tokens[journey.token], context.turn_for(journey.token)
    if not (_has_old_text(context, token) and journey.is_walked):
        return
    pace, limit = context.recall(Pace, token.id), token.stats.speed / 2
    before = pace.paced_feet if pace.paced_in == turn and (turn or journey.continues) else 0
    feet = round(before + journey.steps[-1].spaces * context.grid_space / context.scene.settings.environment.foot, 3)
    context.remember(Pace(turn, feet) if turn or token.sneak else Pace(), token.id)
    has_gained = token.sneak and SUPREME_SNEAK in context.recall(Counted, token.id).features_rolled
    if has_gained and turn and context.knowledge(token.id).turn == turn and before <= limit < feet:
        context.tell_gm(say("card.too-fast", name=token.name, feet=round(feet), limit=limit))


def _start_afresh(context: Context, hide: Hide) -> None:
    if context.turn_for(hide.token.id) is None:
        context.remember(Pace(), hide.token.id)


def _may_stay_hidden(place: Place, deed: Deed) -> bool:
    return not deed.missed and not is_2014(SUPREME_SNEAK, place.token, place.game)


def _note_hit(context: Context, token: Token, deed: Deed) -> None:
    token = context.tokens[token.id]
    is_from_hiding = deed.kind == Act.ATTACK and token.sneak and token.sneak.id == deed.sneak
    if is_from_hiding and SUPREME_SNEAK in token.stats.features and _may_stay_hidden(context.place(token), deed):
        context.remember(Struck(context.turn_for(token.id) or ""), token.id)
        reveal = Button(say("button.reveal", names=token.name), "reveal", (token.id,))
        context.tell_keeper(token, say("card.stealth-attack", name=token.name), reveal)


def _follow_turns(context: Context, token: Token) -> None:
    struck_in = context.recall(Struck, token.id).struck_in if token.sneak else None
    if struck_in is not None and struck_in != context.turn_for(token.id):
        context.remember(Struck(), token.id)
        context.when_judged(lambda: _end_turn(context, context.tokens[token.id]))


def _end_turn(context: Context, token: Token) -> None:
    if token.sneak and not _is_behind_cover(context, token):
        context.tell_keeper(token, say("card.stealth-attack-fails", name=token.name))
        give_away(context, token)


def _is_behind_cover(scene: Queries, token: Token) -> bool:
    """Its player learns the outcome, so only the enemies that it knows of count."""
    place = scene.place_as_known(token, {other.id for other, _ in scene.located_by(token)})
    return all(
        pair.view.piercing_lines == 0 or ((cover := best_cover(pair)) is not None and cover.value >= GOOD)
        for pair in place.pairs(enemy for enemy, _ in scene.enemies_on_screen(token))
    )


RULE = Feature(
    SUPREME_SNEAK,
    on_stealth(ADVANTAGE, _is_slow),
    AFTER_MOVE.runs(_note_move),
    ON_HIDE.runs(_start_afresh),
    ATTACK_GIVES_AWAY.changed_by(
        lambda gives_away, place, deed: gives_away and not _may_stay_hidden(place, deed), of=who_stands_there
    ),
    ON_DEED.runs(_note_hit),
    TOKEN_UPKEEP.runs(_follow_turns),
    InBrowser(unseen_attack_features=[SUPREME_SNEAK]),
)
