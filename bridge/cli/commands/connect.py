"""`stealth-bridge connect URL --user NAME`: run the service, and reach the GM through the world itself."""

import asyncio
import getpass
import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress

from bridge import VERSION
from bridge.cli.next_steps import tell_next_steps
from bridge.cli.running_service import leaving_a_card
from bridge.cli.terminal import Terminal
from bridge.errors import InputError
from bridge.net.collector import collecting_seldom
from bridge.net.login.connection import LoginLink
from bridge.net.login.signing_in import Account, sign_in
from bridge.net.login.site import Site, read_site
from bridge.pairing import home_folder
from bridge.server import Service, serving
from rules.model.lines import Line, say

PASSWORD_VARIABLE = "STEALTH_BRIDGE_PASSWORD"


def run(arguments: Namespace, terminal: Terminal) -> int:
    site = read_site(arguments.url, arguments.certificate)
    if site.exposes_password:
        terminal.warn(say("login.unencrypted"))
    account = Account(arguments.user, _password(arguments.user, terminal))
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_connect(site, account, arguments.port, terminal))
    terminal.tell(say("serve.stopped"))
    return 0


def _password(name: str, terminal: Terminal) -> str:
    password = os.environ.get(PASSWORD_VARIABLE)
    if password is None:
        if not sys.stdin.isatty():
            raise InputError(say("login.cannot-ask"))
        with suppress(EOFError):
            password = getpass.getpass(terminal.text(say("login.prompt", name=name)))
    if not password:
        raise InputError(say("login.empty-password"))
    return password


class _Narrator:
    """A code is shown with the account's id, which tells the module whom alone to trust."""

    def __init__(self, terminal: Terminal, site: Site, account: Account) -> None:
        self._terminal = terminal
        self._joined = say("login.joined", url=site.url, name=account.name)
        self._address = ""

    def announce(self, line: Line) -> None:
        if line.code == "serve.next-code":
            line = say(line.code, code=f"{line.args['code']} {self._address}")
        self._terminal.tell(line)

    def joined(self, user_id: str, service: Service) -> None:
        self._terminal.tell(self._joined)
        if self._address != f"user:{user_id}":
            self._address = f"user:{user_id}"
            words = f"{service.codes.code} {self._address}"
            tell_next_steps(self._terminal, say("login.step-install"), words, service.dashboard_url)


async def _connect(site: Site, account: Account, port: int, terminal: Terminal) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # on Windows, where Ctrl-C is the only way
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    await sign_in(site, account)  # a slip in the password should not wait for the compiler
    terminal.tell(say("serve.starting", version=VERSION))
    narrator, home = _Narrator(terminal, site, account), home_folder()
    # The first run's page would know nothing of this link, and show a code without the account.
    async with serving(home, port, narrator.announce, is_guided=False) as service, collecting_seldom(service.sessions):
        with leaving_a_card(service.front):
            await LoginLink(site, account, service.gate).keep_up(
                joined=lambda user_id: narrator.joined(user_id, service),
                interrupted=lambda cause: terminal.tell(say("login.retrying", cause=cause)),
            )
