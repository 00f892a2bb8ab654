"""Which seeds the seeded fault tests run: a few, or as many as scripts/simulate.py asks for."""

import os


def seeds(usual):
    first, count = map(int, os.environ.get("STEALTH_BRIDGE_SEEDS", f"0:{usual}").split(":"))
    return range(first, first + count)
