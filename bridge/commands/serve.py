"""`stealth-bridge serve`: run the service until it is stopped."""

import asyncio
import gc
import signal
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from bridge import VERSION
from bridge.errors import InputError
from bridge.places import home_folder
from bridge.protocol import DEFAULT_PORT
from bridge.server import serving
from bridge.terminal import Terminal
from rules.lines import say


def add_arguments(parser: ArgumentParser, terminal: Terminal) -> None:
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help=terminal.text(say("cli.port")))


def run(arguments: Namespace, terminal: Terminal) -> int:
    if not 0 <= arguments.port <= 65535:
        raise InputError(say("serve.bad-port", port=arguments.port))
    terminal.tell(say("serve.starting", version=VERSION))
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(arguments.port, terminal))
    terminal.tell(say("serve.stopped"))
    return 0


async def _serve(port: int, terminal: Terminal) -> None:
    async with serving(home_folder(), port, terminal.tell) as service:
        # The compiler leaves a great many objects behind, and no move should wait while the collector visits them.
        gc.freeze()
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # on Windows, where Ctrl-C is the only way
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        words = service.codes.code if service.port == DEFAULT_PORT else f"{service.codes.code} {service.url}"
        terminal.tell(say("serve.listening", url=service.url))
        terminal.tell()
        terminal.tell(say("serve.step-install"), indent=2)
        terminal.tell(say("serve.step-pair", code=words), indent=2)
        terminal.tell(say("serve.step-play"), indent=2)
        terminal.tell()
        terminal.tell(say("serve.dashboard", url=service.dashboard_url))
        terminal.tell()
        terminal.tell(say("serve.keep-open"))
        await stop.wait()
