"""What becomes of a result: late presses, absent points, released nodes and games left paused."""

import asyncio
import time

import pytest
from rigs.field import Box

from trekkin.core.game import Claim

MINUTE_MS = 60_000
MONTH_S = 30 * 86_400


@pytest.fixture
def play(field):
    """Runs a story in a field that has one point, `hill`."""

    def run(story):
        async def tell():
            await field.open()
            try:
                await story(await field.adopt("hill"))
            finally:
                await field.host.stop()

        asyncio.run(tell())

    return run


async def red_leads_while_blue_presses_unheard(field, hill, **terms):
    await field.order("start", mode="domination", **terms)
    await field.press(hill)
    hill.kept.clear()
    await field.send(hill, "goodbye")
    hill.move("buttonPress", "blu", field.now_ms + 10_000)
    field.now_ms += MINUTE_MS


def test_a_press_counts_after_the_board_is_cleared_and_through_a_restart(field, play):
    async def story(hill):
        await red_leads_while_blue_presses_unheard(field, hill)
        await field.order("stop")
        await field.host.stop()
        await field.open()
        await field.send(hill, "events", events=hill.kept)
        assert field.said["ack"] == {"events": [(hill.boot, 2)]}
        field.cues()
        summary = field.service.hub.play.game.summary
        assert (summary.winner, summary.red, summary.blu) == ("blu", 10, 50)
        assert (summary.revised, summary.awaited) == (True, [])
        assert field.service.view().phase == "stopped"

    play(story)


def test_a_press_that_cannot_count_is_rejected_and_holds_up_no_other(field, play):
    async def story(hill):
        await red_leads_while_blue_presses_unheard(field, hill)
        await field.order("stop")
        between_games = hill.move("buttonRelease", "blu", field.now_ms - 500)
        await field.order("start", mode="domination")
        hill.kept.append(between_games | {"boot": "never-heard", "seq": 9})
        hill.move("buttonPress", "red", field.now_ms)
        await field.send(hill, "events", events=hill.kept)
        assert field.said["ack"] == {"events": [(hill.boot, 3), (hill.boot, 4)]}
        assert field.said["rejected"]["reason"] == "too-late"
        assert field.said["rejected"]["events"] == [(hill.boot, 2), ("never-heard", 9)]

        await field.send(hill, "events", events=hill.kept[:1])
        assert list(field.said) == ["state", "rejected"]
        field.now_ms += 5000  # This node forgets nothing until it is acknowledged.
        await field.send(hill, "events", events=hill.kept[:1])
        assert list(field.said) == ["state", "ack"]

    play(story)


def test_a_result_is_provisional_until_the_point_is_back_and_then_says_what_changed(field, play):
    async def story(hill):
        await red_leads_while_blue_presses_unheard(field, hill, target_s=55)
        field.cues()
        await field.host.stop()
        await field.open()
        view = field.service.view()
        assert (view.winner, view.ending, view.awaited) == ("red", "target", ["hill"])
        await field.send(hill, "events", events=hill.kept)
        field.cues()
        view = field.service.view()
        assert (view.winner, view.ending) == ("blu", "late-press")
        assert (view.revised, view.awaited) == (True, [])

        await field.send(hill, "goodbye")  # It has been collected, and switched off.
        field.cues()
        await field.host.stop()
        await field.open()
        field.cues()
        assert field.service.view().awaited == []

    play(story)


def test_a_winner_whom_the_referee_named_is_not_provisional(field, play):
    async def story(hill):
        await red_leads_while_blue_presses_unheard(field, hill)
        await field.order("end-round", winner="red")
        assert field.service.view().awaited == []

    play(story)


def test_a_released_node_stops_scoring_and_leaves_the_map(field, play):
    async def story(hill):
        await field.order("start", mode="domination")
        await field.press(hill)
        field.now_ms += 5000
        await field.order("release", node="hill")
        field.now_ms += MINUTE_MS
        field.cues()
        assert (field.service.view().red.score, field.service.view().points) == (5, [])

    play(story)


def test_a_released_bomb_site_neither_goes_off_nor_has_to_be_defused(field, play):
    async def story(hill):
        await field.adopt("dale")
        await field.order("start", mode="bombDefusal", fuse_s=30)
        await field.order("override", node="hill", team="red")
        await field.order("release", node="hill")
        field.now_ms += MINUTE_MS
        await field.order("override", node="dale", team="blu")
        assert field.service.view().ending == "defused"

    play(story)


def holds_the_kiosk(field):
    field.cues()
    status, is_shown = field.service.status(), field.service.view().phase != "stopped"
    assert status["busy"] == (status["phase"] == "playing") == is_shown
    assert status["busy"] == (field.service.claim > Claim.NONE)
    return status["busy"]


def test_a_game_that_is_left_paused_gives_way_and_can_be_resumed(field, play, monkeypatch):
    async def story(hill):
        await field.order("start", mode="domination")
        await field.press(hill)
        await field.host.stop()
        await field.open()
        assert holds_the_kiosk(field)
        await field.host.stop()
        a_month_later = time.time() + MONTH_S
        monkeypatch.setattr(time, "time", lambda: a_month_later)
        await field.open()
        assert not holds_the_kiosk(field)
        assert field.service.briefing()["view"].phase == "paused"
        await field.order("resume")
        assert holds_the_kiosk(field)
        assert field.service.view().points[0].owner == "red"

        await field.order("pause")
        field.now_ms += 29 * MINUTE_MS
        assert holds_the_kiosk(field)
        field.now_ms += MINUTE_MS
        assert not holds_the_kiosk(field)

    play(story)


def test_with_no_clock_a_game_from_before_holds_the_kiosk_only_once_a_point_is_here(field, play):
    async def story(hill):
        await field.order("start", mode="domination")
        await field.host.stop()
        await field.open(has_battery=False)
        assert not holds_the_kiosk(field)
        await field.send(hill, "hello")
        assert holds_the_kiosk(field)
        field.clock.set(time.time() + MONTH_S)  # A phone has told it the date.
        assert not holds_the_kiosk(field)

    play(story)


def test_what_a_node_calls_itself_is_shown_to_the_referee_alone(field, play):
    async def story(_):
        await field.send(Box(None, "phone"), "hello", name="Rude word")
        await field.order("adopt", node="phone")
        await field.order("start", mode="domination")
        assert [point.name for point in field.service.view().points] == ["Point 1", "Point 2"]
        assert "Rude" not in repr(field.service.hub.play.game.event_log.events)
        assert field.service.briefing()["nodes"][1]["suggested_name"] == "Rude word"

    play(story)
