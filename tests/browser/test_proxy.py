"""The service behind nginx with TLS, on a path of Foundry's own host, set up as the manual says."""

import asyncio
import re
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bridge.net.address import Address
from bridge.server import serving
from tests.browser.harness import World, dnd5e, until
from tests.browser.harness.service import reserve_port
from tests.browser.linking import reach

MANUAL = Path(__file__).parents[2] / "docs" / "hosts" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate site.crt;
        ssl_certificate_key site.key;
        {ours}
        {foundry}
    }}
}}
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def configure(folder, port, service_port, foundry_url):
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    foundry = block.replace("/stealth/", "/").replace("http://127.0.0.1:30770", foundry_url)
    ours = block.replace("30770", str(service_port))
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, ours=ours, foundry=foundry))
    request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout site.key -out site.crt"
    subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)


@asynccontextmanager
async def nginx(folder, port):
    process = await asyncio.create_subprocess_exec(NGINX, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr")
    try:
        await until(lambda: is_listening(port), "nginx to listen")
        yield
    finally:
        process.terminate()
        await process.wait()


class TrustingBrowser:
    """Accepts the certificate that the test has made."""

    def __init__(self, browser):
        self._browser = browser

    def new_context(self, **options):
        return self._browser.new_context(**options, ignore_https_errors=True)


@pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="nginx and openssl are not both installed")
async def test_a_world_and_the_dashboard_work_through_the_proxy(browser, tmp_path):
    with reserve_port() as reserved:
        port = reserved.getsockname()[1]
    site = f"https://localhost:{port}"
    async with serving(tmp_path, 0, lambda line: None, Address(public_url=f"{site}/stealth")) as service:
        world = World(TrustingBrowser(browser), service.url)
        try:
            world.scene("Cellar", light="dim")
            world.token("Ranger", (2, 2), owner="ann", system=dnd5e(wis=18))
            goblin = world.token("Goblin", (6, 2), stealth={"sneak": {"id": "first", "result": 12}})
            configure(tmp_path, port, service.port, await world.start())
            async with nginx(tmp_path, port):
                world.url = site
                gm, ann = await world.join("gm"), await world.join("ann")
                assert not await ann.draws(goblin)
                await gm.chat(f"/stealth pair {service.codes.code} {service.url}")
                await reach(gm, "leading")
                await ann.wait_until_drawn(goblin)

                status = "async (path) => (await fetch(path)).status"
                world.expect_error("401")
                assert await ann.js(status, "/stealth/dashboard/setup") == 401
                manifest = await ann.js("async () => (await fetch('/stealth/module.json')).json()")
                assert manifest["download"] == f"{site}/stealth/module.zip"

                dashboard = await gm.raw.context.new_page()
                await dashboard.goto(service.dashboard_url)
                await dashboard.get_by_text("Goblin").first.wait_for(state="attached")
                [cookie] = [each for each in await gm.raw.context.cookies() if "stealth-bridge" in each["name"]]
                assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/stealth", True, True)
                assert world.unexpected_errors() == []
        finally:
            await world.close()
