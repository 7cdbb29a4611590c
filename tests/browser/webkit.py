"""WebKit, the engine of every browser on an iPhone, driven through Debian's WebKitWebDriver.

Playwright can drive only its own build of WebKit, which no package has.
"""

import json
import os
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil
from PIL import ImageGrab

from tests.server import free_port
from tests.waiting import until

PROGRAMS = ["WebKitWebDriver", "Xvfb"]
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# In each of these the driver has done nothing, so it is safe to ask again.
NOT_YET = {"stale element reference", "element not interactable", "element click intercepted"}
FIND = """
const [selector, words] = arguments;
if (document.readyState !== "complete") return null;
const found = [...document.querySelectorAll(selector)].find(
    (each) => each.checkVisibility() && !each.disabled
        && `${each.value ?? ""} ${each.innerText}`.includes(words)
);
found?.scrollIntoView({ block: "center", behavior: "instant" });
return found ?? null;
"""
# The page can shift between the driver's aim and its click. A click that misses does nothing.
AIM = """
const [target] = arguments;
delete localStorage.landed;
window.onlyTarget?.abort();
const { signal } = (window.onlyTarget = new AbortController());
addEventListener("click", (event) => {
    if (target.contains(event.target)) {
        localStorage.landed = true;
        window.onlyTarget.abort();
    } else {
        event.preventDefault();
        event.stopImmediatePropagation();
    }
}, { capture: true, signal });
"""


class Refused(Exception):
    """The driver's name for an error, and its message."""


@contextmanager
def running(command, **options):
    """A program, which ends with all that it has started."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.terminate()


@contextmanager
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with running(command, stdout=subprocess.PIPE, text=True) as xvfb:
        number = xvfb.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"


class WebKit:
    """One window with a profile of its own. Its server has the settings of `watched/`."""

    def __init__(self, screen, folder, base_url):
        self.screen, self.folder, self.base_url = screen, folder, base_url
        self.port = free_port()

    def __enter__(self):
        # GTK's unseen scroll bar would lie over the lower half of the keypad's keys.
        settings = self.folder / ".config/gtk-3.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-overlay-scrolling=false\n")
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "LANG": "C.UTF-8",
            "DISPLAY": self.screen,
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with ExitStack() as stack:
            stack.enter_context(running(["WebKitWebDriver", f"--port={self.port}"], env=env))
            until(self.listens)
            self.session = self.ask("POST", "/session", {"capabilities": {}})["sessionId"]
            # It stops at about 450 px, the width of the window's own toolbar.
            self.post("window/rect", width=360, height=780)
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self.stack.close()

    def ask(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as driver:
            driver.request(method, path, None if body is None else json.dumps(body))
            response = driver.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise Refused(value["error"], value["message"])
        return value

    def listens(self):
        with suppress(ConnectionRefusedError):
            return self.ask("GET", "/status")

    def post(self, command, **body):
        return self.ask("POST", f"/session/{self.session}/{command}", body)

    def run(self, script, *arguments):
        return self.post("execute/sync", script=script, args=arguments)

    def faults(self):
        """Scripts that threw or could not be read, and whatever the policy blocked."""
        return self.run("return localStorage.faults ?? ''")

    def goto(self, address):
        self.post("url", url=self.base_url + address.removeprefix(self.base_url))

    def reload(self):
        self.post("refresh")

    def connected(self):
        self.see("body[data-connected=true]")

    def see(self, selector, words="", then=bool):
        """Wait for a visible element with these words, and until `then` succeeds with it."""

        def attempt():
            faults = self.faults()
            assert not faults, faults
            try:
                return (found := self.run(FIND, selector, words)) and then(found)
            except Refused as refusal:
                if refusal.args[0] not in NOT_YET:
                    raise
                return False

        try:
            until(attempt, seconds=30)
        except AssertionError as failure:
            failure.add_note(f"Looked for {selector} {words!r}. See {self.screenshot()}")
            raise

    def tap(self, selector, words=""):
        def click(element):
            self.run(AIM, element)
            self.post(f"element/{element[ELEMENT]}/click")
            return self.run("return localStorage.landed")

        self.see(selector, words, click)

    def type(self, selector, text):
        def send_keys(element):
            self.post(f"element/{element[ELEMENT]}/value", text=text)
            return True

        self.see(selector, then=send_keys)

    def screenshot(self):
        """From the display, since the driver's own never comes without compositing."""
        path = self.folder / "webkit.png"
        ImageGrab.grab(xdisplay=self.screen).save(path)
        return path
