from itertools import product
from random import Random
from statistics import mean

import msgspec
import pytest
from rigs.arcade import DronesTable
from rigs.sparring import Bomber, Rammer, fight

from trekkin.core.input import Button


def test_a_lethal_hit_ends_the_round_in_the_step_that_it_lands():
    table = DronesTable(bomb_damage=100)
    ann, bob = table.start_with("Ann", "Bob")
    table.tap(ann, "confirm")
    table.wait_until(lambda: "drone-1-hit" in table.cues)
    assert (table.phase, table.match.winner) == ("round-over", bob)
    assert table.cues[-3:] == ["drone-1-hit", "drone-1-died", "round-won"]
    assert bob.points == 1000 + 10 * 100 + 10 * 100 + 10 * 59


def test_dying_together_is_a_draw():
    table = DronesTable(bomb_damage=100)
    for player in table.start_with("Ann", "Bob"):
        table.tap(player, "confirm")
    sky = table.match.round.sky
    table.wait(0.1)
    for drone in sky.drones:
        drone.health = 0
    table.wait_for("round-over")
    assert table.cues[-3:] == ["drone-1-died", "drone-2-died", "draw"]


def test_the_healthier_drone_wins_when_time_is_up_and_nobody_has_died():
    table = DronesTable(round_s=5, bomb_damage=1)
    ann, bob = table.start_with("Ann", "Bob")
    table.match.round.sky.drones[1].health -= 1
    table.wait(4.9)
    assert table.phase == "playing"
    table.wait(0.1)
    assert (table.match.winner, bob.wins) == (ann, 0)
    assert not any("died" in cue for cue in table.cues)


def test_a_tap_in_the_countdown_drops_no_bomb():
    table = DronesTable()
    ann, _ = table.join("Ann"), table.join("Bob")
    table.wait_for("get-ready")
    table.tap(ann, "confirm")
    table.wait(4)
    assert (table.phase, "bomb-dropped" in table.cues) == ("playing", False)


def replay(seed, inputs_seed, wakes_per_input):
    """A person against a bot. Returns all that the screen and the room were told."""
    table, inputs, views = DronesTable(seed), Random(inputs_seed), []
    (ann,) = table.start_with("Ann")
    start_s = table.clock.now_s + 0.003
    while table.phase == "playing":
        table.match.hold(ann, inputs.choice(list(Button)), inputs.random() < 0.4)
        for wake in range(1, wakes_per_input + 1):
            table.clock.advance_to(start_s + 0.1 * (len(views) + wake / wakes_per_input))
        views.append(msgspec.msgpack.encode(table.match.round.view()))
    return views, table.cues, ann.points


@pytest.mark.parametrize("seed", range(3))
def test_a_round_replays_to_the_bit_however_often_the_loop_wakes(seed):
    first = replay(seed, seed, wakes_per_input=1)
    assert replay(seed, seed, wakes_per_input=37) == first
    assert replay(seed + 1, seed, wakes_per_input=1) != first
    assert replay(seed, seed + 1, wakes_per_input=1) != first


def test_a_simple_plan_mostly_beats_an_easy_bot_and_seldom_a_hard_one():
    """The margins are wide, since floats round differently on another kind of processor."""
    bouts = list(product((Bomber, Rammer), range(12)))
    easy, hard = (
        mean(fight(rival, skill, seed)[0] for rival, seed in bouts) for skill in ("easy", "hard")
    )
    assert easy < 0.5 < hard
