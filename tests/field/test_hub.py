"""What reaches the effects, from a game run in this process with its clock in the test's hands."""

import asyncio
import json

import pytest
from rigs.field import Box

from trekkin.core.venue_settings import VenueSettings
from trekkin.games.field import GAME, field_time, inventory
from trekkin.games.field.rules.settings import FieldSettings
from trekkin.host.host import Host
from trekkin.host.whereabouts import Whereabouts
from trekkin.store.wall_clock import WallClock


class Field:
    kind, node, address = "websocket", "", ""

    def __init__(self, folder):
        self._folder, self.now_ms, self.fired, self.said = folder, 0, [], {}

    async def open(self):
        self.clock = WallClock(has_battery=True)
        self.host = Host(
            VenueSettings(), self._folder, "", Whereabouts("127.0.0.1", 1, False, None), self.clock
        )
        self.host.cue_listeners.append(lambda game, cue: self.fired.append(cue))
        await self.host.start(GAME, FieldSettings(), "127.0.0.1", demo=False)
        self.service = self.host.games["field"].game

    def say(self, message, data):
        self.said[message] = data

    async def send(self, box, message, uptime=None, **more):
        data = box.data(uptime=self.now_ms if uptime is None else uptime, **more)
        self.said.clear()
        body = json.dumps({"message": message, "data": data}).encode()
        if saving := self.service.hub.hear(body, self):
            await saving

    async def order(self, name, **keys):
        await self.service.orders[name](**keys)
        self.now_ms += 1000

    async def adopt(self, name, **settings):
        await self.send(box := Box(None, name), "hello")
        await self.order("adopt", node=name)
        await self.order("set-node", node=name, **settings)
        return box

    async def press(self, box, ago_ms=0, **more):
        box.move("buttonPress", "red", self.now_ms - ago_ms)
        await self.send(box, "events", events=box.kept, **more)
        assert "ack" in self.said

    def cues(self):
        self.service.hub.play.review()
        fired, self.fired[:] = self.fired[:], []
        return fired


@pytest.fixture
def field(tmp_path, monkeypatch):
    field = Field(tmp_path)
    monkeypatch.setattr(field_time, "monotonic_ns", lambda: field.now_ms * 1_000_000)
    return field


def test_artillery_fires_its_own_channel_and_only_for_a_fresh_press_in_a_running_game(field):
    async def play():
        await field.open()
        hill = await field.adopt("hill")
        left = await field.adopt("left", role="pyroArtillery")
        right = await field.adopt("right", role="pyroArtillery", channel=2)
        await field.press(left)
        field.now_ms += 10
        await field.order("start", mode="domination", time_limit_s=50)
        assert field.cues() == ["game-start"]
        await field.press(left)
        await field.press(right)
        assert field.cues() == ["artillery", "artillery-1", "artillery", "artillery-2"]

        await field.send(left, "events", events=left.kept)
        field.now_ms += 5000
        await field.press(left, ago_ms=500)
        await field.press(right, ago_ms=3000, uptime=field.now_ms - 3000)  # Held up by a broker.
        await field.press(hill, ago_ms=2000)
        assert field.cues() == []
        assert field.service.view().red.score in (1, 2)

        await field.order("pause")
        await field.press(left)
        await field.host.stop()
        await field.open()
        await field.send(left, "events", events=left.kept)
        await field.order("resume")
        await field.send(right, "events", events=right.kept)
        assert field.cues() == ["game-paused", "game-resumed"]

        field.now_ms += 60_000
        await field.press(left)
        assert field.cues() == ["game-over", "red-won"]
        await field.host.stop()

    asyncio.run(play())


def test_a_step_of_the_time_of_day_changes_nothing(field):
    async def play():
        await field.open()
        hill = await field.adopt("hill")
        await field.order("start", mode="domination")
        await field.press(hill)
        for unix_s in (4e9, 1.7e9):
            field.clock.set(unix_s)
            field.now_ms += 10_000
            await field.press(hill)
        assert field.cues() == ["game-start", "red-captured"]
        assert field.service.view().red.held_s == 20
        await field.host.stop()

    asyncio.run(play())


def test_a_full_game_refuses_presses_and_drops_none_that_it_acknowledged(field, monkeypatch):
    monkeypatch.setattr("trekkin.games.field.play.MAX_EVENTS", 2)

    async def play():
        await field.open()
        hill = await field.adopt("hill")
        await field.order("start", mode="domination")
        for _ in range(3):
            hill.move("buttonPress", "blu", field.now_ms)
        await field.press(hill)
        await field.send(hill, "events", events=[hill.move("buttonPress", "blu", field.now_ms)])
        assert field.said["rejected"]["reason"] == "limit"
        field.now_ms += 1000
        await field.order("end-round")
        assert field.service.view().winner == "red"
        await field.host.stop()

    asyncio.run(play())


def test_one_address_has_few_places_in_the_queue_and_the_stale_make_way(field):
    async def play():
        await field.open()
        field.address = "192.0.2.1"
        for number in range(inventory.MAX_WAITING_PER_ADDRESS + 1):
            await field.send(box := Box(None, f"box-{number}"), "hello")
        assert field.said["rejected"]["reason"] == "limit"
        field.now_ms += inventory.STALE_MS
        await field.send(box, "hello")
        waiting = [row["node"] for row in field.service.briefing()["waiting"]]
        assert waiting == [f"box-{number}" for number in range(1, 9)]
        await field.host.stop()

    asyncio.run(play())
