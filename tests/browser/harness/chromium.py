"""Finds and starts Chromium."""

import os
import shutil

# The headless shell comes first: a page costs about half of what it does in the full browser.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--enable-unsafe-swiftshader",
    # With no graphics card, plain software drawing is far cheaper than an emulated one. WebGL still works.
    "--disable-accelerated-2d-canvas",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
]


async def launch(playwright):
    """With no Chromium named or on the path, it is Playwright's own."""
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    executable = os.environ.get("STEALTH_BRIDGE_CHROMIUM") or on_path
    return await playwright.chromium.launch(executable_path=executable, args=FLAGS)
