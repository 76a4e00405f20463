"""The boards' port, with a stand-in for the original firmware and with ours under MicroPython."""

import asyncio
import signal
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from rigs.firmware import Board
from rigs.live import QUICK, eventually
from rigs.web import PhoneClient

from trekkin.effects import board_link, board_wire
from trekkin.effects.drivers.boards import Boards
from trekkin.settings.effects import Output

LAMP = {"board": "127.0.0.21", "pin": 33}
RUMBLE = {"board": "127.0.0.1", "pin": 33, "firmware": "trekkin", "kind": "rumble"}
SHORT_FIGHT = "[drones]\nstart_wait_s = 0.3\nget_ready_s = 0\nhealth = 10\nbest_of = 1\n"


def our_board(folder, port, **config):
    return Board(folder, "effects", SERVER="127.0.0.1", PORT=port, **config)


def test_the_drone_that_bombs_its_own_base_lights_its_own_lamp(room):
    deaths = [LAMP | {"pin": pin, "cues": f"drone-{n}-died"} for n, pin in ((1, 33), (2, 32))]
    room.start(*deaths, toml=SHORT_FIGHT, flags=["--game", "drones"])
    board = room.original_board()
    eventually(lambda: board.pins == {33: 0, 32: 0})
    left, _ = (PhoneClient(room.kiosk, game="drones") for _ in range(2))
    room.kiosk.wait_for_phase("playing")
    left.send("hold", {"button": "confirm", "down": True})
    eventually(lambda: board.pins[33])
    assert board.frames[2:] == [bytes.fromhex("08 03 00 00 00 00 00 00 00 01 01 21")]
    room.operator.order("pause")
    eventually(lambda: board.pins == {33: 0, 32: 0})
    assert "pause" in room.refusal("test-output", output="2")


def test_a_demo_fires_nothing_and_a_person_does(room):
    cues = ["panel-ready", "launch", "mission-start", "command-done"]
    room.start(LAMP | {"cues": cues}, flags=["--game", "bridge", "--demo"], **QUICK)
    board = room.original_board()
    room.wait_until_ready()
    for _ in range(2):
        room.operator.order("add-bot")
    room.kiosk.wait_for_phase("playing")
    assert (room.each("pulses"), board.pins) == ([0], {33: 0})
    room.kiosk.crew("a")
    eventually(lambda: board.pins[33])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_the_originals_lamp_goes_off_however_the_server_ends(room, number):
    board = room.start(LAMP | {"active_low": True}).original_board()
    room.wait_until_ready()
    room.fire()
    eventually(lambda: board.pins == {33: 0})
    room.kiosk.stop(number)
    assert board.pins == {33: 1}


def test_a_pulse_ends_on_time_while_the_server_hangs_and_at_once_when_its_board_returns(room):
    board = room.start(LAMP | {"pulse_s": 0.3}, LAMP | {"pin": 32}).original_board()
    room.wait_until_ready()
    room.fire("2")
    room.fire("1")
    room.kiosk.process.send_signal(signal.SIGSTOP)
    eventually(lambda: board.listen().changes[2:] == [(32, 1), (33, 1), (33, 0)])
    room.kiosk.process.send_signal(signal.SIGCONT)
    returned = room.original_board()
    eventually(lambda: returned.pins == {33: 0, 32: 0} and room.each("phase")[1] == "cooling")


def test_bad_frames_and_floods_close_that_connection_alone(room):
    board = room.start(LAMP).original_board()
    floods = [board_wire.encode(kind) * 5000 for kind in (9, 10, 11)]
    for bad in (b"\x63", struct.pack("<BQ", 1, 2**63), struct.pack("<BQ", 2, 5), *floods):
        other = room.original_board()
        with suppress(ConnectionError):
            other.socket.sendall(bad)
        eventually(lambda other=other: other.listen().is_closed)
    strangers = [room.original_board("127.0.0.99") for _ in range(65)]
    eventually(lambda: strangers[-1].listen().is_closed)
    assert eventually(lambda: room.original_board().socket.recv(1)) == b"\x08"
    room.fire()
    eventually(lambda: board.pins == {33: 1})
    for why in ("type 99", "over the limit of 4096", "50 frames a second"):
        room.kiosk.wait_for_log(why)


def test_with_no_outputs_there_is_no_process_until_a_board_comes_to_be_seen_and_read(room):
    room.start()
    assert not room.processes
    assert "no [[output]]" in room.refusal("arm")
    board = room.original_board()
    board.socket.sendall(board_wire.encode(1, b"<b>\n\0"))
    wanted = {"address": "127.0.0.21", "firmware": "original", "named": False}
    eventually(lambda: room.state["boards"] == [wanted | {"said": "STRING '<b>\\n'"}])
    assert "flash" in room.refusal("read-pin", board="127.0.0.21", pin=6)
    assert "No board" in room.refusal("read-pin", board="127.0.0.22", pin=34)
    with ThreadPoolExecutor() as pool:
        reading = pool.submit(room.operator.ask, "read-pin", {"board": "127.0.0.21", "pin": 35})
        eventually(lambda: board.listen() and reading.done())
    assert reading.result().data == {"ok": True, "level": 1}
    assert board.listen().frames == [board_wire.read_pin(35)]


def test_only_pings_keep_a_board_and_the_last_thing_that_it_hears_is_off(monkeypatch):
    assert board_link.PING_WITHIN_S == 10
    monkeypatch.setattr(board_link, "PING_WITHIN_S", 0.4)

    async def visit():
        boards, listener = Boards(lambda driver: None), socket.create_server(("127.0.0.1", 0))
        driver = boards.driver(Output(board="127.0.0.1", pin=33))
        async with asyncio.TaskGroup() as group, asyncio.timeout(30):
            serving = group.create_task(boards.run(listener))
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            for kind in [11] * 12 + [1] * 12:
                assert kind == 1 or not reader.at_eof()
                if kind == 11 or driver.links:
                    writer.write(board_wire.encode(kind))
                await asyncio.sleep(0.05)
            assert not driver.links
            assert await reader.readexactly(24) == board_wire.write_pin(33, False) * 2
            serving.cancel()
            writer.close()

    asyncio.run(visit())


def test_a_board_that_only_claims_our_firmware_in_the_settings_is_never_fired(room):
    board = room.start(RUMBLE).original_board("127.0.0.1")
    eventually(lambda: "does not run our firmware" in room.each("trouble")[0])
    room.operator.order("arm")
    assert "our firmware" in room.refusal("test-output", output="1")
    assert room.kiosk.status()["problems"] == ["Effects out of order: 1"]
    assert board.pins == {}


def test_our_firmware_fires_when_armed_reads_pins_and_outlives_a_crash(room, tmp_path):
    room.start(RUMBLE, RUMBLE | {"pin": 25})
    with our_board(tmp_path, room.port, ACTIVE_LOW=[32]) as board:
        eventually(lambda: "GPIO 25 is not among" in room.each("trouble")[1])
        assert "Arm" in room.refusal("test-output", output="1")
        board.drive(34, 1)
        reads = [room.operator.ask("read-pin", {"board": "127.0.0.1", "pin": n}) for n in (34, 35)]
        assert [read.data["level"] for read in reads] == [1, 0]
        assert "is an output" in room.refusal("read-pin", board="127.0.0.1", pin=33)
        assert "cannot be an input" in room.refusal("read-pin", board="127.0.0.1", pin=32)
        room.operator.order("arm")
        room.fire()
        eventually(lambda: board.pins == {32: 1, 33: 1} and "watchdog 8000\n" in board.said)
        fired_s = time.monotonic()
        room.processes[0].kill()
        eventually(lambda: board.pins[33] == 0)
        assert time.monotonic() - fired_s < 8, "it was the pulse's own end"
        eventually(lambda: room.state["mode"] == "lights" and not room.each("trouble")[0])
        assert board.changes == [(32, 1), (33, 0), (33, 1), (33, 0)]


def test_our_firmware_limits_its_own_pulses_and_takes_silence_for_a_lost_link(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        with our_board(tmp_path, port, LONGEST_PULSE_S=0.1) as board, server.accept()[0] as link:
            link.sendall(board_wire.encode(6, b"[") + board_wire.encode(8, b"\1"))
            link.sendall(board_wire.write_pin(32, True) + board_wire.pulse(33, 500))
            eventually(lambda: board.changes[2:] == [(32, 1), (33, 1), (32, 0), (33, 0)])
            frames = board_wire.FrameReader().feed(link.recv(4096))
            assert [frame.kind for frame in frames] == [1, 11, 10, 10, 9, 9]
        with our_board(tmp_path, port, LONGEST_PULSE_S=500) as board, server.accept()[0] as link:
            link.sendall(board_wire.pulse(33, 500))
            eventually(lambda: board.changes[2:] == [(33, 1), (33, 0)])
