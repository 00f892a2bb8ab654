"""Every command and its arguments. It imports no command, so that help never waits for the compiler."""

from pathlib import Path

from bridge import VERSION
from bridge.cli.parser import Parser
from bridge.cli.terminal import Terminal, program
from bridge.errors import InputError
from bridge.net.address import DEFAULT_PORT, LOOPBACK
from bridge.protocol.wording import LANGUAGES
from rules.model.lines import Word, say
from rules.model.rulings import RULINGS


def command_parser(terminal: Terminal) -> Parser:
    """The parser of every command. Each is run by the file of its name in `bridge.cli.commands`."""

    def text(code: str, **args: Word) -> str:
        return terminal.text(say(code, **args))

    parser = Parser(terminal, prog=program(), description=text("cli.about"))
    parser.add_argument("--version", action="version", version=f"stealth-bridge {VERSION}", help=text("cli.version"))
    parser.add_argument("--language", choices=LANGUAGES, help=text("cli.language"))
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str) -> Parser:
        return commands.add_parser(name, help=text(f"cli.{name}"), description=text(f"cli.{name}"), terminal=terminal)

    check = command("check")
    check.add_argument("file", metavar="FILE", help=text("cli.file"))
    check.add_argument("--rules", metavar="NAME", help=text("cli.rules"))
    check.add_argument(
        "--ruling", action="append", default=[], metavar="NAME=VALUE", help=text("cli.ruling", known=list(RULINGS))
    )
    check.add_argument("--scene", metavar="NAME", help=text("cli.scene"))
    check.add_argument("--json", action="store_true", help=text("cli.json"))
    check.add_argument("--picture", metavar="OUT.svg", type=Path, help=text("cli.picture"))

    connect = command("connect")
    connect.add_argument("url", metavar="URL", help=text("login.help.url"))
    connect.add_argument("--user", required=True, metavar="NAME", help=text("login.help.user"))
    connect.add_argument("--certificate", type=Path, metavar="FILE", help=text("login.help.certificate"))
    connect.add_argument("--port", type=_port, default=DEFAULT_PORT, help=text("cli.port"))

    command("demo")

    doctor = command("doctor")
    doctor.add_argument("--port", type=_port, default=DEFAULT_PORT, help=text("doctor.help.port"))
    doctor.add_argument("--data-path", type=Path, metavar="DIR", help=text("cli.data-path"))

    command("install-module").add_argument("--data-path", type=Path, metavar="DIR", help=text("cli.data-path"))

    command("pairings").add_argument("--revoke", metavar="ID", help=text("cli.revoke"))

    serve = command("serve")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, help=text("cli.port"))
    serve.add_argument("--host", default=LOOPBACK, help=text("cli.host"))
    serve.add_argument("--public-url", metavar="URL", help=text("cli.public-url"))
    serve.add_argument("--open", action="store_true", help=text("cli.open"))
    return parser


def _port(text: str) -> int:
    """0 asks for any free port."""
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise InputError(say("serve.bad-port", port=text))
    return int(text)
