"""Who keeps a seat, with the waits cut short."""

import asyncio
import json
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from trekkin.core.wire import seal
from trekkin.host import seating


class Line:
    def __init__(self, address):
        self.address, self.transport, self.heard = address, self, []

    is_closing = get_write_buffer_size = abort = hang_up = lambda self: 0

    def write(self, frame):
        self.heard.append(json.loads(frame[2:]))


class Room:
    def __init__(self):
        self.session = SimpleNamespace(turn=nullcontext, paused=False, has_screen=True, watchers=[])
        self.seating = seating.Seating(self.session, 1, self._new_seat)

    def _new_seat(self, phone):
        nothing = dict.fromkeys(("arrive", "drop", "leave"), lambda *arguments: None)
        return SimpleNamespace(is_playing=False, **nothing)

    def join(self, name, address="10.0.0.2"):
        line = Line(address)
        return self.seating.arrive(line, seal("join", {"token": name.ljust(16)})), line


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    for name in ("_ROUND_S", "HELD_AGAINST_A_QUEUE_S", "IDLE_AGAINST_A_QUEUE_S"):
        monkeypatch.setattr(seating, name, 0.001)


def run(story):
    async def tell():
        await story(Room())

    asyncio.run(tell())


@pytest.mark.parametrize("has_dropped", [False, True])
def test_an_unused_seat_is_taken_back_only_when_someone_is_waiting(has_dropped):
    async def story(room):
        first, line = room.join("first")
        if has_dropped:
            room.seating.drop(first, line)
        await asyncio.sleep(0.05)
        assert first.seat
        second, _ = room.join("second")
        await asyncio.sleep(0.05)
        assert (first.seat, bool(second.seat)) == (None, True)

    run(story)


def test_a_player_keeps_the_seat_however_long_the_queue():
    async def story(room):
        first, _ = room.join("first")
        first.seat.is_playing = True
        room.join("second")
        await asyncio.sleep(0.05)
        assert first.seat

    run(story)


def test_one_address_has_sixteen_phones_and_loopback_any_number():
    async def story(room):
        phones = [room.join(str(number)) for number in range(17)]
        assert phones[-1][1].heard[-1]["data"]["reason"] == "limit"
        room.seating.drop(*phones[3])
        assert room.join("in the place of one that has gone")[0]
        assert all(room.join(f"local {number}", "127.0.0.1")[0] for number in range(20))

    run(story)


def test_a_phone_that_staff_removed_cannot_walk_straight_back():
    async def story(room):
        room.seating.remove(room.join("pest")[0])
        phone, line = room.join("pest")
        assert (phone, line.heard[-1]["data"]["reason"]) == (None, "removed")

    run(story)


def test_a_pause_takes_no_seat_from_a_phone_whose_screen_has_locked():
    async def story(room):
        first, line = room.join("first")
        room.join("second")
        room.session.paused = True
        room.seating.drop(first, line)
        await asyncio.sleep(0.05)
        assert first.seat

    run(story)
