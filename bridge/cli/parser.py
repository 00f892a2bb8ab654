"""argparse, with its headings and its commonest complaints in the user's language."""

import re
from argparse import Action, ArgumentParser, HelpFormatter
from collections.abc import Iterable
from functools import partial
from typing import Any, NoReturn

from bridge.cli.terminal import Terminal
from bridge.errors import InputError
from rules.model.lines import Line, say

_COMPLAINTS = {
    "no-such-command": r"argument command: invalid choice: '(?P<what>.*)' \(choose",
    "missing": r"the following arguments are required: (?P<what>.*)",
    "unknown-words": r"unrecognized arguments: (?P<what>.*)",
    "no-value": r"argument (?P<what>\S+): expected one argument",
}
_HEADINGS = {"positional arguments": "cli.heading.arguments", "options": "cli.heading.options"}


class Parser(ArgumentParser):
    def __init__(self, terminal: Terminal, *, has_help: bool = True, **options: Any) -> None:
        super().__init__(formatter_class=partial(_Formatter, terminal), add_help=False, allow_abbrev=False, **options)
        if has_help:
            self.add_argument("-h", "--help", action="help", help=terminal.text(say("cli.help")))

    def error(self, message: str) -> NoReturn:
        raise InputError(say("cli.bad-usage", cause=_worded(message), command=self.prog))


def _worded(complaint: str) -> str | Line:
    for name, pattern in _COMPLAINTS.items():
        if found := re.match(pattern, complaint):
            return say(f"cli.usage.{name}", what=found["what"])
    return complaint


class _Formatter(HelpFormatter):
    def __init__(self, terminal: Terminal, prog: str) -> None:
        super().__init__(prog)
        self._terminal = terminal

    def start_section(self, heading: str | None) -> None:
        super().start_section(self._terminal.text(say(_HEADINGS[heading])) if heading in _HEADINGS else heading)

    def add_usage(
        self, usage: str | None, actions: Iterable[Action], groups: Iterable[Any], prefix: str | None = None
    ) -> None:
        super().add_usage(
            usage, actions, groups, self._terminal.text(say("cli.heading.usage")) if prefix is None else prefix
        )
