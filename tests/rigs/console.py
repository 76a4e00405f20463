"""The operator's console in Chromium, and ways to make its kiosk misbehave."""

import os
import signal
from contextlib import contextmanager

from playwright.sync_api import expect

from rigs.browser import Visitor

PIN = "1234"
SETTINGS = f"[operator]\npin = {PIN}\n"

# The page's own timer spaces the taps, so that a busy machine cannot stretch the gap.
_DOUBLE_TAP = """async (button) => {
    const { left, top, width, height } = button.getBoundingClientRect();
    const at = { clientX: left + width / 2, clientY: top + height / 2, detail: 1 };
    const tap = () => document.elementFromPoint(at.clientX, at.clientY)
        .dispatchEvent(new MouseEvent("click", { ...at, bubbles: true, cancelable: true }));
    const pause = new Promise((resolve) => setTimeout(resolve, 250));
    tap();
    await pause;
    tap();
}"""


class OperatorPhone(Visitor):
    def __init__(self, browser, kiosk, tab="live", size=(320, 568), **options):
        super().__init__(browser, kiosk, size, f"/operator#{tab}", **options)
        self.orders = []
        """The name of each that the page has sent, apart from signing in and the time."""
        self.page.on("request", self._note_order)
        self.page.fill("#pin", PIN)
        self.page.keyboard.press("Enter")

    def _note_order(self, request):
        name = request.url.rpartition("/")[2]
        if request.method == "POST" and name not in ("login", "time"):
            self.orders.append(name)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def confirm(self, verb):
        self.page.locator("dialog").get_by_role("button", name=verb).tap()

    def open(self, tab):
        self.page.get_by_role("link", name=tab, exact=True).tap()
        return self

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def sees_without_scrolling(self, text):
        expect(self.page.get_by_text(text).first).to_be_in_viewport()

    def was_told(self, text):
        """By the last toast, which a busy machine may have hidden again by now."""
        expect(self.page.locator("#toast")).to_contain_text(text)

    def double_tap(self, name):
        self.button(name).tap(trial=True)
        self.button(name).evaluate(_DOUBLE_TAP)


@contextmanager
def frozen(process):
    os.kill(process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(process.pid, signal.SIGCONT)
