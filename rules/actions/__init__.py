"""Commands: who may give them, and those that every rule set shares."""

from rules.actions import asking, mending, pointing
from rules.heat import heat
from rules.model.events import Command
from rules.model.lines import say
from rules.model.outcome import Answer, Job
from rules.ruleset import Action, Order, Refusal
from rules.table import Table

SHARED_ACTIONS = {
    "why": Action(asking.why),
    "watchers": Action(asking.watchers),
    "recheck": Action(asking.recheck, needs_tokens=False),
    "status": Action(asking.status, needs_tokens=False),
    "lines": Action(asking.blocked_lines, gm_only=True, needs_tokens=False),
    "heat": Action(heat),
    "point": Action(pointing.point),
    "undo": Action(mending.undo, gm_only=True, needs_tokens=False),
    "pin": Action(mending.pin, gm_only=True),
    "set-back": Action(mending.set_back, gm_only=True),
    "ambient": Action(mending.set_ambient, gm_only=True, needs_tokens=False),
}


def obey(table: Table, command: Command) -> Answer | Job:
    try:
        action = table.rules.actions.get(command.action) or SHARED_ACTIONS.get(command.action)
        if action is None:
            rules = say(f"module.ruleSet.{table.rules.name}")
            raise Refusal("refusal.not-in-rules", action=command.action, rules=rules)
        if not command.is_gm:
            if action.gm_only:
                raise Refusal("refusal.gm-only")
            if not command.owns.issuperset(command.tokens):
                raise Refusal("refusal.not-yours")
        tokens = [table.tokens[token] for token in dict.fromkeys(command.tokens) if token in table.tokens]
        if action.needs_tokens and not tokens:
            raise Refusal("refusal.no-token")
        targets = [table.tokens[token] for token in command.targets if token in table.tokens]
        return action.run(table, Order(command.action, tokens, targets, command.args, command.is_gm))
    except Refusal as refusal:
        return Answer(ok=False, lines=[refusal.line])
