"""The `stealth-bridge` command."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

from bridge import VERSION
from bridge.cli import commands
from bridge.cli.terminal import Terminal, program, system_language, write_utf8
from bridge.errors import InputError
from bridge.protocol.wording import LANGUAGES
from rules.model.lines import say

# Each has `add_arguments(parser, terminal)` and `run(arguments, terminal)`, and a `cli.<name>` line that describes it.
COMMANDS = {
    file.name.replace("_", "-"): import_module(f"{commands.__name__}.{file.name}")
    for file in iter_modules(commands.__path__)
}
BAD_INPUT = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(say("cli.bad-usage", cause=message, command=self.prog))


def main(argv: Sequence[str] | None = None) -> int:
    write_utf8()
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(message)s")
    terminal = Terminal(system_language())
    try:
        # The language comes first, since the help is worded in it.
        early = _Parser(prog=program(), add_help=False, allow_abbrev=False)
        early.add_argument("--language", choices=LANGUAGES, default=terminal.language)
        chosen, words = early.parse_known_args(argv)
        terminal = Terminal(chosen.language)
        if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
            words.insert(0, "serve")
        arguments = _parser(terminal).parse_args(words)
        status: int = COMMANDS[arguments.command].run(arguments, terminal)
    except InputError as error:
        terminal.warn(error.line)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser(terminal: Terminal) -> argparse.ArgumentParser:
    parser = _Parser(prog=program(), description=terminal.text(say("cli.about")), allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"stealth-bridge {VERSION}")
    parser.add_argument("--language", choices=LANGUAGES, help=terminal.text(say("cli.language")))
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, command in COMMANDS.items():
        about = terminal.text(say(f"cli.{name}"))
        command.add_arguments(subparsers.add_parser(name, help=about, description=about, allow_abbrev=False), terminal)
    return parser
