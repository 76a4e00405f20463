import pytest
from rigs.table import Table


@pytest.mark.parametrize(
    ("mission", "timeout_s", "rest_s", "commands"),
    [(1, 20, 5, 10), (2, 20, 5, 15), (3, 15, 5, 20), (4, 10, 0, 25), (5, 5, 0, 30), (8, 5, 0, 30)],
)
def test_the_mission_table(game, mission, timeout_s, rest_s, commands):
    game.start_with(crew=4)
    while game.mission < mission:
        game.complete_commands(1)
    game.wait_until(game.showers)
    shower, start_s = game.showers()[0], game.clock.now_s
    assert shower.panel.showing.deadline_s == pytest.approx(start_s + timeout_s)
    game.obey(shower)
    game.wait_until(lambda: shower in game.showers())
    assert game.clock.now_s == pytest.approx(start_s + rest_s)
    game.complete_commands(commands - 2)
    assert game.mission == mission
    game.complete_commands(1)
    assert (game.phase, game.mission) == ("new-mission", mission + 1)


def test_a_mission_also_ends_after_90_seconds_and_its_open_commands_cost_nothing():
    game = Table(command_timeout_s=(200,), idle_after_s=500)
    crew = game.start_with(crew=2)
    game.wait(89.75)
    assert game.mission == 1
    game.wait(0.5)
    assert (game.mission, game.hull, game.score) == (2, 5, 10_000)
    assert {(player.display, player.bars[-1][1]) for player in crew} == {("Get ready!", 0)}


def test_missed_commands_count_toward_the_mission(game):
    game.start_with(crew=2)
    game.miss_commands(1)
    game.complete_commands(9)
    assert game.mission == 2


def test_a_command_scores_100_for_each_second_left(game):
    game.start_with(crew=2)
    game.wait(7.5)
    game.complete_commands(1)
    assert game.score == 1250


def test_each_finished_mission_adds_10_000_times_its_number(game):
    game.start_with(crew=2)
    game.complete_commands(10 + 15)
    assert game.score == 25 * 2000 + 10_000 + 20_000


def test_three_completed_commands_repair_one_hull_point(game):
    crew = game.start_with(crew=2)
    game.miss_commands(2)
    game.complete_commands(2)
    assert game.hull == 3
    game.complete_commands(1)
    assert (game.hull, [player.integrity for player in crew]) == (4, [80, 80])


def test_successes_at_full_hull_are_not_banked(game):
    game.start_with(crew=2)
    game.complete_commands(6)
    assert game.hull == 5
    game.miss_commands(1)
    assert game.hull == 4


def test_the_warning_comes_at_2_the_klaxon_at_1_and_the_end_at_0():
    game = Table(mission_s=500, idle_after_s=500)
    game.start_with(crew=2)
    last_cues = []
    for _ in range(5):
        game.miss_commands(1)
        last_cues.append(game.cues[-1])
    assert last_cues[1:] == ["command-missed", "hull-warning", "hull-critical", "ship-lost"]
    assert (game.phase, game.hull) == ("game-over", 0)


def test_losing_the_ship_on_a_missions_last_command_earns_no_bonus():
    game = Table(mission_commands=(5,))
    game.start_with(crew=8)
    game.wait(20)
    assert (game.phase, game.score, game.hull) == ("game-over", 0, 0)
