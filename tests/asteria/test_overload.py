import asyncio
from types import SimpleNamespace

from trekkin.core.game import GameOptions
from trekkin.host import session as sessions


def test_ticks_that_overrun_slow_the_game_and_leave_time_for_messages(monkeypatch):
    wall = SimpleNamespace(now_s=0.0, ticks=0)
    monkeypatch.setattr(sessions, "monotonic", lambda: wall.now_s)

    async def hear_a_crowd():
        rounds = SimpleNamespace(clock=None)
        session = sessions.Session(None, None, rounds, None, None, None, print, lambda: None)
        session.pace(GameOptions(None, longest_catch_up_s=0.15, longest_work_s=0.033))

        def tick():
            wall.now_s, wall.ticks = wall.now_s + 0.08, wall.ticks + 1
            session.clock.after(0.05, tick)

        session.clock.after(0, tick)
        for _ in range(1000):
            wall.now_s += 0.001
            session.catch_up()

    asyncio.run(hear_a_crowd())
    assert 20 <= wall.ticks <= 30
