import asyncio
from itertools import pairwise

import pytest

from trekkin.core.game import Claim
from trekkin.host import screen_turns
from trekkin.host.screen_turns import ScreenTurns

NONE, GATHERING, READY, PLAYING = Claim


def new_screen(on_change=lambda before, now: None):
    made = ScreenTurns(on_change, is_seen=lambda: True)
    for game in "abc":
        made.add(game, typical_round_s=100)
    return made


@pytest.mark.parametrize(
    "story",
    [
        [("c", READY, "c"), ("c", PLAYING, "c"), ("b", READY, "c"), ("a", READY, "c")],
        [("a", PLAYING, "a"), ("c", READY, "a"), ("b", READY, "a"), ("a", READY, "c")],
        [("b", GATHERING, "b"), ("c", GATHERING, "b"), ("a", READY, "a"), ("a", NONE, "b")],
        [("a", PLAYING, "a"), ("b", "pin", "a"), ("c", READY, "a"), ("a", READY, "b")],
    ],
    ids=["no round is cut off", "a rematch queues", "too few hold nothing", "a pin waits"],
)
def test_whose_turn_it_is(story):
    async def tell():
        screen = new_screen()
        for game, claim, shown in story:
            screen.pin(game) if claim == "pin" else screen.note(game, claim)
            await asyncio.sleep(0)
            assert screen.shown == shown

    asyncio.run(tell())


def test_attract_mode_shows_every_game_in_turn(monkeypatch):
    monkeypatch.setattr(screen_turns, "SHOWN_FOR_S", 0.001)

    async def watch():
        changes = asyncio.Queue()
        new_screen(lambda *change: changes.put_nowait(change)).pin("")
        return [await asyncio.wait_for(changes.get(), 60) for _ in range(5)]

    assert asyncio.run(watch()) == list(pairwise(["", *"abcab"]))


def test_a_game_that_waits_is_told_its_place_and_the_rounds_ahead_of_it():
    async def tell():
        screen = new_screen()
        for game, claim in (("a", PLAYING), ("c", READY), ("b", READY)):
            screen.note(game, claim)
        return [(each.place, round(each.wait_s, -2)) for each in map(screen.forecast, "cba")]

    assert asyncio.run(tell()) == [(1, 100), (2, 200), (0, 300)]
