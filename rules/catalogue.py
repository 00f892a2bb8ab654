"""The rules' declarations as plain data, for the module and the manual. `scripts/catalogue.py` writes them out."""

from dataclasses import asdict, fields
from typing import Any

from pydantic.alias_generators import to_camel

from rules.common.senses.sense import UNNAMED, Sense
from rules.engine.actions import Action, actions_of
from rules.engine.browser import InBrowser
from rules.engine.grammar import Chat
from rules.engine.parts import FeatureName, RuleSet
from rules.model.rulings import RULINGS, Ruling
from rules.sets import RULE_SETS

Entry = dict[str, Any]


def catalogue() -> Entry:
    """`types/catalogue.d.ts` says what each key means."""
    return {
        "rulings": {name: _ruling(ruling) for name, ruling in RULINGS.items()},
        "ruleSets": {name: _rule_set(rules) for name, rules in RULE_SETS.items()},
    }


def _ruling(ruling: Ruling) -> Entry:
    choices = {"choices": ruling.choices} if ruling.choices else {}
    return {"initial": ruling.default, **choices, **({"max": ruling.bounds.most_in_form} if ruling.bounds else {})}


def _rule_set(rules: RuleSet) -> Entry:
    actions = actions_of(rules).values()
    # The help begins with the ways to hide, and ends with what only the GM can do.
    in_help_order = sorted(actions, key=lambda action: (action.gm_only, not action.hides))
    return {
        "actions": {action.name: _action(action) for action in actions},
        "commands": dict(_command(action.name, action.chat) for action in in_help_order if action.chat),
        "features": sorted({feature.identifier for feature in rules.declared(FeatureName)}),
        "senses": sorted({sense.name for sense in rules.declared(Sense) if not sense.is_a_feature} - {UNNAMED}),
        "browser": _in_browser(rules),
    }


def _action(action: Action[Any]) -> Entry:
    return {
        "gm": action.gm_only,
        "needsTokens": action.needs_tokens,
        "hides": action.hides,
        "gmArgs": [*action.gm_arguments],
    }


def _command(action: str, chat: Chat) -> tuple[str, Entry]:
    name = chat.name or action
    return name, {
        "action": action,
        "help": chat.help or f"module.help.{name}",
        "usage": chat.usage,
        "gmUsage": chat.gm_usage,
        "grammar": [{"kind": type(slot).__name__.lower(), **asdict(slot)} for slot in chat.slots],
    }


def _in_browser(rules: RuleSet) -> Entry:
    total = asdict(InBrowser())
    for share in map(asdict, rules.declared(InBrowser)):
        for key in (each.name for each in fields(InBrowser)):
            if isinstance(total[key], dict):
                total[key] |= share[key]
            elif isinstance(total[key], tuple):
                total[key] += tuple(share[key])
            else:
                total[key] = share[key] or total[key]
    return {to_camel(key): value for key, value in total.items()}
