"""Makes docs/pictures/first-run.png: the real set-up page, with the usual port and a folder as on Windows.

Run it from the repository's root: python scripts/first_run_picture.py
"""

import asyncio
import os
import tempfile
from pathlib import Path

from playwright.async_api import Route, async_playwright

from bridge.server import serving
from tests.browser.harness.chromium import launch

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "first-run.png"


async def as_on_windows(route: Route) -> None:
    state = await (await route.fetch()).json()
    state["module"]["folder"] = r"D:\FoundryVTT"
    await route.fulfill(json=state | {"pairingWords": state["pairingWords"].split()[0]})


async def main(home: Path) -> None:
    async with serving(home, 0, lambda _: None) as service, async_playwright() as playwright:
        browser = await launch(playwright)
        page = await browser.new_page(viewport={"width": 860, "height": 730}, color_scheme="light", locale="en-GB")
        await page.route("**/first-run/{state*,install}", as_on_windows)
        await page.goto(f"{service.front.landing_url}?key={service.sign_in.key}")
        await page.click("#install")
        await page.wait_for_selector("#module.done")
        await page.screenshot(path=PICTURE)
        await page.unroute_all(behavior="wait")
        await browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOUNDRY_VTT_DATA_PATH"] = folder
        Path(folder, "Data", "worlds").mkdir(parents=True)
        asyncio.run(main(Path(folder)))
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1024} kB")
