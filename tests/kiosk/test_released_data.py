"""What each release stored opens whole, from its data folder and from its backup.

Each folder in `tests/released` was written by that release. Add one for each new release.
"""

import shutil
from pathlib import Path

import pytest
from rigs.asteria import Client
from rigs.field import Box, Referee
from rigs.live import eventually

RELEASED = Path(__file__).parents[1] / "released/0.1.0"


@pytest.mark.parametrize("source", ["folder", "backup"])
def test_all_that_the_first_release_stored_is_there(kiosk, source):
    if source == "folder":
        shutil.copytree(RELEASED / "data", kiosk.data)
    staff = Referee(kiosk.start(), kiosk.pin)
    if source == "backup":
        answer = staff.ask("restore", (RELEASED / "backup.tar.gz").read_bytes())
        assert (answer.status, answer.data["warnings"]) == (200, [])

    state = staff.state
    games = {game["name"]: game for game in state["catalogue"]}
    tables = {
        name: [(score["initials"], score["points"]) for score in games[name]["scores"]]
        for name in ("bridge", "cycles", "drones")
    }
    assert tables == {"bridge": [("AMY", 11_102)], "cycles": [("???", 38)], "drones": []}
    assert (state["volume"], games["drones"]["difficulty"]) == (35, "hard")
    assert sum(row["plays"] for row in staff.ask("plays").data["plays"]) == 4

    hill = Box(kiosk, "hill")
    hill.key = "k" * 20
    assert hill.hello()["name"] == "The hill"
    assert [game["winner"] for game in staff.ask("field/games").data["games"]] == ["red"]

    pilot = Client(kiosk)
    assert pilot.log_in("Brave Otter", "plum-otter-lantern")[0] == "LoginOk"
    assert pilot.last("LoginOk")["best"] == 152
    assert [row["points"] for row in eventually(lambda: pilot.last("HighScores"))["best"]] == [152]
    assert kiosk.status()["problems"] == []
