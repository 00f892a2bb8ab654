"""The whole service: the links and the dashboard, behind the port that `bridge.front` has opened."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aiohttp import web

from bridge.dashboard.routes import Dashboard
from bridge.dashboard.signin import SignIn
from bridge.dashboard.timeline import SessionsWithTimelines
from bridge.first_run.guide import Links
from bridge.front import Front, opening
from bridge.net import websocket
from bridge.net.address import Address
from bridge.net.gate import Gate
from bridge.net.login.connection import LoginLink
from bridge.net.session import Sessions
from bridge.net.worker import switch_threads_often
from bridge.pairing import PairingCodes
from rules.engine import reporting_progress, warm_up
from rules.model.lines import Line, say

THIS_COMPUTER = Address()


@dataclass(frozen=True)
class Service:
    """A running service."""

    front: Front
    codes: PairingCodes
    sessions: Sessions
    gate: Gate

    @property
    def port(self) -> int:
        return self.front.port.number

    @property
    def sign_in(self) -> SignIn:
        return self.front.sign_in

    @property
    def url(self) -> str:
        return self.front.address.link_url(self.port)

    @property
    def dashboard_url(self) -> str:
        return self.front.dashboard_url


def compile_kernel(report: Callable[[float], None]) -> None:
    with reporting_progress(report):
        warm_up()


@asynccontextmanager
async def serving(
    home: Path, port: int, announce: Callable[[Line], None], address: Address = THIS_COMPUTER, *, is_guided: bool = True
) -> AsyncIterator[Service]:
    """Runs the service, whose port opens once it is ready. `announce` gets what the terminal should show."""
    warm_up()
    async with opening(home, port, address, is_guided=is_guided) as front, running(front, announce) as service:
        yield service


@asynccontextmanager
async def running(front: Front, announce: Callable[[Line], None]) -> AsyncIterator[Service]:
    """Begins to accept links. The kernel must be compiled by now."""

    def announce_code(code: str) -> None:
        account = front.guide and front.guide.login.address
        announce(say("serve.next-code", code=f"{code} {account}" if account else code))

    switch_threads_often()
    codes = PairingCodes(announce_code)
    sessions = SessionsWithTimelines(announce)
    dashboard, gate = Dashboard(sessions, front.home), Gate(front.pairings, codes, sessions)

    app = front.ready_app()
    app.add_routes([web.get("/link", partial(websocket.serve, gate)), *dashboard.routes()])
    app.on_shutdown.extend([lambda _: sessions.close_all(), lambda _: dashboard.close()])
    await front.port.serve(app)
    if front.guide:
        address = front.address.for_pairing(front.port.number)
        front.guide.begin(Links(codes, address, sessions, partial(LoginLink, gate=gate)))
    revocations = asyncio.create_task(gate.drop_revoked())
    try:
        yield Service(front, codes, sessions, gate)
    finally:
        revocations.cancel()
