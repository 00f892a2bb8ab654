"""The head of the GM's card for one event: who hid, and who was found."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rules.model.lines import Line, say
from rules.model.outcome import Button
from rules.model.scene import Token
from rules.table import Table

MOST_NAMES = 8
MOST_FINDINGS = 8


def names(tokens: Iterable[Token]) -> list[str | Line]:
    return _shortened([token.name for token in tokens])


def tally(tokens: Iterable[Token]) -> list[str | Line]:
    """For a crowd, whose members mostly share a name."""
    counts = Counter(token.name for token in tokens)
    return _shortened([name if n == 1 else say("card.several", name=name, count=n) for name, n in counts.items()])


def is_unlit(table: Table) -> bool:
    environment = table.scene.settings.environment
    return not table.scene.lamps and environment.global_light is None and environment.ambient is None


def ambient_buttons() -> list[Button]:
    return [
        Button(say("button.ambient", light=say(f"light.{light}")), "ambient", args={"light": light})
        for light in ("bright", "dim", "dark")
    ]


def tell_news(table: Table) -> None:
    journal = table.journal
    hiders = [token for token in map(table.tokens.get, journal.hid) if token and token.sneak]
    head = [say("card.hid", hiders=[_with_result(token) for token in hiders])] if hiders else []
    findings = _finding_lines(table)
    if head or findings:
        card = journal.card()
        card.lines[:0] = head + findings
        if findings:
            found = dict.fromkeys(finding.target for finding in journal.findings if finding.how)
            card.buttons.append(Button(say("button.undo"), "undo", args={"of": [*found]}))
    for finding in journal.findings:
        if finding.how and finding.in_passing and (hiding := table.memory(finding.target).hiding):
            hiding.bystanders_told = True
    if hiders and is_unlit(table) and not table.scene_memory.told_unlit:
        table.scene_memory.told_unlit = True
        journal.tell_gm(say("problem.unlit"), *ambient_buttons())


def _with_result(token: Token) -> Line:
    if token.sneak and token.sneak.result is not None:
        return say("card.hider", name=token.name, result=token.sneak.result)
    return say("card.hider-unrolled", name=token.name)


def _finding_lines(table: Table) -> list[Line]:
    finders: dict[str, list[str | Line]] = defaultdict(list)
    bystanders: dict[str, list[Token]] = defaultdict(list)
    for finding in table.journal.findings:
        observer = table.tokens[finding.observer]
        if finding.how and finding.in_passing:
            bystanders[finding.target].append(observer)
        elif finding.how:
            finders[finding.target].append(say("card.finder", name=observer.name, how=finding.how))
    finders = {target: _shortened(found_by) for target, found_by in finders.items()}
    for target, onlookers in bystanders.items():
        finders.setdefault(target, []).append(say("card.bystanders", names=tally(onlookers)))
    lines = [
        say("card.found", name=table.tokens[target].name, finders=found_by) for target, found_by in finders.items()
    ]
    if len(lines) > MOST_FINDINGS:
        rest = [table.tokens[target] for target in list(finders)[MOST_FINDINGS:]]
        lines[MOST_FINDINGS:] = [say("card.also-found", names=names(rest))]
    return lines


def _shortened(words: list[str | Line]) -> list[str | Line]:
    if len(words) <= MOST_NAMES:
        return words
    return [*words[:MOST_NAMES], say("card.more", count=len(words) - MOST_NAMES)]
