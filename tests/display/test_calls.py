import subprocess
import sys

import pytest
from rigs.canvas import ReadBack, overhang

from trekkin.core.screen import Call
from trekkin.display import calls
from trekkin.display.atlas import Atlas

ATLAS = Atlas()
NAMES = [f"Mighty Wombat Jr {number}" for number in range(900, 950)]


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (720, 1280)], ids=str)
@pytest.mark.parametrize("count", range(1, 9))
def test_each_sleeper_is_called_by_name_and_emblem_inside_the_margin(size, count):
    card, strip = ReadBack(ATLAS, size), ReadBack(ATLAS, size)
    calls.paint_card(card, NAMES[:count], 17, height=484)
    calls.paint_strip(strip, NAMES[:count][:2], 17)
    for canvas, names in ((card, NAMES[:count]), (strip, NAMES[:count][:2])):
        assert canvas.emblems == names
        assert all(words in canvas.words for words in (*names, "17"))
        assert overhang(canvas) <= 2


@pytest.mark.parametrize("count", [1, 8, 9, 50])
def test_all_of_a_crowd_are_shown_before_their_time_is_up(count):
    crowd = [Call(name, 20) for name in NAMES[:count]]
    pages = [calls.page_of(crowd, 8, now_s) for now_s in range(20)]
    assert {call for page in pages for call in page} == set(crowd)
    assert all(0 < len(page) <= 8 for page in pages)


OVER_REAL_SCENES = """
from msgspec.structs import replace
from trekkin.display.libraries import open_window
window = open_window((320, 240), False)
from trekkin.display import gallery
from trekkin.display.sample_halls import with_calls
from trekkin.games.cycles.scene.scene import CyclesScene

scene = CyclesScene()
samples = {sample.name: sample for sample in scene.samples()}

def share_covered(name, **changes):
    sample, pictures = samples[name], []
    gallery.pose(scene, sample)
    for count in (0, 0, 8):
        around = replace(with_calls(sample, name, count).surroundings, **changes)
        window.draw(scene, around, sample.at_s, 2)
        pictures.append(window.pixels().astype(int))
    return (abs(pictures[2] - pictures[1]).max(axis=2) > 8).mean()

assert share_covered("cycles-title") > 0.4
assert share_covered("cycles-start-wait") > 0.4
assert 0.02 < share_covered("cycles-playing") < 0.15
assert share_covered("cycles-title", paused=True) == 0
"""


def test_a_call_is_large_between_games_and_leaves_play_in_sight(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    result = subprocess.run(
        [sys.executable, "-c", OVER_REAL_SCENES], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
