"""`/stealth why`. A player's answer follows from what the character has found, and nothing else."""

from collections.abc import Sequence

from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import as_known, names, state_word, tally
from rules.engine.grammar import Chat
from rules.engine.hooks import EXPLAIN, EXPLAIN_TO_PLAYER
from rules.engine.parts import Question
from rules.engine.queries import Queries
from rules.model.creatures import is_lifeless
from rules.model.lines import Line, say
from rules.model.outcome import Answer
from rules.model.scene import State, Token

MOST_PAIRS = 12

# The lines of a player's answer about these tokens.
WHY_FOR_PLAYER = Question[list[Line], [Queries, Sequence[Token]]]()


def own_situation(scene: Queries, sneak: Token, located: Sequence[tuple[Token, State]]) -> list[Line]:
    """What a sneak's player may know of its light and its cover, given whom it has located."""
    observed = [other for other, state in located if state is State.OBSERVED]
    return scene.rules[EXPLAIN_TO_PLAYER](scene.place_as_known(sneak, {other.id for other in observed}), observed)


def _why(scene: Queries, order: PlainOrder) -> Answer:
    if not order.is_gm:
        lines = [line for token in order.tokens for line in _why_for_player(scene, token)]
        return Answer(lines=scene.rules.answer(WHY_FOR_PLAYER, lines, scene, order.tokens))
    asked_about = {token.id for token in (*order.tokens, *order.targets)}
    pairs, onlookers = [], []
    for observer, target in _pairs_to_explain(scene, order):
        if observer.is_bystander and observer.id not in asked_about:
            onlookers.append((observer, target))
        else:
            pairs.append((observer, target))
    lines = []
    for observer, target in pairs[:MOST_PAIRS]:
        explanation = scene.rules[EXPLAIN](scene, scene.fresh_place(target), observer)
        state = state_word(explanation.state)
        lines.append(say("why.pair", observer=observer.name, target=target.name, state=state, why=explanation.reasons))
    if len(pairs) > MOST_PAIRS:
        lines.append(say("why.more", count=len(pairs) - MOST_PAIRS))
    lines += _bystander_lines(scene, onlookers)
    return Answer(lines=lines or _why_no_pairs(order))


def _why_no_pairs(order: PlainOrder) -> list[Line]:
    tokens: dict[str, list[Token]] = {}
    for token in order.tokens:
        code = "no-pair" if order.targets or token.off_stage else "unreached" if token.sneak else "nobody"
        tokens.setdefault(code, []).append(token)
    return [say(f"why.{code}", names=names(alike)) for code, alike in tokens.items()]


def _bystander_lines(scene: Queries, pairs: list[tuple[Token, Token]]) -> list[Line]:
    """One line for each sneak, however large the crowd."""
    crowds: dict[str, dict[State, list[Token]]] = {}
    for observer, target in pairs:
        crowds.setdefault(target.id, {}).setdefault(scene.state_of(observer, target), []).append(observer)
    lines = []
    for target_id, crowd in list(crowds.items())[:MOST_PAIRS]:
        states = [state for state in reversed(State) if state in crowd]
        groups = [say("why.group", state=state_word(state), names=tally(crowd[state])) for state in states]
        lines.append(say("why.bystanders", target=scene.tokens[target_id].name, groups=groups))
    return lines


def _pairs_to_explain(scene: Queries, order: PlainOrder) -> list[tuple[Token, Token]]:
    """The tokens against the targets; with none, against whoever is near enough to matter."""
    pairs: dict[tuple[str, str], tuple[Token, Token]] = {}
    for token in order.tokens:
        for other in order.targets or scene.on_stage():
            if other is token or other.off_stage or token.off_stage:
                continue
            for observer, target in ((other, token), (token, other)):
                if target.sneak and not observer.is_ally_of(target):
                    if order.targets or _is_concerned(scene, observer, target):
                        pairs[observer.id, target.id] = observer, target
                elif order.targets and observer is token and not token.sneak:
                    pairs[observer.id, target.id] = observer, target
    # Enemies first, since the card may not hold them all.
    return sorted(pairs.values(), key=lambda pair: not pair[0].is_enemy_of(pair[1]))


def _is_concerned(scene: Queries, observer: Token, sneak: Token) -> bool:
    if observer.id in sneak.pins or is_lifeless(observer):
        return observer.id in sneak.pins
    return observer.id in scene.place(sneak).codes or observer.id in (scene.last_states(sneak.id) or {})


def _why_for_player(scene: Queries, token: Token) -> list[Line]:
    located = scene.located_by(token)
    lines = own_situation(scene, token, located) if token.sneak else [say("why.not-sneaking", name=token.name)]
    found = [as_known(other, state) for other, state in located if other.sneak and not other.is_ally_of(token)]
    lines.append(say("why.has-found", name=token.name, found=found) if found else say("why.none", name=token.name))
    return lines


RULE = Action("why", _why, chat=Chat())
