"""Phones that watch the map or are points, on a clock that the test winds on."""

from dataclasses import replace

from rigs.hall import Hall, Visitor

from trekkin.core.game import GameOptions
from trekkin.games.field.service import FieldService
from trekkin.games.field.sockets import PHONE_OPTIONS

NODE = {"nodeID": "phone-1", "key": "k" * 16}


def test_an_untouched_point_and_watcher_keep_their_seats_though_another_waits(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(FieldService, "options", GameOptions(replace(PHONE_OPTIONS, seats=2)))
    hall = Hall(tmp_path, monkeypatch).open("field")
    point, watcher, third = (hall.do(Visitor(hall, "field").wake) for _ in range(3))
    hall.do(point.say, "hello", NODE)
    hall.wait(900, step_s=5)
    assert (point.is_hung_up, watcher.is_hung_up) == (False, False)
    assert (watcher.last("map")["phase"], third.last("queued")["place"]) == ("stopped", 1)
    point.heard.clear()
    hall.do(point.say, "hello", NODE)
    assert point.last("state")["status"] == "waiting"
    hall.close()
