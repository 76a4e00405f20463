import math

from hypothesis import given
from hypothesis import strategies as st

from trekkin.core.clock import Clock


@given(st.lists(st.tuples(st.floats(0, 100), st.booleans()), max_size=600))
def test_timers_that_are_not_cancelled_fire_in_order_at_their_own_time(plans):
    clock, fired = Clock(), []
    for due_s, cancelled in plans:
        timer = clock.at(due_s, lambda: fired.append(clock.now_s))
        if cancelled:
            timer.cancel()
    clock.advance_to(100)
    assert fired == sorted(due_s for due_s, cancelled in plans if not cancelled)
    assert clock.next_due_s == math.inf


def test_cancelled_timers_do_not_pile_up_behind_a_live_one():
    clock = Clock()
    clock.after(1, print)
    for _ in range(10_000):
        clock.after(20, print).cancel()
    assert len(clock._timers) < 600
