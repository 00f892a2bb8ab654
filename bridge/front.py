"""The part of the service that answers at once. It imports no rules, since numba takes seconds to import."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aiohttp import web

from bridge.dashboard.signin import HEADERS, PROOF_PATH, SignIn, refusal
from bridge.first_run.guide import Guide
from bridge.first_run.routes import PAGE_PATH, first_run_routes, routes_when_off, stand_ins_for_the_dashboard
from bridge.net import module_package
from bridge.net.address import Address
from bridge.net.port import Port, listening
from bridge.pairing import Pairings
from bridge.protocol.outgoing import Health

# Open to any page: a fetch of it is what makes a browser ask for leave to reach this computer.
_HEALTH_HEADERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}


@dataclass(frozen=True)
class Front:
    """An open port, with the sign-in and the first run's page behind it."""

    home: Path
    port: Port
    address: Address
    pairings: Pairings
    sign_in: SignIn
    guide: Guide | None  # None where the first run is off

    @property
    def dashboard_url(self) -> str:
        """The dashboard's address, which signs in whoever opens it."""
        return f"{self.address.url(self.port.number)}/?key={self.sign_in.key}"

    @property
    def landing_url(self) -> str:
        """Where to send a browser. The first run's page passes a GM who has set up on to the map."""
        return self.address.url(self.port.number) + (PAGE_PATH if self.guide else "/")

    def ready_app(self) -> web.Application:
        """The routes that need no rules, for a service that has its kernel."""
        app = _app(self.address, self.sign_in, self.guide)
        app.add_routes([web.get("/health", _healthy)])
        return app


@asynccontextmanager
async def opening(home: Path, port: int, address: Address, *, is_guided: bool = True) -> AsyncIterator[Front]:
    """Opens the port, for a service that is still starting. Port 0 takes any free one."""
    pairings, sign_in = Pairings(home), SignIn(address)
    pairings.all()  # a damaged file is better found now than by a GM who is pairing
    guide = Guide(home, pairings)
    offered = guide if is_guided and address.is_private else None
    app = _app(address, sign_in, offered)
    app.add_routes([web.get("/health", _starting), web.get("/link", _starting)])
    app.add_routes([web.get("/", _to_first_run), *stand_ins_for_the_dashboard()] if offered else [web.get("/", _wait)])
    async with listening(address.host, port, app) as opened, aclosing(guide):
        yield Front(home, opened, address, pairings, sign_in, offered)


def _app(address: Address, sign_in: SignIn, guide: Guide | None) -> web.Application:
    app = web.Application(middlewares=[sign_in.guard])
    app.add_routes(
        [
            web.get("/module.json", partial(_manifest, address)),
            web.get("/module.zip", partial(_zip, address)),
            web.get(PROOF_PATH, sign_in.prove),
            *(first_run_routes(guide) if guide else routes_when_off()),
        ]
    )
    return app


async def _healthy(_: web.Request) -> web.Response:
    return web.json_response(Health().model_dump(), headers=_HEALTH_HEADERS)


async def _starting(_: web.Request) -> web.Response:
    """Programs wait for a 200 from `/health` before they link, so that must mean that a link is accepted."""
    return web.json_response(Health().model_dump(), status=503, headers=_HEALTH_HEADERS | {"Retry-After": "1"})


async def _to_first_run(_: web.Request) -> web.Response:
    return web.Response(status=303, headers=HEADERS | {"Location": f".{PAGE_PATH}"})


async def _wait(_: web.Request) -> web.Response:
    response = refusal(503, "dashboard.first-run.wait")
    response.headers["Refresh"] = "1"
    return response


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
