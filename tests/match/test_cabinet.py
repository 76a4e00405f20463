"""Both games in the real host, from a key or a pad's button to the file on disk."""

import sys

import pytest
from rigs.arcade import Cabinet


@pytest.fixture
def cabinet(tmp_path, monkeypatch):
    cabinet = Cabinet(tmp_path, monkeypatch)
    yield cabinet
    cabinet.close()


def test_left_and_right_choose_a_game_until_someone_joins_one(cabinet):
    cabinet.start()
    seen = []
    for button in ("right", "right", "right", "left", "left", "confirm", "right"):
        cabinet.tap(0, button)
        seen.append(cabinet.shown)
    assert seen == ["cycles", "drones", "bridge", "drones", "cycles", "cycles", "cycles"]
    assert cabinet.match.phase == "start-wait"


def test_a_pinned_game_cannot_be_left(cabinet):
    cabinet.start().do(cabinet.host.screen_turns.pin, "drones")
    cabinet.tap(0, "right")
    assert cabinet.shown == "drones"


def test_a_game_that_nobody_plays_sets_no_timer(cabinet):
    cabinet.start().tap(0, "right")
    for name in ("cycles", "drones"):
        assert cabinet.host.games[name].session.clock.next_due_s == float("inf")


def test_two_sets_of_keys_ride_a_match_and_the_winner_signs(cabinet):
    cabinet.start().type("Right", "Return", "Space")
    assert [player.name for player in cabinet.match.players] == ["WASD", "Arrows"]
    for _ in range(3):
        cabinet.wait_for("get-ready")
        cabinet.wait_for("playing")
        cabinet.type("W")
    cabinet.wait_for("game-over")
    points = cabinet.match.players[1].points
    assert (cabinet.folder / "cycles_scores.txt").read_text() == f"1 ??? {points}\n"
    cabinet.wait(2)
    cabinet.type("S", "A", "D", "Return")
    assert (cabinet.folder / "cycles_scores.txt").read_text() == f"1 SAD {points}\n"
    assert cabinet.match.phase == "game-over"
    assert [cue for _, cue in cabinet.heard if cue in ("crash", "match-won")] == [
        *["crash"] * 3,
        "match-won",
    ]


@pytest.mark.parametrize(("bomb", "loser"), [("Space", 1), ("Keypad 0", 2)])
def test_a_pilot_who_bombs_their_own_base_loses_to_a_pad_which_signs(cabinet, bomb, loser):
    cabinet.start().tap(2 - loser, "left", "confirm")
    cabinet.type(bomb)
    cabinet.key(bomb, True)
    cabinet.wait_for("game-over")
    cabinet.key(bomb, False)
    cabinet.wait(2)
    cabinet.tap(2 - loser, "up", "confirm", "up", "up", "start")
    points = cabinet.match.players[2 - loser].points
    assert (cabinet.folder / "drones_scores.txt").read_text() == f"1 AB? {points}\n"
    assert [cue for cue in cabinet.heard if "died" in cue[1]] == [
        ("drones", f"drone-{loser}-died")
    ] * 2


def test_no_cue_of_a_demo_reaches_the_room_even_as_a_person_joins(cabinet):
    cabinet.start(demo=True).tap(0, "right")
    cabinet.wait_for("round-over")
    cabinet.wait_for("get-ready")
    cabinet.wait_until(lambda: cabinet.match.view().until_s - cabinet.now_s < 0.11)
    cabinet.now_s += 0.11  # The round starts in the very turn that handles the button.
    cabinet.tap(0, "confirm")
    assert cabinet.heard == [("cycles", "joined")]


def test_a_bots_death_does_not_reach_the_room_but_a_persons_does(cabinet):
    cabinet.start().tap(0, "left", "confirm")
    cabinet.wait_for("playing")
    cabinet.match.round.sky.drones[1].health = 0
    cabinet.wait_for("round-over")
    cabinet.wait_for("game-over")
    cues = [cue for _, cue in cabinet.heard]
    assert [cues.count(f"drone-{side}-died") for side in (1, 2)] == [2, 0]
    assert (cues.count("round-won"), cues.count("match-won")) == (1, 0)


def test_neither_a_pause_nor_a_stall_moves_a_rider_on(cabinet):
    cabinet.start().tap(0, "right", "confirm")
    cabinet.wait_for("playing")
    rider = cabinet.match.round.grid.riders[0]
    cell = rider.cell
    cabinet.do(cabinet.host.set_paused, True)
    cabinet.tap(0, "up")
    cabinet.wait(5)
    assert rider.cell == cell
    cabinet.do(cabinet.host.set_paused, False)
    cabinet.stall(5)
    assert rider.cell == cell + 1


def test_stopping_in_mid_match_keeps_the_score(cabinet):
    cabinet.start().tap(0, "right", "confirm")
    cabinet.wait_for("round-over")
    points = cabinet.match.players[0].points
    cabinet.do(cabinet.host.on_screen.game.stop)
    assert (cabinet.folder / "cycles_scores.txt").read_text() == f"1 ??? {points}\n"


def test_a_broken_physics_library_is_named(cabinet, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "trekkin.games.drones.rules.fight", None)
    cabinet.start().tap(0, "left", "confirm")
    cabinet.wait(20)
    assert cabinet.match.phase == "start-wait"
    assert "Drone Fight cannot start, as a library will not load" in caplog.text
