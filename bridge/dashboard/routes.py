"""The dashboard's page, its two sockets, the reading of a dropped file, and the kept rehearsal."""

import asyncio
import secrets
from pathlib import Path

from aiohttp import web

from bridge.dashboard.messages import FileRead, FileRefused, PicturesMissing, SampleWelcomeMessage, Setup
from bridge.dashboard.page_files import serving_the_dashboards_files
from bridge.dashboard.rehearsal import PICTURE_ID, MissingPicturesError, OvertakenError, Rehearsal
from bridge.dashboard.signin import HEADERS
from bridge.dashboard.timeline import SessionsWithTimelines
from bridge.dashboard.viewer import Viewer
from bridge.errors import InputError, LimitError
from bridge.limits import MAX_FILE_BYTES, MAX_REHEARSAL_BYTES
from bridge.net.gate import read_hello
from bridge.net.websocket import accept, converse
from bridge.protocol.outgoing import WelcomeMessage, as_json
from bridge.protocol.wording import LANGUAGES, phrases
from bridge.reading.files import scene_documents
from bridge.reading.scene_reader import read_scene
from rules.model.lines import say
from rules.sets import DEFAULT_RULES, RULE_SETS

MAX_WISH_BYTES = 64 * 1024
REVISION = "Rehearsal-Revision"  # not ETag, which a proxy that compresses may change


class Dashboard:
    """Serves the page, and holds the sample worlds and the sockets of the open dashboards."""

    def __init__(self, worlds: SessionsWithTimelines, home: Path) -> None:
        self._rehearsal = Rehearsal(home)
        self._worlds = worlds
        self._samples = SessionsWithTimelines(lambda _: None)
        self._sockets: set[web.WebSocketResponse] = set()
        self._reading = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        files = serving_the_dashboards_files()
        return [
            web.get("/", files),
            web.get("/dashboard/static/{name}", files),
            web.get("/dashboard/setup", _setup),
            web.get("/dashboard/watch", self._watch),
            web.get("/dashboard/sample", self._sample),
            web.post("/dashboard/read", self._read),
            web.get("/dashboard/rehearsal", self._kept),
            web.put("/dashboard/rehearsal", self._keep),
            web.get(f"/dashboard/rehearsal/{{picture:{PICTURE_ID}}}", self._kept_picture),
            web.put(f"/dashboard/rehearsal/{{picture:{PICTURE_ID}}}", self._keep_picture),
        ]

    async def close(self) -> None:
        # A page that has stopped reading would never let its socket drain.
        await asyncio.gather(self._samples.close_all(), *(socket.close(drain=False) for socket in self._sockets))

    async def _watch(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=MAX_WISH_BYTES, compress=False, timeout=2)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await Viewer(socket, self._worlds, self._samples).run()
        finally:
            self._sockets.discard(socket)
        return socket

    async def _sample(self, request: web.Request) -> web.WebSocketResponse:
        """The module's link, with the sign-in in place of a pairing."""
        socket, key = await accept(request), f"sample-{secrets.token_hex(8)}"

        async def admit() -> tuple[str, WelcomeMessage]:
            await read_hello(socket.read)
            return key, SampleWelcomeMessage(table=key)

        try:
            await converse(socket, self._samples, admit())
        finally:
            self._samples.timelines.pop(key, None)
        return socket

    async def _read(self, request: web.Request) -> web.Response:
        async with self._reading:  # a file can take a great deal of memory
            data = await _body(request, MAX_FILE_BYTES)
            try:
                return _json(await asyncio.to_thread(_scenes, data))
            except InputError as error:
                return _refusal(error)

    async def _kept(self, request: web.Request) -> web.Response:
        """Gives no content where there is none, or where the page has this revision."""
        try:
            content, revision = await asyncio.to_thread(self._rehearsal.read)
        except InputError as error:
            return _refusal(error)
        response = _json(content) if revision not in ("", request.headers.get(REVISION)) else _done()
        response.headers[REVISION] = revision
        return response

    async def _keep(self, request: web.Request) -> web.Response:
        try:
            content, replaces = await _body_to_keep(request), request.headers.get(REVISION, "")
            revision = await asyncio.to_thread(self._rehearsal.write, content, replaces)
        except InputError as error:
            return _refusal(error)
        except MissingPicturesError as error:
            return _json(as_json(PicturesMissing(missing=error.ids)), status=424)
        except OvertakenError:
            raise web.HTTPConflict from None
        except ValueError:
            raise web.HTTPUnprocessableEntity from None
        response = _done()
        response.headers[REVISION] = revision
        return response

    async def _kept_picture(self, request: web.Request) -> web.Response:
        content = await asyncio.to_thread(self._rehearsal.picture, request.match_info["picture"])
        if content is None:
            raise web.HTTPNotFound
        return web.Response(body=content, content_type="application/octet-stream", headers=HEADERS)

    async def _keep_picture(self, request: web.Request) -> web.Response:
        try:
            content = await _body_to_keep(request)
            await asyncio.to_thread(self._rehearsal.add_picture, request.match_info["picture"], content)
        except InputError as error:
            return _refusal(error)
        return _done()


async def _setup(_: web.Request) -> web.Response:
    words = {language: phrases(language) for language in LANGUAGES}
    return _json(as_json(Setup(words=words, rule_sets=list(RULE_SETS), default_rules=DEFAULT_RULES)))


async def _body(request: web.Request, limit: int) -> bytearray:
    """Stops as soon as it is past the limit."""
    data = bytearray()
    async for chunk in request.content.iter_any():
        data += chunk
        if len(data) > limit:
            break
    return data


async def _body_to_keep(request: web.Request) -> bytes:
    data = await _body(request, MAX_REHEARSAL_BYTES)
    if len(data) > MAX_REHEARSAL_BYTES:
        raise LimitError(say("dashboard.keeping.too-large", limit=MAX_REHEARSAL_BYTES // 2**20))
    return bytes(data)


def _scenes(data: bytearray) -> bytes:
    documents = scene_documents(bytes(data))
    for document in documents:
        read_scene(document)  # so that a scene that cannot be played is refused before it replaces one that can
    return as_json(FileRead(scenes=documents))


def _refusal(error: InputError) -> web.Response:
    return _json(as_json(FileRefused(line=error.line)), status=400)


def _done() -> web.Response:
    return web.Response(status=204, headers=HEADERS)


def _json(body: bytes, status: int = 200) -> web.Response:
    return web.Response(body=body, status=status, content_type="application/json", headers=HEADERS)
