"""Off is claimed only for what it has reached, and a test can be stopped."""

from playwright.sync_api import expect
from rigs.console import OperatorPhone, frozen
from rigs.live import eventually

LAMP = {"name": "Lamp", "topic": "hall/lamp", "pulse_s": 120}
SIGN = {"name": "Sign", "board": "127.0.0.21", "pin": 33}


def test_all_off_names_a_lamp_whose_broker_is_frozen_or_dead(room, broker, browser):
    room.start(LAMP, toml=broker.settings())
    phone = OperatorPhone(browser, room.kiosk, "effects")
    phone.tap("Test Lamp")
    eventually(lambda: broker.last("hall/lamp") == "ON")
    with frozen(broker.process):
        phone.tap("All off").sees_without_scrolling("Could not reach Lamp. It may still be on")
        phone.sees("No word from Lamp, which may still be on.")
    expect(phone.page.get_by_text("No word from Lamp")).to_have_count(0)
    assert broker.told_to_a_latecomer() == "hall/lamp OFF"
    phone.tap("All off").was_told("Off was sent to every output")
    broker.stop()
    phone.tap("All off").sees_without_scrolling("Could not reach Lamp.")


def test_all_off_names_a_board_until_it_approves_and_everything_if_the_process_hangs(room):
    def unreached():
        return room.operator.ask("all-off", {}).data["unreached"]

    board = room.start(SIGN).original_board()
    room.wait_until_ready()
    assert unreached() == ["Sign"]
    eventually(lambda: board.pins == {33: 0} and room.each("confirmed_off") == [True])
    with frozen(room.processes[0]):
        assert unreached() == ["Sign"]


def test_the_test_of_a_long_pulse_can_be_stopped(room, broker, browser):
    room.start(LAMP, toml=broker.settings())
    phone = OperatorPhone(browser, room.kiosk, "effects").tap("Test Lamp")
    eventually(lambda: broker.last("hall/lamp") == "ON")
    phone.tap("Stop Lamp")
    eventually(lambda: broker.last("hall/lamp") == "OFF")
    expect(phone.button("Test Lamp")).to_be_enabled()
    assert room.state["mode"] == "lights"
