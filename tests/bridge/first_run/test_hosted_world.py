"""The login link, started from the first run's page."""

import json
import logging

import pytest

from bridge.net.login.site import Site
from tests.bridge.login.hosting import Host
from tests.browser.harness.service import PASSWORD


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path / "unused")
    host.user("deputy", role=3, password=PASSWORD)
    await host.start()
    yield host
    await host.close()


async def test_the_page_has_the_guards_of_the_command(visit, host, tmp_path, monkeypatch):
    async def log_in(**changes):
        return await visit.post("login", **{"url": host.url, "user": "Stealth", "password": PASSWORD, **changes})

    assert await log_in(password="") == "login.empty-password"
    assert await log_in(user=" ") == "dashboard.first-run.login.no-name"
    assert await log_in(url=host.url.replace("//", "//me:secret@")) == "login.bad-url"
    missing = {"url": host.url.replace("http", "https"), "certificate": str(tmp_path / "none.pem")}
    assert await log_in(**missing) == "login.bad-certificate-file"
    monkeypatch.setattr(Site, "exposes_password", True)  # as if it were on another computer
    assert await log_in() == "login.unencrypted"
    assert (await visit.state())["login"] is None

    await visit.become_ready()
    for changes, code in (
        ({"password": "wrong"}, "login.wrong-password"),
        ({"user": "deputy"}, "login.gm-account"),
        ({"url": f"{host.url}/elsewhere"}, "dashboard.first-run.login.not-foundry"),
    ):
        assert await log_in(acceptsUnencrypted=True, **changes) is None
        assert (await visit.login_reaches("signed-out"))["trouble"]["code"] == code
    assert not (visit.home / "first-run.json").exists()


async def test_it_waits_for_the_kernel_pairs_and_remembers_all_but_the_password(visit, host, caplog, capsys):
    caplog.set_level(logging.INFO)
    assert await visit.post("login", url=host.url, user="Stealth", password="wrong") is None
    assert (await visit.login_reaches("signed-out"))["trouble"]["code"] == "login.wrong-password"
    assert await visit.post("login", url=f"{host.url}/game", user="Stealth", password=PASSWORD) is None
    assert (await visit.state())["login"]["stage"] == "signing-in"
    await visit.become_ready()
    await visit.login_reaches("signed-in")
    code, address = (await visit.state())["pairingWords"].split()
    assert address == f"user:{host.account}"
    tab = await host.tab("gm")
    await tab.hello(code=code)
    assert "token" in await tab.next()
    assert (state := await visit.state())["isSetUp"]
    assert [line.args for line in visit.announced] == [{"code": state["pairingWords"]}]
    assert await visit.post("login", url=None, user="Stealth", password=PASSWORD) == "dashboard.first-run.unreadable"

    await visit.restart()
    after = await visit.state()
    assert not after["isSetUp"]
    assert [after["login"][each] for each in ("stage", "url", "user")] == ["signed-out", host.url, "Stealth"]
    kept = [file.read_text("utf-8") for file in visit.home.iterdir()]
    assert "correct horse" not in "".join([*kept, json.dumps(state), caplog.text, *capsys.readouterr()])
    assert await visit.post("logout") is None
    await visit.restart()
    assert ((state := await visit.state())["login"], state["isSetUp"]) == (None, True)
