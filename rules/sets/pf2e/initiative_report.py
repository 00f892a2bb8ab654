"""Tells, once, what the initiative rolls have led to: the tracker, the winners' players, and the GM."""

from dataclasses import replace

from rules.common.awaiting import AWAITING, Matter
from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.hooks import UPKEEP
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.lines import Word, say
from rules.model.outcome import Answer, Button, Tracker
from rules.model.scene import State, Token
from rules.sets.pf2e.awareness import STEALTH, InitiativeResult, Opened, has_found, knows_its_space, result_of
from rules.sets.pf2e.exposure import is_exposed
from rules.sets.pf2e.initiative import tracker_value
from rules.sets.pf2e.passing import has_met, in_plain_view, may_still_pass, standing_results

COLUMNS = (State.OBSERVED, State.HIDDEN, State.UNDETECTED, State.UNNOTICED)


def _announce(context: Context) -> None:
    if not standing_results(context):
        return
    _correct_tracker(context)
    if not may_still_pass(context):
        _warn_winners(context)
    if not all(result.is_reported for _, result in standing_results(context)):
        _report(context)


def _correct_tracker(context: Context) -> None:
    shown = dict(context.scene.combat.combatants) if context.scene.combat else {}
    values: dict[str, int | None] = {}
    for token, result in standing_results(context):
        if shown.get(token.id) is None or result.needs_cover:
            continue
        if (value := tracker_value(context, token)) != result.tracker:
            context.remember(Opened(replace(result, tracker=value)), token.id)
            if shown[token.id] != value:
                values[token.id] = value
    if values:
        context.request(Tracker("set", values))


def _warn_winners(context: Context) -> None:
    standing = standing_results(context)
    winners = frozenset[str]().union(*(result.winners for _, result in standing)) & context.combatants
    for winner in sorted(winners.difference(*(result.warned for _, result in standing))):
        beaten = [token.id for token, result in standing if winner in result.winners]
        # It is no news to one who has already located them all.
        if not all(has_found(context, winner, each) or knows_its_space(context, winner, each) for each in beaten):
            token = context.tokens[winner]
            context.tell_players(token, say("pf2e.card.someone-near", name=token.name))
    for token, result in standing:
        if not winners <= result.warned:
            context.remember(Opened(replace(result, warned=result.warned | winners)), token.id)


def _report(context: Context) -> None:
    standing = standing_results(context)
    heading: list[Word] = [say("pf2e.column.sneak"), *(say(f"pf2e.column.{state}") for state in COLUMNS)]
    context.tell_gm(say("pf2e.card.initiative"))
    context.show_gm([heading, *(_row(context, token, result) for token, result in standing)])
    if exposed := [token for token, result in standing if not result.needs_cover and _is_in_the_open(context, token)]:
        button = Button(say("pf2e.button.expose"), "expose", tuple(token.id for token in exposed))
        context.tell_gm(say("pf2e.card.in-the-open", names=names(exposed)), button)
    rolled = _rolled_and_waiting(context)
    if context.combat and rolled:
        _offer_to_join(context, rolled)
    elif may_still_pass(context) or not context.combatants.issuperset(rolled):
        _offer_to_start(context, rolled)
    for token, result in standing:
        context.remember(Opened(replace(result, is_reported=True)), token.id)


def _rolled_and_waiting(scene: Queries) -> tuple[str, ...]:
    outside = (token for token in scene.on_stage() if not (scene.turn_for(token.id) or token.id in scene.masters))
    return tuple(token.id for token in outside if token.initiative)


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    if standing_results(scene) and (rolled := _rolled_and_waiting(scene)):
        tokens = [scene.tokens[token] for token in rolled]
        has_begun = scene.combat is not None
        may_pass = not (_is_any_located(scene, tokens) if has_begun else has_met(scene))
        buttons = [Button(say("pf2e.button.pass"), "pass", rolled)] if may_pass else []
        buttons.append(Button(say("pf2e.button.join" if has_begun else "pf2e.button.start"), "start", rolled))
        line = say("panel.awaiting.rolled", names=names(tokens))
        matters.append(Matter(f"rolled:{','.join(rolled)}", [line], buttons))
    return matters


def _offer_to_start(context: Context, rolled: tuple[str, ...]) -> None:
    if has_met(context):
        context.tell_gm(say("pf2e.card.met"))
    else:
        seen = in_plain_view(context, [context.tokens[token] for token in rolled])
        line = say("pf2e.card.in-plain-view", names=names(seen)) if seen else say("pf2e.card.not-met")
        context.tell_gm(line, Button(say("pf2e.button.pass"), "pass", rolled))
    context.offer_gm(Button(say("pf2e.button.start"), "start", rolled))


def _offer_to_join(context: Context, rolled: tuple[str, ...]) -> None:
    """For those who have rolled in secret beside an encounter that has begun."""
    newcomers = [context.tokens[token] for token in rolled]
    buttons = [Button(say("pf2e.button.join"), "start", rolled)]
    if not _is_any_located(context, newcomers):
        buttons.insert(0, Button(say("pf2e.button.pass"), "pass", rolled))
    context.tell_gm(say("pf2e.card.not-joined", names=names(newcomers)), *buttons)


def _is_any_located(scene: Queries, tokens: list[Token]) -> bool:
    return any(
        other.is_enemy_of(token) and scene.state_of(other, token).is_located
        for token in tokens
        if token.sneak
        for other in scene.others(token)
    )


def _row(scene: Queries, token: Token, result: InitiativeResult) -> list[Word]:
    assert token.initiative is not None
    by_state: dict[State, list[Token]] = {state: [] for state in COLUMNS}
    for observer in scene.others(token):
        state = scene.state_of(observer, token)
        if state is State.UNNOTICED and observer.id in result.winners:
            state = State.UNDETECTED
        if state is not State.UNNOTICED or (observer.initiative and observer.is_enemy_of(token)):
            by_state[state].append(observer)
    code = "card.hider" if token.initiative.statistic == STEALTH else "pf2e.card.no-stealth"
    heading = say(code, name=token.name, result=token.initiative.total)
    if not any(by_state.values()):
        return [heading, *(say("pf2e.card.uncompared") if state is State.UNNOTICED else "–" for state in COLUMNS)]
    return [heading, *(names(observers) or "–" for observers in by_state.values())]


def _is_in_the_open(scene: Queries, token: Token) -> bool:
    enemies = (other for other in scene.on_stage() if other.is_enemy_of(token))
    unaware = [enemy.id for enemy in enemies if not scene.state_of(enemy, token).is_located]
    return any(scene.place(token).results(is_exposed, unaware).values())


def _expose(context: Context, order: PlainOrder) -> Answer:
    """End the grace that a success at initiative has without cover."""
    for token in order.sneaks():
        if result := result_of(context, token.id):
            context.remember(Opened(replace(result, needs_cover=True)), token.id)
    return Answer()


RULE = Rule(UPKEEP.runs(_announce), AWAITING.changed_by(_awaiting), Action("expose", _expose, gm_only=True))
