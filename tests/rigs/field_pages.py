"""The field games' pages in Chromium."""

from playwright.sync_api import expect

from rigs.browser import Visitor
from rigs.field import PIN, Box


def lay_out(kiosk, referee, places):
    """Each place is a name, x and y."""
    boxes = [Box(kiosk, f"box-{number}") for number in range(len(places))]
    for number, (box, (name, x, y)) in enumerate(zip(boxes, places, strict=True)):
        referee.adopt(box, name=name, x=x, y=y)
        box.send("report", battery=4.1 - number % 8 / 8, signal=-50 - 4 * (number % 10))
    return boxes


class Player(Visitor):
    def __init__(self, browser, kiosk, size, path="/?game=field"):
        super().__init__(browser, kiosk, size, path, reduced_motion="reduce")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def tap_map(self, x, y):
        self.page.locator(".map").evaluate("(map) => map.scrollIntoView({ block: 'center' })")
        self.page.touchscreen.tap(*self.spot(".ground", x, y))


class Console(Player):
    def __init__(self, browser, kiosk, size):
        super().__init__(browser, kiosk, size, "/operator#field")
        self.page.fill("#pin", PIN)
        self.page.keyboard.press("Enter")

    def desk(self, name):
        self.page.locator(".dock").get_by_role("button", name=name).tap()
        return self

    def confirm(self, verb):
        self.page.locator("dialog").get_by_role("button", name=verb).tap()
