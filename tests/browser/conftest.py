"""One Chromium for the run, and a fresh stand-in world for each test."""

from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.harness import Service, World
from tests.browser.harness.chromium import launch
from tests.browser.harness.service import LoginService, reserve_port

UNWATCHED_NETWORK = Path(__file__).parent / "harness" / "unwatched-network.cjs"


def pytest_collection_modifyitems(items):
    """Playwright belongs to one event loop, so the tests in this folder share the session's."""
    for item in items:
        if pytest_asyncio.is_async_test(item) and item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NODE_OPTIONS", f'--require "{UNWATCHED_NETWORK.as_posix()}"')
        playwright = await async_playwright().start()
    chromium = await launch(playwright)
    yield chromium
    await chromium.close()
    await playwright.stop()


@pytest.fixture
def link():
    """Parametrize `link` with "login" to have `service` sign in to the test's world instead of being dialled."""
    return "direct"


@pytest_asyncio.fixture(loop_scope="session")
async def service(tmp_path_factory, link):
    running = {"direct": Service, "login": LoginService}[link](tmp_path_factory.mktemp("home"))
    try:
        if link == "direct":
            await running.start()
        yield running
    finally:
        await running.close()


@pytest.fixture
def service_url(request, link):
    """The test's service if it is to be dialled, else a closed port: no page ever dials the module's default."""
    if "service" in request.fixturenames and link == "direct":
        yield request.getfixturevalue("service").url
    else:
        with reserve_port() as closed:
            yield f"ws://127.0.0.1:{closed.getsockname()[1]}"


@pytest.fixture
def login_service(request, link):
    return request.getfixturevalue("service") if link == "login" else None


@pytest_asyncio.fixture(loop_scope="session")
async def make_world(browser, service_url, login_service):
    worlds = []

    def make(**options):
        worlds.append(World(browser, service_url, **options))
        if login_service:
            login_service.serve(worlds[-1])
        return worlds[-1]

    yield make
    errors = [error for world in worlds for error in world.unexpected_errors()]
    for world in worlds:
        await world.close()
    if errors:
        pytest.fail("Errors on the pages:\n" + "\n".join(errors), pytrace=False)


@pytest.fixture
def generation():
    """Parametrize `generation` to run a test on v14 too."""
    return 13


@pytest.fixture
def world(make_world, generation):
    return make_world(generation=generation)
