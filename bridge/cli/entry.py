"""The `stealth-bridge` command."""

import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bridge.cli.arguments import command_parser
from bridge.cli.parser import Parser
from bridge.cli.terminal import Terminal, is_closed_pipe, program, system_language, write_utf8
from bridge.errors import InputError
from bridge.protocol.wording import LANGUAGES

BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, and gives the exit status."""
    write_utf8()
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(message)s")
    terminal = Terminal(system_language())
    try:
        # The language comes first, since the help is worded in it.
        early = Parser(terminal, prog=program(), has_help=False)
        early.add_argument("--language", choices=LANGUAGES, default=terminal.language)
        chosen, words = early.parse_known_args(argv)
        terminal = Terminal(chosen.language)
        if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
            words.insert(0, "serve")
        arguments = command_parser(terminal).parse_args(words)
        command = import_module(f"bridge.cli.commands.{arguments.command.replace('-', '_')}")
        status: int = command.run(arguments, terminal)
    except InputError as error:
        terminal.warn(error.line)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader has had enough, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
