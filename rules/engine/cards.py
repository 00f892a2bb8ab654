"""Names on cards, and the head of the GM's card for one event: who was found."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rules.engine.context import Context
from rules.engine.hooks import AFTER_CARDS, HEADLINES
from rules.engine.state import SceneState
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.outcome import Button
from rules.model.scene import State, Token

MOST_NAMES = 8
MOST_FINDINGS = 8


def names(tokens: Iterable[Token]) -> list[str | Line]:
    return _shortened([token.name for token in tokens])


def tally(tokens: Iterable[Token]) -> list[str | Line]:
    """For a crowd, whose members mostly share a name."""
    counts = Counter(token.name for token in tokens)
    return _shortened([name if n == 1 else say("card.several", name=name, count=n) for name, n in counts.items()])


def set_back_button(label: Line, token: Token, spot: Spot) -> Button:
    return Button(label, "set-back", (token.id,), {"to": [*spot]})


def as_known(token: Token, state: State) -> str | Line:
    """What a player may call a token that their character has located."""
    return token.name if state is State.OBSERVED else say("word.someone")


def state_word(state: State) -> Line:
    return say(f"state.{state}")


def head_gm_card(state: SceneState, context: Context) -> None:
    told = [finding for finding in state.effects.undo.findings if finding.how]
    if head := context.rules.answer(HEADLINES, [], context) + _finding_lines(state):
        context.tell_gm_first(head)
    if told:
        context.offer_gm(
            Button(say("button.undo"), "undo", args={"of": [*dict.fromkeys(each.target for each in told)]})
        )
    for finding in told:
        if finding.in_passing and (hiding := state.memories[finding.target].hiding):
            hiding.bystanders_told = True
    context.rules.fire(AFTER_CARDS, context)


def _finding_lines(state: SceneState) -> list[Line]:
    if not state.effects.undo.findings:
        return []
    finders: dict[str, list[str | Line]] = defaultdict(list)
    bystanders: dict[str, list[Token]] = defaultdict(list)
    for finding in state.effects.undo.findings:
        observer = state.tokens[finding.observer]
        if finding.how and finding.in_passing:
            bystanders[finding.target].append(observer)
        elif finding.how:
            finders[finding.target].append(say("card.finder", name=observer.name, how=finding.how))
    finders = {target: _shortened(found_by) for target, found_by in finders.items()}
    for target in finders.keys() & bystanders.keys():
        finders[target].append(say("card.bystanders", names=tally(bystanders.pop(target))))
    lines = [
        *(say("card.found", name=state.tokens[target].name, finders=found_by) for target, found_by in finders.items()),
        *(say("card.glimpsed", name=state.tokens[target].name, names=tally(by)) for target, by in bystanders.items()),
    ]
    if len(lines) > MOST_FINDINGS:
        rest = [state.tokens[target] for target in [*finders, *bystanders][MOST_FINDINGS:]]
        lines[MOST_FINDINGS:] = [say("card.also-found", names=names(rest))]
    return lines


def _shortened(words: list[str | Line]) -> list[str | Line]:
    if len(words) <= MOST_NAMES:
        return words
    return [*words[:MOST_NAMES], say("card.more", count=len(words) - MOST_NAMES)]
