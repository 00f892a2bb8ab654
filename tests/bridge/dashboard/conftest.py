import aiohttp
import pytest

from bridge.server import serving


@pytest.fixture
def announced():
    return []


@pytest.fixture
async def service(tmp_path, announced):
    async with serving(tmp_path, 0, announced.append) as running:
        yield running


@pytest.fixture
async def stranger(service):
    jar = aiohttp.CookieJar(unsafe=True)  # it would otherwise keep no cookie from an IP address
    async with aiohttp.ClientSession(f"http://127.0.0.1:{service.port}", cookie_jar=jar) as client:
        yield client


@pytest.fixture
async def gm(service, stranger):
    async with stranger.get("/", params={"key": service.sign_in.key}) as response:
        assert response.status == 200
    return stranger
