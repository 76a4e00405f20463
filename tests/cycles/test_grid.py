from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rigs.arcade import CyclesTable
from rigs.sparring import ride, wall_dodger

from trekkin.games.cycles.rules import pilot
from trekkin.games.cycles.rules.grid import Grid, Heading

UP, DOWN, LEFT, RIGHT = Heading


def places(grid):
    return [divmod(rider.cell, grid.width)[::-1] for rider in grid.riders]


def facing(gap, classic):
    return Grid(20, 9, [(5, 4, RIGHT), (5 + gap, 4, LEFT)], classic=classic)


def test_a_duel_starts_where_the_originals_does_and_leaves_those_cells_free():
    grid = Grid.for_a_duel()
    assert (places(grid), grid.free.bit_count()) == ([(25, 15), (75, 15)], 98 * 28)
    for headings in [(RIGHT, LEFT), (UP, UP), (LEFT, RIGHT), (DOWN, DOWN)]:
        assert grid.step(headings) == []
    assert places(grid) == [(25, 15), (75, 15)]
    assert len(grid.step([RIGHT, LEFT])) == 2


@pytest.mark.parametrize(("classic", "crashes"), [(True, 0), (False, 2)])
def test_only_duellists_may_share_a_cell(classic, crashes):
    assert len(facing(2, classic).step([RIGHT, LEFT])) == crashes


def test_riders_cannot_swap_cells():
    assert len(facing(1, classic=False).step([RIGHT, LEFT])) == 2


def test_a_reversal_is_ignored():
    grid = facing(9, classic=False)
    assert (grid.step([LEFT, RIGHT]), places(grid)) == ([], [(6, 4), (13, 4)])


@pytest.mark.parametrize("riders", range(2, 9))
def test_everyone_has_two_seconds_of_clear_road_at_the_start(riders):
    grid = Grid.for_a_race(riders)
    assert not any(grid.step([rider.heading for rider in grid.riders]) for _ in range(20))


@settings(max_examples=25)
@given(st.integers(2, 8), st.integers(0, 9999))
def test_the_corners_that_are_drawn_are_exactly_the_cells_that_kill(riders, seed):
    grid, random = Grid.for_a_race(riders), Random(seed)
    walls = Grid(grid.width, grid.height, [], classic=False).free
    while any(rider.alive for rider in grid.riders):
        grid.step([random.choice([*Heading, *[rider.heading] * 9]) for rider in grid.riders])
    drawn = set()
    for rider in grid.riders:
        for ends in zip(rider.corners, [*rider.corners[1:], rider.cell], strict=True):
            low, high = sorted(ends)
            drawn |= set(range(low, high + 1, 1 if high - low < grid.width else grid.width))
    assert sum(1 << cell for cell in drawn) == walls ^ grid.free


def test_two_quick_turns_are_taken_a_step_apart():
    table = CyclesTable()
    ann, _ = table.start_with("Ann", "Bob")
    grid = table.match.round.grid
    x, y = places(grid)[0]
    table.tap(ann, "left", "up", "up", "down", "left")
    table.wait(0.35)
    assert places(grid)[0] == (x - 2, y - 1)


def test_only_the_last_press_of_the_countdown_steers():
    table = CyclesTable()
    ann = table.join("Ann")
    table.wait_for("get-ready")
    table.tap(ann, "up", "left", "down")
    table.wait(3.25)
    assert places(table.match.round.grid)[0] == (6, 15)


def test_eight_ride_on_whether_or_not_anyone_steers_and_the_last_one_wins():
    table = CyclesTable()
    players = table.start_with(*"ABCDEFGH")
    for player in players[1:]:
        table.tap(
            player, "up" if player.seat % 2 else "down", "right" if player.seat % 2 else "left"
        )
    table.wait_for("round-over")
    assert (table.match.winner, table.cues.count("crash")) == (players[0], 7)


def test_a_bot_takes_a_long_corridor_over_a_roomy_pocket():
    grid = Grid(60, 30, [(12, 2, UP), (58, 28, LEFT)], classic=False)
    walls = [(12, y) for y in range(2, 13)] + [(x, 12) for x in range(12)]
    for x, y in [*walls, *((x, 2) for x in range(13, 40))]:
        grid.free &= ~(1 << y * 60 + x)
    grid.step([UP, LEFT])
    assert pilot.steer(grid, grid.riders[0], "normal", Random(0)) is RIGHT


def test_a_newcomer_mostly_beats_an_easy_bot_and_seldom_a_hard_one():
    easy, normal, hard = (
        mean(ride(wall_dodger, skill, seed)[0] for seed in range(30))
        for skill in ("easy", "normal", "hard")
    )
    assert easy < 0.5 < normal < hard
    assert hard > 0.85
