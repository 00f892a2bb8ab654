"""The first run's page and its requests. They write files and dial out, so they are never among the open routes."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from pydantic import ValidationError

from bridge.dashboard.page_files import serving_files, serving_the_dashboards_files
from bridge.dashboard.signin import HEADERS, refusal
from bridge.errors import InputError
from bridge.first_run.guide import Guide
from bridge.first_run.messages import Failure, InstallWish, LoginWish
from bridge.protocol.outgoing import Outgoing, as_json
from bridge.protocol.wording import LANGUAGES, phrases
from bridge.reading.fields import Model
from rules.model.lines import say

Wish = TypeVar("Wish", bound=Model)

PAGE_PATH = "/first-run"


def first_run_routes(guide: Guide) -> list[web.RouteDef]:
    async def state(request: web.Request) -> web.Response:
        return _json(await guide.state(is_thorough="thorough" in request.query))

    async def install(request: web.Request) -> None:
        await asyncio.to_thread(guide.module.install, await _read(request, InstallWish))

    async def log_in(request: web.Request) -> None:
        await guide.login.start(await _read(request, LoginWish))

    async def log_out(_: web.Request) -> None:
        await guide.login.forget()

    async def answer(act: Callable[[web.Request], Awaitable[None]], request: web.Request) -> web.Response:
        try:
            await act(request)
        except InputError as error:
            return _json(Failure(line=error.line), status=400)
        return await state(request)

    files = serving_files(Path(__file__).with_name("static").iterdir())
    return [
        web.get(PAGE_PATH, files),
        web.get(f"{PAGE_PATH}/static/{{name}}", files),
        web.get(f"{PAGE_PATH}/state", state),
        web.post(f"{PAGE_PATH}/install", partial(answer, install)),
        web.post(f"{PAGE_PATH}/login", partial(answer, log_in)),
        web.post(f"{PAGE_PATH}/logout", partial(answer, log_out)),
    ]


def routes_when_off() -> list[web.RouteDef]:
    async def refuse(_: web.Request) -> web.Response:
        return refusal(404, "dashboard.first-run.off")

    return [web.route("*", PAGE_PATH + "{rest:.*}", refuse)]


def stand_ins_for_the_dashboard() -> list[web.RouteDef]:
    """The files and words that the page borrows from the dashboard, whose own routes need the rules."""

    async def words(_: web.Request) -> web.Response:
        return web.json_response({"words": {each: phrases(each) for each in LANGUAGES}}, headers=HEADERS)

    return [web.get("/dashboard/static/{name}", serving_the_dashboards_files()), web.get("/dashboard/setup", words)]


async def _read(request: web.Request, kind: type[Wish]) -> Wish:
    try:
        return kind.model_validate_json(await request.read())
    except (ValidationError, web.HTTPRequestEntityTooLarge):
        # Pydantic's error quotes the input, password and all.
        raise InputError(say("dashboard.first-run.unreadable")) from None


def _json(message: Outgoing, status: int = 200) -> web.Response:
    return web.Response(body=as_json(message), status=status, content_type="application/json", headers=HEADERS)
