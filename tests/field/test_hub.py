"""What reaches the effects, from a game run in this process with its clock in the test's hands."""

import asyncio

from rigs.field import Box

from trekkin.games.field import inventory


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
