import math
import statistics

import pytest
from rigs.table import Table

from trekkin.games.bridge.robots import Robots
from trekkin.games.bridge.view import look_at


def with_robots(seed=0, demo=False, **settings):
    game = Table(seed, **settings)
    return game, Robots(game.bridge, game, demo=demo)


@pytest.mark.parametrize("seed", range(3))
def test_demo_robots_play_whole_games_that_leave_no_record(seed):
    game, _ = with_robots(seed, demo=True)
    game.wait_until(lambda: game.phase == "game-over")
    assert game.mission >= 5
    assert (game.rounds, game.faults, game.bridge.initials) == ([], [], None)
    game.wait(30)
    assert game.phase == "attract"
    game.wait_until(lambda: game.phase == "playing")


def test_robots_take_a_few_seconds_and_never_the_same():
    game, _ = with_robots(demo=True)
    gains = []
    while len(gains) < 20:
        score, mission = game.score, game.mission
        game.wait_until(lambda score=score: game.score > score)
        if game.mission == mission:
            gains.append(game.score - score)
    took_s = [20 - gain / 100 for gain in gains]
    assert 1.5 < statistics.median(took_s) < 4
    assert statistics.stdev(took_s) > 0.4


def test_one_person_and_a_robot_can_play_from_what_the_panel_tells_them():
    game, robots = with_robots()
    robots.add()
    player = game.join()
    relayed = 0
    while game.mission < 4:
        game.wait(0.5)
        if move := player.find(player.display):
            player.move(*move)
        if move := player.find(label := player.status.removeprefix("Bolt says ")):
            shouts = look_at(game.bridge, True).shouts
            relayed += any(shout.label == label for shout in shouts)
            player.move(*move)
            player.status = ""
        assert game.hull == 5
    assert relayed > 3


def test_a_robot_leaves_after_its_game_and_the_score_counts():
    game, robots = with_robots()
    robots.add()
    game.join()
    game.wait_until(lambda: game.phase == "game-over")
    game.wait(11)
    assert (len(game.rounds), robots.aboard, game.phase) == (1, {}, "attract")
    assert {tally.panel for tally in game.rounds[0].controls} == {"p1"}


def test_a_robot_that_nobody_joins_goes_away_and_leaves_nothing_running():
    game, robots = with_robots()
    robots.add()
    game.wait(92)
    assert (game.phase, robots.aboard, game.clock.next_due_s) == ("attract", {}, math.inf)


def test_robots_do_not_fly_on_for_a_person_who_has_gone():
    game, robots = with_robots()
    robots.add()
    robots.add()
    (player,) = game.start_with(crew=1)
    player.leave()
    assert game.phase == "end-wait"


def test_a_person_who_joins_a_demo_gets_a_fresh_ship():
    game, _ = with_robots(demo=True)
    game.wait_until(lambda: game.mission == 3)
    game.wait(8)
    game.join()
    assert (game.phase, game.score, game.hull) == ("start-wait", 0, 5)
    game.wait(15)
    assert (game.phase, game.mission) == ("playing", 1)


def test_mashing_the_button_adds_only_so_many():
    _, robots = with_robots()
    for _ in range(50):
        robots.add()
    assert len(robots.aboard) == 3


def test_no_shout_is_lost_when_a_mission_starts():
    for seed in range(40):
        game, robots = with_robots(seed)
        robots.add()
        robots.add()
        (player,) = game.start_with(crew=1)
        for shout in look_at(game.bridge, True).shouts:
            assert shout.label in player.status


def test_demo_robots_leave_their_break_for_a_person():
    game, _ = with_robots(demo=True)
    game.wait_until(lambda: game.phase == "game-over")
    game.wait(11)
    game.join()
    game.wait(11)
    assert game.phase == "new-mission"
