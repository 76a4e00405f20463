from trekkin.display.pacing import Pacer


def run(pacer, now_s, seconds, frame_cost_s):
    end_s = now_s + seconds
    while now_s < end_s:
        now_s = max(now_s, pacer.next_frame_s) + frame_cost_s(pacer.detail)
        pacer.frame_shown(now_s, refresh_hz=60)
    return now_s


def test_quick_frames_are_held_to_the_refresh_rate():
    pacer = Pacer(0)
    run(pacer, 0, 10, lambda detail: 0.001)
    assert (pacer.fps, pacer.detail) == (60, 2)


def test_detail_steps_down_only_as_far_as_is_needed_and_comes_back():
    pacer = Pacer(0)
    now_s = run(pacer, 0, 20, lambda detail: 0.033 if detail == 2 else 0.01)
    assert (pacer.fps, pacer.detail) == (60, 1)
    run(pacer, now_s, 60, lambda detail: 0.01)
    assert pacer.detail == 2


def test_one_long_hitch_costs_no_detail_and_brings_no_rush_of_frames():
    pacer = Pacer(0)
    now_s = run(pacer, run(pacer, 0, 1, lambda detail: 3), 0.5, lambda detail: 0.001)
    assert pacer.frames < 35
    run(pacer, now_s, 10, lambda detail: 0.001)
    assert pacer.detail == 2
