"""Real WebKit, the engine of every browser on an iPhone, driven over WebDriver."""

import http.client
import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rigs.live import PATIENCE_S, eventually, free_ports

_NOTE_FAULTS = """window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
_FIND = """const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length
        && `${each.ariaLabel} ${each.textContent}`.includes(text))"""
_UNCOVERED_MIDDLE = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
    const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
    const top = document.elementFromPoint(...middle);
    return top && (arguments[0].contains(top) || top.contains(arguments[0])) && middle"""


@contextmanager
def webkit():
    """It needs a DISPLAY, and a HOME of its own."""
    settings = Path.home() / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    # With no GPU, drifting stars take most of a core.
    settings.write_text("[Settings]\ngtk-enable-animations = false\n")
    (port,) = free_ports(1)
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGKILL)


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""
        eventually(self._is_up)
        wanted = {"alwaysMatch": {"acceptInsecureCerts": True}}
        self._session = "/session/" + self._ask("/session", capabilities=wanted)["sessionId"]
        self._ask("/window/rect", width=480, height=480)

    def _is_up(self):
        with suppress(ConnectionError):
            return self._ask("/status")

    def _ask(self, path, **body):
        driver = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)
        with closing(driver):
            driver.request("POST" if body else "GET", self._session + path, json.dumps(body))
            answer = driver.getresponse()
            value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value

    def run(self, script, *arguments):
        return self._ask("/execute/sync", script=script, args=arguments)

    def open(self, url):
        """The page that is left must have had no faults."""
        assert not self.run("return window.faults")
        self._ask("/url", url=url)
        self.run(_NOTE_FAULTS)

    def sees(self, selector, text=""):
        return eventually(lambda: self.run(_FIND, selector, text), every_s=0.1)

    def press(self, selector, text=""):
        """Leaves the pointer down on it, once nothing is in the way."""
        x, y = eventually(
            lambda: self.run(_UNCOVERED_MIDDLE, self.sees(selector, text)), every_s=0.1
        )
        self._point({"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0})

    def lift(self):
        self._point({"type": "pointerUp", "button": 0})

    def tap(self, selector, text=""):
        self.press(selector, text)
        self.lift()

    def type(self, selector, text):
        (element,) = self.sees(selector).values()
        self._ask(f"/element/{element}/value", text=text)

    def _point(self, *actions):
        self._ask("/actions", actions=[{"type": "pointer", "id": "finger", "actions": actions}])
