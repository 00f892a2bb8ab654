"""`serve --open`, as processes of their own, with a script in the browser's place."""

import asyncio
import json
import re
import sys

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge import VERSION
from bridge.cli import running_service
from bridge.errors import InputError
from tests.browser.harness import until
from tests.browser.harness.forking import start_command
from tests.browser.harness.service import FIRST_START, reserve_port

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the browser is a shell script")
STALE = {"key": "stale-key", "landing_url": "http://127.0.0.1/first-run"}


@pytest.fixture
def start(tmp_path):
    browser, processes = tmp_path / "browser", []
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path}/opened"\n')
    browser.chmod(0o700)
    (tmp_path / "opened").touch()
    variables = {"BROWSER": str(browser), "STEALTH_BRIDGE_HOME": str(tmp_path), "LC_ALL": "C"}

    def start(port, *options):
        log = tmp_path / f"log{len(processes)}"
        log.touch()
        processes.append(start_command(["serve", "--port", str(port), *options], variables, tmp_path, log))
        processes[-1].said = log.read_text
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.join()


def free_port():
    with reserve_port() as reserved:
        return reserved.getsockname()[1]


def opened(folder):
    return (folder / "opened").read_text().split()


async def ends(process):
    await asyncio.to_thread(process.join, FIRST_START)
    return process.exitcode


async def landing(url):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http, http.get(url) as response:
        return response.status, response.url.path_qs


async def test_two_starts_at_once_over_a_stale_card_give_one_service_and_two_pages(start, tmp_path):
    port = free_port()
    card = tmp_path / f"running-{port}.json"
    card.write_text(json.dumps(STALE))
    both = [start(port, "--open"), start(port, "--open")]
    [second] = await until(lambda: [each for each in both if not each.is_alive()], patience=FIRST_START)
    [first] = [each for each in both if each is not second]
    assert (second.exitcode, "running already" in second.said(), "ort " in second.said()) == (0, True, False)
    await until(lambda: "/stealth pair" in first.said() and len(opened(tmp_path)) == 2, patience=FIRST_START)
    assert [await landing(url) for url in opened(tmp_path)] == [(200, "/first-run")] * 2
    printed = re.findall(r"http://\S+key=\w+", first.said() + second.said())
    assert [await landing(url) for url in printed] == [(200, "/first-run")] * 3
    assert json.loads(card.read_bytes())["key"] not in "".join(opened(tmp_path))
    assert card.stat().st_mode & 0o777 == 0o600
    first.terminate()
    assert (await ends(first), card.exists(), first.said().splitlines()[-1]) == (0, False, "Stopped.")


async def test_plain_serve_opens_nothing_and_can_be_opened_later(start, tmp_path):
    first = start(port := free_port(), "--host", "0.0.0.0")
    await until(lambda: "/stealth pair" in first.said(), patience=FIRST_START)
    assert (await ends(start(port)), opened(tmp_path)) == (2, [])
    assert await ends(start(port, "--open")) == 0
    assert [await landing(url) for url in opened(tmp_path)] == [(200, "/")]


async def test_whatever_else_has_the_port_is_named_and_is_told_no_secret(start, tmp_path, monkeypatch):
    heard, health = [], {}

    async def answer(request):
        heard.append(f"{request.path_qs} {request.headers}")
        return web.json_response(health) if health else web.Response(text="<h1>Hello")

    app = web.Application()
    app.add_routes([web.get("/{path:.*}", answer)])
    async with TestServer(app, host="127.0.0.1") as other:
        (tmp_path / f"running-{other.port}.json").write_text(json.dumps(STALE))
        process = start(other.port, "--open")
        assert (await ends(process), opened(tmp_path)) == (2, [])
        assert process.said().startswith(f"Another program has port {other.port}.")
        monkeypatch.setattr(running_service, "TRIES", 2)
        for version, code in (("0.1.0", "serve.other-version"), (VERSION, "serve.not-ours")):
            health.update(service="stealth-bridge", version=version)
            with pytest.raises(InputError, match=code):
                await running_service.find_running(tmp_path, "127.0.0.1", other.port)
    assert "challenge" in heard[-1]
    assert STALE["key"] not in "".join(heard)
