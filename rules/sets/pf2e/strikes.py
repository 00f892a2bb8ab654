"""A target that does not observe its attacker is off-guard to that attack, which then ends the attacker's hiding."""

from collections.abc import Sequence

from rules.engine.context import Context
from rules.engine.hooks import HINTS, ON_DEED
from rules.engine.pair import Pair
from rules.engine.parts import Hook, Question, Rule
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.events import Act, Deed
from rules.model.lines import Line, say
from rules.model.outcome import Hints, Tags
from rules.model.scene import State, Token
from rules.sets.pf2e.giving_away import give_away
from rules.sets.pf2e.reasons import REMARKS
from rules.sets.pf2e.targets import targets_of, tell_of_attack

# Of a target, its attacker, and the target's state on the attacker. Only a target's features may change it.
IS_OFF_GUARD = Question[bool, [Token, Token, State]]()
AFTER_STRIKE = Hook[[Context, Token]]()


def the_attacked(target: Token, attacker: Token, state: State) -> Token:
    return target


def _is_off_guard(scene: Queries, target: Token, attacker: Token, state: State) -> bool:
    return scene.rules.answer(IS_OFF_GUARD, state is not State.OBSERVED, target, attacker, state)


def _hints(hints: Hints | None, scene: Queries, token: Token) -> Hints | None:
    """The roll cannot wait for us, so it is told ahead who is on guard."""
    if token.sneak is None:
        return hints
    states = scene.last_states(token.id) or {}
    wary, observed = scene.rules.features_answering(IS_OFF_GUARD), State.OBSERVED
    on_guard: dict[str, Sequence[str]] = {
        other.id: ()
        for other in scene.tokens.values()
        if (states.get(other.id) is observed or not wary.isdisjoint(other.stats.features))
        and other is not token
        and not other.is_ally_of(token)
        and not _is_off_guard(scene, other, token, states.get(other.id, State.UNNOTICED))
    }
    return Hints(token.sneak.id, attacking=Tags(["off-guard"], on_guard))


def _settle(context: Context, attacker: Token, deed: Deed) -> None:
    if deed.kind not in (Act.ATTACK, Act.AIMED_ATTACK):
        return
    for target in targets_of(context, attacker, deed):
        if deed.off_guard:
            tell_of_attack(context, attacker, target, "pf2e.card.off-guard-counted")
        elif _is_off_guard(context, target, attacker, context.state_of(target, attacker)):
            tell_of_attack(context, attacker, target, "pf2e.card.off-guard")
    context.rules.fire(AFTER_STRIKE, context, attacker)
    give_away(context, attacker, deed)


def _remark(remarks: list[Line], place: Place, pair: Pair, state: State) -> list[Line]:
    rules, observer = pair.game.rules, pair.observer
    if state is State.OBSERVED or rules.answer_noting(pair.features, IS_OFF_GUARD, True, observer, pair.target, state):
        return remarks
    return [*remarks, say("pf2e.reason.on-guard")]


RULE = Rule(HINTS.changed_by(_hints), ON_DEED.runs(_settle), REMARKS.changed_by(_remark))
