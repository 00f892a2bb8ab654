"""Runs the seeded fault tests with many more seeds than the test suite does. A failure names its seed."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

RUNS = {
    "nights": ("tests/simulation/test_game_nights.py", 2_000),
    "messages": ("tests/bridge/live/test_fuzz.py", 1_000),
    "browser": ("tests/browser/test_faults_seeded.py", 10),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", nargs="?", choices=RUNS, default="nights")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, help="how many seeds")
    arguments = parser.parse_args()
    path, usual_count = RUNS[arguments.run]
    return subprocess.call(
        [sys.executable, "-m", "pytest", "--quiet", "--maxfail=5", "--tb=short", path],
        cwd=Path(__file__).parent.parent,
        env={**os.environ, "STEALTH_BRIDGE_SEEDS": f"{arguments.first}:{arguments.count or usual_count}"},
    )


if __name__ == "__main__":
    sys.exit(main())
