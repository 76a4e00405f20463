import time

from rigs.joystick import AT_OPENING, AXIS, BUTTON, Joystick
from rigs.live import QUICK, eventually


def test_initials_are_finished_on_a_second_pad_after_the_first_is_pulled_out_in_mid_press(kiosk):
    kiosk.start(**QUICK, game_over_s=60)
    kiosk.complete_command(crew := kiosk.crew("a", "b"))
    crew[1].socket.close()
    kiosk.wait_for_phase("game-over")
    points = kiosk.status()["score"]

    first = Joystick.plugged_into(kiosk)
    first.send(BUTTON | AT_OPENING, 9, 1)
    first.send(AXIS, 1, -32767)
    eventually(lambda: kiosk.status()["initials"][0] >= "C")
    first.unplug()
    eventually(lambda: kiosk.status()["gamepads"] == [])
    letter = kiosk.status()["initials"][0]
    time.sleep(0.5)
    assert kiosk.status()["initials"] == f"{letter}??"

    second = Joystick.plugged_into(kiosk)
    second.send(BUTTON, 1, 1, 0)
    second.send(AXIS, 1, 32767, 0)
    second.send(BUTTON, 9, 1, 0)
    kiosk.wait_for_phase("attract")
    assert kiosk.scores.read_text() == f"1 {letter}Z? {points}\n"

    second.send(BUTTON, 8, 1, 0)
    eventually(lambda: kiosk.status()["robots"] == 1)
    second.unplug()


def test_a_file_that_is_no_gamepad_is_reported_once(kiosk):
    (kiosk.folder / "js0").write_text("hello")
    kiosk.start()
    kiosk.wait_for_log("not a device")
    time.sleep(1.5)
    assert kiosk.log.count("not a device") == 1
