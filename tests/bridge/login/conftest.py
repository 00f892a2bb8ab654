import pytest

from tests.bridge.login.hosting import Host


@pytest.fixture
def generation():
    return 13


@pytest.fixture
async def host(tmp_path, generation):
    host = Host(tmp_path, generation=generation)
    yield host
    await host.close()
