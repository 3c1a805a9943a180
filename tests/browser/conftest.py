import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tapping import UNHURRIED
from tests.support.needs import missing

# Not localhost, so that the browser withholds what it withholds from a phone on the school's Wi-Fi.
HOST = "nolipan.test"
SIZES = {"phone": (360, 640), "desktop": (1280, 800), "projector": (1920, 1080)}
_PATIENCE_MS = 20_000
# The shell draws pages as Chromium does, and does not build a browser window for each context.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def _launch(chromium, *flags, **options):
    names = (os.environ.get("CHROMIUM", ""), *_PROGRAMS)
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        missing("Chromium is not on the PATH; set CHROMIUM to its program")
    return chromium.launch(
        executable_path=program,
        args=[
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--disable-quic",
            *flags,
        ],
        **options,
    )


@pytest.fixture(scope="package")
def browser():
    """Not for the session: while Playwright runs, `asyncio.run` fails in any other test."""
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright, _launch(playwright.chromium) as chromium:
        yield chromium


@pytest.fixture(scope="package")
def caching_browser(browser):
    """Keeps a page alive for the Back button, as a phone does. Playwright turns that off by default."""
    with _launch(
        browser.browser_type, "--enable-bfcache", ignore_default_args=["--disable-back-forward-cache"]
    ) as chromium:
        yield chromium


@pytest.fixture
def device(request, browser):
    """Makes a new browser with one page.

    A script error, a missing asset or a request to another host fails the test. Unless the browser is
    `hasty`, its taps seem far apart, as a person's deliberate taps are.
    """
    contexts, faults = [], []

    def new(size="phone", language="en", server=None, browser=browser, hasty=False, **options):
        server = server or request.getfixturevalue("server")
        width, height = SIZES[size]
        base = f"http://{HOST}:{server.port}"
        context = browser.new_context(
            **{
                "base_url": base,
                "viewport": {"width": width, "height": height},
                "locale": language,
                "has_touch": size == "phone",
                "is_mobile": size == "phone",
                "reduced_motion": "reduce",
                **options,
            }
        )
        context.set_default_timeout(_PATIENCE_MS)
        contexts.append(context)
        if not hasty:
            context.add_init_script(UNHURRIED)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", lambda sent: sent.url.startswith(base) or faults.append(sent.url))
        context.on(
            "response", lambda got: got.status == 404 and "/static/" in got.url and faults.append(got.url)
        )
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        return context.new_page()

    yield new
    for context in contexts:
        context.close()
    assert not faults
