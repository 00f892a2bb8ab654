import io
import json
import re
import zipfile

import aiohttp
import pytest

CLOSED = ["/", "/dashboard/static/main.mjs", "/dashboard/setup", "/dashboard/watch", "/dashboard/sample", "/other"]


async def status(client, path, method="GET", **options):
    async with client.request(method, path, **options) as response:
        return response.status


async def test_every_route_but_the_open_ones_needs_the_sign_in(stranger):
    assert [await status(stranger, path) for path in CLOSED] == [401] * len(CLOSED)
    assert await status(stranger, "/dashboard/read", "POST", data=b"{}") == 401
    assert [await status(stranger, path) for path in ("/health", "/module.json", "/module.zip")] == [200] * 3


async def test_a_wrong_key_or_cookie_is_told_how_to_sign_in(stranger, service):
    for key in ("", "0" * 32, "ключ"):
        async with stranger.get("/", params={"key": key}) as response:
            assert response.status == 401
            assert "open the link" in await response.text()
    assert await status(stranger, "/", cookies={f"stealth-bridge-{service.port}": service.sign_in.key}) == 401


async def test_the_printed_link_is_exchanged_for_a_cookie_that_scripts_cannot_read(stranger, service):
    assert not re.search(r"[A-Z2-9]{3}-[A-Z2-9]{3}", service.dashboard_url)
    async with stranger.get(service.dashboard_url, allow_redirects=False) as response:
        assert (response.status, response.headers["Location"]) == (303, "./")
        assert set(response.headers["Set-Cookie"].split("; ")[1:]) == {"HttpOnly", "SameSite=Strict"}
    async with stranger.get("/") as response:
        assert response.status == 200
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")


async def test_a_signed_in_browser_is_refused_under_another_host_or_from_another_origin(gm, service):
    for host in (f"table.example:{service.port}", "localhost.example", "[::1"):
        assert await status(gm, "/", headers={"Host": host}) == 403
    assert await status(gm, "/", headers={"Host": "localhost:port"}) in (401, 403)
    for origin in ("http://table.example", f"http://127.0.0.1:{service.port + 1}", "null"):
        assert await status(gm, "/dashboard/read", "POST", headers={"Origin": origin}) == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await gm.ws_connect("/dashboard/watch", origin=origin)
    assert await status(gm, "/", headers={"Origin": f"http://127.0.0.1:{service.port}"}) == 200


async def test_only_the_pages_own_files_are_served(gm):
    for name in ("..%2Fsignin.py", "signin.py", "nothing.mjs"):
        assert await status(gm, f"/dashboard/static/{name}") == 404


async def test_the_manifest_names_a_zip_that_holds_the_same_manifest(stranger, service):
    manifest = await (await stranger.get("/module.json")).json()
    assert manifest["download"] == f"http://127.0.0.1:{service.port}/module.zip"
    archive = zipfile.ZipFile(io.BytesIO(await (await stranger.get("/module.zip")).read()))
    assert json.loads(archive.read("module.json")) == manifest
