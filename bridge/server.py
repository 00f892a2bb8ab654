"""The service's one port."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aiohttp import web

from bridge.dashboard.routes import Dashboard
from bridge.dashboard.signin import SignIn
from bridge.dashboard.timeline import SessionsWithTimelines
from bridge.errors import InputError
from bridge.net import module_package, websocket
from bridge.net.address import Address
from bridge.net.gate import Gate
from bridge.net.session import Sessions
from bridge.net.worker import switch_threads_often
from bridge.pairing import PairingCodes, Pairings
from bridge.protocol.outgoing import Health
from rules.engine import warm_up
from rules.model.lines import Line, say

THIS_COMPUTER = Address()
# The second of each is Windows' number for it.
_PORT_IN_USE = (errno.EADDRINUSE, 10048)
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, 10049)


@dataclass(frozen=True)
class Service:
    """A running service."""

    port: int
    codes: PairingCodes
    sessions: Sessions
    gate: Gate
    sign_in: SignIn
    address: Address

    @property
    def url(self) -> str:
        return self.address.url(self.port).replace("http", "ws", 1)

    @property
    def dashboard_url(self) -> str:
        """The dashboard's address, which signs in whoever opens it."""
        return f"{self.address.url(self.port)}/?key={self.sign_in.key}"


@asynccontextmanager
async def serving(
    home: Path, port: int, announce: Callable[[Line], None], address: Address = THIS_COMPUTER
) -> AsyncIterator[Service]:
    """Runs the service. Port 0 takes any free one. `announce` gets what the person at the terminal should know."""
    pairings = Pairings(home)
    pairings.all()  # a damaged file is better found now than by a GM who is pairing
    warm_up()
    switch_threads_often()
    codes = PairingCodes(lambda code: announce(say("serve.next-code", code=code)))
    sessions = SessionsWithTimelines(announce)
    sign_in, dashboard, gate = SignIn(address), Dashboard(sessions, home), Gate(pairings, codes, sessions)

    app = web.Application(middlewares=[sign_in.guard])
    app.add_routes([web.get("/link", partial(websocket.serve, gate)), web.get("/health", _health)])
    app.add_routes(
        [web.get("/module.json", partial(_manifest, address)), web.get("/module.zip", partial(_zip, address))]
    )
    app.add_routes(dashboard.routes())
    app.on_shutdown.extend([lambda _: sessions.close_all(), lambda _: dashboard.close()])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    revocations = asyncio.create_task(gate.drop_revoked())
    try:
        try:
            await web.TCPSite(runner, address.host, port).start()
        except OSError as error:
            if isinstance(error, socket.gaierror) or error.errno in _NO_SUCH_ADDRESS:
                raise InputError(say("serve.bad-host", host=address.host)) from None
            code = "serve.port-busy" if error.errno in _PORT_IN_USE else "serve.port-refused"
            raise InputError(say(code, port=port, other=port + 1)) from None
        yield Service(runner.addresses[0][1], codes, sessions, gate, sign_in, address)
    finally:
        revocations.cancel()
        await runner.cleanup()


async def _health(_: web.Request) -> web.Response:
    """Open to any page: a fetch of it is what makes a browser ask for leave to reach this computer."""
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
    return web.json_response(Health().model_dump(), headers=headers)


async def _manifest(address: Address, request: web.Request) -> web.Response:
    return web.json_response(
        module_package.manifest(_base_url(address, request)), headers={"Cache-Control": "no-store"}
    )


async def _zip(address: Address, request: web.Request) -> web.Response:
    body = await asyncio.to_thread(module_package.zipped, _base_url(address, request))
    return web.Response(body=body, content_type="application/zip", headers={"Cache-Control": "no-store"})


def _base_url(address: Address, request: web.Request) -> str:
    """Foundry fetches the zip from wherever it got the manifest."""
    return address.public_url or f"{request.scheme}://{request.host}"
