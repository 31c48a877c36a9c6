"""A headless browser the size of a phone."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

PHONE_WIDTH = 390
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
_UNUSED_FEATURES = [
    # Pages for the address bar, which take longer to load than the browser itself.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's, so it repeats those that use the network or hold up a page.
    *("AimEnabled", "HttpsUpgrades", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "Translate"),
]
_LEAN = ["--disable-gpu", f"--disable-features={','.join(_UNUSED_FEATURES)}"]


def installed_browser():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@asynccontextmanager
async def phone(height=844, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=installed_browser(), args=_OFFLINE + _LEAN)
        try:
            page = await browser.new_page(
                viewport={"width": PHONE_WIDTH, "height": height}, device_scale_factor=scale
            )
            page.set_default_timeout(60_000)
            yield page
        finally:
            await browser.close()


async def settled(page):
    await page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")
