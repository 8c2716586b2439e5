"""A real browser, and the real app for it to visit."""

import os
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.processes import App

NO_BROWSER = "No Chromium or Chrome was found. Install one, or run `uv run playwright install chromium`."
# Any name.test is this machine, yet not a secure context: what a phone on the LAN sees.
FLAGS = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server", "--disable-quic"]
FLAGS += ["--disable-gpu"]  # an emulated one costs more than drawing without


@pytest.fixture(scope="session")
def app_process(database_url, tmp_path_factory):
    with App(tmp_path_factory.mktemp("app"), DATABASE_URL=database_url) as app:
        yield app


@pytest.fixture
def server(app_process, transactional_db):
    """The app, at `.url`, on the test's own database. What it logs is shown if the test fails."""
    before = len(app_process.output)
    yield app_process
    print(app_process.output[before:], end="")


def launched(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
    on_path = [{"executable_path": path} for name in names if (path := shutil.which(name))]
    for choice in (*on_path, {"channel": "chrome"}, {}):
        with suppress(Error):
            return playwright.chromium.launch(args=FLAGS, **choice)
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)


@pytest.fixture(scope="session")
def chromium():
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright, launched(playwright) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    """Give each person a `browser.new_context()`. They are closed after the test."""
    yield chromium
    for context in chromium.contexts:
        context.close()


def pytest_terminal_summary(terminalreporter):
    skipped = [r for r in terminalreporter.stats.get("skipped", []) if NO_BROWSER in str(r.longrepr)]
    if skipped:
        terminalreporter.write_sep("!", f"{len(skipped)} BROWSER TESTS WERE SKIPPED", red=True, bold=True)
        terminalreporter.write_line(NO_BROWSER)
