"""`stealth-bridge serve`: run the service until it is stopped."""

import asyncio
import signal
import webbrowser
from argparse import Namespace
from contextlib import suppress

from bridge import VERSION
from bridge.cli.next_steps import tell_next_steps
from bridge.cli.terminal import Terminal
from bridge.net.address import DEFAULT_PORT, LOOPBACK, Address, read_public_url
from bridge.net.collector import collecting_seldom
from bridge.pairing import home_folder
from bridge.server import serving
from rules.model.lines import say


def run(arguments: Namespace, terminal: Terminal) -> int:
    # An empty host would mean every address, which must be asked for in so many words.
    address = Address(arguments.host or LOOPBACK, arguments.public_url and read_public_url(arguments.public_url))
    terminal.tell(say("serve.starting", version=VERSION))
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(address, arguments.port, terminal, opens=arguments.open))
    terminal.tell(say("serve.stopped"))
    return 0


async def _serve(address: Address, port: int, terminal: Terminal, *, opens: bool) -> None:
    async with serving(home_folder(), port, terminal.tell, address) as service:
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # on Windows, where Ctrl-C is the only way
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        is_usual = (address, service.port) == (Address(), DEFAULT_PORT)
        words = service.codes.code if is_usual else f"{service.codes.code} {service.url}"
        terminal.tell(say("serve.listening", url=service.url))
        if not address.is_loopback:
            terminal.tell(say("serve.beyond-loopback", host=address.host))
        tell_next_steps(terminal, say("serve.step-install"), words, service.dashboard_url)
        if opens:
            await asyncio.to_thread(webbrowser.open, service.dashboard_url)
        async with collecting_seldom(service.sessions):
            await stop.wait()
