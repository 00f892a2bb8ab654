"""`stealth-bridge serve`: run the service until it is stopped."""

import asyncio
import signal
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from bridge import VERSION
from bridge.cli.next_steps import tell_next_steps
from bridge.cli.running_service import Card, card_of, find_running, leaving_a_card
from bridge.cli.terminal import Terminal
from bridge.dashboard.signin import ticket
from bridge.first_run.guide import Guide
from bridge.front import Front, opening
from bridge.net.address import LOOPBACK, Address, read_public_url
from bridge.net.port import PortBusy
from bridge.pairing import home_folder
from rules.model.lines import say


def run(arguments: Namespace, terminal: Terminal) -> int:
    # An empty host would mean every address, which must be asked for in so many words.
    address = Address(arguments.host or LOOPBACK, arguments.public_url and read_public_url(arguments.public_url))
    home = home_folder()
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(home, address, arguments.port, terminal, opens=arguments.open))
    except PortBusy:
        if not arguments.open:
            raise
        card = asyncio.run(find_running(home, address.host, arguments.port))
        terminal.tell(say("serve.already-running", url=card.link))
        _open_browser(card)
        return 0
    terminal.tell(say("serve.stopped"))
    return 0


async def _serve(home: Path, address: Address, port: int, terminal: Terminal, *, opens: bool) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # on Windows, where Ctrl-C is the only way
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    if not opens:
        # Programs take an open port to mean that the service is ready.
        terminal.tell(say("serve.starting", version=VERSION))
        await _compile(None)
    async with opening(home, port, address) as front:
        with leaving_a_card(front):
            if opens:
                terminal.tell(say("serve.starting", version=VERSION))
                terminal.tell(say("serve.opening", url=card_of(front).link))
                # Some browsers do not return until they are closed.
                threading.Thread(target=_open_browser, args=[card_of(front)], daemon=True).start()
                await _compile(front.guide)
            await _accept_links(front, terminal, is_guided=opens and front.guide is not None)


async def _compile(guide: Guide | None) -> None:
    """Imports the rules and compiles their kernel, in a thread. Once cancelled, it stops at the next function."""
    is_cancelled = threading.Event()

    def report(share: float) -> None:
        if is_cancelled.is_set():
            raise asyncio.CancelledError
        if guide:
            guide.compiled = share

    def work() -> None:
        from bridge.server import compile_kernel

        compile_kernel(report)

    try:
        await asyncio.to_thread(work)
    finally:
        is_cancelled.set()


async def _accept_links(front: Front, terminal: Terminal, *, is_guided: bool) -> None:
    # These import numba, for which the first run's page must not wait.
    from bridge.net.collector import collecting_seldom
    from bridge.server import running

    async with running(front, terminal.tell) as service, collecting_seldom(service.sessions):
        terminal.tell(say("serve.listening", url=service.url))
        if not front.address.is_loopback:
            terminal.tell(say("serve.beyond-loopback", host=front.address.host))
        words = f"{service.codes.code} {front.address.for_pairing(service.port)}".strip()
        install = say("serve.step-install-from-page" if is_guided else "serve.step-install")
        tell_next_steps(terminal, install, words, card_of(front).link if is_guided else service.dashboard_url)
        await asyncio.Event().wait()


def _open_browser(card: Card) -> None:
    """Other users of a computer can read a browser's command line, so it gets a ticket and not the key."""
    webbrowser.open(f"{card.landing_url}?key={ticket(card.key)}")
