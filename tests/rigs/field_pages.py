"""The field games' pages in Chromium, and nodes that speak plain HTTP to stand beside them."""

from playwright.sync_api import expect

from rigs.browser import Visitor
from rigs.web import request

PIN = "1234"
SETTINGS = f"[operator]\npin = {PIN}"


def say_hello(kiosk, node, **more):
    answer = request(kiosk, "/api/v1/nodes", {"nodeID": node, "key": node.ljust(16, "k"), **more})
    return answer.data["state"]


def lay_out(kiosk, operator, places):
    """Each place is a name, x and y."""
    for number, (name, x, y) in enumerate(places):
        node = f"box-{number}"
        say_hello(kiosk, node, battery=4.1 - number % 8 / 10, signal=-50 - 4 * (number % 10))
        operator.order("field/adopt", node=node)
        operator.order("field/set-node", node=node, name=name, x=x, y=y)


class Player(Visitor):
    def __init__(self, browser, kiosk, size, path="/?game=field"):
        super().__init__(browser, kiosk, size, path, reduced_motion="reduce")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def tap_map(self, x, y):
        self.page.locator(".map").scroll_into_view_if_needed()
        self.page.touchscreen.tap(*self.spot(".ground", x, y))


class Referee(Player):
    def __init__(self, browser, kiosk, size):
        super().__init__(browser, kiosk, size, "/operator#field")
        self.page.fill("#pin", PIN)
        self.page.keyboard.press("Enter")

    def desk(self, name):
        self.page.locator(".dock").get_by_role("button", name=name).tap()
        return self

    def confirm(self, verb):
        self.page.locator("dialog").get_by_role("button", name=verb).tap()
