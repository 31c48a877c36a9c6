"""A headless browser the size of a phone."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

in_the_browser = pytest.mark.asyncio(loop_scope="session")
"""Marks a test that uses the `browser` fixture, and so must run in its event loop."""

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
async def launched():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=installed_browser(), args=_OFFLINE + _LEAN)
        async with browser:
            yield browser


@asynccontextmanager
async def phone(browser, height=844, scale=1):
    viewport = {"width": PHONE_WIDTH, "height": height}
    async with await browser.new_page(viewport=viewport, device_scale_factor=scale) as page:
        page.set_default_timeout(60_000)
        yield page


async def settled(page):
    await page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")
