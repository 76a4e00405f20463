import gc
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from trekkin.games.drones.rules import layout
from trekkin.games.drones.rules.physics import Sky, Stick
from trekkin.games.drones.rules.settings import DronesSettings

REST, BOMB = Stick(), Stick(bomb=True)
LEFT, RIGHT, UP, DOWN = Stick(-1), Stick(1), Stick(0, -1), Stick(0, 1)
SECOND = 200


def sky_with(*places):
    """Each is x and y, and perhaps a speed to the right."""
    sky = Sky(DronesSettings(), sway_s=0)
    for drone, (x, y, *speed) in zip(sky.drones, places, strict=False):
        drone.body.position = drone.x, drone.y = x, y
        drone.speed_x = sum(speed)
    return sky


def fly(sky, steps, first=REST, second=REST):
    return [blow for _ in range(steps) for blow in sky.step([first, second])]


def healths(sky):
    return [drone.health for drone in sky.drones]


def test_drones_hang_where_they_start():
    sky = sky_with()
    assert fly(sky, SECOND) == []
    assert [(drone.x, drone.y) for drone in sky.drones] == [(480, 200), (1440, 200)]


def test_thrust_and_drag_are_the_originals():
    sky, x, speed = sky_with((100, 320)), 100, 0
    for _ in range(SECOND):
        speed = (speed + 0.5 / 30 * 5) * 0.992
        x += speed
    fly(sky, SECOND, RIGHT)
    assert (sky.drones[0].x, sky.drones[0].speed_x) == approx((x, speed))


def test_the_soft_floor_holds_a_drone_up_against_full_thrust():
    sky = sky_with((960, 600))
    fly(sky, 10 * SECOND, DOWN)
    assert sky.drones[0].y == approx(782, abs=1)


def test_a_base_is_solid():
    sky = sky_with((408, 100))
    sky.drones[0].speed_y = 14
    lowest = max(fly(sky, 1, DOWN) or sky.drones[0].y for _ in range(SECOND))
    assert (lowest, sky.drones[0].health) == (approx(845, abs=12), 100)


@pytest.mark.parametrize("rammer", [0, 1])
def test_the_slower_drone_loses_the_faster_ones_speed_from_before_the_bounce(rammer):
    places = [(800, 320, 10), (870, 320)]
    sky = sky_with(*(places[::-1] if rammer else places))
    (blow,) = fly(sky, SECOND)
    assert (blow.kind, blow.side, blow.damage) == ("rammed", 1 - rammer, approx(9.92))
    assert (healths(sky)[rammer], healths(sky)[1 - rammer]) == approx((100, 90.08))
    assert sky.drones[1 - rammer].x > 1200


def test_equal_speeds_hurt_nobody():
    sky = sky_with()
    fly(sky, 2 * SECOND, RIGHT, LEFT)
    assert healths(sky) == [100, 100]
    assert sky.drones[1].x - sky.drones[0].x == approx(62.4, abs=1)


def test_pushing_moves_a_drone_and_costs_it_next_to_nothing():
    sky = sky_with((800, 320), (862.4, 320))
    fly(sky, SECOND, RIGHT)
    assert sky.drones[1].x > 1300
    assert sky.drones[1].health > 99


@pytest.mark.parametrize("y", [100, 500])
@pytest.mark.parametrize(("side", "x", "way"), [(0, 1865, 1), (1, 70, -1)])
def test_the_far_traps_hurt_by_twice_the_speed_and_then_twenty_a_second(side, x, way, y):
    places, sticks = [(960, 320)] * 2, [REST] * 2
    places[side], sticks[side] = (x, y, 10 * way), Stick(way)
    sky = sky_with(*places)
    fly(sky, 1, *sticks)
    assert 100 - healths(sky)[side] == approx(20.1, abs=0.1)
    fly(sky, SECOND // 2, *sticks)
    before = healths(sky)[side]
    fly(sky, SECOND, *sticks)
    assert before - healths(sky)[side] == approx(20)
    fly(sky, 5, *(Stick(-stick.x) for stick in sticks))
    before = healths(sky)[side]
    fly(sky, SECOND)
    assert healths(sky)[side] == before


@pytest.mark.parametrize(("y", "stick", "stops_at"), [(100, LEFT, 65.2), (320, RIGHT, 1888.8)])
def test_a_drones_own_traps_and_the_bare_wall_stop_it_unhurt(y, stick, stops_at):
    sky = sky_with((960, y))
    fly(sky, 3 * SECOND, stick)
    assert (sky.drones[0].x, sky.drones[0].health) == (approx(stops_at, abs=0.5), 100)


def test_sliding_along_the_traps_is_no_new_impact():
    sky = sky_with((1870.9, 30))
    blows = fly(sky, 65, Stick(1, 1))
    assert (len(blows), sky.drones[0].y) == (1, approx(180, abs=10))
    del sky
    gc.collect()  # pymunk parts whatever still touches, and calls back, as it frees a space.


@pytest.mark.parametrize(("x", "after"), [(408, [90, 100]), (1368, [100, 90]), (960, [100, 100])])
def test_a_bomb_falls_through_drones_and_costs_the_owner_of_the_base_ten(x, after):
    sky = sky_with((x, 300), (x, 500))
    fly(sky, 1, BOMB)
    fly(sky, 99)
    assert (sky.bombs[0].x, sky.bombs[0].y) == (x, 632)
    fly(sky, SECOND)
    assert (healths(sky), sky.bombs) == (after, [])


def test_a_bomb_bursts_on_a_trap():
    sky = sky_with((40, 320))
    blows = fly(sky, 1, BOMB) + fly(sky, SECOND)
    assert [blow.kind for blow in blows] == ["dropped", "burst"]


def test_a_held_button_bombs_once_a_second():
    dropped = fly(sky_with((960, 100)), 3 * SECOND, BOMB)
    assert [blow.kind for blow in dropped] == ["dropped"] * 3


def test_either_drone_has_no_thrust_after_a_bomb():
    sky = sky_with()
    fly(sky, 1, BOMB, BOMB)
    fly(sky, 239, UP, UP)
    assert [drone.y for drone in sky.drones] == [200, 200]
    fly(sky, 1, UP, UP)
    assert all(drone.y < 200 for drone in sky.drones)


def test_a_dead_drone_drops_nothing():
    sky = sky_with()
    sky.drones[0].health = 0
    assert fly(sky, 1, BOMB) == []


@settings(max_examples=15)
@given(st.integers(0, 9999), st.sampled_from([0.5, 1]))
def test_no_flying_leaves_the_arena_or_gains_health(seed, thrust):
    random, sky = Random(seed), Sky(DronesSettings(thrust=thrust), sway_s=seed)
    for _ in range(20):
        sticks = [Stick(*random.choices((-1, 0, 1), k=2), random.random() < 0.1) for _ in range(2)]
        for _ in range(random.randrange(SECOND)):
            before = healths(sky)
            sky.step(sticks)
            for drone, health in zip(sky.drones, before, strict=True):
                assert 0 < drone.x < layout.WIDTH
                assert 0 < drone.y < layout.HEIGHT
                assert drone.health <= health
