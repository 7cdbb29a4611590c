import os
import shutil

import pytest

from tests.server import Server


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
    if not os.path.exists(path) and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed, so the browser tests were left out")
    # A name under .test reaches the same loopback servers, but is not a secure context.
    args = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
    return {**browser_type_launch_args, "executable_path": path, "args": args}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def phone(browser, server):
    """Makes a page in a context of its own. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def make(**options):
        defaults = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
        defaults["reduced_motion"] = "reduce"  # Without a GPU, each frame costs processor time.
        context = browser.new_context(**{**defaults, "base_url": server.url, **options})
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console",
            lambda message: "Content Security" in message.text and faults.append(message.text),
        )
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not faults
