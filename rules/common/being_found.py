"""By ruling, a move stops at the first finding, and a player is told that an NPC has found their character."""

from collections.abc import Iterable

from rules.engine.actions import Action, PlainOrder, Refusal
from rules.engine.cards import MOST_FINDINGS, tally
from rules.engine.context import Context
from rules.engine.hooks import AFTER_CARDS, ON_FINDING, STOPS_AT_FINDING
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button
from rules.model.scene import State, Token


class _SeenFinders(dict[str, list[Token]]):
    """For each character who is found in this event, the finders whom it observed as they found it."""


def _note(context: Context, finder: Token, target: Token) -> None:
    if context.rulings.tell_when_found != "never" and target.is_player_character:
        seen = context.note(_SeenFinders).setdefault(target.id, [])
        context.when_judged(lambda: seen.extend(_observed(context, target.id, [finder.id])))


def _tell_or_offer(context: Context) -> None:
    tokens, ruling = context.tokens, context.rulings.tell_when_found
    # A shopper's glance at someone in the crowd is no being found.
    findings = [
        each
        for each in context.findings
        if tokens[each.target].is_player_character
        and not (each.in_passing or tokens[each.observer].is_player_character)
    ]
    for number, target in enumerate(dict.fromkeys(each.target for each in findings)):
        own = {each.observer: each.how for each in findings if each.target == target}
        seen = [finder for finder in context.note(_SeenFinders).get(target, ()) if finder.id in own]
        if ruling == "always" or seen:
            context.tell_players(tokens[target], _news(tokens[target], seen))
        elif any(own.values()) and number < MOST_FINDINGS:
            context.offer_gm(Button(say("found.button", name=tokens[target].name), "tell-found", (target,)))


def _tell(context: Context, order: PlainOrder) -> Answer:
    target = order.sneaks()[0]
    found = context.knowledge(target.id).found
    finders = [
        other.id
        for other in context.others(target)
        if not other.is_player_character and (other.id in found or context.state_of(other, target).is_located)
    ]
    if not finders:
        raise Refusal("found.by-nobody", name=target.name)
    context.tell_players(target, _news(target, _observed(context, target.id, finders)))
    return Answer(lines=[say("found.told", name=target.name)])


def _observed(scene: Queries, character: str, finders: Iterable[str]) -> list[Token]:
    token, others = scene.tokens[character], (scene.tokens[finder] for finder in finders)
    return [other for other in others if token.shows_its_player and scene.state_of(token, other) is State.OBSERVED]


def _news(target: Token, seen: list[Token]) -> Line:
    """It gives no name or number of those whom the character does not observe."""
    if not seen:
        return say("found.by-someone", name=target.name)
    return say("found.by", name=target.name, names=tally({finder.id: finder for finder in seen}.values()))


RULE = Rule(
    STOPS_AT_FINDING.changed_by(lambda _, scene: scene.rulings.stop_when_found),
    ON_FINDING.runs(_note),
    AFTER_CARDS.runs(_tell_or_offer),
    Action("tell-found", _tell, gm_only=True),
)
