from playwright.sync_api import expect
from rigs.browser import Window, chromium
from rigs.live import eventually

LAMP = {"name": "<i>Lamp</i>", "board": "127.0.0.21", "pin": 33}
FOG = {"name": "Fog", "kind": "fog", "auto_off": True, "topic": "hall/" + "fog" * 40}


def test_an_operator_tests_arms_and_switches_all_off_on_a_small_phone(room, broker):
    board = room.start(LAMP, FOG, toml=broker.settings()).original_board()
    with board.listening(), chromium() as browser:
        address = f"http://127.0.0.1:{room.kiosk.http_port}/operator#effects"
        window = Window(browser, address, (320, 568))
        page = window.page

        def button(name):
            return page.locator("main").get_by_role("button", name=name, exact=True)

        page.locator("#pin").fill("1234")
        button("Sign in").tap()
        button("Test <i>Lamp</i>").tap()
        eventually(lambda: dict(board.changes) == {33: 1})
        expect(page.get_by_text("<i>Lamp</i>")).to_be_visible()
        expect(button("Test Fog")).to_be_disabled()
        button("Arm").tap()
        page.locator("dialog").get_by_role("button", name="Arm").tap()
        expect(page.get_by_text("It disarms itself in 4 h 0 min.")).to_be_visible()
        button("Test Fog").tap()
        eventually(lambda: broker.last(FOG["topic"]) == "ON")
        assert window.spills() == []
        button("All off").tap()
        eventually(lambda: (dict(board.changes), broker.last(FOG["topic"])) == ({33: 0}, "OFF"))
        expect(button("Allow lights")).to_be_enabled()
        assert window.faults == []
