"""Commands that only ask. A player's answer follows from what the character has found, and nothing else."""

from rules.creatures import is_dead
from rules.geometry.parts import Body
from rules.model.lines import Line, say
from rules.model.outcome import Answer
from rules.model.scene import Json, State, Token
from rules.news import ambient_buttons, is_unlit, names, tally
from rules.ruleset import Order
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import enemies_on_screen, located_by, state_of

MOST_PAIRS = 12


def state_word(state: State) -> Line:
    return say(f"state.{state}")


def as_known(token: Token, state: State) -> str | Line:
    """What a player may call a token that their character has located."""
    return token.name if state is State.OBSERVED else say("word.someone")


def why(table: Table, order: Order) -> Answer:
    if not order.is_gm:
        return Answer(lines=[line for token in order.tokens for line in _why_for_player(table, token)])
    asked_about = {token.id for token in (*order.tokens, *order.targets)}
    pairs, onlookers = [], []
    for observer, target in _pairs_to_explain(table, order):
        if observer.is_bystander and observer.id not in asked_about:
            onlookers.append((observer, target))
        else:
            pairs.append((observer, target))
    lines = []
    for observer, target in pairs[:MOST_PAIRS]:
        explanation = table.rules.explain(Surroundings(table, target), observer)
        state = state_word(explanation.state)
        lines.append(say("why.pair", observer=observer.name, target=target.name, state=state, why=explanation.reasons))
    if len(pairs) > MOST_PAIRS:
        lines.append(say("why.more", count=len(pairs) - MOST_PAIRS))
    lines += _bystander_lines(table, onlookers)
    return Answer(lines=lines or _why_no_pairs(order))


def _why_no_pairs(order: Order) -> list[Line]:
    tokens: dict[str, list[Token]] = {}
    for token in order.tokens:
        code = "no-pair" if order.targets or token.off_stage else "unreached" if token.sneak else "nobody"
        tokens.setdefault(code, []).append(token)
    return [say(f"why.{code}", names=names(alike)) for code, alike in tokens.items()]


def _bystander_lines(table: Table, pairs: list[tuple[Token, Token]]) -> list[Line]:
    """One line for each sneak, however large the crowd."""
    crowds: dict[str, dict[State, list[Token]]] = {}
    for observer, target in pairs:
        crowds.setdefault(target.id, {}).setdefault(state_of(table, observer, target), []).append(observer)
    lines = []
    for target_id, crowd in list(crowds.items())[:MOST_PAIRS]:
        states = [state for state in reversed(State) if state in crowd]
        groups = [say("why.group", state=state_word(state), names=tally(crowd[state])) for state in states]
        lines.append(say("why.bystanders", target=table.tokens[target_id].name, groups=groups))
    return lines


def _pairs_to_explain(table: Table, order: Order) -> list[tuple[Token, Token]]:
    """The tokens against the targets; with none, against whoever is near enough to matter."""
    pairs: dict[tuple[str, str], tuple[Token, Token]] = {}
    for token in order.tokens:
        for other in order.targets or table.on_stage():
            if other is token or other.off_stage or token.off_stage:
                continue
            for observer, target in ((other, token), (token, other)):
                if target.sneak and not observer.is_ally_of(target):
                    if order.targets or _is_concerned(table, observer, target):
                        pairs[observer.id, target.id] = observer, target
                elif order.targets and observer is token and not token.sneak:
                    pairs[observer.id, target.id] = observer, target
    # Enemies first, since the card may not hold them all.
    return sorted(pairs.values(), key=lambda pair: not pair[0].is_enemy_of(pair[1]))


def _is_concerned(table: Table, observer: Token, sneak: Token) -> bool:
    if is_dead(observer):
        return observer.id in sneak.pins
    in_contact = table.space.views_from(observer.body, table.reach_of(observer), [sneak.id])
    return bool(in_contact) or observer.id in sneak.pins or observer.id in table.sightings[sneak.id].states


def _why_for_player(table: Table, token: Token) -> list[Line]:
    located = located_by(table, token)
    if token.sneak:
        observed = [other for other, state in located if state is State.OBSERVED]
        lines = table.rules.explain_to_player(Surroundings(table, token), observed)
    else:
        lines = [say("why.not-sneaking", name=token.name)]
    found = [as_known(other, state) for other, state in located if other.sneak and not other.is_ally_of(token)]
    lines.append(say("why.has-found", name=token.name, found=found) if found else say("why.none", name=token.name))
    return lines


def watchers(table: Table, order: Order) -> Answer:
    return Answer(
        choices={
            other.id: other.name if order.is_gm else as_known(other, state)
            for token in order.tokens
            for other, state in enemies_on_screen(table, token)
        }
    )


def recheck(table: Table, order: Order) -> Answer:
    """Tell what the latest snapshot put right."""
    chosen = {token.id for token in order.tokens}
    lines = []
    for observer_id, target_id, was, now in table.corrections:
        observer, target = table.tokens.get(observer_id), table.tokens.get(target_id)
        if observer is None or target is None:
            continue
        if order.is_gm and (not chosen or chosen & {observer_id, target_id}):
            states = {"was": state_word(was), "now": state_word(now)}
            lines.append(say("recheck.changed", observer=observer.name, target=target.name, **states))
        elif observer_id in chosen and (state := state_of(table, observer, target)).is_located:
            lines.append(say("why.has-found", name=observer.name, found=[as_known(target, state)]))
    if len(lines) > MOST_PAIRS:
        lines[MOST_PAIRS:] = [say("card.more", count=len(lines) - MOST_PAIRS)]
    return Answer(lines=lines or [say("recheck.same" if order.is_gm else "recheck.done")])


def status(table: Table, order: Order) -> Answer:
    answer = Answer()
    if not order.is_gm:
        return answer
    scene, tokens = table.scene, list(table.tokens.values())
    sneaks = sum(token.sneak is not None for token in tokens)
    answer.lines.append(
        say("status.scene", walls=len(scene.walls), lights=len(scene.lamps), tokens=len(tokens), sneaks=sneaks)
    )
    if is_unlit(table):
        answer.lines.append(say("problem.unlit"))
        answer.buttons = ambient_buttons()
    if blank := [token for token in tokens if not token.has_numbers]:
        answer.lines.append(say("problem.no-numbers", names=names(blank)))
    if len(tokens) > 1 and all(token.is_ally_of(tokens[0]) for token in tokens):
        answer.lines.append(say("problem.one-side"))
    return answer


def blocked_lines(table: Table, order: Order) -> Answer:
    """Which of the given rays the walls stop, for the self-test."""
    args = order.args

    def point(x: float, y: float) -> Body:
        return Body("", x, y, 0, 0, args.height, level=args.level)

    views = (table.space.view(point(x0, y0), point(x1, y1)) for x0, y0, x1, y1 in args.rays)
    blocked: list[Json] = [view.piercing_lines == 0 for view in views]
    return Answer(data={"blocked": blocked})
