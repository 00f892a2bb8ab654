import json
import os
import subprocess
import sys

import pytest

from bridge.server import serving


@pytest.fixture
async def service(tmp_path):
    """The real server, in this process."""
    async with serving(tmp_path, 0, lambda line: None) as running:
        yield running


@pytest.fixture
def command_line(tmp_path):
    """Runs the real command in a process of its own, in English, with a home of its own."""

    def run(*arguments, stdin=b"", **variables):
        environment = {**os.environ, "LC_ALL": "C", "STEALTH_BRIDGE_HOME": str(tmp_path / "home"), **variables}
        command = [sys.executable, "-m", "bridge", *map(str, arguments)]
        data = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
        done = subprocess.run(command, input=data, capture_output=True, env=environment, cwd=tmp_path)
        return done.returncode, *(each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))

    return run
