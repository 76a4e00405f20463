"""Pipes play the pads, and say which USB port they are in as evdev would."""

import asyncio
from itertools import permutations

import pytest
from rigs.joystick import Joystick

from trekkin.devices import gamepads
from trekkin.devices.ports import Ports
from trekkin.devices.sources import JoystickDevice

LEFT, MIDDLE, RIGHT = (f"usb-3f980000.usb-1.{number}/input0" for number in (2, 3, 10))


@pytest.mark.parametrize("order", list(permutations([LEFT, MIDDLE, RIGHT])))
def test_seats_follow_ports_in_whatever_order_pads_are_found(order):
    ports = Ports([])
    for port in order:
        ports.plug_in(port)
    assert [ports.controller(port).seat for port in (LEFT, MIDDLE, RIGHT)] == [0, 1, 2]


def test_a_listed_port_has_its_seat_even_alone():
    ports = Ports([RIGHT, LEFT])
    seats = [ports.controller(ports.plug_in(port)).seat for port in (LEFT, MIDDLE)]
    assert seats == [1, 2]


def test_pads_keep_their_seats_when_replugged_and_an_encoder_is_two_pads(tmp_path, monkeypatch):
    wiring = {"event1": RIGHT, "event9": LEFT, "event10": LEFT, "event2": RIGHT}

    def open_source(path):
        source = JoystickDevice(path)
        source.port = wiring[path.name]
        return source

    monkeypatch.setattr(gamepads, "INPUT_FOLDER", tmp_path)
    monkeypatch.setattr(gamepads, "LOOK_EVERY_S", 0.01)
    monkeypatch.setattr(gamepads, "open_source", open_source)

    async def play():
        holds = asyncio.Queue()
        pads = [Joystick(tmp_path / name) for name in ("event1", "event9", "event10")]
        finder = gamepads.Gamepads(None, [], lambda press: None, holds.put_nowait, lambda: False)
        running = asyncio.create_task(finder.run())

        async def seat_of(pad):
            while len(finder.names) < 3:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            pad.tap("confirm")
            down, up = await holds.get(), await holds.get()
            assert (down.button, down.down, up.down) == ("confirm", True, False)
            return down.controller.seat

        assert [await seat_of(pad) for pad in pads] == [2, 0, 1]
        pads[0].unplug()
        assert (await holds.get()).button is None
        pads[0] = Joystick(tmp_path / "event2")
        assert [await seat_of(pad) for pad in pads] == [2, 0, 1]
        running.cancel()
        for pad in pads:
            pad.unplug()

    asyncio.run(asyncio.wait_for(play(), 60))
