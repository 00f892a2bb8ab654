"""Runs `stealth-bridge` from a checkout, installing it first if need be. Its arguments are passed on.

With none, it runs the service and opens the dashboard.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from environment import PYTHON, prepare


def main() -> int:
    prepare()
    command = [str(PYTHON), "-m", "bridge", *(sys.argv[1:] or ["serve", "--open"])]
    os.environ["STEALTH_BRIDGE_STARTED_AS"] = subprocess.list2cmdline([Path(sys.orig_argv[0]).name, sys.argv[0]])
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both processes. The service stops by itself, and this one waits for that.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
