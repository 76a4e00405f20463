"""Each mode, played by hand on a timeline."""

import itertools

import pytest
from rigs.field import Script

from trekkin.games.field.rules import node_clocks, presenting
from trekkin.games.field.rules.events import (
    Adjust,
    Award,
    End,
    NodeRestart,
    Override,
    Ruling,
    Stop,
    Verdict,
    Which,
)


def progress(game, at_s, node="a"):
    view = presenting.point_view(game.timeline.parts[node], game.at(at_s).points[node])
    return view.red, view.blu, view.owner


def test_a_neutral_point_takes_five_seconds_and_an_enemy_s_ten():
    game = Script("sectorControl").hold("red", 10, 15).hold("blu", 100, 110)
    assert progress(game, 14.999) == (99, 0, None)
    assert progress(game, 15) == (100, 0, "red")
    assert progress(game, 107) == (0, 40, None)
    assert progress(game, 109.999) == (0, 99, None)
    assert progress(game, 110) == (0, 100, "blu")


def test_a_part_capture_waits_five_seconds_and_then_drains_at_capture_speed():
    game = Script("sectorControl").hold("red", 0, 4)
    assert [progress(game, at_s)[0] for at_s in (4, 9, 10, 13, 99)] == [80, 80, 60, 0, 0]


def test_each_point_pays_for_whole_minutes_of_its_own_and_not_for_time_before_the_capture():
    game = Script("sectorControl").hold("red", 100, 105).hold("red", 130, 135, node="b")
    assert [game.at(at_s).scores["red"] for at_s in (164.999, 165, 194.999, 195)] == [
        0,
        100,
        100,
        200,
    ]


def test_minutes_add_up_over_separate_between_rulings():
    game = Script("sectorControl").hold("red", 0, 5).hold("blu", 45, 55).hold("red", 100, 110)
    assert [game.at(at_s).scores["red"] for at_s in (129.9, 130)] == [0, 100]
    spans = presenting.chart(game.timeline, game.ms(200), 200_000)[0].spans
    assert [(span.team, span.from_s, span.to_s) for span in spans] == [
        ("red", 5, 45.05),
        ("blu", 55, 100.05),
        ("red", 110, 200),
    ]


def test_a_stray_release_does_nothing_and_a_press_cancels_the_other_team_s_hold():
    game = Script("sectorControl").hold("red", 0, 5).release("blu", 20).release("red", 21)
    assert progress(game, 30) == (100, 0, "red")
    game.press("blu", 40).press("red", 42).release("blu", 42.5)
    assert progress(game, 44) == (100, 0, "red")


def test_a_hold_with_no_release_runs_to_its_end_unless_the_node_restarts():
    game = Script("sectorControl").press("red", 0).press("red", 3)
    assert progress(game, 5) == (100, 0, "red")
    game.add(NodeRestart, 2, Which("a")).release("red", 3.5)
    assert progress(game, 5) == (50, 0, None)


def test_a_pause_puts_the_end_off_and_a_hold_goes_on_after_it():
    game = Script("sectorControl", time_limit=60_000).press("red", 8).pause(10).resume(110)
    assert progress(game, 109) == (40, 0, None)
    assert progress(game, 113) == (100, 0, "red")
    assert [game.at(at_s).phase for at_s in (50, 159.999, 160)] == ["paused", "running", "over"]


def test_domination_is_won_at_the_very_moment_of_fifteen_minutes():
    game = Script("domination").hold("red", 10, 11).hold("blu", 110, 111).hold("red", 210, 211)
    assert game.at(1009.999).phase == "running"
    end = game.hold("blu", 1100, 1101).at(5000)
    assert (end.elapsed, end.ending, end.winner) == (1_010_000, "target", "red")
    assert (end.scores, end.points["a"].owner) == ({"red": 900, "blu": 100}, "red")


def test_in_a_pause_a_tap_takes_nothing_and_a_hold_counts_from_the_resume():
    game = Script("domination").pause(10).hold("red", 11, 12).press("blu", 13, "b").resume(20)
    assert [point.owner for point in game.at(19).points.values()] == [None, None, None]
    assert game.at(25).scores == {"red": 0, "blu": 5}


@pytest.mark.parametrize(
    ("defusing", "ending", "winner", "elapsed_s"),
    [
        ([], "exploded", "red", 135),
        ([(50, 54), (55, 59)], "exploded", "red", 135),
        ([(50, 55)], "defused", "blu", 55),
        ([(130, 140)], "exploded", "red", 135),
        ([(129.999, 140)], "defused", "blu", 134.999),
    ],
)
def test_a_bomb_goes_off_unless_one_whole_hold_defuses_it(defusing, ending, winner, elapsed_s):
    game = Script("bombDefusal", points="a").hold("red", 1, 5).hold("red", 10, 16)
    for from_s, to_s in defusing:
        game.hold("blu", from_s, to_s)
    assert presenting.fuse_left_s(game.at(20).points["a"]) == 115
    end = game.at(1000)
    assert (end.ending, end.winner, end.elapsed / 1000) == (ending, winner, elapsed_s)


def test_with_two_sites_one_defusal_is_not_the_end_and_the_defenders_win_on_time():
    game = Script("bombDefusal", attackers="blu", time_limit=60_000)
    game.hold("blu", 0, 5).hold("red", 10, 15).hold("blu", 20, 25, node="b")
    assert game.at(59).phase == "running"
    assert (game.at(999).ending, game.at(999).winner) == ("time", "red")


def test_the_referee_overrides_adjusts_names_a_winner_and_clears_the_board():
    game = Script("sectorControl").press("blu", 0).add(Override, 1, Ruling("a", "red"))
    game.add(Override, 121, Ruling("a", None)).add(Adjust, 130, Award("blu", 200))
    assert game.at(500).scores == {"red": 200, "blu": 200}
    assert (game.at(1800).phase, game.at(1800).winner) == ("over", None)
    game.add(End, 600, Verdict("referee", "blu")).resume(601).add(Stop, 700)
    assert (game.at(650).elapsed, game.at(650).winner) == (600_000, "blu")
    assert (game.at(700).points, game.at(700).scores) == ({}, {"red": 0, "blu": 0})


def test_a_late_press_changes_the_winner_but_does_not_reopen_the_game():
    game = Script("domination").hold("red", 0, 1).add(End, 900, Verdict("target"))
    end = game.hold("blu", 300, 301).at(2000)
    assert (end.phase, end.winner, end.scores) == ("over", "blu", {"red": 300, "blu": 600})


def test_the_lights_answer_a_press_at_once_and_fill_only_when_it_is_owned():
    game = Script("sectorControl").hold("red", 1, 6).hold("blu", 10, 20)
    part = game.timeline.parts["a"]
    shown = [
        presenting.leds(game.at(at_s).points["a"], part) for at_s in (0, 1, 5.99, 6, 10, 13, 20)
    ]
    assert shown == [
        "........",
        "R.......",
        "RRRRRRR.",
        "RRRRRRRR",
        "RRRRRRRB",
        "RRR....B",
        "B" * 8,
    ]


def test_each_cue_is_said_once_and_none_for_a_node_that_was_heard_late():
    game = Script("bombDefusal", points="a", time_limit=150_000).hold("red", 0, 5)
    steps = list(itertools.pairwise(game.at(at_s) for at_s in range(-1, 200)))

    def cues(late):
        return [cue for step in steps for cue in presenting.cues(game.timeline.terms, *step, late)]

    assert cues(()) == [
        *("game-start", "bomb-armed", "last-minute", "bomb-exploded", "game-over", "red-won")
    ]
    assert cues({"a"}) == ["game-start", "last-minute", "game-over", "red-won"]


def test_a_message_that_was_held_up_is_dated_by_a_quicker_one():
    offset = node_clocks.ClockOffset("boot", run=0, powered_on=1040, taken=2000)
    offset.refine(now=3000, uptime=2000)
    offset.refine(now=13_000, uptime=3000)
    assert node_clocks.time_of_move([offset], "boot", 3000, run=0, now=13_000) == 4005
    assert node_clocks.time_of_move([offset], "another", 3000, run=0, now=13_000) is None


def test_a_clock_that_lost_time_is_believed_once_it_has_been_steady_and_a_backlog_is_not():
    offset = node_clocks.ClockOffset("boot", run=0, powered_on=0, taken=0)
    for uptime in (1000, 1010, 4000):
        offset.refine(now=10_000, uptime=uptime)
    assert offset.time_of(4000) == 4005
    offset.refine(now=12_000, uptime=6010)
    assert offset.time_of(6010) == 12_000


def test_a_better_offset_never_puts_a_release_before_its_press():
    offset = node_clocks.ClockOffset("boot", run=0, powered_on=3000, taken=4000)
    pressed = offset.time_of(1000)
    offset.refine(now=4100, uptime=4100)
    assert (pressed, offset.time_of(1200), offset.time_of(4100)) == (4000, 4000, 4100)


def test_a_press_is_dated_by_the_run_of_the_server_that_it_was_made_in():
    """The server was down from 50 s to 650 s of the node's uptime, and woke not knowing that."""
    offsets = [
        node_clocks.ClockOffset("boot", 0, 1000, 2000),
        node_clocks.ClockOffset("boot", 53_000, -597_000, 0),
    ]
    times = [
        node_clocks.time_of_move(offsets, "boot", s * 1000, 53_000, 70_000) for s in (20, 640, 660)
    ]
    assert times == [21_000, 53_000, 63_000]


def test_domination_s_target_is_reached_by_the_scores_that_are_shown():
    penalised = Script("domination", target=60_000).press("red", 0)
    penalised.add(Adjust, 7, Award("red", -30))
    assert (penalised.at(7).scores["red"], penalised.at(89.999).phase) == (-23, "running")
    assert (penalised.at(500).elapsed, penalised.at(500).scores["red"]) == (90_000, 60)

    rewarded = Script("domination", target=60_000).press("red", 0)
    end = rewarded.add(Adjust, 40, Award("red", 30)).at(500)
    assert (end.elapsed, end.ending, end.scores["red"]) == (40_000, "target", 70)


def test_a_penalty_takes_nothing_from_a_game_that_a_late_press_had_already_won():
    game = Script("domination", target=60_000).add(Adjust, 70, Award("red", -30))
    end = game.press("red", 0).at(80)
    assert (end.elapsed, end.winner, end.scores["red"]) == (60_000, "red", 60)


def test_a_brushed_point_recovers_and_one_that_was_fully_drained_does_not():
    game = Script("sectorControl").hold("red", 0, 5).hold("blu", 10, 10.2)
    assert progress(game, 15.2) == (96, 0, None)
    assert progress(game, 15.4) == (100, 0, "red")
    assert game.at(70.35).scores["red"] == 100
    game.hold("blu", 100, 105)
    assert progress(game, 200) == (0, 0, None)
