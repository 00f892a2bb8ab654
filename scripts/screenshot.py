"""Makes the README's picture, docs/pictures/dashboard.png: the real dashboard, at its sample table.

Run it from the repository's root: python scripts/screenshot.py
"""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from bridge.server import serving
from tests.browser.harness.chromium import launch

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "dashboard.png"
# The page draws a frame or two after it hears from the service.
SETTLE_SECONDS = 1


async def main(home: Path) -> None:
    async with serving(home, 0, lambda _: None) as service, async_playwright() as playwright:
        browser = await launch(playwright)
        page = await browser.new_page(viewport={"width": 1440, "height": 1000}, color_scheme="dark", locale="en-GB")
        await page.goto(service.dashboard_url)
        await page.wait_for_selector("#pair-sum")
        await asyncio.sleep(SETTLE_SECONDS)
        await page.wait_for_selector("#lighting[hidden]", state="attached")
        # A noise behind the captain, for its spread and its card.
        await page.click("#noise")
        await page.click("#noise-speech")
        for key in [*["ArrowRight"] * 13, *["ArrowDown"] * 2, "Enter"]:
            await page.keyboard.press(key)
        await page.wait_for_selector("#cards [data-action=look]")
        await page.mouse.move(0, 0)
        await page.locator("#map").blur()
        await asyncio.sleep(SETTLE_SECONDS)
        await page.screenshot(path=PICTURE)
        await browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1024} kB")
