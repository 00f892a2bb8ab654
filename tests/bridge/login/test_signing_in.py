"""Getting into a world, failing to, and staying in."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.errors import InputError
from bridge.net.login.site import read_site
from bridge.protocol.wording import word
from tests.browser.harness import until
from tests.browser.harness.service import FIRST_START, PASSWORD, reserve_port

both_versions = pytest.mark.parametrize("generation", [13, 14])


async def refusal(attempt):
    with pytest.raises(InputError) as raised:
        await asyncio.wait_for(attempt, 60)
    assert all("{" not in word(raised.value.line, language) for language in ("en", "ru"))
    return word(raised.value.line)


@pytest.mark.parametrize(
    ("typed", "url", "exposes_password"),
    [
        ("https://Foundry.example:443/vtt/game?x=1", "https://foundry.example/vtt", False),
        (" http://192.0.2.1:30000/join/ ", "http://192.0.2.1:30000", True),
        ("http://[::1]:30000/", "http://[::1]:30000", False),
        ("http://localhost/a/b", "http://localhost/a/b", False),
        ("https://пример.example", "https://xn--e1afmkfd.example", False),
    ],
)
def test_an_address_is_read_as_a_browser_shows_it(typed, url, exposes_password):
    site = read_site(typed)
    assert (site.url, site.exposes_password) == (url, exposes_password)


@pytest.mark.parametrize("typed", ["", "foundry.example:30000", "ftp://x", "http://x:port", "http://me:secret@x"])
def test_a_bad_address_is_refused_without_being_repeated(typed):
    with pytest.raises(InputError) as raised:
        read_site(typed)
    assert (raised.value.line.code, raised.value.line.args) == ("login.bad-url", {})


@both_versions
async def test_it_signs_in_under_a_route_prefix_and_tells_each_failure_apart(host):
    host.prefix = "vtt"
    host.user("deputy", role=3, password=PASSWORD)
    url = await host.start()
    assert "password of “Stealth” is wrong" in await refusal(host.link(password="wrong"))
    assert "no user “Stelth”" in await refusal(host.link(name="Stelth"))
    assert "is a GM account" in await refusal(host.link(name="deputy"))
    await host.control("showRoles")
    assert "is a GM account" in await refusal(host.link(name="deputy", password="never sent"))
    assert "is not Foundry" in await refusal(host.link(url.removesuffix("/vtt")))
    assert "does not speak HTTPS" in await refusal(host.link(url.replace("http", "https")))
    with reserve_port() as closed:
        assert "does not answer" in await refusal(host.link(f"http://127.0.0.1:{closed.getsockname()[1]}"))
    await host.set_running(False)
    assert "no world running" in await refusal(host.link())
    await host.set_running(True)
    await host.connect(url=f"{url}/game", name="stealth")
    assert host.joins == [host.account]


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ({"text": "<h1>My blog</h1>"}, "is not Foundry"),
        ({"text": '{"status": "fine"}'}, "is not Foundry"),
        ({"status": 302, "headers": {"Location": "/sign-in"}}, "is not Foundry"),
        ({"status": 301, "headers": {"Location": "/new/api/status"}}, "on to /new"),
        ({"status": 502}, "does not answer"),
    ],
)
async def test_a_server_that_is_not_foundry_is_asked_nothing_more(host, answer, told):
    asked = []

    async def handle(request):
        asked.append(request.path)
        return web.Response(**answer)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle)
    async with TestServer(app) as server:
        assert told in await refusal(host.link(str(server.make_url("/"))))
    assert asked == ["/api/status"]


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
@both_versions
async def test_https_works_with_a_trusted_certificate_and_with_no_other(host, tmp_path):
    key, cert = tmp_path / "key.pem", tmp_path / "cert.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=standin -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), "-keyout", key, "-out", cert]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    await host.start()
    url = f"https://127.0.0.1:{await host.control('secure', {'key': key.read_text(), 'cert': cert.read_text()})}"
    assert "is not trusted" in await refusal(host.link(url))
    with pytest.raises(InputError, match="bad-certificate-file"):
        read_site(url, key)
    await host.connect(url=url, certificate=cert)
    assert await (await host.paired_tab("gm")).is_answered()


@both_versions
async def test_it_comes_back_after_a_cut_and_after_the_world_restarts(host):
    await host.connect()
    token = (await host.paired_tab("gm")).token
    await host.cut("Stealth")
    await until(lambda: len(host.joins) == 2)
    assert not host.sessions.open
    await host.control("shutDown")
    await until(lambda: len(host.interruptions) == 2)
    await host.set_running(True)
    await until(lambda: len(host.joins) == 3)
    assert host.interruptions == ["login.lost", "login.no-world"]
    tab = await host.tab("gm")
    await tab.hello(token=token)
    assert (await tab.next())["type"] == "welcome"


async def test_it_answers_the_servers_heartbeat(host):
    await host.start()
    await host.control("heartbeat", {"pingInterval": 20, "pingTimeout": 15_000})
    await host.connect()

    async def has_answered_often():
        return await host.control("pongs", host.account) >= 3

    await until(has_answered_often)
    assert host.interruptions == []


@pytest.mark.parametrize(
    ("password", "told"), [("not it", "is wrong"), ("", "needs a password"), (None, "STEALTH_BRIDGE_PASSWORD")]
)
async def test_the_command_fails_with_one_line_that_holds_no_password(host, tmp_path, password, told):
    variables = {name: value for name, value in os.environ.items() if name != "STEALTH_BRIDGE_PASSWORD"}
    variables |= {"STEALTH_BRIDGE_HOME": str(tmp_path)}
    variables |= {} if password is None else {"STEALTH_BRIDGE_PASSWORD": password}
    words = ["--language", "en", "connect", await host.start(), "--user", "Stealth", "--port", "0"]
    command = [sys.executable, "-m", "bridge", *words]
    done = await asyncio.to_thread(
        subprocess.run, command, env=variables, input="", capture_output=True, encoding="utf-8"
    )
    [line] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, told in line, "not it" in line) == (2, True, False)


async def test_the_command_asks_for_the_password_unseen_and_stops_on_ctrl_c(host, tmp_path):
    terminal, its_end = pytest.importorskip("pty", reason="Windows has no pseudo-terminals").openpty()
    variables = {name: value for name, value in os.environ.items() if name != "STEALTH_BRIDGE_PASSWORD"}
    variables |= {"STEALTH_BRIDGE_HOME": str(tmp_path), "PYTHONUTF8": "1"}
    words = ["--language", "en", "connect", await host.start(), "--user", "Stealth", "--port", "0"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bridge", *words),
        env=variables,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a suite run in the background ignores it
        **streams,
    )
    shown = bytearray()
    asyncio.get_running_loop().add_reader(terminal, lambda: shown.extend(os.read(terminal, 4096)))
    try:
        await until(lambda: b"password of Stealth" in shown, patience=FIRST_START)
        os.write(terminal, f"{PASSWORD}\n".encode())
        await until(lambda: b"Ctrl-C" in shown, patience=FIRST_START)
        process.send_signal(signal.SIGINT)
        assert await process.wait() == 0
        await until(lambda: b"Stopped." in shown)
    finally:
        if process.returncode is None:
            process.kill()
        asyncio.get_running_loop().remove_reader(terminal)
        os.close(terminal)
        os.close(its_end)
    assert f" user:{host.account}" in shown.decode()
    assert not any(unwanted in shown.decode() for unwanted in (PASSWORD, "Traceback", "ERROR"))
