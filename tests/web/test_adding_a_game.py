"""The game in docs/developing/adding-a-game.md, typed in as the page has it."""

import re
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from rigs.browser import Visitor
from rigs.live import eventually, pip, trekkin

from deploy import bundle

ROOT = Path(__file__).parents[2]
QUICK_TUG = "[tug]\nlead = 4\nbest_of = 1\nget_ready_s = 0\ngame_over_s = 600"


@pytest.fixture
def source(tmp_path):
    page = (ROOT / "docs/developing/adding-a-game.md").read_text()
    files = re.findall(r"^`(tug/[^`]+)`.*?```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE)
    assert len(files) == 7
    for name, text in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path / "tug"


def test_it_installs_and_is_played_drawn_and_scored(kiosk, browser, source, tmp_path, monkeypatch):
    pip("install", "--target", tmp_path / "installed", source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    devices = {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    kiosk.start(
        "-sfx", headless=False, env=devices, toml=f'[display]\nsize = "320x240"\n{QUICK_TUG}'
    )
    first = Visitor(browser, kiosk, reduced_motion="reduce").tap("Tug of War")
    second = Visitor(browser, kiosk, path="/?game=tug", reduced_motion="reduce")
    expect(second.page.locator("#call")).to_have_text("ROUND 1")
    kiosk.wait_for_screen("playing")
    for _ in range(4):
        first.tap("PULL!")
    kiosk.wait_for_phase("game-over")
    assert trekkin("scores", "--game", "tug", "--data-dir", kiosk.data).stdout == "1 ??? 3000\n"
    assert eventually(lambda: kiosk.status()["display"]["sound"])
    assert (first.faults, second.faults, kiosk.status()["display"]["restarts"]) == ([], [], 0)


def test_a_release_for_a_pi_carries_it(source):
    packed = bundle.pack_release(ROOT, "libraries", [source])
    with tarfile.open(packed / bundle.ARCHIVE) as archive:
        names = set(archive.getnames())
    entry_point = "app/trekkin_tug-1.0.dist-info/entry_points.txt"
    assert {"bin/trekkin", "app/tug/page.js", entry_point} <= names
    assert sorted(path.name for path in source.iterdir()) == ["pyproject.toml", "tug"]
