"""The dashboard's page, its two sockets, and the reading of a dropped file."""

import asyncio
import secrets
from pathlib import Path

from aiohttp import web

from bridge import MODULE_FOLDER
from bridge.dashboard.messages import FileRead, FileRefused, SampleWelcomeMessage, Setup
from bridge.dashboard.signin import HEADERS
from bridge.dashboard.timeline import SessionsWithTimelines
from bridge.dashboard.viewer import Viewer
from bridge.errors import InputError
from bridge.limits import MAX_FILE_BYTES
from bridge.net.gate import read_hello
from bridge.net.websocket import accept, converse
from bridge.protocol.outgoing import WelcomeMessage, as_json
from bridge.protocol.wording import LANGUAGES, phrases
from bridge.reading.files import scene_documents
from bridge.reading.scene_reader import read_scene
from rules.sets import DEFAULT_RULES, RULE_SETS

STATIC = Path(__file__).with_name("static")
# Not left to `mimetypes`, which on Windows repeats whatever the registry says.
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".mjs": "text/javascript", ".svg": "image/svg+xml"}
SHARED_WITH_THE_MODULE = [MODULE_FOLDER / "scripts" / "core" / "phrase.mjs"]
MAX_WISH_BYTES = 64 * 1024


class Dashboard:
    """Serves the page, and holds the sample worlds and the sockets of the open dashboards."""

    def __init__(self, worlds: SessionsWithTimelines) -> None:
        self._worlds = worlds
        self._samples = SessionsWithTimelines(lambda _: None)
        self._sockets: set[web.WebSocketResponse] = set()
        self._reading = asyncio.Lock()
        self._files = {
            file.name: file for file in (*STATIC.iterdir(), *SHARED_WITH_THE_MODULE) if file.suffix in CONTENT_TYPES
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._file),
            web.get("/dashboard/static/{name}", self._file),
            web.get("/dashboard/setup", _setup),
            web.get("/dashboard/watch", self._watch),
            web.get("/dashboard/sample", self._sample),
            web.post("/dashboard/read", self._read),
        ]

    async def close(self) -> None:
        # A page that has stopped reading would never let its socket drain.
        await asyncio.gather(self._samples.close_all(), *(socket.close(drain=False) for socket in self._sockets))

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info.get("name", "index.html"))
        if file is None:
            raise web.HTTPNotFound
        body = await asyncio.to_thread(file.read_bytes)
        return web.Response(body=body, content_type=CONTENT_TYPES[file.suffix], charset="utf-8", headers=HEADERS)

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
            data = bytearray()
            async for chunk in request.content.iter_any():
                data += chunk
                if len(data) > MAX_FILE_BYTES:
                    break
            try:
                return _json(await asyncio.to_thread(_scenes, data))
            except InputError as error:
                return _json(as_json(FileRefused(line=error.line)), status=400)


async def _setup(_: web.Request) -> web.Response:
    words = {language: phrases(language) for language in LANGUAGES}
    return _json(as_json(Setup(words=words, rule_sets=list(RULE_SETS), default_rules=DEFAULT_RULES)))


def _scenes(data: bytearray) -> bytes:
    documents = scene_documents(bytes(data))
    for document in documents:
        read_scene(document)  # so that a scene that cannot be played is refused before it replaces one that can
    return as_json(FileRead(scenes=documents))


def _json(body: bytes, status: int = 200) -> web.Response:
    return web.Response(body=body, status=status, content_type="application/json", headers=HEADERS)
