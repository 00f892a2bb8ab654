import json
import shutil

import pytest

from tests.browser.harness import Service
from tests.browser.harness.forking import run_command
from tests.released.replay import FIXTURES


@pytest.fixture
def home(tmp_path):
    """The service's folder, with the pairing that the release stored."""
    shutil.copy(FIXTURES / "pairings.json", tmp_path)
    return tmp_path


@pytest.fixture
async def service(home):
    running = Service(home)
    try:
        await running.start()
        yield running
    finally:
        await running.close()


@pytest.fixture
def command_line(home):
    def run(*arguments, stdin=None):
        variables = {"STEALTH_BRIDGE_HOME": str(home)}
        status, output, errors = run_command(
            ["--language", "en", *arguments], variables, home, json.dumps(stdin).encode()
        )
        assert status == 0, errors
        return output

    return run
