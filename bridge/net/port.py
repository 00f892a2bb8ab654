"""The service's one port, whose connections stay open while the application behind it is replaced."""

import errno
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from bridge.errors import InputError
from rules.model.lines import say

# The second of each is Windows' number for it.
_PORT_IN_USE = (errno.EADDRINUSE, 10048)
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, 10049)


class PortBusy(InputError):
    """Something else listens there."""


class Port:
    """Hands each request to the application that it was last given, since a running one takes no new routes."""

    number: int
    latest: web.Server

    def __init__(self, cleanups: AsyncExitStack) -> None:
        self._cleanups = cleanups

    async def serve(self, app: web.Application) -> None:
        runner = web.AppRunner(app)
        await runner.setup()
        self._cleanups.push_async_callback(runner.cleanup)
        assert runner.server
        self.latest = runner.server


@asynccontextmanager
async def listening(host: str, number: int, app: web.Application) -> AsyncIterator[Port]:
    """Opens a port, or for 0 any free one, and serves `app` on it."""
    apps = AsyncExitStack()
    port = Port(apps)
    server = web.Server(
        lambda request: port.latest.request_handler(request),
        request_factory=lambda *parts: port.latest.request_factory(*parts),
        access_log=None,
    )
    runner = web.ServerRunner(server, shutdown_timeout=2)
    await runner.setup()
    try:
        async with apps:  # they close their websockets, for which the runner would otherwise wait
            await port.serve(app)
            site = await _bind(runner, host, number)
            port.number = runner.addresses[0][1]
            try:
                yield port
            finally:
                await site.stop()
    finally:
        await runner.cleanup()


async def _bind(runner: web.BaseRunner, host: str, number: int) -> web.TCPSite:
    site = web.TCPSite(runner, host, number)
    try:
        await site.start()
    except OSError as error:
        if isinstance(error, socket.gaierror) or error.errno in _NO_SUCH_ADDRESS:
            raise InputError(say("serve.bad-host", host=host)) from None
        if error.errno in _PORT_IN_USE:
            raise PortBusy(say("serve.port-busy", port=number, other=number + 1)) from None
        raise InputError(say("serve.port-refused", port=number)) from None
    return site
