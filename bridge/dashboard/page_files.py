"""Serves the pages' own files. It imports no rules, since the first run's page must not wait for them."""

import asyncio
from collections.abc import Iterable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bridge import MODULE_FOLDER
from bridge.dashboard.signin import HEADERS

# Not left to `mimetypes`, which on Windows repeats whatever the registry says.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".mjs": "text/javascript", ".svg": "image/svg+xml"}
_SHARED_WITH_THE_MODULE = ("phrase.mjs", "catalogue.mjs", "modifiers.mjs")


def serving_files(files: Iterable[Path]) -> Handler:
    """Answers with the file that the route's `name` names, or with `index.html`."""
    by_name = {file.name: file for file in files if file.suffix in _CONTENT_TYPES}

    async def serve(request: web.Request) -> web.Response:
        file = by_name.get(request.match_info.get("name", "index.html"))
        if file is None:
            raise web.HTTPNotFound
        body = await asyncio.to_thread(file.read_bytes)
        return web.Response(body=body, content_type=_CONTENT_TYPES[file.suffix], charset="utf-8", headers=HEADERS)

    return serve


def serving_the_dashboards_files() -> Handler:
    shared = (MODULE_FOLDER / "scripts" / "core" / name for name in _SHARED_WITH_THE_MODULE)
    return serving_files([*Path(__file__).with_name("static").iterdir(), *shared])
