"""A tap on the console does what its operator meant, though the page changes by itself."""

import pytest
from playwright.sync_api import expect
from rigs.console import PIN, SETTINGS, OperatorPhone
from rigs.live import eventually
from rigs.web import Operator


@pytest.fixture
def operator(kiosk):
    return Operator(kiosk.start(toml=SETTINGS, min_crew=9), PIN)


def test_a_slider_is_left_alone_while_a_finger_drags_it(kiosk, operator, browser):
    phone = OperatorPhone(browser, kiosk)
    slider = phone.page.get_by_role("slider")
    slider.evaluate("(slider) => slider.scrollIntoView({ block: 'center' })")
    phone.touch(0, phone.spot("[type=range]", operator.state["volume"] / 105))
    for across in (0.6, 0.4, 0.2):
        phone.touch(0, phone.spot("[type=range]", across))
    eventually(lambda: int(slider.input_value()) < 25)
    dragged_to = slider.input_value()
    operator.order("pause")
    phone.sees("Paused")
    assert slider.input_value() == dragged_to
    phone.lift(0)
    phone.sees(f"Volume {dragged_to} %")


def test_a_double_tap_is_one_though_its_button_has_changed_or_moved(kiosk, operator, browser):
    kiosk.connect().announce("a")
    phone = OperatorPhone(browser, kiosk)
    phone.double_tap("Pause")
    phone.sees("Paused")
    phone.open("Service").double_tap("Disable")
    expect(phone.button("Enable")).to_be_enabled()
    assert phone.orders == ["pause", "set-control"]

    operator.order("bridge/set-control", player=1, control="1", disabled=True)
    kiosk.unplug_panels()
    expect(phone.page.locator("#absent-controls li")).to_have_count(2)
    phone.double_tap("Enable")
    expect(phone.page.locator("#absent-controls li")).to_have_text(
        ["Set a1 to xDisabled at 127.0.0.1Enable"]
    )
    assert phone.orders[2:] == ["enable-absent-control"]
    assert phone.faults == []


def test_a_button_that_changes_just_before_or_during_a_press_does_nothing(kiosk, operator, browser):
    phone = OperatorPhone(browser, kiosk)
    phone.button("Pause").evaluate("""(button) => new MutationObserver((_, observer) => {
        if (button.textContent !== "Resume") return;
        observer.disconnect();
        button.click();
    }).observe(button, { subtree: true, characterData: true })""")
    operator.order("pause")
    phone.was_told("nothing was done")
    assert phone.orders == []

    phone.button("Resume").tap(trial=True)
    phone.button("Resume").hover()
    phone.page.mouse.down()
    operator.order("resume")
    expect(phone.button("Pause")).to_be_enabled()
    phone.page.mouse.up()
    phone.tap("Add a bot").sees("Robot")
    assert phone.orders == ["add-bot"]


def test_a_row_with_an_id_stays_the_same_element_wherever_it_moves(kiosk, operator, browser):
    page = OperatorPhone(browser, kiosk).page
    misfits = page.evaluate("""async () => {
        const { el, patch } = await import("/static/dom.js");
        let seed = 1;
        const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
        const [list, misfits] = [el("ul"), []];
        for (let round = 0; round < 300; round++) {
            const names = [..."abcdef123"].filter(() => random() < 0.7).sort(() => random() - 0.5);
            const before = new Map([...list.children].map((row) => [row.id, row]));
            patch(list, names.map((name) => el("li", name > "9" ? { id: name } : {}, name)));
            const isKept = (row) => !row.id || (before.get(row.id) ?? row) === row;
            const isRight = list.textContent === names.join("") && [...list.children].every(isKept);
            if (!isRight) misfits.push(names.join(""));
        }
        return misfits;
    }""")
    assert misfits == []
